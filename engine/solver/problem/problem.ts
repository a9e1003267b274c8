import { sum } from 'd3-array';
import { CsrBuilder, type CsrMatrix, rowSums, transpose, weightedColumns } from '../../lib/csr-matrix.ts';
import { WorkerHierarchy } from '../../model/hierarchy.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import { homesOf, moveCostOf, runningSlotsOf } from '../../state/migration.ts';
import { taskClassesOf } from '../../state/task-classes.ts';
import { type Dimension, dimensionsOf } from './dimensions.ts';
import { type FlowGraph, flowGraphOf } from './flow-graph.ts';
import type { SearchInput } from './input.ts';
import { RuleDelta } from './rule-delta.ts';

/** What all levels of coarsening share. */
interface SearchSpace {
  readonly input: SearchInput;
  readonly hierarchy: WorkerHierarchy;
  readonly dimensions: readonly Dimension[];
  readonly flows: FlowGraph;
  /** Two homes that are not workers: that of a task whose slot was not chosen, and that of one whose move is free. */
  readonly elsewhere: number;
  readonly forced: number;
  /** By worker, and then for `elsewhere`: 1 when it keeps running unless its tasks change. */
  readonly running: Uint8Array;
  /** The running workers of `current` that were not chosen. */
  readonly stopped: number;
  /** By task. See `taskClassesOf`. Null without constraints. */
  readonly taskClasses: Int32Array | null;
  /** Null when no rule is tracked by counts. */
  readonly ruleDelta: RuleDelta | null;
}

/** What the search moves. A unit is a task or, in a coarser problem, a cluster of tasks that move as one. */
interface Units {
  readonly count: number;
  /** By unit: its tasks. */
  readonly tasks: CsrMatrix;
  /** By unit: the weight of its traffic with each other unit, in both directions. */
  readonly pairs: CsrMatrix;
  /** By unit: its share of each flow end that it is in. */
  readonly shares: CsrMatrix;
  /** By unit: the homes of its tasks, each with the sum of their `moveCost`. */
  readonly homes: CsrMatrix;
  /** By unit: how many of its tasks are in each group of `ruleDelta`. */
  readonly groups: CsrMatrix;
  /** At `unit * dimensions.length + dimension`. */
  readonly demand: Float64Array;
}

/** A search's input, in the form that its inner loop reads. */
export interface Problem extends SearchSpace, Units {
  /** By end: its units. */
  readonly unitsOfEnd: CsrMatrix;
  /** `pairs.column`, for a draw by weight. */
  readonly drawnPartner: Int32Array;
  /** By unit: the weight of all its traffic, and of the part that is in component flows. */
  readonly strength: Float64Array;
  readonly flowStrength: Float64Array;
  /** By unit: its demand summed over the dimensions. */
  readonly size: Float64Array;
  /** By unit: the first of a run of twins, which are units that differ in nothing but their homes. */
  readonly twin: Int32Array;
  /** More than any placement costs. Penalties are scaled to it. */
  readonly costCeiling: number;
}

export interface Clustering {
  /** By unit. Cluster -1, for units without traffic, is left out. */
  readonly clusterOf: Int32Array;
  readonly count: number;
}

export function problemOf(input: SearchInput): Problem {
  const { model, workers, constraints } = input;
  const { count } = model.tasks;
  const hierarchy = new WorkerHierarchy(model, workers);
  const dimensions = dimensionsOf(input, hierarchy);
  const { flows, shares } = flowGraphOf(model);
  const runningSlots = runningSlotsOf(model);
  const running = Uint8Array.from([...workers, NOWHERE], (slot) => runningSlots[slot] ?? 0);
  const space = {
    input,
    hierarchy,
    dimensions,
    flows,
    elsewhere: workers.length,
    forced: workers.length + 1,
    running,
    stopped: sum(runningSlots) - sum(running),
    taskClasses: constraints && taskClassesOf(model, constraints.domains),
    ruleDelta: constraints && constraints.counted.length > 0 ? new RuleDelta(constraints, count) : null,
  };
  const width = dimensions.length;
  const demand = new Float64Array(count * width);
  const tasks = new CsrBuilder(count);
  for (let task = 0; task < count; task++) {
    tasks.add(task, task, 1);
    for (let d = 0; d < width; d++) demand[task * width + d] = dimensions[d].demand[task];
  }
  const homes = homeMatrixOf(space);
  const groups = space.ruleDelta?.groupsOfTasks ?? new CsrBuilder(0).build(count, 0);
  return complete(space, {
    count,
    tasks: tasks.build(count, count),
    pairs: pairsOf(model),
    shares,
    homes,
    groups,
    demand,
  });
}

function pairsOf({ snapshots, tasks }: Model): CsrMatrix {
  const builder = new CsrBuilder(2 * sum(snapshots, ({ pairs }) => pairs.count));
  for (const { pairs } of snapshots) {
    const { from, to, weight, count } = pairs;
    for (let pair = 0; pair < count; pair++) {
      if (from[pair] === to[pair] || !(weight[pair] > 0)) continue;
      builder.add(from[pair], to[pair], weight[pair] / snapshots.length);
      builder.add(to[pair], from[pair], weight[pair] / snapshots.length);
    }
  }
  return builder.build(tasks.count, tasks.count);
}

function homeMatrixOf({ input: { model }, hierarchy, elsewhere, forced }: SearchSpace): CsrMatrix {
  const homes = model.current ? homesOf(model) : [];
  const builder = new CsrBuilder(homes.length);
  for (let task = 0; task < homes.length; task++) {
    const worker = homes[task] === NOWHERE ? forced : hierarchy.workerAt[homes[task]];
    builder.add(task, worker < 0 ? elsewhere : worker, moveCostOf(model, task));
  }
  return builder.build(model.tasks.count, forced + 1);
}

/** Graph contraction: the units of each cluster become one. */
export function contract(fine: Problem, { clusterOf, count }: Clustering): Problem {
  const width = fine.dimensions.length;
  const demand = new Float64Array(count * width);
  for (let unit = 0; unit < fine.count; unit++)
    for (let d = 0; d < width && clusterOf[unit] >= 0; d++)
      demand[clusterOf[unit] * width + d] += fine.demand[unit * width + d];
  const merge = ({ start, column, value }: CsrMatrix, columns: number, betweenUnits: boolean): CsrMatrix => {
    const builder = new CsrBuilder(column.length);
    for (let unit = 0; unit < fine.count; unit++) {
      const cluster = clusterOf[unit];
      for (let entry = start[unit]; entry < start[unit + 1] && cluster >= 0; entry++) {
        const target = betweenUnits ? clusterOf[column[entry]] : column[entry];
        if (!betweenUnits || target !== cluster) builder.add(cluster, target, value[entry]);
      }
    }
    return builder.build(count, columns);
  };
  const tasks = merge(fine.tasks, fine.input.model.tasks.count, false);
  const pairs = merge(fine.pairs, count, true);
  const shares = merge(fine.shares, fine.flows.ends, false);
  const homes = merge(fine.homes, fine.forced + 1, false);
  const groups = merge(fine.groups, fine.ruleDelta?.groupCount ?? 0, false);
  return complete(fine, { count, tasks, pairs, shares, homes, groups, demand });
}

/** A placement of clusters as one of their units. A unit that was left out gets -1. */
export const expand = ({ clusterOf }: Clustering, workerOf: Int32Array): Int32Array =>
  clusterOf.map((cluster) => (cluster < 0 ? -1 : workerOf[cluster]));

/** A placement of units as one of their clusters. */
export function condense({ clusterOf, count }: Clustering, workerOf: Int32Array): Int32Array {
  const ofCluster = new Int32Array(count);
  for (let unit = 0; unit < clusterOf.length; unit++)
    if (clusterOf[unit] >= 0) ofCluster[clusterOf[unit]] = workerOf[unit];
  return ofCluster;
}

function complete(space: SearchSpace, units: Units): Problem {
  const { input, hierarchy, dimensions, flows, elsewhere, forced, running, stopped, taskClasses, ruleDelta } = space;
  const { count, tasks, pairs, shares, homes, groups, demand } = units;
  const strength = rowSums(pairs);
  const flowStrength = new Float64Array(count);
  const twin = new Int32Array(count);
  const size = new Float64Array(count);
  for (let at = 0; at < demand.length; at++) size[Math.floor(at / dimensions.length)] += demand[at];
  for (let unit = 0; unit < count; unit++) {
    for (let entry = shares.start[unit]; entry < shares.start[unit + 1]; entry++)
      flowStrength[unit] += shares.value[entry] * flows.weightOfEnd[shares.column[entry]];
    strength[unit] += flowStrength[unit];
    twin[unit] = unit > 0 && areTwins(units, taskClasses, unit - 1, unit) ? twin[unit - 1] : unit;
  }
  // One literal, with no spread, gives every problem the same hidden class, which the inner loop depends on for speed.
  // biome-ignore format: a line for each interface
  return {
    input, hierarchy, dimensions, flows, elsewhere, forced, running, stopped, taskClasses, ruleDelta,
    count, tasks, pairs, shares, homes, groups, demand,
    unitsOfEnd: transpose(shares, flows.ends), drawnPartner: weightedColumns(pairs), strength, flowStrength, size, twin,
    costCeiling: sum(strength) * hierarchy.farthest || 1,
  };
}

function areTwins(
  { count, tasks, pairs, shares, demand }: Units,
  classes: Int32Array | null,
  a: number,
  b: number,
): boolean {
  const width = demand.length / count;
  for (let d = 0; d < width; d++) if (demand[a * width + d] !== demand[b * width + d]) return false;
  return sameRows(pairs, a, b) && sameRows(shares, a, b) && (!classes || sameRows(tasks, a, b, classes));
}

function sameRows({ start, column, value }: CsrMatrix, a: number, b: number, classes?: Int32Array): boolean {
  if (start[a + 1] - start[a] !== start[b + 1] - start[b]) return false;
  for (let i = start[a], j = start[b]; i < start[a + 1]; i++, j++)
    if (value[i] !== value[j] || (classes ? classes[column[i]] !== classes[column[j]] : column[i] !== column[j]))
      return false;
  return true;
}
