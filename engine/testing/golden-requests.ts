import type { Cluster } from '../../schemas/cluster.ts';
import type { Constraint } from '../../schemas/constraint.ts';
import type { Assignment, PlanRequest } from '../../schemas/plan-request.ts';
import type { Flow } from '../../schemas/traffic.ts';
import { Random } from '../lib/random.ts';
import { planted } from '../solver/testing/planted.ts';
import { freePlaces, taskIdsOf } from './requests.ts';

const range = (count: number) => Array.from({ length: count }, (_, index) => index);

function cluster(racks: number, perRack: number, slots: number, cores: number[] = [16]): Cluster {
  return {
    nodes: range(racks * perRack).map((node) => ({
      id: `n${node}`,
      rack: `r${Math.floor(node / perRack)}`,
      slots,
      cores: cores[node % cores.length],
      networkMbps: 1000,
      labels: { disk: node % 2 === 0 ? 'ssd' : 'hdd' },
    })),
  };
}

/** Stages whose tasks each feed a few tasks of the next, at uneven rates. */
function pairJob(on: Cluster, stages: number, width: number, seed: number): PlanRequest {
  const random = new Random(seed);
  const flows = range(stages - 1).flatMap((stage) =>
    range(2 * width).map((at) => ({
      from: `c${stage}:${at >> 1}`,
      to: `c${stage + 1}:${((at >> 1) + random.below(4)) % width}`,
      rate: 10 + random.below(30) * random.below(30),
      bytes: 2000,
    })),
  );
  const components = range(stages).map((stage) => ({ id: `c${stage}`, parallelism: width }));
  return { cluster: on, topology: { components }, traffic: { flows } };
}

/** Components of uneven width and size, joined by whole-component flows that take these routings in turn. */
function flowJob(on: Cluster, count: number, width: number, seed: number, routes: Partial<Flow>[]): PlanRequest {
  const random = new Random(seed);
  const components = range(count).map((index) => ({
    id: `c${index}`,
    parallelism: Math.ceil(width / 2) + random.below(width),
    cpu: (1 + random.below(4)) / 2,
  }));
  const flows = range(count - 1).map((index) => ({
    from: `c${Math.max(0, index - random.below(2))}`,
    to: `c${index + 1}`,
    rate: 100 + random.below(2000),
    bytes: 2000,
    ...routes[index % routes.length],
  }));
  return { cluster: on, topology: { components }, traffic: { flows } };
}

const componentsOf = ({ topology }: PlanRequest) => topology?.components ?? [];
const ruled = (request: PlanRequest, ...constraints: Constraint[]) => ({ ...request, constraints });
const given = (request: PlanRequest, options: PlanRequest['options']) => ({
  ...request,
  options: { ...request.options, ...options },
});
const sized = (request: PlanRequest, topology: object) =>
  ({ ...request, topology: { ...request.topology, ...topology } }) as PlanRequest;
const observed = (request: PlanRequest, cores: number) =>
  ({
    ...request,
    traffic: {
      ...request.traffic,
      cpu: Object.fromEntries(componentsOf(request).map(({ id }, at) => [id, cores * (1 + (at % 3))])),
    },
  }) as PlanRequest;

/** The job running with its tasks dealt over the slots in turn. */
function running(request: PlanRequest): PlanRequest {
  const places = freePlaces(request.cluster).slice(0, request.topology?.workers);
  const current = componentsOf(request)
    .flatMap(taskIdsOf)
    .map((task, at): Assignment => ({ task, ...places[at % places.length] }));
  return { ...request, current };
}

const withoutNode = (request: PlanRequest, lost: string) => ({
  ...request,
  cluster: { nodes: request.cluster.nodes.filter(({ id }) => id !== lost) },
});

const LOCAL = [{ routing: 'local' }, { routing: 'fixed' }] as const satisfies Partial<Flow>[];
const sticky = (within: 'worker' | 'node' | 'rack'): Partial<Flow>[] => [{ routing: 'sticky', within }, ...LOCAL];

const stream = (seed: number) => pairJob(cluster(2, 3, 2), 4, 12, seed);
const services = (seed: number, routes: Partial<Flow>[] = LOCAL) => flowJob(cluster(2, 4, 1), 10, 5, seed, routes);
const tiny = (seed: number, routes: Partial<Flow>[] = LOCAL) => flowJob(cluster(2, 2, 2, [4, 6]), 4, 2, seed, routes);
const unequal = (seed: number) => flowJob(cluster(3, 4, 2, [8, 16, 12]), 9, 4, seed, LOCAL);
const crowded = (seed: number) => flowJob(cluster(1, 4, 1, [6]), 8, 4, seed, LOCAL);
const PACK = { placement: 'pack', imbalance: null } as const;

export const GOLDEN_REQUESTS: Record<string, PlanRequest> = {
  pairs: stream(1),
  'pairs, fast': given(pairJob(cluster(2, 4, 4), 6, 60, 2), { effort: 'fast' }),
  'pairs, thorough': given(pairJob(cluster(2, 2, 2), 3, 8, 3), { effort: 'thorough' }),
  'pairs, silent tasks': sized(stream(4), {
    components: [...componentsOf(stream(4)), { id: 'idle', parallelism: 20, cpu: 3 }],
  }),
  'component flows': services(5),
  'fewer workers than nodes': observed(sized(unequal(6), { workers: 6 }), 0.5),
  'exact, plain': tiny(7),

  'spread every component': ruled(
    services(8),
    ...range(10).map((at): Constraint => ({ type: 'spread', component: `c${at}` })),
  ),
  'spread over racks, at least': ruled(
    stream(9),
    { type: 'spread', component: 'c0', over: 'rack' },
    { type: 'spread', component: 'c2', atLeast: 6 },
  ),
  'together and apart': ruled(
    services(10),
    { type: 'together', components: ['c1'], within: 'rack' },
    { type: 'apart', components: ['c3', 'c4'] },
  ),
  'pins and labels': ruled(
    stream(11),
    { type: 'pin', task: 'c0:0', node: 'n5', slot: 1 },
    { type: 'require', component: 'c1', labels: { disk: 'ssd' } },
    { type: 'avoid', component: 'c3', nodes: ['n0'] },
  ),
  maxTasks: ruled(stream(12), { type: 'maxTasks', perWorker: 1, component: 'c1' }),
  'soft rules': ruled(
    sized(unequal(13), { workers: 7 }),
    { type: 'require', component: 'c2', nodes: ['n3'], soft: true },
    { type: 'apart', components: ['c0', 'c1'], soft: true },
    { type: 'together', components: ['c0', 'c1'], soft: true },
  ),
  maxLink: ruled(services(14), { type: 'maxLink', node: 'n0', mbps: 8 }),
  failover: ruled(given(flowJob(cluster(1, 4, 1, [12]), 6, 4, 15, LOCAL), PACK), { type: 'failover' }),
  'planted rules': planted({ seed: 16, components: 14, nodes: 6, slack: 0.1 }).request,
  'planted rules, few workers': planted({ seed: 17, components: 10, nodes: 5, idle: 3, slack: 0.1, capsWorkers: true })
    .request,
  'exact, rules': ruled(
    tiny(18),
    { type: 'spread', component: 'c1' },
    { type: 'apart', components: ['c0', 'c2'], soft: true },
  ),

  replan: running(stream(19)),
  maxMoves: given(running(stream(20)), { maxMoves: 10 }),
  'maxMoves, most tasks': given(running(services(21)), { maxMoves: 30 }),
  maxRestarts: given(running(stream(22)), { maxRestarts: 4 }),
  'both budgets, with a rule': ruled(given(running(services(23)), { maxMoves: 12, maxRestarts: 6 }), {
    type: 'spread',
    component: 'c2',
  }),
  'lost node': withoutNode(running(sized(stream(24), { workers: 8 })), 'n1'),
  'lost node, no moves': given(withoutNode(running(services(25)), 'n2'), { maxMoves: 0 }),
  drain: ruled(given(running(stream(26)), { maxMoves: 5 }), { type: 'drain', node: 'n4' }),
  'exact, maxMoves': given(running(tiny(27)), { maxMoves: 3 }),

  pack: given(unequal(28), PACK),
  'pack, balanced': given(unequal(29), { placement: 'pack' }),
  'pack, observed cpu': given(observed(unequal(30), 0.6), PACK),
  'pack, rules': ruled(given(unequal(31), PACK), { type: 'spread', component: 'c1', max: 2 }),
  'pack, maxMoves': given(running(sized(unequal(32), { workers: 20 })), { ...PACK, maxMoves: 12 }),
  'exact, pack': given(tiny(33), PACK),

  'sticky workers': flowJob(cluster(2, 2, 2, [32]), 6, 6, 34, sticky('worker')),
  'sticky nodes': services(35, sticky('node')),
  'sticky racks, with a link cap': ruled(flowJob(cluster(3, 2, 1), 5, 4, 36, sticky('rack')), {
    type: 'maxLink',
    mbps: 25,
    soft: true,
  }),
  'exact, sticky': tiny(37, sticky('node')),

  partial: given(crowded(38), { partial: true }),
  'partial, rules': ruled(given(crowded(39), { partial: true }), { type: 'spread', component: 'c0', max: 1 }),
  'partial, running': given(withoutNode(running(flowJob(cluster(1, 4, 1, [9]), 7, 4, 40, LOCAL)), 'n0'), {
    partial: true,
  }),
  'exact, partial': given(flowJob(cluster(1, 2, 1, [3]), 4, 2, 41, LOCAL), { partial: true }),
};
