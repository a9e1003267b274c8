import { build } from 'esbuild';
import { execa } from 'execa';

export const WORKER_BUNDLE = '.cache/worker/index.js';

/** Vitest's global setup: the tests run what ships, so both runtimes' bundles are built once beforehand. */
export default async function buildBundles(): Promise<void> {
  await execa(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { stdio: 'inherit' });
  await build({
    entryPoints: ['api/workers/index.ts'],
    outfile: WORKER_BUNDLE,
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
  });
}
