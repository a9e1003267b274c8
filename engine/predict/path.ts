import type { Features } from '../../schemas/observation.ts';
import { NODE, RACK, WORKER } from '../model/network.ts';
import type { ServiceDemand, Situation } from './service-demand.ts';
import type { Stages } from './stages.ts';

/** The way of the mean message from its source to its end. */
export interface MessagePath {
  readonly totals: NonNullable<Features['path']>;
  /** By task: how often the message is handed to it, how often from another node, and the time it is served there. */
  readonly arrivals: Float64Array;
  readonly linkArrivals: Float64Array;
  readonly serviceMs: Float64Array;
}

export function pathOf({ now: { received } }: Situation, stages: Stages, service: ServiceDemand): MessagePath {
  const count = stages.of.length;
  const servedByStage = new Float64Array(stages.visits.length);
  for (let task = 0; task < count; task++) servedByStage[stages.of[task]] += service.served[task];
  const totals = { handOffs: 0, workerHops: 0, nodeHops: 0, rackHops: 0, serviceMs: 0 };
  const arrivals = new Float64Array(count);
  const linkArrivals = new Float64Array(count);
  const serviceMs = new Float64Array(count);
  for (let task = 0; task < count; task++) {
    const stage = stages.of[task];
    if (servedByStage[stage] === 0) continue;
    const perMessage = stages.arrivals[stage] / servedByStage[stage];
    arrivals[task] = perMessage * received.all[task];
    linkArrivals[task] = perMessage * received.crossing[NODE][task];
    serviceMs[task] = (1000 * stages.visits[stage] * service.busy[task]) / servedByStage[stage];
    totals.handOffs += arrivals[task];
    totals.workerHops += perMessage * received.crossing[WORKER][task];
    totals.nodeHops += linkArrivals[task];
    totals.rackHops += perMessage * received.crossing[RACK][task];
    totals.serviceMs += serviceMs[task];
  }
  return { totals, arrivals, linkArrivals, serviceMs };
}
