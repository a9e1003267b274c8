import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startServer } from '../../api/testing/server-process.ts';
import { environment, install, offerSqliteBuild, pack, run } from './testing/install.ts';

const folder = mkdtempSync(join(tmpdir(), 'berth-package-'));
const BERTH = 'node_modules/.bin/berth';
const EXAMPLES = 'node_modules/berth-scheduler/examples/files';
const TSC = resolve('node_modules/typescript/bin/tsc');

beforeAll(async () => {
  const variables = await offerSqliteBuild(folder);
  const installs = await Promise.allSettled([
    pack(folder).then((archive) => install(join(folder, 'pack'), archive, variables)),
    // Git sees what is committed, and no more.
    install(join(folder, 'git'), `git+${pathToFileURL('.')}`, variables),
  ]);
  for (const outcome of installs) if (outcome.status === 'rejected') throw outcome.reason;
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

describe.each(['pack', 'git'])('installed from %s', (source) => {
  const project = join(folder, source);
  let url: string;

  beforeAll(async () => {
    copyFileSync('scripts/package/testing/consumer.ts.txt', join(project, 'consumer.ts'));
    const env = { ...environment, BERTH_THREADS: '1', BERTH_WARM_UP_MS: '0', BERTH_LOG_LEVEL: 'error' };
    const server = await startServer(BERTH, ['serve', '--port', '0'], { cwd: project, env });
    url = server.url;
    return () => server.stop();
  });

  test('the command plans an example with nothing running', async () => {
    const output = await run(project, BERTH, [
      'plan',
      '--cluster',
      `${EXAMPLES}/nodes.csv`,
      '--traffic',
      `${EXAMPLES}/flows.csv`,
    ]);
    expect(output).toMatch(/Traffic costs \d+% less than with round robin/);
  });

  test.each(['/', '/docs'])('it serves the page %s, and all that the page links', async (path) => {
    const page = await fetch(url + path);
    const html = await page.text();
    const links = [...html.matchAll(/<(?:script|link)\b[^>]*\b(?:src|href)="(?!data:)([^"]+)"/g)].map(
      ([, link]) => link,
    );
    expect(page.status).toBe(200);
    expect(links.filter((link) => /\.js\b/.test(link))).not.toEqual([]);
    for (const link of links) {
      const response = await fetch(new URL(link, page.url));
      expect([link, response.status, (await response.blob()).size > 0]).toEqual([link, 200, true]);
    }
  });

  const typeCheck = (...flags: string[]) =>
    run(project, 'node', [TSC, 'consumer.ts', '--strict', '--target', 'es2022', ...flags]);

  test('both exports type-check under NodeNext, and work', async () => {
    await typeCheck('--module', 'nodenext');
    const script = `import('./consumer.js').then(({ tryBoth }) => tryBoth('${url}')).then((result) => console.log(JSON.stringify(result)))`;
    expect(JSON.parse(await run(project, 'node', ['-e', script]))).toEqual({
      costs: [300, 300],
      kinds: ['invalid-request', 'invalid-request'],
    });
  });

  test('both exports type-check for a bundler, and bundle for a browser without SQLite', async () => {
    await typeCheck('--module', 'preserve', '--moduleResolution', 'bundler', '--noEmit', '--skipLibCheck');
    const options = { absWorkingDir: project, entryPoints: ['consumer.ts'], bundle: true, write: false };
    const { metafile } = await build({ ...options, platform: 'browser', metafile: true });
    const packages = Object.keys(metafile.inputs).flatMap((file) => /node_modules\/([^/]+)/.exec(file)?.[1] ?? []);
    // `internmap` is d3-array's own dependency, and shows only in some installs.
    expect(new Set(packages.filter((name) => name !== 'internmap'))).toEqual(
      new Set(['berth-scheduler', 'd3-array', 'zod']),
    );
  });
});
