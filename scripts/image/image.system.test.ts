// Runs what the Docker image holds on the image's version of Node, which comes from conda-forge. No image is built.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startServer } from '../../api/testing/server-process.ts';
import { plan } from '../../engine/library.ts';

const SQLITE = 'better-sqlite3';
const versions = [...readFileSync('Dockerfile', 'utf8').matchAll(/^FROM node:(\d+)/gm)].map(([, major]) => major);
const prefix = resolve(`.cache/node-${versions[0]}`);
const node = join(prefix, 'bin/node');
const folder = mkdtempSync(join(tmpdir(), 'berth-image-'));
const env = { PORT: '0', BERTH_DB: join(folder, 'data/berth.db') };
const berth = (...args: string[]) => execa(node, ['dist/berth.js', ...args], { cwd: folder, env });

/** The checkout's packages, but for SQLite's addon, which must be compiled for each version of Node. */
async function installPackages(): Promise<void> {
  mkdirSync(join(folder, 'node_modules'));
  for (const name of readdirSync('node_modules').filter((each) => each !== SQLITE))
    symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));
  const [source, cwd] = [join('node_modules', SQLITE), join(folder, 'node_modules', SQLITE)];
  cpSync(source, cwd, { recursive: true, dereference: true, filter: (path) => path !== join(source, 'build') });
  const PATH = join(prefix, 'bin') + delimiter + process.env.PATH;
  const unoptimised = { JOBS: 'max', CFLAGS: '-O0', CXXFLAGS: '-O0' };
  const gyp = join(prefix, 'lib/node_modules/npm/node_modules/node-gyp/bin/node-gyp.js');
  await execa(node, [gyp, 'rebuild', '--release'], { cwd, env: { ...unoptimised, PATH, npm_config_nodedir: prefix } });
}

beforeAll(async () => {
  if (!existsSync(node)) await execa`micromamba create -qy -p ${prefix} -c conda-forge nodejs=${versions[0]}`;
  for (const path of ['package.json', 'dist']) cpSync(path, join(folder, path), { recursive: true });
  await installPackages();
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('both stages of the image have the version that is tested', async () => {
  const { stdout } = await execa(node, ['--print', 'parseInt(process.versions.node)'], { env: { FORCE_COLOR: '0' } });
  expect(versions).toEqual([stdout, stdout]);
});

test('it creates a key, plans as this version of Node does, streams a document, takes a backup and stops', async () => {
  const [secret] = (await berth('keys', 'create')).stdout.match(/berth_\w{64}/) ?? [];
  const server = await startServer(node, ['dist/berth.js', 'serve'], { cwd: folder, env });
  const headers = { authorization: `Bearer ${secret}`, 'content-type': 'application/json' };
  const text = readFileSync('examples/word-count.json', 'utf8').padEnd(2 ** 20);
  const { name: _, job: __, ...request } = JSON.parse(text);
  const { assignments } = plan(request);
  try {
    expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
    for (const prefer of ['', 'respond-async, wait=60']) {
      const sent = { method: 'POST', headers: { ...headers, prefer }, body: gzipSync(text) };
      const run = await (await fetch(`${server.url}/v1/runs`, sent)).json();
      expect(run.plan.assignments).toEqual(assignments);
      expect((await (await fetch(`${server.url}/v1/runs/${run.id}/request`, { headers })).text()) === text).toBe(true);
    }
    await berth('backup', 'data/backup.db');
    expect(existsSync(join(folder, 'data/backup.db'))).toBe(true);
  } finally {
    expect(await server.stop()).toBe(0);
  }
  expect(server.output()).not.toMatch(/Warning|"level":"error"/);
});
