import { range } from 'd3-array';
import { TOLERANCE } from '../../lib/tolerance.ts';
import { quote } from '../../lib/words.ts';
import type { Layout } from '../../measure/layout.ts';
import type { Model, Placement } from '../../model/model.ts';
import { blocksOf, byLevel, LEVEL_COUNT, LEVEL_INDEX, LEVELS, NODE, WORKER } from '../../model/network.ts';
import type { CountRule, Rule } from '../../model/rule.ts';
import { loadShares } from '../../model/shares.ts';

/** Of the rules that cap a count, only the tightest few can matter to the bound. */
const COUNT_RULES = 2;

/** Something that each task takes, and that each block of one level has only so much of. */
export interface BlockLimit {
  readonly cause: 'balance' | 'resource' | 'rule';
  /** For messages: `the balance limit`. */
  readonly name: string;
  readonly rule?: Rule;
  readonly level: number;
  /** By task. */
  readonly size: Float64Array;
  allowed(block: number): number;
}

/** A limit as the bound reads it: no block of a level holds more than that level's `capacity`. */
export interface LevelCapacities {
  readonly limit: BlockLimit;
  readonly size: Float64Array;
  readonly total: number;
  readonly capacity: readonly number[];
}

export function limitsOf(model: Model, { workers }: Placement): BlockLimit[] {
  const resources = model.resources.map(
    ({ name, demand, capacity }): BlockLimit => ({
      cause: 'resource',
      name: `a node's ${quote(name)}`,
      level: NODE,
      size: demand,
      allowed: (node) => capacity[node],
    }),
  );
  const { workerMemoryMb, tasks } = model;
  if (workerMemoryMb < Infinity)
    resources.push({
      cause: 'resource',
      name: '`workerMemoryMb`',
      level: WORKER,
      size: tasks.memoryMb,
      allowed: () => workerMemoryMb,
    });
  return [...countLimits(model), ...resources, ...balanceLimits(model, workers)];
}

function balanceLimits(model: Model, workers: Int32Array): BlockLimit[] {
  const { imbalance } = model.settings;
  if (imbalance === null) return [];
  return model.snapshots.map((snapshot) => {
    const bySlot = new Float64Array(model.slots.count);
    const shares = loadShares(model, workers, snapshot);
    for (let i = 0; i < workers.length; i++) bySlot[workers[i]] = (1 + imbalance) * shares[i];
    return {
      cause: 'balance',
      name: 'the balance limit',
      level: WORKER,
      size: snapshot.load,
      allowed: (slot) => bySlot[slot],
    };
  });
}

function countLimits({ rules, tasks }: Model): BlockLimit[] {
  return rules
    .filter((rule): rule is CountRule => rule.kind === 'count' && !rule.soft && rule.max < rule.tasks.count)
    .sort((a, b) => b.tasks.count / b.max - a.tasks.count / a.max || a.index - b.index)
    .slice(0, COUNT_RULES)
    .map((rule) => ({
      cause: 'rule',
      name: `the rule (${rule.label})`,
      rule,
      level: LEVEL_INDEX[rule.level],
      size: new Float64Array(tasks.count).fill(1, rule.tasks.first, rule.tasks.first + rule.tasks.count),
      allowed: () => rule.max,
    }));
}

/** By block of the level: what its tasks take. */
export function usedBy(size: Float64Array, layout: Layout, level: number): Float64Array {
  const used = new Float64Array(layout.unplacedBlock + 1);
  const blockOf = layout.blockOf[level];
  for (let task = 0; task < size.length; task++) used[blockOf[task]] += size[task];
  return used;
}

/** For each slot that the placement has chosen or uses, its path up the network: its block at each level. */
function blocksInUse(model: Model, { slotOf, workers }: Placement): number[][] {
  const inUse = new Uint8Array(model.slots.count);
  for (const slot of workers) inUse[slot] = 1;
  for (let task = 0; task < slotOf.length; task++) if (slotOf[task] >= 0) inUse[slotOf[task]] = 1;
  const blocks = blocksOf(model);
  return range(inUse.length).flatMap((slot) => (inUse[slot] ? [LEVELS.map((level) => blocks[level].of[slot])] : []));
}

/**
 * The limits, loosened just enough to admit the placement: a task that no block could hold counts as filling one, and a
 * block that is overfull may hold what it does.
 */
export function capacitiesOf(
  model: Model,
  placement: Placement,
  layout: Layout,
  limits: readonly BlockLimit[],
): LevelCapacities[] {
  const paths = blocksInUse(model, placement);
  return limits.flatMap((limit) => {
    const blocks = [...new Map(paths.map((path) => [path[limit.level], path])).values()];
    const largest = blocks.reduce((most, path) => Math.max(most, limit.allowed(path[limit.level])), 0);
    if (largest === Infinity) return [];
    const { size, total, unit } = clipped(limit.size, largest);
    const used = usedBy(size, layout, limit.level);
    const sums = byLevel(() => new Float64Array(layout.unplacedBlock));
    const capacity = byLevel(() => unit || largest);
    for (const path of blocks) {
      const holds = Math.max(limit.allowed(path[limit.level]), used[path[limit.level]]) * (1 + TOLERANCE);
      for (let level = 0; level < LEVEL_COUNT; level++) {
        const block = path[Math.max(level, limit.level)];
        sums[level][block] += unit ? Math.floor(holds / unit) * unit * (1 + TOLERANCE) : holds;
        capacity[level] = Math.max(capacity[level], sums[level][block]);
      }
    }
    return total > capacity[WORKER] ? { limit, size, total, capacity } : [];
  });
}

/** `unit` is the size of every task that has one, or 0 when they differ. */
function clipped(sizes: Float64Array, largest: number): { size: Float64Array; total: number; unit: number } {
  const size = new Float64Array(sizes.length);
  let total = 0;
  let least = Infinity;
  let most = 0;
  for (let task = 0; task < size.length; task++) {
    size[task] = Math.min(sizes[task], largest);
    total += size[task];
    if (size[task] > 0 && size[task] < least) least = size[task];
    if (size[task] > most) most = size[task];
  }
  return { size, total, unit: least === most ? most : 0 };
}
