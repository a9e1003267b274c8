import { expect, test, vi } from 'vitest';
import type { Compute } from '../compute/compute.ts';
import { Background } from '../node/background.ts';
import { openSqlite } from '../node/sqlite.ts';
import { RUN } from '../routes/examples.ts';
import { appOn } from '../testing/in-process.ts';
import { ASYNC } from '../testing/jobs.ts';
import { consume } from '../workers/background.ts';
import type { Queues, RunMessage } from '../workers/queues.ts';

/** Three runs of a busy tenant, and then one of a quiet tenant. */
async function withQueuedRuns() {
  const database = await openSqlite(':memory:');
  const { services, send } = appOn(database, { BERTH_WEBHOOK_HOSTS: 'ci.example.invalid' });
  const ids: string[] = [];
  for (const tenant of ['busy', 'busy', 'busy', 'default']) {
    const { id } = (await send('POST', '/v1/runs', { ...RUN, scheduler: 'even' }, ASYNC)).body;
    database.connection.prepare('update runs set tenant = ? where id = ?').run(tenant, id);
    database.connection.prepare('update documents set tenant = ? where owner_id = ?').run(tenant, id);
    ids.push(id);
  }
  const statuses = () => database.connection.prepare('select status from runs order by id').pluck().all();
  return { services, send, ids, statuses };
}

test("on Node, a tenant's run starts while another's is being planned, and before that one's next", async () => {
  const { services, statuses } = await withQueuedRuns();
  const stopper = new AbortController();
  const endless = new Promise<never>((_, reject) => stopper.signal.addEventListener('abort', reject));
  const compute: Compute = (name, input, asker) =>
    asker.tenant === 'busy' ? endless : services.compute(name, input, asker);
  const background = new Background({ ...services, compute, stopping: stopper.signal }, 1);
  try {
    await vi.waitFor(() => expect(statuses()).toEqual(['running', 'queued', 'queued', 'succeeded']), 30_000);
  } finally {
    stopper.abort();
    await background.stop();
  }
});

// Miniflare's queues cannot be held still while a backlog is built.
test("on Workers, a message gives way once to another tenant's run, and deliveries go to their own queue", async () => {
  const { services, send, ids, statuses } = await withQueuedRuns();
  await send('POST', '/v1/webhooks', { url: 'https://ci.example.invalid/' });
  const [runs, deliveries]: RunMessage[][] = [[], []];
  const queueOf = (messages: RunMessage[]) => ({ send: async (message: RunMessage) => messages.push(message) });
  const queues = { RUNS: queueOf(runs), DELIVERIES: queueOf(deliveries) } as unknown as Queues;
  await consume(services, queues, { runId: ids[0] });
  expect(statuses()).toEqual(['queued', 'queued', 'queued', 'succeeded']);
  expect(deliveries).toEqual([{ runId: ids[3], delivers: true }]);
  await send('POST', '/v1/runs', RUN, ASYNC);
  await consume(services, queues, runs[0]);
  expect(statuses()).toEqual(['succeeded', 'queued', 'queued', 'succeeded', 'queued']);
});
