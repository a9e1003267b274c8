import { maxIndex } from 'd3-array';
import type { Advice, ComponentAdvice } from '../../schemas/advice.ts';
import { figure, percent, quote } from '../lib/words.ts';
import { mean, peak, type Stage } from './graph.ts';

const SATURATED = 0.9;
const FULL = 0.9;
const HELD_BACK = 0.05;
/** Shares of time that are sampled apart may add up to a little over 1. */
const MOST_TIME = 1.1;

export const isSaturated = ({ load }: Stage): boolean => peak(load.busy) >= SATURATED;
export const isHeldBack = ({ load }: Stage): boolean => mean(load.backPressured) > HELD_BACK;
export const overfillsTime = ({ load }: Stage): boolean => mean(load.busy) + mean(load.backPressured) > MOST_TIME;

/** Without a stated capacity, a queue is full when it holds more than its task processes in a second. */
function isCongested({ load, rate, parallelism }: Stage): boolean {
  const longest = peak(load.queue);
  return longest > 0 && longest >= (load.queueCapacity ? FULL * load.queueCapacity : rate / parallelism);
}

/** Queues fill all the way up from a bottleneck. This one's is full although nothing further down holds it back. */
export function isConstraint(stage: Stage): boolean {
  if (!isCongested(stage)) return false;
  if (stage.load.backPressured !== undefined) return mean(stage.load.backPressured) < 1 - SATURATED;
  return stage.outputs.every(({ to }) => to.load.queue !== undefined && !isCongested(to));
}

/** The mean busy share. A task that never empties its bounded queue has no time to spare, whatever it reports. */
export function meanBusy(stage: Stage, skew: number): number {
  const { busy, backPressured, queueCapacity } = stage.load;
  const underReported = queueCapacity !== undefined && isConstraint(stage);
  return Math.max(mean(busy), underReported ? (1 - mean(backPressured)) / skew : 0);
}

/** STDO-TOC's question: which one component limits the job? A component's capacity is that of its busiest task. */
export function bottleneckOf(stages: readonly Stage[], advice: readonly ComponentAdvice[]): Advice['bottleneck'] {
  const worst = (test: (stage: Stage, index: number) => boolean): number =>
    maxIndex(stages, (stage, index) => (test(stage, index) ? (advice[index].utilisationBefore ?? 0) : undefined));
  const found = (index: number, cause: 'busy' | 'queue' | 'projected', detail: string): Advice['bottleneck'] => ({
    component: stages[index].id,
    cause,
    detail: `${quote(stages[index].id)} ${detail}`,
  });
  const busy = worst(isSaturated);
  if (busy >= 0)
    return found(busy, 'busy', `has a task that is busy ${percent(peak(stages[busy].load.busy))} of the time.`);
  const queue = worst(isConstraint);
  if (queue >= 0)
    return found(
      queue,
      'queue',
      `has a queue of ${figure(peak(stages[queue].load.queue))}, and nothing holds it back.`,
    );
  const next = worst((_, index) => (advice[index].utilisationBefore ?? 0) > 0);
  if (next < 0) return null;
  const load = percent(advice[next].utilisationBefore ?? 0);
  return found(next, 'projected', `would saturate first: at the target rate its busiest task would be at ${load}.`);
}
