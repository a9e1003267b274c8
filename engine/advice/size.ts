// Sizing by true processing rates, as in DS2 (Kalavri and others) and Flink's autoscaler. We size for the busiest task
// rather than the mean one, so that hot keys, broadcasts and whole key groups count.

import type { ComponentAdvice, Sizing } from '../../schemas/advice.ts';
import { LIMITS } from '../../schemas/limits.ts';
import { TOLERANCE } from '../lib/tolerance.ts';
import { counted, figure, percent } from '../lib/words.ts';
import type { Demand } from './demand.ts';
import type { Doubt } from './doubts.ts';
import type { Stage } from './graph.ts';
import { meanBusy } from './pressure.ts';
import { type LoadSpread, spreadOf } from './spread.ts';

export type SizingSettings = Required<Omit<Sizing, 'tasksPerWorker'>>;

export interface Sized {
  readonly stage: Stage;
  readonly advice: ComponentAdvice;
  /** It changes, and is far enough from its target to be worth a restart. */
  readonly pressing: boolean;
  readonly spread: LoadSpread;
  /** Why it keeps tasks that its measurements would take away. */
  readonly keptBy?: Doubt;
}

/** Tasks are no longer added once any number of them would lighten the busiest by less than this. */
const WORTHWHILE = 0.1;
const ROUNDING = 1 + TOLERANCE;

/** The first three are the defaults of Flink's autoscaler. */
export const settingsOf = (sizing: Sizing = {}): SizingSettings => ({
  utilisation: sizing.utilisation ?? 0.7,
  catchUpSeconds: sizing.catchUpSeconds ?? 1800,
  restartSeconds: sizing.restartSeconds ?? 300,
  boundary: sizing.boundary ?? 0.2,
  align: sizing.align ?? 'divisors',
  scaleDown: sizing.scaleDown ?? true,
});

export function sizeStage(stage: Stage, demand: Demand, settings: SizingSettings, doubt?: Doubt): Sized {
  const measured = sizeAsMeasured(stage, demand, settings);
  if (!doubt || measured.advice.parallelism >= stage.parallelism) return measured;
  const kept = sizeAsMeasured(stage, demand, { ...settings, scaleDown: false });
  if (kept.advice.parallelism === measured.advice.parallelism) return measured;
  const reason = `${kept.advice.reason} It is not scaled down: ${doubt.detail}`;
  return { ...kept, advice: { ...kept.advice, reason }, keptBy: doubt };
}

function sizeAsMeasured(stage: Stage, demand: Demand, settings: SizingSettings): Sized {
  const { utilisation, boundary, restartSeconds, catchUpSeconds } = settings;
  const current = stage.parallelism;
  const spread = spreadOf(stage, demand.rate);
  const targetRate = demand.rate(stage);
  const required = (busy: number, restart: number): number =>
    targetRate / busy +
    (catchUpSeconds > 0 ? (demand.backlog(stage) + targetRate * restart) / Math.max(1e-3, catchUpSeconds) : 0);
  const requiredRate = required(utilisation, restartSeconds);
  const taskRate = taskRateOf(stage, spread);
  const capacity = (tasks: number): number => ((taskRate ?? Infinity) / spread.busiest(tasks)) * ROUNDING;
  const loadAt = (tasks: number): number | null => taskRate && (targetRate * spread.busiest(tasks)) / taskRate;

  const bounds = rangeOf(stage, settings);
  const enough = (tasks: number): boolean => capacity(tasks) >= requiredRate;
  const parallelism = taskRate
    ? choose(stage, spread, bounds, enough, settings.align)
    : Math.min(bounds.most, Math.max(stage.load.minParallelism ?? 1, current));
  const advice = {
    id: stage.id,
    currentParallelism: current,
    parallelism,
    targetRate,
    requiredRate,
    taskRate,
    utilisationBefore: loadAt(current),
    utilisation: loadAt(parallelism),
    hotKeyShare: spread.hotKeyShare,
    limitedBy: enough(parallelism) ? null : limitOf(stage, spread, parallelism),
  };
  const tooBusy = capacity(current) < required(Math.min(1, utilisation + boundary), 0);
  const tooIdle = utilisation > boundary && capacity(current) > required(utilisation - boundary, restartSeconds);
  const outOfBounds = current < bounds.least || current > bounds.most;
  const pressing = parallelism !== current && (outOfBounds || (parallelism > current ? tooBusy : tooIdle));
  return { stage, advice: { ...advice, reason: reasonFor(advice, spread) }, pressing, spread };
}

/** Dividing by busy time gives the rate at which a task could go, however much it is starved or held back. */
function taskRateOf(stage: Stage, { skew }: LoadSpread): number | null {
  const busy = stage.load.busy === undefined ? 0 : meanBusy(stage, skew);
  const rate = stage.rate / (busy * stage.parallelism);
  return rate >= 1e-9 && busy > 0 ? Math.min(LIMITS.magnitude, rate) : null;
}

interface ParallelismRange {
  readonly least: number;
  readonly most: number;
}

function rangeOf({ load, parallelism }: Stage, { scaleDown }: SizingSettings): ParallelismRange {
  const most = Math.min(load.maxParallelism ?? LIMITS.tasks, load.keyGroups ?? LIMITS.tasks);
  return { least: Math.min(most, Math.max(load.minParallelism ?? 1, scaleDown ? 1 : parallelism)), most };
}

function choose(
  { parallelism: current }: Stage,
  { units, floor, busiest }: LoadSpread,
  { least, most }: ParallelismRange,
  enough: (tasks: number) => boolean,
  align: SizingSettings['align'],
): number {
  const lightest = Math.max(busiest(most), floor * (1 + WORTHWHILE));
  // Shrinking must not slow a component that cannot keep up as it is.
  const goal = enough(current) ? 0 : Math.min(lightest, busiest(current));
  let [fewest, ample] = [least, most];
  while (fewest < ample) {
    const middle = (fewest + ample) >> 1;
    if (enough(middle) || busiest(middle) <= goal * ROUNDING) ample = middle;
    else fewest = middle + 1;
  }
  if (units === undefined || align === 'fewest' || fewest === current) return fewest;
  // Looking for a divisor must not turn a scale-down into a scale-up.
  const last = Math.min(units, most, fewest < current ? current : Infinity);
  for (let tasks = fewest; tasks <= last; tasks++) if (units % tasks === 0) return tasks;
  return fewest;
}

function limitOf(
  { load }: Stage,
  { units, floor, floorCause, busiest }: LoadSpread,
  tasks: number,
): ComponentAdvice['limitedBy'] {
  if (floor >= busiest(tasks) / 2) return floorCause;
  if (units !== undefined && tasks >= units) return load.partitions ? 'partitions' : 'key-groups';
  return tasks === load.keyGroups ? 'key-groups' : 'max-parallelism';
}

function reasonFor(advice: Omit<ComponentAdvice, 'reason'>, { hotKeyShare }: LoadSpread): string {
  const { taskRate, parallelism, requiredRate, limitedBy, utilisation } = advice;
  if (taskRate === null) return 'It reported no work or no busy time, so its speed is unknown and it is not resized.';
  const sizing =
    `It needs capacity for ${figure(requiredRate)} messages a second, and a task processes ${figure(taskRate)}. ` +
    `With ${counted(parallelism, 'task')} the busiest is at ${percent(utilisation ?? 0)}.`;
  if (limitedBy === null) return sizing;
  const limit = {
    'hot-key': `More tasks will not help: one key or partition carries ${percent(hotKeyShare)} of its load. Split that key, or aggregate before it.`,
    broadcast: 'More tasks will not help: every task gets each broadcast message.',
    global: 'More tasks will not help: a global grouping sends everything to one task.',
    partitions: 'More tasks would have no partition to read. Add partitions.',
    'key-groups': 'It cannot have more tasks than key groups.',
    'max-parallelism': 'It may have no more tasks.',
  }[limitedBy];
  return `${sizing} ${limit}`;
}
