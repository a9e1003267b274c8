import { describe, expect, it } from 'vitest';
import type { Node } from '../schemas/cluster.ts';
import { PlanRequest } from '../schemas/plan-request.ts';
import { fleetOf } from './batch/testing/fleet.ts';
import { follow } from './batch/testing/follow.ts';
import { type BatchJob, type BatchRequest, plan, planBatch, planCluster } from './index.ts';
import { clusterOf, refusalOf } from './testing/requests.ts';

const cluster = clusterOf(2, { slots: 2, cores: 4, memoryMb: 1000, resources: { gpu: 2 } });
const job = (memoryMb: number, priority?: number): BatchJob => ({
  priority,
  scheduler: 'bss',
  topology: { workers: 2, components: [{ id: 'c', parallelism: 2, cpu: 0.5, memoryMb, resources: { gpu: 1 } }] },
});

describe('a batch', () => {
  it('shows each job what those of higher priority took', () => {
    const [second, first] = planBatch({ cluster, jobs: [job(100), job(600, 1)] });
    expect(first.request.cluster).toEqual(cluster);
    for (const node of second.request.cluster.nodes)
      expect(node.busy).toEqual({ slots: [0], cores: 0.5, memoryMb: 600, resources: { gpu: 1 } });
    expect(second.plan?.assignments.map(({ slot }) => slot)).toEqual([1, 1]);
    expect(plan(PlanRequest.parse(second.request))).toEqual(second.plan);
  });

  it('goes on past a job that does not fit, which takes nothing', () => {
    const outcomes = planBatch({ cluster, jobs: [job(600), job(600), job(400)] });
    expect(outcomes.map(({ refusal }) => refusal?.kind)).toEqual([undefined, 'impossible', undefined]);
  });

  it('is refused whole for the faults of any job', () => {
    const jobs: BatchJob[] = [job(1), { ...job(1), options: { maxMoves: 1 } }, {}];
    expect(refusalOf(() => planBatch({ cluster, jobs })).faults.map(({ pointer }) => pointer)).toEqual([
      '/jobs/1/options/maxMoves',
      '/jobs/2/topology',
    ]);
  });
});

const nodesOf = (count: number, node: Partial<Node> = {}): BatchRequest['cluster'] => ({
  nodes: Array.from({ length: count }, (_, at) => ({ id: `n${at}`, rack: `r${at % 2}`, slots: 4, cores: 10, ...node })),
});

/** One worker of ten tasks, seen to use so many cores in all. `place` is as in `n0/1`. */
function worker(cores: number, place?: string, memoryMb = 0): BatchJob {
  const [node, slot] = place?.split('/') ?? [];
  return {
    topology: { workers: 1, components: [{ id: 't', parallelism: 10, memoryMb: memoryMb / 10 }] },
    traffic: { cpu: { t: cores / 10 } },
    current: node ? Array.from({ length: 10 }, (_, at) => ({ task: `t:${at}`, node, slot: Number(slot) })) : undefined,
  };
}

function followed(batch: BatchRequest) {
  const planned = planCluster({ ...batch, options: { effort: 'fast', ...batch.options } });
  const { faults, placements, cores } = follow(batch, planned);
  expect(faults).toEqual([]);
  return { ...planned, ...planned.report, cores, places: placements.map(([first]) => first?.node) };
}

const PACK = { placement: 'pack' } as const;

describe('jobs beside each other', () => {
  it('do not pile observed CPU onto one node', () => {
    const { places, totals } = followed({
      cluster: nodesOf(4),
      jobs: [7, 7, 7, 7].map((each) => worker(each)),
      options: PACK,
    });
    expect(new Set(places).size).toBe(4);
    expect(totals).toMatchObject({ nodes: 4, fewestNodes: 4, warnings: [] });
  });

  it('leave a running job its slot, whatever their priority', () => {
    const jobs = [{ ...worker(1, 'gone/0'), priority: 1 }, worker(1, 'n0/0')];
    const { places, order } = followed({ cluster: nodesOf(2, { slots: 1 }), jobs, options: { maxMoves: 0 } });
    expect([places, order]).toEqual([['n1', 'n0'], [{ job: 0, action: 'apply' }]]);
  });

  it('are predicted beside those that are planned later', () => {
    const { outcomes, totals } = followed({ cluster: nodesOf(1), jobs: [worker(6), worker(9)] });
    for (const { plan } of outcomes) {
      expect(plan?.prediction.utilisation[0].cpu).toBeCloseTo(1.5);
      expect(plan?.warnings.map(({ code }) => code)).toContain('over-utilised');
    }
    expect(totals.warnings[0].detail).toContain('"n0" is at 150%');
  });

  it('share a node rather than overload another', () => {
    const wide: BatchJob = { ...worker(4), topology: { workers: 2, components: [{ id: 't', parallelism: 10 }] } };
    const { cores } = followed({ cluster: nodesOf(2), jobs: [worker(7.9, 'n0/0'), wide] });
    expect(Math.max(...cores.values())).toBeLessThanOrEqual(8);
  });

  it('do not move a healthy job to even out what a newcomer reserves', () => {
    const current = Array.from({ length: 10 }, (_, at) => ({ task: `t:${at}`, node: `n${at % 2}`, slot: 0 }));
    const healthy: BatchJob = {
      ...worker(2),
      topology: { workers: 2, components: [{ id: 't', parallelism: 10 }] },
      current,
    };
    const { outcomes } = followed({
      cluster: nodesOf(2),
      jobs: [{ topology: { components: [{ id: 'x', cpu: 7 }] } }, healthy],
    });
    expect(outcomes[1].plan?.verdict).toEqual({
      action: 'keep',
      reason: expect.stringContaining('not moved for another'),
    });
  });

  it('get a second turn when room was freed after their first', () => {
    const cluster = nodesOf(2, { memoryMb: 1000 });
    const jobs = [{ ...worker(1, undefined, 900), priority: 1 }, worker(1, 'n0/0', 400), worker(1, 'n1/0', 400)];
    const { order, outcomes } = followed({ cluster, jobs, options: PACK });
    expect(outcomes[0].refusal).toBeNull();
    expect(order.at(-1)).toEqual({ job: 0, action: 'apply' });
  });

  it('are offered a part of a large cluster, which holds what their rules ask for', () => {
    const cluster = nodesOf(300);
    cluster.nodes[250].labels = { gpu: 'yes' };
    const jobs: BatchJob[] = [{ ...worker(1), constraints: [{ type: 'require', labels: { gpu: 'yes' } }] }, worker(1)];
    const { outcomes, places } = followed({ cluster, jobs });
    expect(places[0]).toBe('n250');
    expect(outcomes[1].request.cluster.nodes.length).toBeLessThan(20);
  });
});

describe('consolidation', () => {
  it('frees the node that takes the fewest restarts, and moves nothing else', () => {
    const jobs = [worker(2, 'n0/0'), worker(2, 'n0/1'), worker(3, 'n1/0'), worker(2, 'n1/1'), worker(3, 'n2/0')];
    const { totals, ranking, racks } = followed({ cluster: nodesOf(3, { pricePerHour: 1 }), jobs, options: PACK });
    expect(racks[1]).toMatchObject({ rack: 'r1', survives: true, needsFreedNodes: true });
    expect(totals).toMatchObject({ nodes: 2, nodesFreed: 1, fewestNodes: 2, moves: 10, unused: ['n2'] });
    expect(totals.freed).toEqual([{ node: 'n2', restarts: 1, jobs: [4], monthlySaving: 730 }]);
    expect(ranking[0]).toMatchObject({ job: 4, action: 'apply', monthlySaving: 730 });
  });

  it('moves no job that does not ask for it, and none past its budget', () => {
    const jobs: BatchJob[] = [
      worker(1, 'n0/0'),
      { ...worker(1, 'n1/0'), options: { ...PACK, maxMoves: 9 } },
      { ...worker(1, 'n2/0'), options: { ...PACK, maxMoves: 10 } },
    ];
    const { places, totals } = followed({ cluster: nodesOf(3), jobs });
    expect([places.slice(0, 2), totals.unused]).toEqual([['n0', 'n1'], ['n2']]);
  });

  it('has a job stop first when two must trade places', () => {
    const sizes = [[500, 300], [500, 400], [300]];
    const jobs = sizes.flatMap((own, node) => own.map((memoryMb, slot) => worker(0.1, `n${node}/${slot}`, memoryMb)));
    const cluster = nodesOf(3, { memoryMb: 1000 });
    cluster.nodes[2].memoryMb = 300;
    const { totals, order } = followed({ cluster, jobs, options: PACK });
    expect([totals.unused, totals.warnings.map(({ code }) => code)]).toEqual([['n2'], ['stop-first']]);
    expect(order.filter(({ action }) => action === 'stop')).toHaveLength(1);
  });

  it('trades a dear node for a cheap one, but not for a saving under `minGain`', () => {
    const placeAt = (pricePerHour: number) => {
      const nodes = [
        { id: 'n0', cores: 10, pricePerHour: 1 },
        { id: 'n1', cores: 4, pricePerHour },
      ];
      return followed({ cluster: { nodes }, jobs: [worker(2, 'n0/0')], options: { goal: 'price' } }).places[0];
    };
    expect([0.5, 0.98].map(placeAt)).toEqual(['n1', 'n0']);
  });

  it('packs a fleet to its bound without overload, and then leaves it alone', () => {
    const batch = { ...fleetOf({ jobs: 12, nodes: 16, seed: 3 }), options: PACK };
    const { totals, cores, outcomes } = followed(batch);
    expect(totals.nodes).toBeLessThanOrEqual(1.1 * (totals.fewestNodes ?? 0));
    expect(Math.max(...cores.values())).toBeLessThanOrEqual(0.8 * 16 + 1e-6);
    const jobs = batch.jobs.map((job, at) => ({ ...job, current: outcomes[at].plan?.assignments }));
    expect(followed({ ...batch, jobs }).order).toEqual([]);
  });
});

describe('what if', () => {
  const batch = {
    cluster: nodesOf(2, { slots: 3 }),
    jobs: [worker(2, 'n0/0'), worker(3, 'n0/1'), worker(4, 'n1/0')],
    options: { maxMoves: 0 },
  };

  it('nothing changes: the answer says how far load can grow, and what a lost rack would do', () => {
    const { growth, racks, whatIf } = followed(batch);
    expect([growth, whatIf]).toEqual([{ factor: 2, job: 1, resource: 'cpu', id: 'n0' }, undefined]);
    expect(racks).toMatchObject([
      { rack: 'r0', survives: true, status: 'overloaded', tasks: 20 },
      { rack: 'r1', tasks: 10 },
    ]);
    expect(followed({ ...batch, whatIf: { load: 1.2 } }).racks[0]).toMatchObject({
      survives: false,
      status: 'saturated',
    });
  });

  it('load grows: it names the job and the resource that give way', () => {
    expect(followed({ ...batch, whatIf: { load: 2.4 } }).whatIf?.givesWay).toMatchObject({
      job: 1,
      resource: 'cpu',
      id: 'n0',
    });
    expect(followed({ ...batch, whatIf: { load: 1.5 } }).whatIf).toEqual({ givesWay: null, unplaced: [] });
  });

  it('a rack is lost: only its tasks move, and it says what would not fit', () => {
    const tight = { ...batch, cluster: nodesOf(2, { slots: 2 }) };
    const { whatIf, totals } = followed({ ...tight, whatIf: { lose: { racks: ['r0'] } } });
    expect(totals.moves).toBe(10);
    expect(whatIf?.unplaced).toMatchObject([{ job: 1, tasks: 10, resource: 'slots' }]);
    expect(followed(tight).racks[0]).toMatchObject({ survives: false, status: 'no-room' });
  });

  it('a rack is misspelt: it is refused', () => {
    const { faults } = refusalOf(() => planCluster({ ...batch, whatIf: { lose: { racks: ['r7'] } } }));
    expect(faults[0].pointer).toBe('/whatIf/lose/racks/0');
  });
});
