import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, expect, test, vi } from 'vitest';
import { Background } from '../node/background.ts';
import { openSqlite } from '../node/sqlite.ts';
import { RUN } from '../routes/examples.ts';
import { appOn } from '../testing/in-process.ts';
import { ASYNC } from '../testing/jobs.ts';
import { deliver } from './deliver.ts';

/** Just short of when a silent target is given up on. */
const PATIENCE = { timeout: 14_000 };

const receiver = createServer((request, response) => {
  if (request.url === '/answers') response.end();
  if (request.url === '/gone') response.writeHead(410).end();
  if (request.url?.startsWith('/later-'))
    response.writeHead(429, { 'retry-after': decodeURI(request.url.slice(7)) }).end();
  if (request.url === '/hangs-up') request.socket.destroy();
});
await once(receiver.listen(0, '127.0.0.1'), 'listening');
afterAll(() => receiver.close().closeAllConnections());
const host = `127.0.0.1:${(receiver.address() as AddressInfo).port}`;

async function start() {
  const { send, records, ...app } = appOn(await openSqlite(':memory:'), { BERTH_WEBHOOK_HOSTS: host });
  const stopper = new AbortController();
  const services = { ...app.services, stopping: stopper.signal };
  /** Ends runs of a job whose webhook is at the path of its name. Gives the last run's delivery. */
  async function endRuns(job: string, runs = 1) {
    await send('POST', '/v1/webhooks', { url: `http://${host}/${job}`, job });
    let id = '';
    for (let run = 0; run < runs; run++) {
      id = (await send('POST', '/v1/runs', { ...RUN, job }, ASYNC)).body.id;
      await send('POST', `/v1/runs/${id}/cancel`);
    }
    return async () => (await services.store.deliveries.ofRun(id))[0];
  }
  return { services, stopper, records, send, endRuns };
}

test("targets that never answer hold up no other's deliveries", async () => {
  const { services, stopper, send, endRuns } = await start();
  for (let hook = 0; hook < 18; hook++)
    await send('POST', '/v1/webhooks', { url: `http://${host}/silent`, job: 'silent' });
  await endRuns('silent', 4);
  const delivery = await endRuns('answers');
  const background = new Background(services, 1);
  try {
    await vi.waitFor(async () => expect((await delivery()).status).toBe('delivered'), PATIENCE);
  } finally {
    stopper.abort();
    await background.stop();
  }
});

test('an attempt that is cut short by stopping is not counted', async () => {
  const { services, stopper, endRuns } = await start();
  const delivery = await endRuns('silent');
  receiver.once('request', () => stopper.abort());
  await deliver(services, await delivery());
  expect(await delivery()).toMatchObject({ status: 'pending', attempts: 0, lastResult: null });
});

test('a process that may not call the host sends nothing, and leaves the delivery to one that may', async () => {
  const { services, endRuns } = await start();
  const delivery = await endRuns('answers');
  await deliver({ ...services, config: { ...services.config, webhookHosts: [] } }, await delivery());
  expect(await delivery()).toMatchObject({ status: 'pending', lastResult: expect.stringMatching(/may not be sent/) });
  await deliver(services, await delivery());
  expect((await delivery()).status).toBe('delivered');
});

const HOUR_MS = 3_600_000;

test.each([
  ['3600', 1],
  [new Date(Date.now() + 2 * HOUR_MS).toUTCString(), 2],
  ['999999999', 12],
  ['soon', 0],
])("`Retry-After: %s` puts off all of the webhook's deliveries by %d hours", async (header, hours) => {
  const { services, endRuns } = await start();
  const delivery = await endRuns(`later-${header}`, 2);
  await deliver(services, await delivery());
  const all = await services.store.deliveries.due(10, Date.now() + 100 * HOUR_MS);
  expect(all.map(({ dueAt }) => Math.abs(Math.round((Number(dueAt) - Date.now()) / HOUR_MS)))).toEqual([hours, hours]);
});

test('410 disables the webhook, which gives up its pending deliveries and gets no new ones', async () => {
  const { services, send, endRuns } = await start();
  const delivery = await endRuns('gone', 2);
  await deliver(services, await delivery());
  expect((await send('GET', '/v1/webhooks')).body.items).toMatchObject([{ events: [] }]);
  const { id } = (await send('POST', '/v1/runs', { ...RUN, job: 'gone' }, ASYNC)).body;
  await send('POST', `/v1/runs/${id}/cancel`);
  expect((await services.store.health.backlog()).deliveries).toBe(0);
});

test('a broken connection is told with its cause, and giving up is logged without the address', async () => {
  const { services, records, endRuns } = await start();
  const [broken, gone] = [await endRuns('hangs-up'), await endRuns('gone')];
  for (const delivery of [broken, gone]) await deliver(services, await delivery());
  expect((await broken()).lastResult).toMatch(/^No connection \([A-Z_]+\)$/);
  expect(records.at(-1)).toMatchObject({ message: 'delivery given up', lastResult: 'HTTP 410' });
  expect(JSON.stringify(records)).not.toContain(host);
});
