import { sum } from 'd3-array';
import { type SentAndReceived, type TaskVolumes, taskTraffic } from '../measure/traffic.ts';
import type { Model, Traffic } from '../model/model.ts';
import { NODE } from '../model/network.ts';

/** What each task sends and receives under one placement. */
export interface Crossings extends SentAndReceived<TaskVolumes> {
  /** Null when no flow gives a size. */
  readonly bytes: SentAndReceived<TaskVolumes> | null;
}

function unsizedCount({ pairs, flows }: Traffic): number {
  let count = flows.filter((flow) => Number.isNaN(flow.bytes)).length;
  for (let pair = 0; pair < pairs.count; pair++) if (Number.isNaN(pairs.bytes[pair])) count++;
  return count;
}

export function crossingsOf(model: Model, slotOf: Int32Array, traffic: Traffic): Crossings {
  const sized = unsizedCount(traffic) < traffic.pairs.count + traffic.flows.length;
  return {
    ...taskTraffic(model, slotOf, traffic, 'messages'),
    bytes: sized ? taskTraffic(model, slotOf, traffic, 'bytes') : null,
  };
}

const onLinks = ({ sent }: SentAndReceived<TaskVolumes>): number => sum(sent.crossing[NODE]);

/** Of the messages that leave their node, the share whose size is not known. */
export function unsizedShare(model: Model, slotOf: Int32Array, traffic: Traffic, crossings: Crossings): number {
  const all = onLinks(crossings);
  if (all === 0 || !crossings.bytes) return Math.sign(all);
  if (unsizedCount(traffic) === 0) return 0;
  const rate = traffic.pairs.rate.map((messages, pair) => (Number.isNaN(traffic.pairs.bytes[pair]) ? messages : 0));
  const flows = traffic.flows.filter((flow) => Number.isNaN(flow.bytes));
  return (
    onLinks(taskTraffic(model, slotOf, { ...traffic, pairs: { ...traffic.pairs, rate }, flows }, 'messages')) / all
  );
}
