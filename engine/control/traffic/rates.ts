import { sum } from 'd3-array';
import type { Flow, Snapshot } from '../../../schemas/traffic.ts';
import { amount } from '../../observe/flows.ts';
import type { Space } from './smoothing.ts';

/** A snapshot's messages, with its matrix spelled out as flows. */
export interface Rates extends Omit<Snapshot, 'flows' | 'matrix' | 'cpu'> {
  readonly flows: readonly Flow[];
}

/** A flow that has stopped fades, and is dropped below this share of the mean flow. */
const NEGLIGIBLE = 1e-4;
/** Flows that come and go would add up without end, so a mean keeps its largest: twice a sample's, or this many. */
const FLOWS_KEPT = 1000;

export function ratesOf({ flows = [], matrix, cpu: _, ...rest }: Snapshot): Rates {
  const cells = (matrix?.rates ?? []).flatMap((row, from) =>
    row.flatMap((rate, to): Flow | [] =>
      matrix && rate > 0 ? { from: matrix.tasks[from], to: matrix.tasks[to], rate, bytes: matrix.bytes } : [],
    ),
  );
  return { ...rest, flows: [...flows.filter(({ rate }) => rate > 0), ...cells] };
}

export const totalRate = ({ flows }: Rates): number => sum(flows, ({ rate }) => rate);

export const keyOf = ({ from, to, routing = 'fixed', within = 'worker' }: Flow): string =>
  `${from.length} ${from}${to} ${routing} ${within}`;

/** Each flow of either side, with its like on the other. Flows that share their ends and routing pair off in order. */
function pairOff(a: Rates, b: Rates): [Flow | undefined, Flow | undefined][] {
  const unpaired = new Map<string, Flow[]>();
  for (const flow of b.flows.toReversed()) {
    const key = keyOf(flow);
    const alike = unpaired.get(key);
    if (alike) alike.push(flow);
    else unpaired.set(key, [flow]);
  }
  const pairs = a.flows.map((flow): [Flow | undefined, Flow | undefined] => [flow, unpaired.get(keyOf(flow))?.pop()]);
  for (const alike of unpaired.values()) for (const flow of alike.reverse()) pairs.push([undefined, flow]);
  return pairs;
}

/** Both sets of weights as shares that sum to 1. Undefined when both are equal shares. */
function sharesOf(a: readonly number[] | undefined, b: readonly number[] | undefined): number[][] | undefined {
  const length = (a ?? b)?.length;
  if (length === undefined) return undefined;
  return [a, b].map((weights = new Array<number>(length).fill(1)) => {
    const total = sum(weights);
    return weights.map((weight) => weight / total);
  });
}

const between = (older: number | undefined, newer: number | undefined, weight: number): number | undefined =>
  older === undefined || newer === undefined ? (newer ?? older) : amount(older + weight * (newer - older));

/** One flow that carries the messages of both. */
export function addFlows(a: Flow, b: Flow): Flow {
  const rate = a.rate + b.rate;
  const weight = b.rate / rate;
  const [fromShares, toShares] = [sharesOf(a.fromShares, b.fromShares), sharesOf(a.toShares, b.toShares)].map((both) =>
    both?.[0].map((share, task) => amount(share + weight * (both[1][task] - share))),
  );
  return { ...b, rate: amount(rate), bytes: between(a.bytes, b.bytes, weight), fromShares, toShares };
}

/** The messages a second that would have to go elsewhere to turn one flow into the other. */
function difference(a: Flow | undefined, b: Flow | undefined): number {
  if (!a || !b) return (a ?? b)?.rate ?? 0;
  const ends = [sharesOf(a.fromShares, b.fromShares), sharesOf(a.toShares, b.toShares)].map((both) =>
    both ? sum(both[0], (share, task) => Math.abs(a.rate * share - b.rate * both[1][task])) : 0,
  );
  return Math.max(Math.abs(a.rate - b.rate), ...ends);
}

function largest(flows: Flow[], count: number): Flow[] {
  const least = (NEGLIGIBLE * totalRate({ flows })) / flows.length;
  const kept = flows.filter(({ rate }) => rate > least);
  return kept.length > count ? kept.sort((a, b) => b.rate - a.rate).slice(0, count) : kept;
}

export const RATES: Space<Rates> = {
  blend(older, newer, weight) {
    const scaled = (flow: Flow | undefined, factor: number): Flow[] =>
      flow ? [{ ...flow, rate: amount(flow.rate * factor) }] : [];
    const flows = pairOff(older, newer).map(([a, b]) =>
      [...scaled(a, 1 - weight), ...scaled(b, weight)].reduce(addFlows),
    );
    return {
      ...newer,
      flows: flows.length > newer.flows.length ? largest(flows, Math.max(FLOWS_KEPT, 2 * newer.flows.length)) : flows,
      sourceRate: newer.sourceRate && between(older.sourceRate, newer.sourceRate, weight),
    };
  },

  distance(a, b) {
    const total = totalRate(a) + totalRate(b);
    return total > 0 ? (2 * sum(pairOff(a, b), ([one, other]) => difference(one, other))) / total : 0;
  },
};
