import type { Level } from '../../../schemas/primitives.ts';
import { kindOf } from '../../constraints/kinds/registry.ts';
import { exceeds, excessOver, withMargin } from '../../lib/tolerance.ts';
import { linkLimitsOf } from '../../measure/links.ts';
import { cpuLimitOf, linkOverloadInCores } from '../../measure/overload.ts';
import type { Model } from '../../model/model.ts';
import { LEVEL_INDEX } from '../../model/network.ts';
import type { Rule } from '../../model/rule.ts';
import { ORDER, type TermName } from '../../objective/order.ts';
import type { Tables } from './tables.ts';

/**
 * The terms that are sums over blocks, in the order of preference. A table has a row of them for each set of tasks, and
 * a row that begins with Infinity is forbidden. Any other term is bounded by the workers alone, and is measured only on
 * complete placements.
 */
export const COLUMNS: readonly TermName[] = ORDER.filter((name) =>
  ['overload', 'balanceExcess', 'cost', 'restarts', 'moves'].includes(name),
);
export const WIDTH = COLUMNS.length;
export const EXCESS_COLUMN = COLUMNS.indexOf('balanceExcess');
const OVERLOAD_COLUMN = COLUMNS.indexOf('overload');
const COST_COLUMN = COLUMNS.indexOf('cost');
const RESTARTS_COLUMN = COLUMNS.indexOf('restarts');
const MOVES_COLUMN = COLUMNS.indexOf('moves');

/** What is fixed while the search is on one set of workers. */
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
  const levelCost = model.levelCosts[LEVEL_INDEX[level]];
  const skew = tables.skew[level];
  for (let set = 0; set <= tables.all; set++) rows[set * WIDTH + COST_COLUMN] += levelCost * tables.leaving[set];
  if (skew) for (let set = 0; set <= tables.all; set++) rows[set * WIDTH + EXCESS_COLUMN] += skew[set];
  const block = { level, slot, node: model.slots.node[slot], linkUse: tables.linkUse };
  for (const rule of input.rules) {
    const breaks = kindOf(rule).forbiddenSets(rule, block);
    if (breaks) for (let set = 0; set <= tables.all; set++) if (breaks(set)) rows[set * WIDTH] = Infinity;
  }
  if (level === 'worker') addWorkerTerms(input, slot, rows);
  if (level === 'node') addNodeTerms(input, block.node, rows);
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
  for (let set = 0; set <= tables.all; set++) rows[set * WIDTH + EXCESS_COLUMN] += loadExcessOf(input, limits, set);
  if (tables.memoryMb) forbidOver(tables.memoryMb, model.workerMemoryMb, rows);
  // Under `pack` no worker is empty: such a placement belongs to a smaller set of workers.
  if (model.settings.placement === 'pack') rows[0] = Infinity;
  if (!tables.moveCosts) return;
  const home = tables.tasksAtHome.get(slot) ?? 0;
  const running = runningIn(input, slot);
  for (let set = 0; set <= tables.all; set++) {
    rows[set * WIDTH + MOVES_COLUMN] += tables.moveCosts[set & ~home];
    if (running !== 0 && set !== running) rows[set * WIDTH + RESTARTS_COLUMN]++;
    if (exceeds(tables.moveCosts[set ^ home], model.settings.maxMoves)) rows[set * WIDTH] = Infinity;
  }
}

function addNodeTerms({ model, tables, weighsUtilisation }: ExactInput, node: number, rows: Float64Array): void {
  for (const [at, { capacity }] of model.resources.entries()) forbidOver(tables.demands[at], capacity[node], rows);
  const link = linkLimitsOf(model, node);
  if (link) {
    // The table has only the busier direction, so the larger limit keeps this a lower bound.
    const [used, most] = [tables.linkUse(), Math.max(link.sent, link.received)];
    for (let set = 0; set <= tables.all; set++)
      rows[set * WIDTH + OVERLOAD_COLUMN] += linkOverloadInCores(model, node, excessOver(used[set], most));
  }
  if (!weighsUtilisation) return;
  const limit = cpuLimitOf(model, node);
  for (const cpu of tables.observedCpu)
    for (let set = 0; set <= tables.all; set++) rows[set * WIDTH + OVERLOAD_COLUMN] += excessOver(cpu[set], limit);
}

function forbidOver(sums: Float64Array, capacity: number, rows: Float64Array): void {
  const limit = withMargin(capacity);
  for (let set = 0; set < sums.length; set++) if (sums[set] > limit) rows[set * WIDTH] = Infinity;
}
