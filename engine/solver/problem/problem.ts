import { CsrBuilder, type CsrMatrix, rowSums, transpose, weightedColumns } from '../../lib/csr-matrix.ts';
import { siteOf, type WorkerHierarchy } from './dimensions.ts';
import { type FlowGraph, flowGraphOf } from './flow-graph.ts';
import type { SearchInput } from './input.ts';

/** What the search moves. A unit is a task or, in a coarser problem, several tasks that move as one. */
interface Units {
  readonly count: number;
  /** By unit: its tasks. */
  readonly tasks: CsrMatrix;
  /** By unit: the weight of its traffic with each other unit, in both directions. */
  readonly pairs: CsrMatrix;
  /** By unit: its share of each flow end that it is in. */
  readonly shares: CsrMatrix;
  /** By unit: the workers that `current` has its tasks on, each with their `moveCost`. See also `site.elsewhere`. */
  readonly homes: CsrMatrix;
  /** At `unit * dimensions + dimension`. */
  readonly demand: Float64Array;
}

export interface Problem extends Units {
  readonly input: SearchInput;
  readonly hierarchy: WorkerHierarchy;
  readonly flows: FlowGraph;
  /** By end: its units. */
  readonly unitsOfEnd: CsrMatrix;
  /** `pairs.column`, for a draw by weight. */
  readonly drawnPartner: Int32Array;
  /** By unit: the weight of all its traffic, and of the part that is in component flows. */
  readonly strength: Float64Array;
  readonly flowStrength: Float64Array;
  /** By unit: the first of a run of units that differ in nothing but their homes. */
  readonly twin: Int32Array;
  /** More than any placement costs; the scale of prices. */
  readonly costCeiling: number;
}

export interface Clustering {
  /** By unit. Group -1, for units without traffic, is left out. */
  readonly clusterOf: Int32Array;
  readonly count: number;
}

export function problemOf(input: SearchInput): Problem {
  const { count } = input.model.tasks;
  const hierarchy = siteOf(input);
  const { flows, shares } = flowGraphOf(input.model);
  const width = hierarchy.dimensions.length;
  const demand = new Float64Array(count * width);
  const tasks = new CsrBuilder(count);
  for (let task = 0; task < count; task++) {
    tasks.add(task, task, 1);
    for (let d = 0; d < width; d++) demand[task * width + d] = hierarchy.dimensions[d].demand[task];
  }
  const units = {
    count,
    tasks: tasks.build(count, count),
    pairs: pairsOf(input),
    shares,
    homes: homesOf(input, hierarchy),
    demand,
  };
  return complete(input, hierarchy, flows, units);
}

function pairsOf({ model: { snapshots, tasks } }: SearchInput): CsrMatrix {
  const builder = new CsrBuilder(2 * snapshots.reduce((sum, { pairs }) => sum + pairs.count, 0));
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

function homesOf({ model: { current, tasks, components } }: SearchInput, hierarchy: WorkerHierarchy): CsrMatrix {
  const builder = new CsrBuilder(current ? tasks.count : 0);
  for (let task = 0; current && task < tasks.count; task++) {
    const worker = current.forced[task] ? hierarchy.forced : hierarchy.workerAt[current.slotOf[task]];
    builder.add(task, worker < 0 ? hierarchy.elsewhere : worker, components[tasks.component[task]].moveCost);
  }
  return builder.build(tasks.count, hierarchy.forced + 1);
}

/** Merges the units of each group into one. */
export function contract(fine: Problem, { clusterOf, count }: Clustering): Problem {
  const width = fine.hierarchy.dimensions.length;
  const demand = new Float64Array(count * width);
  for (let unit = 0; unit < fine.count; unit++)
    for (let d = 0; d < width && clusterOf[unit] >= 0; d++)
      demand[clusterOf[unit] * width + d] += fine.demand[unit * width + d];
  const merge = ({ start, column, value }: CsrMatrix, columns: number, betweenUnits: boolean): CsrMatrix => {
    const builder = new CsrBuilder(column.length);
    for (let unit = 0; unit < fine.count; unit++) {
      const group = clusterOf[unit];
      for (let entry = start[unit]; entry < start[unit + 1] && group >= 0; entry++) {
        const target = betweenUnits ? clusterOf[column[entry]] : column[entry];
        if (!betweenUnits || target !== group) builder.add(group, target, value[entry]);
      }
    }
    return builder.build(count, columns);
  };
  const tasks = merge(fine.tasks, fine.input.model.tasks.count, false);
  const pairs = merge(fine.pairs, count, true);
  const shares = merge(fine.shares, fine.flows.ends, false);
  const homes = merge(fine.homes, fine.hierarchy.forced + 1, false);
  return complete(fine.input, fine.hierarchy, fine.flows, { count, tasks, pairs, shares, homes, demand });
}

/** A placement of groups as one of their units. A unit that was left out gets -1. */
export const expand = ({ clusterOf }: Clustering, workerOf: Int32Array): Int32Array =>
  clusterOf.map((group) => (group < 0 ? -1 : workerOf[group]));

/** A placement of units as one of their groups. */
export function condense({ clusterOf, count }: Clustering, workerOf: Int32Array): Int32Array {
  const ofGroup = new Int32Array(count);
  for (let unit = 0; unit < clusterOf.length; unit++)
    if (clusterOf[unit] >= 0) ofGroup[clusterOf[unit]] = workerOf[unit];
  return ofGroup;
}

function complete(input: SearchInput, hierarchy: WorkerHierarchy, flows: FlowGraph, units: Units): Problem {
  const { count, pairs, shares } = units;
  const strength = rowSums(pairs);
  const flowStrength = new Float64Array(count);
  const twin = new Int32Array(count);
  let total = 0;
  for (let unit = 0; unit < count; unit++) {
    for (let entry = shares.start[unit]; entry < shares.start[unit + 1]; entry++)
      flowStrength[unit] += shares.value[entry] * flows.weightOfEnd[shares.column[entry]];
    strength[unit] += flowStrength[unit];
    total += strength[unit];
    twin[unit] = unit > 0 && areTwins(input, units, unit - 1, unit) ? twin[unit - 1] : unit;
  }
  const costCeiling = total * hierarchy.farthest || 1;
  const unitsOfEnd = transpose(shares, flows.ends);
  return {
    input,
    hierarchy,
    flows,
    ...units,
    unitsOfEnd,
    drawnPartner: weightedColumns(pairs),
    strength,
    flowStrength,
    twin,
    costCeiling,
  };
}

function areTwins(
  { constraints }: SearchInput,
  { count, tasks, pairs, shares, demand }: Units,
  a: number,
  b: number,
): boolean {
  const width = demand.length / count;
  for (let d = 0; d < width; d++) if (demand[a * width + d] !== demand[b * width + d]) return false;
  return sameRows(pairs, a, b) && sameRows(shares, a, b) && (!constraints || sameRows(tasks, a, b, constraints.kinds));
}

function sameRows({ start, column, value }: CsrMatrix, a: number, b: number, kinds?: Int32Array): boolean {
  if (start[a + 1] - start[a] !== start[b + 1] - start[b]) return false;
  for (let i = start[a], j = start[b]; i < start[a + 1]; i++, j++)
    if (value[i] !== value[j] || (kinds ? kinds[column[i]] !== kinds[column[j]] : column[i] !== column[j]))
      return false;
  return true;
}
