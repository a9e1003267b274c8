import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Batch } from '../../schemas/batch.ts';
import { Problem } from '../../schemas/problem.ts';
import { CLUSTER, RUN, TOPOLOGY } from '../routes/examples.ts';
import { ROUTES } from '../routes/index.ts';
import { slowJob } from '../testing/jobs.ts';
import { onBothRuntimes, problemType } from '../testing/service.ts';

const BODY_BYTES = 12 * 2 ** 20;
const withFlow = (flow: object) => ({ ...RUN, traffic: { flows: [{ from: 'spout', to: 'split', rate: 1, ...flow }] } });
const manyTasks = (parallelism: number) => ({ cluster: CLUSTER, topology: { components: [{ id: 'a', parallelism }] } });

/** Made before any server starts: one would close its idle connections meanwhile. */
const NOISY_SNAPSHOT = (() => {
  const noise = createHash('shake256', { outputLength: 86_000 * 66 }).digest('base64');
  const nameOf = (index: number) => noise.slice(44 * index, 44 * (index + 1));
  const flows = Array.from({ length: 86_000 }, (_, rate) => ({
    from: nameOf(2 * rate),
    to: nameOf(2 * rate + 1),
    rate,
  }));
  return { flows, text: JSON.stringify({ flows }) };
})();

const BAD_RUNS: [string, unknown, number, string, RegExp][] = [
  ['broken JSON', '{"cluster": ', 400, '', /not valid JSON/],
  ['UTF-16', Buffer.from('\ufeff{}', 'utf16le'), 400, '', /UTF-16/],
  ['damaged gzip', gzipSync(JSON.stringify(RUN)).subarray(0, 40), 400, '', /gzip/],
  ['deep nesting', `{"cluster":${'['.repeat(9999)}${']'.repeat(9999)}}`, 422, '', /32 levels/],
  ['a gzip that expands past the limit', gzipSync(Buffer.alloc(BODY_BYTES + 1, ' ')), 413, '', /after gzip/],
  ['a misspelt field', withFlow({ toshare: [1, 1] }), 422, '/traffic/flows/0/toshare', /Did you mean "toShares"/],
  [
    'an infinite rate',
    JSON.stringify(withFlow({ rate: 7 })).replace(':7', ':1e999'),
    422,
    '/traffic/flows/0/rate',
    /too large/,
  ],
  ['an unknown task', withFlow({ to: 'split:2' }), 422, '/traffic/flows/0/to', /split:2/],
  ['shares of the wrong length', withFlow({ toShares: [1] }), 422, '/traffic/flows/0/toShares', /2/],
  ['a billion tasks', manyTasks(1e9), 422, '/topology/components/0/parallelism', /at most/],
  ['more tasks than this deployment allows', manyTasks(5001), 413, '/topology', /5001 tasks.*5000/],
];

onBothRuntimes(
  'HTTP',
  (berth) => {
    const count = async (table: string) => (await berth.sql(`select count(*) as n from ${table}`))[0].n;

    describe('bad input', () => {
      test.each(BAD_RUNS)('%s', async (_, request, expectedStatus, pointer, detail) => {
        const { status, headers, body } = await berth.post('/v1/runs', request);
        expect([status, headers.get('content-type')]).toEqual([expectedStatus, 'application/problem+json']);
        expect(Problem.parse(body).errors[0]).toEqual({ pointer, detail: expect.stringMatching(detail) });
      });

      test('a stored input is checked alone, with pointers into its own body', async () => {
        const twice = await berth.post('/v1/clusters', { nodes: [{ id: 'a' }, { id: 'a' }] });
        const ragged = await berth.post('/v1/snapshots', { matrix: { tasks: ['a', 'b'], rates: [[0, 1], [1]] } });
        expect([twice, ragged].map(({ body }) => body.errors[0].pointer)).toEqual(['/nodes/1/id', '/matrix/rates/1']);
      });

      test('wrong types, methods, paths and queries', async () => {
        expect((await berth.post('/v1/runs', RUN, { 'content-type': 'text/plain' })).status).toBe(415);
        expect((await berth.post('/v1/runs', RUN, { 'content-encoding': 'br' })).status).toBe(415);
        const put = await berth.send('PUT', '/v1/runs');
        expect([put.status, put.headers.get('allow')]).toEqual([405, 'POST, GET, HEAD']);
        for (const path of ['/v1/nothing', '/docs/..%2f..%2fberth.js', '/v1/runs/%ff'])
          expect((await berth.get(path)).body.type).toBe(problemType('not-found'));
        expect((await berth.get('/v1/runs?stauts=failed')).body.detail).toMatch(/Did you mean "status"/);
        expect((await berth.get('/v1/runs?limit=0')).status).toBe(422);
      });

      test('none of it was stored', async () => {
        for (const table of ['runs', 'resources', 'documents', 'changes']) expect(await count(table)).toBe(0);
      });
    });

    test.each(
      ROUTES.filter((route) => route.body && !route.path.includes('{id}')).map((route) => [route.id, route] as const),
    )('the example of %s is answered as documented, and again from its Idempotency-Key', async (id, route) => {
      const send = () => berth.post(route.path, route.body?.example, { 'idempotency-key': id });
      const first = await send();
      expect(route.answers[first.status]?.schema?.safeParse(first.body).error).toBeUndefined();
      expect(Object.keys(route.answers)).toContain(String(first.status));
      // A key would close the service to the other tests, and a webhook would be sent their runs.
      await berth.sql('delete from keys');
      await berth.sql("update webhooks set job = 'none'");
      const changes = await count('changes');
      const second = await send();
      expect([second.status, second.headers.get('idempotent-replayed')]).toEqual([first.status, 'true']);
      expect(second.body).toEqual(id === 'createKey' ? { ...first.body, secret: null } : first.body);
      expect(await count('changes')).toBe(changes);
    });

    describe('an Idempotency-Key', () => {
      const post = (key: string, request: object) => berth.post('/v1/runs', request, { 'idempotency-key': key });

      test('is bound to its request, unless that was refused', async () => {
        expect((await post('a', { cluster: 'none' })).status).toBe(422);
        expect((await post('a', RUN)).status).toBe(201);
        expect((await post('a', { ...RUN, name: 'other' })).body.type).toBe(problemType('idempotency-mismatch'));
      });

      test('makes one run of requests that race', async () => {
        const request = { ...slowJob(300), options: { effort: 'fast' }, job: 'race' };
        const answers = await Promise.all(Array.from({ length: 5 }, () => post('race', request)));
        const { items } = (await berth.get('/v1/runs?job=race')).body;
        expect(items).toHaveLength(1);
        for (const { body } of answers) expect([items[0].id, problemType('in-flight')]).toContain(body.id ?? body.type);
      });

      test.each([
        ['/v1/runs', RUN],
        ['/v1/clusters', CLUSTER],
      ])('is free again once what it made in %s is deleted', async (path, request) => {
        const send = () => berth.post(path, request, { 'idempotency-key': path });
        const first = await send();
        await berth.delete(`${path}/${first.body.id}`);
        const second = await send();
        expect([second.status, second.headers.get('idempotent-replayed')]).toEqual([201, null]);
        expect((await berth.get(`${path}/${second.body.id}`)).status).toBe(200);
        expect((await send()).body.id).toBe(second.body.id);
      });

      test('is free again after a day', async () => {
        const first = await post('old', RUN);
        await berth.sql("update replays set id = 'replay_0' where key = 'old'");
        const second = await post('old', RUN);
        expect([second.status, second.body.id === first.body.id]).toEqual([201, false]);
      });
    });

    test('a batch plans by priority on what is left, and a job without room fails alone', async () => {
      const jobs = [0, 2, 1].map((priority) => ({ topology: TOPOLOGY, priority, scheduler: 'even' }));
      const batch = Batch.parse((await berth.post('/v1/batches', { cluster: CLUSTER, jobs })).body);
      expect(batch.runs.map(({ status }) => status)).toEqual(['failed', 'succeeded', 'succeeded']);
      const slots = batch.runs.flatMap(({ plan }) => plan?.workers ?? []).map(({ node, slot }) => node + slot);
      expect(slots.sort()).toEqual(['a0', 'a1', 'b0', 'b1']);
      for (const run of batch.runs) expect((await berth.get(`/v1/runs/${run.id}`)).body).toEqual(run);
      expect((await berth.get(`/v1/runs?batch=${batch.id}`)).body.items).toHaveLength(3);
    });

    test('a 10 MB snapshot that compresses badly is read back whole', async () => {
      const { flows, text } = NOISY_SNAPSHOT;
      expect(text.length).toBeGreaterThan(10e6);
      const { id, summary } = (await berth.post('/v1/snapshots', text)).body;
      expect(summary.flows).toBe(flows.length);
      expect((await berth.get(`/v1/snapshots/${id}`)).text.endsWith(text.slice(1))).toBe(true);
      const [{ largest }] = await berth.sql('select max(length(bytes)) as largest from documents');
      expect(largest).toBeLessThan(1e6);
      expect((await berth.post('/v1/runs', { cluster: CLUSTER, traffic: [id, id] })).status).toBe(413);
    });

    test('/docs and all that it loads come from the service', async () => {
      const page = await berth.get('/docs');
      const links = [...page.text.matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map((match) => match[1]);
      expect(links).toHaveLength(3);
      for (const path of [...links, '/openapi.yaml'])
        expect([path, (await berth.get(path)).status]).toEqual([path, 200]);
      expect(page.headers.get('content-security-policy')).toMatch(/default-src 'self'/);
    });

    test('a page that the browser holds is not sent again', async () => {
      const [page, other] = await Promise.all(['/docs', '/'].map((path) => fetch(berth.url + path)));
      const again = ({ headers }: Response) =>
        fetch(`${berth.url}/docs`, { headers: { 'if-none-match': String(headers.get('etag')) } });
      expect([(await again(page)).status, (await again(other)).status]).toEqual([304, 200]);
    });

    test('a body past the limit is refused, whether or not it declares its length', async () => {
      const bytes = new Uint8Array(BODY_BYTES + 1);
      expect((await berth.post('/v1/runs', bytes)).status).toBe(413);
      const chunked = { method: 'POST', headers: { 'content-type': 'application/json' }, duplex: 'half' };
      expect((await fetch(`${berth.url}/v1/runs`, { ...chunked, body: new Blob([bytes]).stream() })).status).toBe(413);
    });

    test('a lower body limit, inline size and request rate take hold', async () => {
      await berth.restart({ BERTH_MAX_BODY_BYTES: '2000', BERTH_INLINE_SIZE: '1', BERTH_REQUESTS_PER_MINUTE: '3' });
      expect((await berth.get('/v1/limits')).body).toMatchObject({
        bodyBytes: 2000,
        tasks: 5000,
        requestsPerMinute: 3,
      });
      const queued = await berth.post('/v1/runs', RUN);
      expect(queued.status).toBe(201);
      expect((await berth.post('/v1/runs', ' '.repeat(2001))).status).toBe(413);
      const refused = await berth.get('/v1/limits');
      expect([refused.status, Number(refused.headers.get('retry-after')) > 0]).toEqual([429, true]);
      expect(await berth.sql('select attempts from runs where id = ?', queued.body.id)).toEqual([{ attempts: 1 }]);
    });
  },
  { BERTH_MAX_BODY_BYTES: String(BODY_BYTES), BERTH_MAX_TASKS: '5000', BERTH_WEBHOOK_HOSTS: 'ci.example.invalid' },
);
