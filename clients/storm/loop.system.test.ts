import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { rollups, sum } from 'd3-array';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { Berth, runIn } from './lab/berth.ts';
import { type Description, StormCluster, supervisorName, workersOf } from './lab/cluster.ts';
import { daemons } from './lab/daemons.ts';
import { Ledger, REPLAY } from './lab/ledger.ts';
import { limitNodes, measure, waitForTuples } from './lab/measure.ts';
import { HUB_ADDRESS, NODES } from './lab/nodes.ts';
import type { Panel } from './lab/panel.ts';
import { sandboxFolder } from './lab/sandbox.ts';
import { BERTH_PORT } from './lab/storm-yaml.ts';
import { QUICK_COMPILER, WORKLOADS } from './lab/workloads.ts';

const sol = WORKLOADS.find(({ id }) => id === 'sol');
const sparse = WORKLOADS.find(({ id }) => id === 'sparse');
const RATE = 4000;
const SWITCHED_OFF = { type: 'drain', node: 'c' };
const DEATH_TEST = 'a supervisor that dies fails the wait at once, by name and with its log';

let storm: StormCluster;
let berth: Berth;
let panel: Panel;
let first: Description;

const statusOf = async (name: string, pattern: RegExp) => {
  let last = '';
  return daemons()
    .waitFor(`the status ${pattern}`, async () => {
      const description = await storm.describe(name);
      last = description.status;
      // Nimbus publishes a status a moment before the assignment that goes with it.
      return (
        pattern.test(last) &&
        daemons()
          .sleep(500)
          .then(() => storm.describe(name))
      );
    })
    .catch((error) => {
      daemons().assertAlive();
      expect.fail(`The status is: ${last}\n${error.message}`);
    });
};

const workerOf = ({ node, slot }) => `${node}:${slot}`;

/** As Storm's default scheduler places `sol` on its two workers. */
function expectRoundRobin({ assignments }: Description) {
  const workers = assignments.map(workerOf);
  expect(workers).toEqual(Array.from({ length: sol.executors }, (_, executor) => workers[executor % 2]));
  expect(new Set(workers).size).toBe(2);
}

beforeAll(async () => {
  storm = await StormCluster.start({
    'berth.timeout.secs': 4,
    'berth.report.secs': 1,
    'berth.settle.secs': 24,
    'berth.window.secs': 4,
    'berth.cooldown.secs': 0,
    'berth.rollback.tolerance': 0.25,
    'topology.message.timeout.secs': 3,
    'storm.zookeeper.session.timeout': 6000,
    'nimbus.task.timeout.secs': 10,
    'nimbus.task.launch.secs': 60,
    // A supervisor can halt if an assignment changes while it fetches a rebalanced topology's settings. Nimbus has them.
    'supervisor.localizer.update.blob.interval.secs': 3600,
  });
  berth = await Berth.start();
  limitNodes(0.95);
});

afterEach(({ task }) => {
  if (task.name !== DEATH_TEST) daemons().assertAlive();
});

describe('a topology’s own settings, changed by rebalancing it', () => {
  const quick = { 'berth.settle.secs': 3, 'berth.window.secs': 3 };
  afterAll(async () => {
    await storm.waitForWorkers('chooser');
    await storm.clear('chooser');
  });

  test('opted out, it gets Storm’s placement', async () => {
    await storm.submit('opted-out', sol, { 'berth.mode': 'off' });
    expectRoundRobin(await statusOf('opted-out', /^Berth: Off for this topology/));
    expect((await berth.call('/v1/runs?job=opted-out')).items).toEqual([]);
    await storm.waitForWorkers('opted-out');
    await storm.clear('opted-out');
  });

  test('with advice only, it gets the same, and its status names a run that would move it', async () => {
    // So little that only the heap can part its executors later.
    const cpu = { 'topology.component.cpu.pcore.percent': 1, 'topology.acker.cpu.pcore.percent': 1 };
    const heap = {
      'topology.component.resources.onheap.memory.mb': 16,
      'topology.acker.resources.onheap.memory.mb': 16,
    };
    const advice = { 'berth.mode': 'advise', 'berth.options': { placement: 'pack', maxUtilisation: 3 } };
    (await storm.submit('chooser', sol, { ...quick, ...advice, ...cpu, ...heap })).setRate(RATE);
    const advised = await statusOf('chooser', /^Berth: Advice only\. Restarting/);
    expectRoundRobin(advised);
    const { plan } = await berth.call(`/v1/runs/${runIn(advised.status)}`);
    expect(new Set(plan.assignments.map(workerOf)).size).toBe(1);
  });

  test('with reservations, a worker’s heap limits its executors; and a drained node may be gone', async () => {
    const heap = { 'berth.reservations': true, 'topology.worker.max.heap.size.mb': 80 };
    // Until it is measured the plug-in takes the workers to be starting, which the next test needs.
    const slow = { 'berth.settle.secs': 20 };
    await storm.rebalance('chooser', { 'berth.mode': 'apply', ...heap, ...slow, 'berth.constraints': [SWITCHED_OFF] });
    const { assignments } = await statusOf('chooser', /^Berth: Placed by auto.* no live supervisor by \[c\]/);
    const workers = assignments.map(workerOf);
    const sizes = [...new Set(workers)].map((worker) => workers.filter((other) => other === worker).length);
    // Each of its nine executors declares 16 MB.
    expect(sizes.toSorted()).toEqual([4, 5]);
  });

  test('a rebalance leaves new workers in place until they have reported', async () => {
    const placed = await storm.describe('chooser');
    await storm.rebalance('chooser', {
      ...quick,
      'berth.scheduler': 'a3',
      'berth.options': {},
      'berth.reservations': false,
    });
    const waiting = await statusOf('chooser', /^Berth: The rebalance waits/);
    expect(waiting.assignments).toEqual(placed.assignments);
    await statusOf('chooser', /^Berth: Placed by a3/);
  });

  test('a published scheduler reviews it while it runs', async () => {
    await statusOf('chooser', /^Berth: (Staying put, as advised|Replanned.*) by a3\b/);
    expect((await berth.call('/v1/jobs/chooser')).description.scheduler).toBe('a3');
  });
});

describe('with local acks', () => {
  let ledger: Ledger;
  let source: Panel;
  afterAll(async () => {
    await storm.clear('replay');
  });

  const waitForMessages = (count: number) =>
    daemons().waitFor(`${count} messages`, () => ledger.issued().length >= count);

  /** Stops the source, and gives the messages issued from the id on, once all have been acked. */
  async function drained(firstId: number) {
    source.setRate(0);
    await daemons().waitFor('every message to be acked', () => ledger.issued().every(({ isAcked }) => isAcked));
    return ledger.issued().filter(({ id }) => id >= firstId);
  }

  /** Acks are local from a spout's first. So it has each spout get one, and gives an id that neither has reached. */
  async function runUntilAcked(firstId: number) {
    source.setRate(400);
    await daemons().waitFor('an ack for each spout', () => {
      const acked = ledger.issued().filter(({ id, isAcked }) => id >= firstId && isAcked);
      return new Set(acked.map(({ id }) => id % REPLAY.spouts)).size === REPLAY.spouts;
    });
    return nextId();
  }

  const nextId = () => (ledger.issued().at(-1)?.id ?? 0) + 2 * REPLAY.spouts;

  test('every tuple is tracked in its spout’s worker, and those that fail or time out are replayed', async () => {
    ledger = new Ledger(join(sandboxFolder(), 'ledger'));
    // Storm places it, with a spout, a bolt and an acker in each worker.
    const conf = { 'berth.local.acks': true, 'berth.mode': 'advise', 'lab.ledger': ledger.path };
    source = await storm.submit('replay', REPLAY, conf);
    const firstId = await runUntilAcked(0);
    await waitForMessages(firstId + 400);
    const messages = await drained(firstId);
    expect(new Set(messages.map(({ fate }) => fate)).size).toBe(3);
    expect(messages.filter(({ isProcessed, hadRemoteAcker }) => !isProcessed || hadRemoteAcker)).toEqual([]);
    expect(messages.filter(({ fate, hasFailed }) => fate !== 'acked' && !hasFailed)).toEqual([]);
  });

  test('Berth is told that acks follow the spouts', async () => {
    const components = ['spout', 'check', '__acker'].map((id) => ({ id, parallelism: 2 }));
    const { snapshot } = await berth.call('/v1/jobs/replay/snapshots', {
      topology: { components },
      windowSeconds: 600,
    });
    expect(snapshot.localAcker).toBe('__acker');
    const routings = Object.fromEntries(snapshot.flows.map(({ from, to, routing }) => [`${from} ${to}`, routing]));
    expect(routings).toMatchObject({ 'spout __acker': 'local', '__acker spout': 'local', 'check __acker': undefined });
  });

  test('the tuples in a worker that dies are replayed, and its successor keeps its acks local', async () => {
    const firstId = await runUntilAcked(nextId());
    const [victim] = workersOf('replay');
    // While it is frozen the other spout sends it tuples, which are then sure to be lost with it.
    process.kill(victim, 'SIGSTOP');
    await waitForMessages(ledger.issued().length + 200);
    process.kill(victim, 'SIGKILL');
    const messages = await drained(firstId);
    expect(messages.filter(({ isProcessed }) => !isProcessed)).toEqual([]);
    expect(messages.filter(({ fate, hasFailed }) => fate === 'acked' && hasFailed)).not.toEqual([]);

    const laterId = await runUntilAcked(nextId());
    await runUntilAcked(laterId + 100);
    const later = ledger.issued().filter(({ id, isProcessed }) => id >= laterId && isProcessed);
    expect(new Set(later.map(({ id }) => id % REPLAY.spouts)).size).toBe(REPLAY.spouts);
    expect(later.filter(({ hadRemoteAcker }) => hadRemoteAcker)).toEqual([]);
  });
});

describe('with Berth up', () => {
  let linkBytesBefore: number;

  /** Until Nimbus next sends the policy, so that the plan is not judged before the tuples are stopped. */
  async function postponeTrial() {
    const { description } = await berth.call('/v1/jobs/running');
    await berth.call(
      '/v1/jobs/running',
      { ...description, policy: { ...description.policy, settleSeconds: 3600 } },
      'PUT',
    );
  }

  test('a new topology is placed from its structure, and tuples flow', async () => {
    panel = await storm.submit('running', sparse, { 'topology.worker.childopts': QUICK_COMPILER });
    panel.setRate(RATE / 4);
    first = await statusOf('running', /^Berth: Placed by auto in run /);
    expect(first.assignments).toHaveLength(sparse.executors);
    const run = `/v1/runs/${runIn(first.status)}`;
    expect(await berth.call(`${run}/request`)).not.toHaveProperty('traffic');
    expect((await berth.call(run)).plan.assignments).toEqual(expect.arrayContaining(first.assignments));
    await waitForTuples(panel, sparse);
    await daemons().sleep(2000);
    // Setting a rate also drops the backlog that the spouts built up while the workers started.
    panel.setRate(RATE);
    await daemons().sleep(1000);
    const before = await measure(panel, 2);
    linkBytesBefore = before.linkBytesPerSecond / before.throughput;
  });

  test('it is replanned from the traffic that its hooks report, and tuples still flow, over fewer links', async () => {
    const replanned = await statusOf('running', /^Berth: Replanned/);
    expect(replanned.assignments).not.toEqual(first.assignments);
    await postponeTrial();
    const { traffic, options, constraints } = await berth.call(`/v1/runs/${runIn(replanned.status)}/request`);
    expect(options).toMatchObject({ goal: 'throughput', maxRestarts: sparse.workers });
    // It has Storm's default heap: 128 MB for each executor, of which an even placement puts ten in a worker.
    expect(constraints).toMatchObject([{ type: 'minHeap', workerMb: 1280 }]);
    for (const [, executors] of rollups(replanned.assignments, ({ length }) => length, workerOf))
      expect(executors).toBeGreaterThanOrEqual(10);
    const rateInto = (component: string) => sum(traffic.flows, ({ to, rate }) => (to.startsWith(component) ? rate : 0));
    expect(rateInto('join') / RATE).toBeCloseTo(1, 0.7);
    // One tuple in twenty is tracked, with a message to an acker from each of its four stages.
    expect(rateInto('__acker') / ((RATE / 20) * 4)).toBeCloseTo(1, 0.5);
    expect(traffic.cpu['join:0']).toBeGreaterThan(0);

    await daemons().sleep(3000);
    await storm.waitForWorkers('running');
    await storm.killNimbus();
    await postponeTrial();
    await waitForTuples(panel, sparse);
    const after = await measure(panel, 1.5);
    panel.setRate(0);
    expect(after.throughput).toBeGreaterThan(RATE / 2);
    expect(after.linkBytesPerSecond / after.throughput).toBeLessThan(linkBytesBefore);
  });

  test('what the first plan measured has reached Berth', async () => {
    const { points } = await berth.call('/v1/jobs/running/series');
    expect(points[0].measuredThroughput / RATE).toBeCloseTo(1, 0.7);
  });

  test('a plan under which the tuples stop is rolled back, even by a Nimbus that has restarted', async () => {
    storm.startNimbus();
    const rolledBack = await statusOf('running', /^Berth: Rolled back by run .* against .* before/);
    expect(rolledBack.assignments).toEqual(first.assignments);
    panel.setRate(RATE);
  });
});

describe('with Berth failing, the running topology stays put and a new one gets Storm’s placement', () => {
  async function expectStormToCarryOn(name: string, cause: RegExp, causeWhenRunning = cause) {
    const newcomer = await storm.submit(name, sol, {});
    newcomer.setRate(RATE);
    const placed = await statusOf(name, /^Berth: Storm placed it/);
    expect(placed.status).toMatch(cause);
    expectRoundRobin(placed);
    await waitForTuples(newcomer, sol);
    await storm.kill(name);

    const running = await statusOf('running', new RegExp(`^Berth: Staying put.*${causeWhenRunning.source}`));
    expect(running.assignments).toEqual(first.assignments);
    await waitForTuples(panel, sparse);
  }

  test('when it is slow', async () => {
    berth.freeze();
    await expectStormToCarryOn('slow', /(in time|timed out)/);
  });

  test('when it is down', async () => {
    await berth.kill();
    await expectStormToCarryOn('down', /Connection refused/);
  });

  test('when it answers nonsense', async () => {
    const assignments = [{ task: 'spout:0', node: 'a', slot: 99 }];
    const nonsense = {
      id: 'x',
      advice: 'x',
      latest: {},
      reason: '',
      coverage: { tasks: 1 },
      plan: { assignments, verdict: { action: 'apply' } },
    };
    const impostor = createServer((request, response) =>
      request.resume().on('end', () => response.end(JSON.stringify(nonsense))),
    );
    await once(impostor.listen(BERTH_PORT, HUB_ADDRESS), 'listening');
    try {
      await expectStormToCarryOn('nonsense', /a slot on a that the cluster does not have/);
    } finally {
      impostor.close().closeAllConnections();
    }
  });
});

test('the executors of a lost supervisor are placed on the other, and tuples flow again', async () => {
  const [lost, survivor] = NODES;
  await storm.loseNode(lost);
  berth = await Berth.start();
  const { assignments } = await statusOf('running', /^Berth: Placed by auto/);
  expect(assignments.map(({ node }) => node)).toEqual(Array(sparse.executors).fill(survivor.id));
  await waitForTuples(panel, sparse);
});

test(DEATH_TEST, { timeout: 10_000 }, async () => {
  const name = supervisorName(NODES[1]);
  daemons().signal(name, 'SIGTERM');
  await expect(statusOf('running', /a status that never comes/)).rejects.toThrow(
    new RegExp(`^${name} exited with code \\d+\\. The end of .*/${name}\\.log:\\n.+`),
  );
});
