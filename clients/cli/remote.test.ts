import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { TestService } from '../../api/testing/service.ts';
import { berth, startBerth } from './testing/berth.ts';
import { slowRequest } from './testing/jobs.ts';

const service = new TestService('node');
let env: Record<string, string>;

beforeAll(async () => {
  const key = (await berth(['keys', 'create', '--db', join(service.folder, 'berth.db')])).stdout.trim();
  await service.start();
  service.headers = { authorization: `Bearer ${key}` };
  env = { BERTH_URL: service.url, BERTH_API_KEY: key };
});
afterAll(() => service.dispose());

test("a plan leaves only its run on the server, and --json is the API's own answer", async () => {
  const cluster = (await service.post('/v1/clusters', { nodes: [{ id: 'x' }, { id: 'y' }] })).body;
  const { stdout } = await berth(['plan', 'examples/matrix.json', '--cluster', cluster.id], { env });
  expect(stdout).toMatch(/\nx +0 [\s\S]*less than with round robin/);
  expect((await service.get('/v1/comparisons')).body.items).toEqual([]);
  const id = /Stored as (\w+)/.exec(stdout)[1];
  const shown = await berth(['runs', 'show', id, '--json'], { env });
  expect(JSON.parse(shown.stdout)).toEqual((await service.get(`/v1/runs/${id}`)).body);
  expect((await berth(['runs'], { env })).stdout).toMatch(new RegExp(`${id} .* succeeded +auto +300`));
});

test('Ctrl-C cancels the run on the server', async () => {
  const { child, ended } = startBerth(['plan', '--name', 'slow'], { env, stdin: JSON.stringify(slowRequest()) });
  const status = async () => (await service.get('/v1/runs?name=slow')).body.items[0]?.status;
  await expect.poll(status, { timeout: 30_000 }).toBe('running');
  child.kill('SIGINT');
  expect((await ended).code).toBe(130);
  expect(await status()).toBe('cancelled');
});

test('a job that cannot be placed exits with 3, and --json prints the problem', async () => {
  const request = {
    cluster: { nodes: [{ id: 'a', memoryMb: 1 }] },
    topology: { components: [{ id: 'big', parallelism: 1, memoryMb: 2 }] },
  };
  const { code, stdout } = await berth(['plan', '--json'], { env, stdin: JSON.stringify(request) });
  expect([code, JSON.parse(stdout).type]).toEqual([3, 'urn:berth:problem:impossible']);
});

test('`berth jobs` takes a job from files through a change, and pauses it', async () => {
  const jobs = async (words: string, stdin?: string) =>
    (await berth(['jobs', ...words.split(' ')], { env, stdin })).stdout;
  const topology = { components: ['a', 'b', 'c', 'd'].map((id) => ({ id })) };
  const current = [...'abcd'].map((name, at) => ({ task: `${name}:0`, node: `node-${1 + (at >> 1)}`, slot: 0 }));
  const request = JSON.stringify({ topology, current, policy: { confirmSeconds: 0 } });
  expect(await jobs('put shop - --nodes 2', request)).toMatch(/^shop +no-traffic +version 1, applied\n/);
  expect(await jobs('traffic shop - --throughput 9', 'from,to,rate\na,c,9\nb,d,9\n')).toMatch(/\nchange: .*100%/);
  expect(await jobs('assignment shop --after 1 --csv')).toMatch(/^task,node,slot\na:0,(node-.),0\n.*\nc:0,\1,0/);
  expect(await jobs('pause shop 60')).toMatch(/paused +version 3[\s\S]*withdraw: Version 2/);
  expect((await service.get('/v1/jobs/shop')).body.description.policy).toMatchObject({ confirmSeconds: 0 });
});

test('a refused key exits with 5, and a server that is gone with 4', async () => {
  expect(await berth(['runs', '--url', service.url])).toMatchObject({
    code: 5,
    stderr: expect.stringContaining('BERTH_API_KEY'),
  });
  await service.instance.stop();
  expect(await berth(['runs'], { env })).toMatchObject({ code: 4, stderr: expect.stringContaining('ECONNREFUSED') });
});
