import type { Level } from '../../../schemas/primitives.ts';
import { setOf, sizeOf } from '../../lib/bit-set.ts';
import { exceeds, excessOver, withMargin } from '../../lib/tolerance.ts';
import type { Model } from '../../model/model.ts';
import { LEVEL_INDEX } from '../../model/network.ts';
import type { Rule } from '../../model/rule.ts';
import type { Tables } from './tables.ts';

/** The parts of a rank that are sums over blocks, in their order. A table of rows has them for each set of tasks. */
export const OVERLOAD_TERM = 0;
export const EXCESS_TERM = 1;
export const COST_TERM = 2;
export const RESTARTS_TERM = 3;
export const MOVES_TERM = 4;
export const TERMS = 5;

/** What is fixed while tasks are dealt to one set of workers. */
export interface ExactInput {
  readonly model: Model;
  readonly tables: Tables;
  /** The hard rules, and the soft ones that are to be kept. */
  readonly rules: readonly Rule[];
  readonly weighsUtilisation: boolean;
  readonly workerCount: number;
  /** By slot, then by snapshot. Empty when balance is off. */
  readonly loadLimits: ReadonlyMap<number, readonly number[]>;
}

/** Adds to each row what the block of this level around the slot pays to hold that set; Infinity where it may not. */
export function addTerms(input: ExactInput, level: Level, slot: number, rows: Float64Array): void {
  const { model, tables } = input;
  const step = model.levelCosts[LEVEL_INDEX[level]];
  const skew = tables.skew[level];
  for (let set = 0; set <= tables.all; set++) rows[set * TERMS + COST_TERM] += step * tables.leaving[set];
  if (skew) for (let set = 0; set <= tables.all; set++) rows[set * TERMS + EXCESS_TERM] += skew[set];
  for (const rule of input.rules) {
    const breaks = breakerOf(input, rule, level, slot);
    if (breaks) for (let set = 0; set <= tables.all; set++) if (breaks(set)) rows[set * TERMS] = Infinity;
  }
  if (level === 'worker') addWorkerTerms(input, slot, rows);
  if (level === 'node') addNodeTerms(input, model.slots.node[slot], rows);
}

/** The load beyond a worker's limits, in mean workers' loads. */
export function loadExcessOf({ tables, workerCount }: ExactInput, limits: readonly number[], set: number): number {
  let excess = 0;
  for (let snapshot = 0; snapshot < limits.length; snapshot++) {
    const loads = tables.loads[snapshot];
    const over = excessOver(loads[set], limits[snapshot]);
    if (over > 0) excess += (over * workerCount) / loads[tables.all];
  }
  return excess;
}

/** The tasks that must stay in the slot, and no others, for its worker to keep running. 0 when it restarts anyway. */
export const runningIn = ({ model, tables }: ExactInput, slot: number): number =>
  model.current?.restartsAnyway[slot] ? 0 : (tables.tasksAtHome.get(slot) ?? 0);

function addWorkerTerms(input: ExactInput, slot: number, rows: Float64Array): void {
  const { model, tables } = input;
  const limits = input.loadLimits.get(slot) ?? [];
  for (let set = 0; set <= tables.all; set++) rows[set * TERMS + EXCESS_TERM] += loadExcessOf(input, limits, set);
  if (tables.memoryMb) forbidOver(tables.memoryMb, model.workerMemoryMb, rows);
  // Under `pack` an empty worker is no worker, and that is another set.
  if (model.settings.placement === 'pack') rows[0] = Infinity;
  if (!tables.moveCosts) return;
  const home = tables.tasksAtHome.get(slot) ?? 0;
  const running = runningIn(input, slot);
  for (let set = 0; set <= tables.all; set++) {
    rows[set * TERMS + MOVES_TERM] += tables.moveCosts[set & ~home];
    if (running !== 0 && set !== running) rows[set * TERMS + RESTARTS_TERM]++;
    if (exceeds(tables.moveCosts[set ^ home], model.settings.maxMoves)) rows[set * TERMS] = Infinity;
  }
}

function addNodeTerms({ model, tables, weighsUtilisation }: ExactInput, node: number, rows: Float64Array): void {
  for (const [at, { capacity }] of model.resources.entries()) forbidOver(tables.demands[at], capacity[node], rows);
  if (!weighsUtilisation) return;
  const limit = model.settings.maxUtilisation * model.nodes.cores[node];
  for (const cpu of tables.observedCpu)
    for (let set = 0; set <= tables.all; set++) rows[set * TERMS + OVERLOAD_TERM] += excessOver(cpu[set], limit);
}

function forbidOver(sums: Float64Array, capacity: number, rows: Float64Array): void {
  const limit = withMargin(capacity);
  for (let set = 0; set < sums.length; set++) if (sums[set] > limit) rows[set * TERMS] = Infinity;
}

/** Tells the sets that break the rule whatever the other blocks hold. Null when the rule is not about this block. */
function breakerOf(
  { model, tables }: ExactInput,
  rule: Rule,
  level: Level,
  slot: number,
): ((set: number) => boolean) | null {
  const node = model.slots.node[slot];
  if (rule.kind === 'failover') return null;
  if (rule.kind === 'allow') {
    const barred = rule.nodes[node] && (rule.slot ?? slot) === slot ? 0 : setOf(rule.tasks);
    return level === 'worker' && barred !== 0 ? (set) => (set & barred) !== 0 : null;
  }
  if (rule.kind === 'link')
    return level === 'node' ? (set) => exceeds(tables.linkUse?.[set] ?? 0, rule.mbps[node]) : null;
  if (rule.level !== level) return null;
  if (rule.kind === 'count') {
    const tasks = setOf(rule.tasks);
    const most = Math.min(rule.max, rule.tasks.count - rule.atLeast + 1);
    return (set) => sizeOf(set & tasks) > most;
  }
  const groups = rule.groups.map(setOf);
  const tasks = groups.reduce((all, group) => all | group, 0);
  if (rule.kind === 'together') return (set) => (set & tasks) !== 0 && (set & tasks) !== tasks;
  return (set) => groups.some((group) => (set & group) !== 0 && (set & tasks & ~group) !== 0);
}
