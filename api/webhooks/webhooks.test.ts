import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test, vi } from 'vitest';
import { WebhookEvent } from '../../schemas/webhook.ts';
import { RUN } from '../routes/examples.ts';
import { ASYNC } from '../testing/jobs.ts';
import { onBothRuntimes } from '../testing/service.ts';
import { objectionTo } from './target.ts';

const received: { path: string; headers: IncomingHttpHeaders; body: string }[] = [];
const receivedAt = (path: string) => received.filter((request) => request.path === path);

/** Answers `/anything/503-200` with 503 the first time and 200 after. It never answers `/anything/0`. */
const receiver = createServer(async (request, response) => {
  const path = request.url as string;
  const statuses = path.split('/')[2].split('-').map(Number);
  const status = statuses[Math.min(receivedAt(path).length, statuses.length - 1)];
  received.push({ path, headers: request.headers, body: await text(request) });
  if (status > 0) response.writeHead(status, { location: '/redirected/200' }).end();
});
await once(receiver.listen(0, '127.0.0.1'), 'listening');
afterAll(() => receiver.close().closeAllConnections());
const host = `127.0.0.1:${(receiver.address() as AddressInfo).port}`;

onBothRuntimes(
  'webhooks',
  (berth) => {
    const pathFor = (statuses: string) => `/${berth.runtime}/${statuses}`;
    const listen = async (statuses: string, job: string) =>
      (await berth.post('/v1/webhooks', { url: `http://${host}${pathFor(statuses)}`, job })).body;

    test('are signed, retried until taken or given up, and never redirected', async () => {
      const [{ secret }] = [
        await listen('503-200', 'a'),
        await listen('307', 'a'),
        await listen('410', 'a'),
        await listen('204', 'b'),
      ];
      const { id } = (await berth.post('/v1/runs', { ...RUN, job: 'a' }, ASYNC)).body;
      const expected = [
        { status: 'delivered', attempts: 2, lastResult: 'HTTP 200' },
        { status: 'failed', attempts: 2, lastResult: 'HTTP 307' },
        { status: 'failed', attempts: 1, lastResult: 'HTTP 410' },
      ];
      await vi.waitFor(
        async () => expect((await berth.get(`/v1/runs/${id}/deliveries`)).body.items).toMatchObject(expected),
        { timeout: 30_000, interval: 200 },
      );
      expect([...receivedAt('/redirected/200'), ...receivedAt(pathFor('204'))]).toEqual([]);

      const [first, { headers, body }] = receivedAt(pathFor('503-200'));
      const signature = createHmac('sha256', Buffer.from(secret.replace('whsec_', ''), 'base64'))
        .update(`${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`)
        .digest('base64');
      expect(headers).toMatchObject({
        'webhook-signature': `v1,${signature}`,
        'webhook-id': first.headers['webhook-id'],
      });
      expect(WebhookEvent.parse(JSON.parse(body))).toMatchObject({ type: 'run.succeeded', data: { id } });
    });

    test('tell of each run of a queued batch', async () => {
      await listen('202', 'batched');
      const jobs = [{ topology: RUN.topology, scheduler: 'even', job: 'batched' }];
      expect((await berth.post('/v1/batches', { cluster: RUN.cluster, jobs }, ASYNC)).status).toBe(202);
      await vi.waitFor(() => expect(receivedAt(pathFor('202'))).toHaveLength(1), { timeout: 30_000 });
    });

    test('are delivered while those of other runs wait for an answer', async () => {
      for (let hook = 0; hook < 6; hook++) await listen('0', 'silent');
      await listen('201', 'prompt');
      const end = async (job: string) =>
        (await berth.post('/v1/runs', { ...RUN, scheduler: 'even', job }, ASYNC)).body.id;
      const untilReceived = (statuses: string) =>
        vi.waitFor(() => expect(receivedAt(pathFor(statuses))).not.toEqual([]), { timeout: 30_000 });
      const silent = await end('silent');
      await untilReceived('0');
      await end('prompt');
      await untilReceived('201');
      const { items } = (await berth.get(`/v1/runs/${silent}/deliveries`)).body;
      expect(items).toMatchObject(Array(6).fill({ status: 'pending', lastResult: null }));
    });

    test('a host that the operator has not listed is refused', async () => {
      const { status, body } = await berth.post('/v1/webhooks', {
        url: `http://${host.replace('127.0.0.1', 'localhost')}/x/200`,
      });
      expect([status, body.errors[0].pointer]).toEqual([422, '/url']);
    });
  },
  { BERTH_WEBHOOK_HOSTS: host, BERTH_WEBHOOK_RETRY_SECONDS: '1' },
);

test.each([
  ['https://CI.example.com/hook', true],
  ['https://a.b.hooks.example/', true],
  ['https://secure.example/', true],
  ['http://secure.example/', false],
  ['https://ci.example.com:8443/', false],
  ['https://ci.example.com.other.example/', false],
  ['https://ci.example.com@other.example/', false],
  ['https://nothooks.example/', false],
  ['ftp://ci.example.com/', false],
  ['ci.example.com', false],
])('the address %s is allowed: %s', (address, allowed) => {
  expect(objectionTo(address, ['ci.example.com', '*.hooks.example', 'secure.example:443']) === undefined).toBe(allowed);
});
