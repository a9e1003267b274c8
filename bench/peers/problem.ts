import { sum } from 'd3-array';
import { compile } from '../../engine/model/compile.ts';
import type { Model } from '../../engine/model/model.ts';
import { spreadWorkers } from '../../engine/model/spread.ts';
import { partitionInputOf } from '../../engine/solver/improve/partition-input.ts';
import type { Graph } from '../../engine/solver/partition/graph.ts';
import type { Parts } from '../../engine/solver/partition/parts.ts';
import { Rebalancer } from '../../engine/solver/partition/rebalance.ts';
import { PartitionState } from '../../engine/solver/partition/state.ts';
import { sampledGraphOf } from '../../engine/solver/partition/task-graph.ts';
import { searchInputOf } from '../../engine/solver/problem/input.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';

/** Beyond this many task pairs, a peer's input runs to gigabytes. */
const MAX_PAIRS = 1e6;

/** A request as a graph partitioner sees it: every flow as task pairs, and one part for each worker. */
export interface Problem {
  readonly model: Model;
  readonly graph: Graph;
  readonly parts: Parts;
  /** By part. */
  readonly slots: Int32Array;
  readonly imbalance: number;
}

/** Null when the request needs more than balance and a low cost, which is all that a partitioner can be told. */
export function problemOf(request: PlanRequest): Problem | null {
  const model = compile(request);
  const { imbalance, placement } = model.settings;
  const flows = model.snapshots.flatMap((snapshot) => snapshot.flows);
  const pairs = sum(flows, ({ from, to }) => from.count * to.count);
  if (imbalance === null || placement === 'pack' || model.current || model.rules.length > 0) return null;
  if (pairs > MAX_PAIRS || model.workerCount < 2) return null;
  const graph = sampledGraphOf(model, 'fixed', Infinity);
  const { parts, slots } = partitionInputOf(searchInputOf(model, spreadWorkers(model)));
  return graph.edgeEnds > 0 ? { model, graph, parts, slots, imbalance } : null;
}

/** Peers often overshoot the balance limit. Berth's own rebalancer then repairs their answer, off their clock. */
export function repair({ graph, parts }: Problem, partOf: Int32Array): void {
  const layout = new PartitionState(graph.size, parts);
  layout.attach(graph, partOf);
  new Rebalancer(graph.size, layout).rebalance();
}

export function sharesOf(limits: ArrayLike<number>): number[] {
  const list = Array.from(limits);
  const total = sum(list);
  return list.map((limit) => limit / total);
}
