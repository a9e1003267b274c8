import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { Miniflare } from 'miniflare';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { TestService } from '../../api/testing/service.ts';
import { slowRequest } from '../cli/testing/jobs.ts';
import { type Client, createClient, ProblemError, RunCancelledError, TimeoutError } from './index.ts';

const REQUEST = JSON.parse(readFileSync('examples/matrix.json', 'utf8'));
const service = new TestService('node');
let berth: Client;

beforeAll(async () => {
  await service.start();
  berth = createClient({ url: `${service.url}/` });
});
afterAll(() => service.dispose());

/** Its first request takes effect, but the answer is lost. */
function unluckyClient(): Client {
  let tries = 0;
  async function lossyFetch(url: string, init: RequestInit) {
    const response = await fetch(url, init);
    if (tries++ === 0) throw new TypeError('fetch failed');
    return response;
  }
  return createClient({ url: service.url, fetch: lossyFetch });
}

test('plan waits for the run, and reports its progress', async () => {
  const seen: number[] = [];
  const run = await berth.plan(REQUEST, { onProgress: ({ progress }) => seen.push(progress) });
  expect([run.plan.metrics.cost, seen.at(-1)]).toEqual([300, 1]);
  const csv = await berth.raw('getPlan', { id: run.id, headers: { accept: 'text/csv' } });
  expect(await csv.text()).toMatch(/^task,node,slot\n/);
});

test('a lost answer is asked for again, and the work is done once', async () => {
  const { id } = await unluckyClient().createRun({ body: { ...REQUEST, name: 'once' } });
  expect((await berth.listRuns({ query: { name: 'once' } })).items.map((run) => run.id)).toEqual([id]);
  await unluckyClient().deleteRun({ id });
  await expect(berth.deleteRun({ id })).rejects.toMatchObject({ kind: 'not-found', status: 404 });
});

test("watchAssignment gives each of a job's versions, and a held one is a 304", async () => {
  const topology = { components: [{ id: 'only' }] };
  const describe = (node: string) =>
    berth.putJob({ id: 'a/b', body: { cluster: { nodes: [{ id: node }] }, topology } });
  await describe('x');
  const versions = berth.watchAssignment('a/b');
  expect((await versions.next()).value).toMatchObject({ version: 1, action: 'place' });
  const [next] = await Promise.all([versions.next(), describe('y')]);
  expect(next.value).toMatchObject({ version: 2, assignments: [{ node: 'y' }] });
  const etag = (await berth.raw('getJobAssignment', { id: 'a/b' })).headers.get('etag');
  expect((await berth.raw('getJobAssignment', { id: 'a/b', headers: { 'if-none-match': etag } })).status).toBe(304);
});

test('each walks every page', async () => {
  const job = 'a job & more';
  const made: string[] = [];
  for (const id of 'abcde') made.unshift((await berth.createCluster({ body: { job, nodes: [{ id }] } })).id);
  const listed: string[] = [];
  for await (const { id } of berth.each('listClusters', { query: { job, limit: 2 } })) listed.push(id);
  expect(listed).toEqual(made);
});

test('a file is sent as it is, and an answer in text comes as text', async () => {
  const snapshot = await berth.createSnapshot({ file: 'from,to,rate\na,b,7\n', contentType: 'text/csv' });
  expect(snapshot.summary).toEqual({ flows: 1, rate: 7 });
  expect(await berth.getMetrics()).toContain('# TYPE');
});

test('a refusal and a failed run are both problems', async () => {
  const invalid = await berth.plan({ ...REQUEST, options: { effort: 'most' } }).catch((error) => error);
  expect(invalid).toBeInstanceOf(ProblemError);
  expect(invalid).toMatchObject({ kind: 'invalid-request', problem: { errors: [{ pointer: '/options/effort' }] } });
  const constraints = ['a', 'b'].map((node) => ({ type: 'pin', task: 'web', node }));
  await expect(berth.plan({ ...REQUEST, constraints })).rejects.toMatchObject({ kind: 'impossible', status: 422 });
});

async function giveUpOnPlan(client: Client, name: string): Promise<void> {
  const controller = new AbortController();
  const planning = client.plan({ ...slowRequest(), name }, { signal: controller.signal });
  controller.abort('enough');
  await expect(planning).rejects.toBe('enough');
}

const untilCancelled = (name: string) =>
  vi.waitFor(
    async () => expect((await berth.listRuns({ query: { name } })).items).toMatchObject([{ status: 'cancelled' }]),
    { timeout: 40_000 },
  );

test('giving up on plan cancels its run, and giving up on waitForRun does not', async () => {
  const { id } = await berth.createRun({ body: slowRequest(), headers: { prefer: 'respond-async' } });
  await expect(berth.waitForRun(id, { timeoutMs: 20 })).rejects.toBeInstanceOf(TimeoutError);
  expect((await berth.getRun({ id })).status).toMatch(/queued|running/);
  await berth.cancelRun({ id });
  await expect(berth.waitForRun(id)).rejects.toBeInstanceOf(RunCancelledError);

  await giveUpOnPlan(berth, 'dropped');
  await untilCancelled('dropped');
});

test('a run is cancelled even if its creation is answered only after plan has given up', async () => {
  let answer = () => {};
  const givenUp = new Promise<void>((resolve) => {
    answer = resolve;
  });
  const lateFetch = (url: string, init: RequestInit) => givenUp.then(() => fetch(url, init));
  await giveUpOnPlan(createClient({ url: service.url, fetch: lateFetch }), 'late');
  answer();
  await untilCancelled('late');
});

test('the client and the engine run inside workerd', async () => {
  const contents = `
    import { createClient } from './dist/client.js';
    import { plan } from './dist/engine.js';
    const request = ${JSON.stringify(REQUEST)};
    export default {
      async fetch() {
        const run = await createClient({ url: '${service.url}' }).plan(request);
        return Response.json([run.plan.metrics.cost, plan(request).metrics.cost]);
      },
    };`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    write: false,
  });
  const modules = [{ type: 'ESModule', path: 'worker.js', contents: outputFiles[0].text }];
  const worker = new Miniflare({ cf: false, modules, compatibilityDate: '2026-04-01' });
  try {
    expect(await (await worker.dispatchFetch('http://localhost/')).text()).toBe('[300,300]');
  } finally {
    await worker.dispose();
  }
});
