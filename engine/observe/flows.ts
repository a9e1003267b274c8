import { sum } from 'd3-array';
import { LIMITS } from '../../schemas/limits.ts';
import type { Flow } from '../../schemas/traffic.ts';
import type { Job } from '../model/read-job.ts';
import type { MessageTotals, ObservedFlow } from './observed-flows.ts';

/** Pairs become one flow when that puts no more than this share of their messages on a wrong pair. */
const MISPLACED = 0.05;
/** Counts are samples, so they stray from their true shares. This much more is put down to that, at most. */
const MOST_NOISE = 0.1;

export const amount = (value: number): number => Math.min(Number(value.toPrecision(6)), LIMITS.magnitude);

const sizeOf = ({ meanBytes }: MessageTotals): Pick<Flow, 'bytes'> =>
  meanBytes === undefined ? {} : { bytes: amount(meanBytes) };

function sharesOf(rates: Float64Array): number[] | undefined {
  const shares = Array.from(rates, amount);
  return shares.some((share) => share !== shares[0]) ? shares : undefined;
}

/**
 * The flows that stand for an observed one. A sender that did not report is given the mean of those that did. `alike`
 * says that the senders differ only by where they happen to run.
 */
export function flowsOf(job: Job, observed: ObservedFlow, seconds: Float64Array, alike: boolean): Flow[] {
  const { from, to, routing, within, even, sent, total } = observed;
  const silent = seconds.subarray(from.first, from.first + from.count).map((covered) => Number(covered === 0));
  const mean = total.rate / (from.count - sum(silent));
  const received = new Float64Array(even ? 0 : to.count);
  for (const [key, { rate }] of observed.pairs) received[key % to.count] += rate;
  const factored = (rates: Float64Array, equal: boolean): Flow => {
    const fromShares = equal ? undefined : sharesOf(rates);
    const toShares = sharesOf(received);
    return {
      from: from.id,
      to: to.id,
      rate: amount(sum(rates)),
      ...sizeOf(total),
      ...(fromShares && { fromShares }),
      ...(toShares && { toShares }),
      ...(routing !== 'fixed' && { routing }),
      ...(within.length > 0 && { within: within.length > 1 ? [...within] : within[0] }),
    };
  };
  const guessed = silent.map((isSilent) => isSilent * mean);
  if (even || routing !== 'fixed' || isProduct(observed, received)) {
    const rates = sent.map((rate, sender) => rate + guessed[sender]);
    return [factored(rates, alike)];
  }
  return [...pairFlows(job, observed), ...(silent.includes(1) ? [factored(guessed, false)] : [])];
}

/** Whether every sender spreads over the receivers in about the same way. */
function isProduct({ pairs, sent, total, messages, to }: ObservedFlow, received: Float64Array): boolean {
  let agreeing = 0;
  for (const [key, { rate }] of pairs)
    agreeing += Math.min(rate, (sent[Math.floor(key / to.count)] * received[key % to.count]) / total.rate);
  const noise = 0.4 * Math.sqrt(((sent.length - 1) * (received.length - 1)) / messages);
  return 1 - agreeing / total.rate <= MISPLACED + Math.min(noise, MOST_NOISE);
}

function pairFlows({ tasks }: Job, { from, to, pairs }: ObservedFlow): Flow[] {
  return [...pairs]
    .sort(([a], [b]) => a - b)
    .map(([key, volume]) => ({
      from: tasks.ids[from.first + Math.floor(key / to.count)],
      to: tasks.ids[to.first + (key % to.count)],
      rate: amount(volume.rate),
      ...sizeOf(volume),
    }));
}
