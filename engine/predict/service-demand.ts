import { sum } from 'd3-array';
import type { SentAndReceived, TaskVolumes } from '../measure/traffic.ts';
import { type Component, type Model, NOWHERE, type Traffic } from '../model/model.ts';
import { NODE, WORKER } from '../model/network.ts';
import type { Crossings } from './crossings.ts';
import { type LeastCpu, leastCpuOf } from './least-cpu.ts';
import type { Stages } from './stages.ts';

/** By task, at the snapshot's rate. Hops count half at each end, and only beyond those that `cores` already includes. */
export interface ServiceDemand {
  readonly cores: Float64Array;
  /** The share of the time that its thread is busy, which `serviceMs` may put above `cores`. */
  readonly busy: Float64Array;
  /** The messages that it serves a second. */
  readonly served: Float64Array;
  readonly workerHops: Float64Array;
  readonly hopBytes: Float64Array;
  readonly nodeHops: Float64Array;
  /** The hops are already multiplied by its `costScale`. */
  readonly least: LeastCpu;
}

export interface Situation {
  readonly model: Model;
  readonly slotOf: Int32Array;
  readonly traffic: Traffic;
  readonly stages: Stages | null;
  readonly now: Crossings;
  /** Under the placement in which CPU was observed. Null when CPU or that placement is not known. */
  readonly before: Crossings | null;
}

/** Components that serve messages at a cost that the request does not give. Sources and ackers may go without. */
export function componentsOfUnknownWork({ model, traffic, stages, now }: Situation): Component[] {
  if (traffic.cpu) return [];
  const serves = (task: number): boolean =>
    now.received.all[task] > 0 && !stages?.isSource[stages.of[task]] && stages?.of[task] !== stages?.acker;
  const anyKnown = model.components.some((component) => component.serviceMs !== null);
  return model.components.filter(({ serviceMs, first, count }) => {
    if (serviceMs !== null) return false;
    for (let task = first; task < first + count; task++)
      if (!anyKnown || (stages ? serves(task) : now.received.all[task] > 0)) return true;
    return false;
  });
}

export function serviceDemandOf(situation: Situation): ServiceDemand {
  const { model, traffic, now, before } = situation;
  const count = model.tasks.count;
  const included = hopsOf(before, count);
  const cores = traffic.cpu?.slice() ?? new Float64Array(count);
  scaleByClock(situation, cores);
  if (traffic.cpu)
    for (const component of stickyReceivers(model, traffic))
      for (const amounts of [cores, ...included]) shareOut(amounts, component, now.received.all);
  const [workerHops, hopBytes, nodeHops] = hopsOf(now, count);
  const least = leastCpuOf(situation);
  const { costScale } = least;
  const served = new Float64Array(count);
  const busy = new Float64Array(count);
  for (let task = 0; task < count; task++) {
    served[task] = (now.received.all[task] === 0 ? now.sent : now.received).all[task];
    const declared = ((model.components[model.tasks.component[task]].serviceMs ?? 0) * served[task]) / 1000;
    if (!traffic.cpu) cores[task] = declared;
    busy[task] = Math.max(cores[task], declared);
    workerHops[task] = (workerHops[task] - included[0][task]) * costScale;
    hopBytes[task] = (hopBytes[task] - included[1][task]) * costScale;
    nodeHops[task] = (nodeHops[task] - included[2][task]) * costScale;
  }
  return { cores, busy, served, workerHops, hopBytes, nodeHops, least };
}

function hopsOf(crossings: Crossings | null, count: number): Float64Array[] {
  const halves = (ends: SentAndReceived<TaskVolumes> | null | undefined, level: number): Float64Array => {
    const hops = new Float64Array(count);
    if (!ends) return hops;
    const [sent, received] = [ends.sent.crossing[level], ends.received.crossing[level]];
    for (let task = 0; task < count; task++) hops[task] = (sent[task] + received[task]) / 2;
    return hops;
  };
  return [halves(crossings, WORKER), halves(crossings?.bytes, WORKER), halves(crossings, NODE)];
}

function scaleByClock({ model: { current, nodes, slots }, slotOf }: Situation, cores: Float64Array): void {
  if (!current) return;
  for (let task = 0; task < cores.length; task++) {
    if (current.slotOf[task] === NOWHERE) continue;
    const slowdown = nodes.ghz[slots.node[current.slotOf[task]]] / nodes.ghz[slots.node[slotOf[task]]];
    if (slowdown > 0) cores[task] *= slowdown;
  }
}

/** Placement decides how much each of their tasks receives, so work seen on one task may fall to another. */
function stickyReceivers(model: Model, traffic: Traffic): Set<Component> {
  const sticky = traffic.flows.filter((flow) => flow.routing === 'sticky' && flow.to.count > 1);
  return new Set(sticky.map((flow) => model.components[model.tasks.component[flow.to.first]]));
}

function shareOut(amounts: Float64Array, { first, count }: Component, weights: Float64Array): void {
  const [amount, weight] = [amounts, weights].map((byTask) => sum(byTask.subarray(first, first + count)));
  if (weight > 0)
    for (let task = first; task < first + count; task++) amounts[task] = (amount * weights[task]) / weight;
}
