import { range } from 'd3-array';
import type { FlowEnd, Model, TaskRange } from '../../../model/model.ts';
import {
  bundlesOf,
  type End,
  LinkSums,
  observedTraffic,
  type TrafficGraph,
  type WeightedFlow,
} from './traffic-graph.ts';

// The job's topology, for the schedulers that read no rates. For a job that lists no streams, it is taken from the flows.

/** By component: the others that it feeds, and those that feed it. */
export interface Dag {
  readonly children: readonly number[][];
  readonly parents: readonly number[][];
}

export function dagOf(model: Model): Dag {
  const { length } = model.components;
  const children = model.components.map((): number[] => []);
  const parents = model.components.map((): number[] => []);
  const known = new Set<number>();
  for (const [from, to] of componentEdges(model)) {
    if (from === to || known.has(from * length + to)) continue;
    known.add(from * length + to);
    children[from].push(to);
    parents[to].push(from);
  }
  return { children, parents };
}

function* componentEdges({ streams, snapshots, tasks: { component } }: Model): Generator<[number, number]> {
  for (const { from, to } of streams) yield [from, to];
  if (streams.length > 0) return;
  for (const { pairs, flows } of snapshots) {
    for (let at = 0; at < pairs.count; at++) yield [component[pairs.from[at]], component[pairs.to[at]]];
    for (const { from, to } of flows) yield [component[from.first], component[to.first]];
  }
}

/** Each component after those that feed it. A cycle is entered at its first component. */
export function topologicalOrder({ children, parents }: Dag): number[] {
  const waitingFor = parents.map((feeders) => feeders.length);
  const order = new Set(range(parents.length).filter((component) => waitingFor[component] === 0));
  let entry = 0;
  const enterCycle = (): void => {
    while (order.has(entry)) entry++;
    if (entry < parents.length) order.add(entry);
  };
  if (order.size === 0) enterCycle();
  let visited = 0;
  for (const component of order) {
    for (const child of children[component]) if (--waitingFor[child] === 0) order.add(child);
    if (++visited === order.size) enterCycle();
  }
  return [...order];
}

/** Breadth first from each source in turn, along streams in both directions, as Storm's resource-aware scheduler went. */
export function breadthFirstOrder({ children, parents }: Dag): number[] {
  const all = range(parents.length);
  const order = new Set<number>();
  for (const start of [...all.filter((component) => parents[component].length === 0), ...all]) {
    if (order.has(start)) continue;
    const reached = new Set([start]);
    for (const component of reached) {
      order.add(component);
      for (const next of [...children[component], ...parents[component]]) reached.add(next);
    }
  }
  return [...order];
}

/** A graph in which every two tasks that can reach each other directly have a weight of 1. */
export function connections(model: Model): TrafficGraph {
  const traffic = model.streams.length > 0 ? streamGraph(model) : observedTraffic(model);
  const levelled = (end: End): End =>
    end.shares[0] === end.shares.at(-1) ? end : { items: end.items, shares: end.items.map(() => 1 / end.items.length) };
  return {
    count: traffic.count,
    links: { ...traffic.links, weight: traffic.links.weight.map(() => 1) },
    bundles: traffic.bundles.map(({ from, to }) => ({
      from: levelled(from),
      to: levelled(to),
      weight: from.items.length * to.items.length,
    })),
  };
}

function streamGraph({ tasks, components, streams }: Model): TrafficGraph {
  const sums = new LinkSums(tasks.count);
  const exchanges: WeightedFlow[] = [];
  const equally = ({ first, count }: TaskRange): FlowEnd => ({ first, count, shares: null });
  for (const stream of new Map(streams.map((each) => [`${each.from} ${each.to} ${each.grouping}`, each])).values()) {
    const from = equally(components[stream.from]);
    const { first, count } = components[stream.to];
    const to = equally({ first, count: stream.grouping === 'global' ? Math.min(1, count) : count });
    if (from.count === to.count && (stream.grouping === 'forward' || from.count === 1))
      for (let at = 0; at < from.count; at++) sums.add(from.first + at, to.first + at, 1);
    else if (from.count > 0 && to.count > 0) exchanges.push({ from, to, weight: 1 });
  }
  return { count: tasks.count, links: sums.links(), bundles: bundlesOf(exchanges) };
}
