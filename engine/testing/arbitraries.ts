import fc from 'fast-check';
import type { Cluster, Node } from '../../schemas/cluster.ts';
import type { Constraint } from '../../schemas/constraint.ts';
import type { Options } from '../../schemas/options.ts';
import type { Assignment, PlanRequest } from '../../schemas/plan-request.ts';
import type { Level } from '../../schemas/primitives.ts';
import type { Component, Topology } from '../../schemas/topology.ts';
import type { Flow, Routing, Snapshot } from '../../schemas/traffic.ts';
import { freePlaces, taskIdsOf } from './requests.ts';

/** What the requests may hold. Every one is valid; with `resources` or `constraints` some cannot be placed. */
export interface Features {
  readonly maxComponents?: number;
  readonly maxParallelism?: number;
  readonly maxNodes?: number;
  readonly routings?: readonly Routing[];
  /** Reserved cpu, memory and a named resource, against capacities that often bind. */
  readonly resources?: boolean;
  readonly constraints?: boolean | readonly Constraint['type'][];
  /** A `current` that may be partial or stale, at times with budgets. */
  readonly current?: boolean;
  readonly pack?: boolean;
  readonly partial?: boolean;
}

export const EVERYTHING: Features = { resources: true, constraints: true, current: true, pack: true, partial: true };

export { seeded } from '../../scripts/testing/seeds.ts';

const between = (min: number, max: number) => fc.integer({ min, max });
const maybe = <T>(value: fc.Arbitrary<T>, allowed = true) =>
  allowed ? fc.option(value, { nil: undefined, freq: 2 }) : fc.constant(undefined);
const level = fc.constantFrom('worker' as const, 'node' as const, 'rack' as const);

export function arbitraryRequest(features: Features = {}): fc.Arbitrary<PlanRequest> {
  return fc
    .record({ cluster: arbitraryCluster(features), topology: arbitraryTopology(features) })
    .chain(({ cluster, topology }) => {
      const snapshot = arbitrarySnapshot(topology, features);
      const constraints = fc.array(arbitraryConstraint(cluster, topology, features), { maxLength: 3 });
      return fc.record({
        cluster: fc.constant(cluster),
        topology: fc.constant(topology),
        traffic: fc.oneof(snapshot, snapshot, maybe(fc.array(snapshot, { minLength: 1, maxLength: 2 }))),
        constraints: features.constraints ? constraints : fc.constant(undefined),
        current: maybe(arbitraryCurrent(cluster, topology), features.current === true),
        options: arbitraryOptions(features),
      });
    })
    .map((request) => {
      const { maxMoves: _moves, maxRestarts: _restarts, ...unbudgeted } = request.options;
      // As it would come off the wire, without its undefined fields.
      return JSON.parse(JSON.stringify(request.current ? request : { ...request, options: unbudgeted }));
    });
}

/** A request with every task on some free slot, whatever limits that breaks. */
export function arbitraryPlaced(features: Features = {}): fc.Arbitrary<PlanRequest & { assignments: Assignment[] }> {
  return arbitraryRequest(features).chain((request) =>
    arbitraryAssignments(request.cluster, request.topology as Topology).map((assignments) => ({
      ...request,
      assignments,
    })),
  );
}

function arbitraryAssignments(cluster: Cluster, topology: Topology): fc.Arbitrary<Assignment[]> {
  const place = fc.constantFrom(...freePlaces(cluster));
  const tasks = topology.components.flatMap(taskIdsOf);
  return fc.tuple(...tasks.map((task) => place.map((at) => ({ task, ...at }))));
}

function arbitraryCurrent(cluster: Cluster, topology: Topology): fc.Arbitrary<Assignment[]> {
  const whole = arbitraryAssignments(cluster, topology);
  const stale = fc.tuple(whole, between(0, 3)).map(([[first, ...others], fault]) => {
    if (fault === 0) return others;
    if (fault === 1) return [first, ...others, { ...first, task: 'gone' }];
    return [fault === 2 ? { ...first, node: 'lost' } : { ...first, slot: 99 }, ...others];
  });
  return fc.oneof(whole, whole, stale);
}

function arbitraryCluster({ maxNodes = 4, resources = false }: Features): fc.Arbitrary<Cluster> {
  const node = fc.record({
    rack: maybe(fc.constantFrom('r1', 'r2')),
    slots: between(1, 3),
    cores: fc.constantFrom(2, 4, 4, 6.5),
    memoryMb: maybe(fc.constantFrom(1000, 2000, 4000), resources),
    resources: maybe(fc.record({ gpu: between(1, 6) }), resources),
    labels: maybe(fc.record({ disk: fc.constantFrom('ssd', 'hdd') })),
    isBusy: between(0, 3).map((draw) => draw === 3),
  });
  const distances = fc.tuple(between(0, 2), between(0, 3), between(0, 5));
  return fc
    .tuple(fc.array(node, { minLength: 1, maxLength: maxNodes, size: 'max' }), fc.boolean(), maybe(distances))
    .map(([nodes, hasCores, steps]) => ({
      nodes: nodes.map(
        ({ isBusy, cores, ...rest }, index): Node => ({
          id: `n${index}`,
          ...rest,
          cores: hasCores ? cores : undefined,
          networkMbps: 10,
          busy: isBusy
            ? { slots: rest.slots > 1 ? [0] : [], cores: hasCores ? 1 : undefined, observedCores: index % 3 }
            : undefined,
        }),
      ),
      distances: steps && {
        sameNode: steps[0],
        sameRack: steps[0] + steps[1],
        otherRack: steps[0] + steps[1] + steps[2],
      },
    }));
}

function arbitraryTopology(features: Features): fc.Arbitrary<Topology> {
  const { maxComponents = 4, maxParallelism = 4, resources = false, current = false } = features;
  const component = fc.record({
    parallelism: between(1, maxParallelism),
    cpu: maybe(fc.constantFrom(0.1, 0.5, 1), resources),
    memoryMb: maybe(fc.constantFrom(100, 250, 500), resources),
    resources: between(0, 7).map((draw) => (resources && draw === 5 ? { gpu: 1 } : undefined)),
    moveCost: between(0, 5).map((draw) => (current && draw === 3 ? 2 : undefined)),
  });
  return fc.array(component, { minLength: 1, maxLength: maxComponents, size: 'max' }).chain((drawn) => {
    const components = drawn.map((each, index): Component => ({ id: `c${index}`, ...each }));
    const id = fc.constantFrom(...components.map((each) => each.id));
    const fixed = ['fields', 'all', 'global', 'forward'] as const;
    const grouping = fc.constantFrom(...fixed, ...(features.routings ? [] : (['shuffle', 'localOrShuffle'] as const)));
    return fc.record({
      workers: maybe(between(1, 6)),
      workerMemoryMb: maybe(fc.constantFrom(1000, 2000), resources),
      components: fc.constant(components),
      streams: fc.array(fc.record({ from: id, to: id, grouping, bytes: between(1, 500) }), { maxLength: 4 }),
    });
  });
}

function arbitrarySnapshot({ components }: Topology, features: Features): fc.Arbitrary<Snapshot> {
  const { routings = ['fixed', 'local', 'sticky'] } = features;
  const tasks = components.flatMap(taskIdsOf);
  const wholeComponent = fc.constantFrom(...components).chain(({ id, parallelism = 1 }) => {
    const weights = fc.array(between(0, 5), { minLength: parallelism, maxLength: parallelism });
    return fc.record({
      id: fc.constant(id),
      shares: maybe(weights.map((all) => (all.some(Boolean) ? all : undefined))),
    });
  });
  const end = fc.oneof(wholeComponent, fc.record({ id: fc.constantFrom(...tasks), shares: fc.constant(undefined) }));
  const levels = fc.oneof(level, fc.subarray<Level>(['worker', 'node', 'rack'], { minLength: 2 }));
  const flow = fc.tuple(end, end, between(0, 1000), between(1, 2000), fc.constantFrom(...routings), maybe(levels)).map(
    ([from, to, rate, bytes, routing, within]): Flow => ({
      from: from.id,
      to: to.id,
      rate,
      bytes,
      fromShares: from.shares,
      toShares: to.shares,
      routing,
      within: routing === 'sticky' ? within : undefined,
    }),
  );
  const named = fc.constantFrom(...components.map(({ id }) => id), ...tasks);
  const cpu = fc.dictionary(named, fc.constantFrom(0.05, 0.1, 0.3, 0.9), { minKeys: 1 });
  return fc.record({ flows: fc.array(flow, { maxLength: 10 }), cpu: maybe(cpu) });
}

function arbitraryConstraint(cluster: Cluster, { components }: Topology, features: Features): fc.Arbitrary<Constraint> {
  const ids = components.map(({ id }) => id);
  const component = fc.constantFrom(...ids);
  const task = fc.constantFrom(...components.flatMap(taskIdsOf));
  const node = fc.constantFrom(...cluster.nodes.map(({ id }) => id));
  const labels = fc.record({ disk: fc.constantFrom<string | string[]>('ssd', ['ssd', 'hdd']) });
  const some = (minLength: number) => fc.subarray(ids, { minLength: Math.min(minLength, ids.length) });
  const kinds: [Constraint['type'], Record<string, fc.Arbitrary<unknown>>][] = [
    ['pin', { task, node, slot: maybe(fc.constant(0)) }],
    ['pin', { component, node }],
    ['require', { component, labels }],
    ['avoid', { component: maybe(component), nodes: fc.tuple(node) }],
    ['together', { components: some(1), within: maybe(level) }],
    ['apart', { components: some(2), over: maybe(level) }],
    ['spread', { component, over: maybe(level), max: maybe(between(1, 3)), atLeast: maybe(between(1, 3)) }],
    ['maxTasks', { perWorker: between(1, 6), component: maybe(component) }],
    ['minHeap', { workerMb: between(100, 500), componentMb: maybe(fc.dictionary(component, between(50, 300))) }],
    ['drain', { node }],
    ['maxLink', { node: maybe(node), mbps: between(1, 20) }],
    ['maxLink', { utilisation: fc.constant(0.8) }],
    ['failover', {}],
  ];
  const { constraints } = features;
  const wanted = kinds.filter(([type]) => !Array.isArray(constraints) || constraints.includes(type));
  const possible = wanted.filter(([type]) => type !== 'apart' || ids.length > 1);
  const drawn = (possible.length > 0 ? possible : [['maxTasks', { perWorker: fc.constant(1000) }] as const]).map(
    ([type, fields]) => fc.record({ type: fc.constant(type), ...fields, soft: maybe(fc.boolean()) }),
  );
  return fc.oneof(...drawn) as fc.Arbitrary<Constraint>;
}

function arbitraryOptions({ pack = false, partial = false }: Features): fc.Arbitrary<Options> {
  return fc.record({
    imbalance: maybe(fc.constantFrom(null, 0.03, 0.5)),
    seed: between(1, 1000),
    effort: fc.constant('fast' as const),
    objective: maybe(fc.constantFrom('messages' as const, 'bytes' as const)),
    placement: maybe(fc.constantFrom('spread' as const, 'pack' as const), pack),
    partial: maybe(fc.boolean(), partial),
    maxMoves: maybe(between(0, 5)),
    maxRestarts: maybe(between(0, 4)),
  });
}
