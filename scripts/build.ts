// Builds dist/: the command, the entries of its threads, and the pages that both runtimes serve.
import { cpSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { buildDashboard } from './dashboard.ts';

const SWAGGER_FILES = [
  'swagger-ui.css',
  'swagger-ui-bundle.js',
  'swagger-ui-bundle.js.LICENSE.txt',
  'LICENSE',
  'NOTICE',
];

// Not by default: a server that is running from dist/ still needs its files.
if (process.argv.includes('--clean')) rmSync('dist', { recursive: true, force: true });

await build({
  entryPoints: { berth: 'bin/berth.ts', thread: 'api/node/thread.ts', writer: 'api/node/writer-thread.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  sourcemap: true,
  sourcesContent: false,
});

// The package's two exports, which must run in browsers and on Workers too.
await build({
  entryPoints: { client: 'clients/typescript/index.ts', engine: 'engine/library.ts' },
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2022',
  packages: 'external',
});

await buildDashboard();
cpSync('api/public', 'dist/public', { recursive: true });
cpSync('openapi.yaml', 'dist/public/openapi.yaml');
for (const file of SWAGGER_FILES) cpSync(`node_modules/swagger-ui-dist/${file}`, `dist/public/docs/${file}`);
