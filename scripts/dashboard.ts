// Bundles clients/web into dist/public/, with the licences of the packages in the bundle.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build, type Metafile } from 'esbuild';

const FOLDER = 'dist/public/dashboard';

function licencesOf({ inputs }: Metafile): string {
  const packages = new Set(
    Object.keys(inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
  );
  const texts = [...packages].sort().map((folder) => {
    const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    const name = folder.split('node_modules/').at(-1);
    return [name, ...files.map((file) => readFileSync(`${folder}/${file}`, 'utf8'))].join('\n\n');
  });
  return texts.join(`\n${'-'.repeat(80)}\n`);
}

export async function buildDashboard(): Promise<void> {
  const { metafile } = await build({
    entryPoints: ['clients/web/main.tsx'],
    outdir: FOLDER,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: ['chrome123', 'firefox121', 'safari17.5'],
    loader: { '.csv': 'text', '.yaml': 'text' },
    legalComments: 'none',
    metafile: true,
  });
  writeFileSync(`${FOLDER}/licences.txt`, licencesOf(metafile));
  cpSync('clients/web/icon.svg', `${FOLDER}/icon.svg`);
  cpSync('clients/web/index.html', 'dist/public/index.html');
}
