import { sum } from 'd3-array';
import { type Flow, type FlowEnd, type Model, NOWHERE, type Pairs, type Traffic } from '../model/model.ts';
import { shareOf } from '../model/task-range.ts';

/** The model as it runs under a placement that leaves tasks out: they have no load, and send and receive nothing. */
export function placedOnly(model: Model, slotOf: Int32Array): Model {
  if (!slotOf.includes(NOWHERE)) return model;
  const ifPlaced = (amount: number, task: number): number => (slotOf[task] === NOWHERE ? 0 : amount);
  const snapshots = model.snapshots.map(
    (snapshot): Traffic => ({
      ...snapshot,
      pairs: placedPairs(snapshot.pairs, slotOf),
      flows: snapshot.flows.flatMap((flow) => placedFlow(flow, slotOf) ?? []),
      load: snapshot.load.map(ifPlaced),
      cpu: snapshot.cpu?.map(ifPlaced) ?? null,
    }),
  );
  return { ...model, snapshots };
}

function placedPairs(pairs: Pairs, slotOf: Int32Array): Pairs {
  const runs = (_: number, i: number): boolean => slotOf[pairs.from[i]] !== NOWHERE && slotOf[pairs.to[i]] !== NOWHERE;
  const from = pairs.from.filter(runs);
  return {
    count: from.length,
    from,
    to: pairs.to.filter(runs),
    rate: pairs.rate.filter(runs),
    bytes: pairs.bytes.filter(runs),
    weight: pairs.weight.filter(runs),
  };
}

function placedFlow(flow: Flow, slotOf: Int32Array): Flow | null {
  const from = placedEnd(flow.from, slotOf);
  const to = placedEnd(flow.to, slotOf);
  const part = from.part * to.part;
  return part > 0 ? { ...flow, from: from.end, to: to.end, rate: flow.rate * part, weight: flow.weight * part } : null;
}

function placedEnd(end: FlowEnd, slotOf: Int32Array): { end: FlowEnd; part: number } {
  const slots = slotOf.subarray(end.first, end.first + end.count);
  if (!slots.includes(NOWHERE)) return { end, part: 1 };
  const shares = Float64Array.from(slots, (slot, i) => (slot === NOWHERE ? 0 : shareOf(end, end.first + i)));
  const part = sum(shares);
  return { end: { ...end, shares: shares.map((share) => share / part) }, part };
}
