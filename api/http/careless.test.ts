// What one careless client may and may not do to the service.
import { once } from 'node:events';
import { type ClientRequest, request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { Run } from '../../schemas/run.ts';
import { RUN } from '../routes/examples.ts';
import { slowJob } from '../testing/jobs.ts';
import { onBothRuntimes, problemType } from '../testing/service.ts';

const PATIENCE = { timeout: 40_000, interval: 100 };
const MB = 2 ** 20;
const QUICK = { ...RUN, scheduler: 'even' };

/** Local workerd notices a connection that is reset, but not one that is closed. */
const hangUp = ({ socket }: ClientRequest) => socket?.resetAndDestroy();

onBothRuntimes(
  'a careless client',
  (berth) => {
    const onNode = test.runIf(berth.runtime === 'node');
    const metric = async (name: string) =>
      Number((await berth.get('/metrics')).text.split(`\n${name} `)[1]?.split('\n')[0]);
    const untilInHand = (bytes: number) =>
      vi.waitFor(async () => expect(await metric('berth_bytes_in_hand')).toBe(bytes), PATIENCE);
    const begin = (method: string, path: string, headers = {}): ClientRequest =>
      httpRequest(berth.url + path, { method, headers: { 'content-type': 'application/json', ...headers } }).on(
        'error',
        () => {},
      );

    test('gets 429 for a gzip that does not fit beside its unfinished upload, and small requests go on', async () => {
      const inflating = gzipSync(JSON.stringify(QUICK).padEnd(3 * MB));
      const upload = begin('POST', '/v1/runs', { 'content-length': 3 * MB });
      upload.write('{');
      await untilInHand(3 * MB);
      const refused = await berth.post('/v1/runs', inflating);
      expect([refused.body.type, refused.headers.get('retry-after')]).toEqual([problemType('queue-full'), '2']);
      expect((await berth.post('/v1/runs', QUICK)).status).toBe(201);
      upload.destroy();
      await vi.waitFor(async () => expect((await berth.post('/v1/runs', inflating)).status).toBe(201), PATIENCE);
    });

    test('may send a gzip of several members, whose end states too short a length', async () => {
      const text = JSON.stringify(QUICK);
      const body = Buffer.concat([gzipSync(text.slice(0, -5)), gzipSync(text.slice(-5))]);
      expect((await berth.post('/v1/runs', body)).status).toBe(berth.runtime === 'node' ? 201 : 400);
    });

    test('is streamed a large document, and holds only a part of it by not reading', async () => {
      const text = JSON.stringify(QUICK).padEnd(12 * MB);
      await untilInHand(0);
      const path = `/v1/runs/${(await berth.post('/v1/runs', gzipSync(text))).body.id}/request`;
      expect((await berth.get(path)).text === text).toBe(true);
      expect((await berth.send('HEAD', path)).status).toBe(200);
      await untilInHand(0);
      const reader = begin('GET', path).end();
      await once(reader, 'response');
      expect(await metric('berth_bytes_in_hand')).toBeLessThanOrEqual(2 * MB);
      reader.destroy();
      await untilInHand(0);
    });

    test('stops its plan by hanging up, which is logged as 499', async () => {
      const body = JSON.stringify(slowJob(6000));
      const sender = begin('POST', '/v1/runs').end(body);
      await untilInHand(body.length);
      expect((await berth.post('/v1/runs', QUICK)).status).toBe(201);
      hangUp(sender);
      await vi.waitFor(() => expect(berth.instance.output()).toContain('"status":499'), PATIENCE);
      expect(berth.instance.output()).not.toContain('"status":500');
    });

    test('cancels a run that was queued unasked by hanging up', async () => {
      const sender = begin('POST', '/v1/runs').end(JSON.stringify({ ...slowJob(8000), name: 'unasked' }));
      const untilStatus = (pattern: RegExp) =>
        vi.waitFor(
          async () => expect((await berth.get('/v1/runs?name=unasked')).body.items[0].status).toMatch(pattern),
          PATIENCE,
        );
      await untilStatus(/queued|running/);
      hangUp(sender);
      await untilStatus(/cancelled/);
    });

    test('gets numbers in its answer for a rate that has decayed to almost nothing', async () => {
      const traffic = { flows: [{ from: 'spout', to: 'split', rate: 1e-310, bytes: 8 }], cpu: { split: 1e-310 } };
      const { plan } = Run.parse((await berth.post('/v1/runs', { ...QUICK, traffic })).body);
      expect(plan?.metrics.cost).toBe(0);
    });

    onNode('holds up only writes by holding the write lock', async () => {
      const planned = () => metric('berth_computation_duration_seconds_count{name="submitRun",outcome="done"}');
      await berth.post('/v1/runs', QUICK);
      const before = await planned();
      const locker = new Sqlite(join(berth.folder, 'berth.db')).exec('BEGIN IMMEDIATE');
      const writing = berth.post('/v1/runs', QUICK);
      await vi.waitFor(async () => expect(await planned()).toBe(before + 1), PATIENCE);
      expect((await berth.get('/v1/runs')).status).toBe(200);
      locker.close();
      expect((await writing).status).toBe(201);
    });
  },
  { BERTH_MAX_BYTES_IN_HAND: String(8 * MB), BERTH_INLINE_SIZE: '30000' },
);
