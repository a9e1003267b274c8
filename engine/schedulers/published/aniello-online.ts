import { group, sum } from 'd3-array';
import type { Steps } from '../../lib/steps.ts';
import type { Model, Placement } from '../../model/model.ts';
import { slotCountOf, slotsOf } from '../../model/network.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { Bins, type Limit } from './aniello/bins.ts';
import { CITATION, capWithSlack, DEFAULTS, spreadSlots, workerCap } from './aniello/limits.ts';
import { PairPacker } from './aniello/pair-packer.ts';
import { cpuCap, meanLoad, observedCpu } from './greedy/capacity.ts';
import { CappedPlacement } from './greedy/capped-placement.ts';
import { finish } from './greedy/finish.ts';
import { betweenGroups } from './traffic/regroup.ts';
import { observedTraffic, type TrafficGraph } from './traffic/traffic-graph.ts';

const NODE_SLACK = 0;
/** How many of the pairs within flows each phase walks. Each task still meets its heaviest partners in every flow. */
const MOST_PAIRS = { fast: 250_000, default: 1_000_000, thorough: 32_000_000 } as const;

export const anielloOnline: Scheduler = {
  id: 'aniello-online',
  name: 'Adaptive scheduler, online',
  summary: 'Arranges pairs of tasks over the workers by descending traffic, and then pairs of workers over the nodes.',
  citation: CITATION,
  aspects: ['resourceAware', 'trafficAware', 'dynamic', 'heterogeneous', 'selfAdaptive'],
  parameters: { ...DEFAULTS, maxLoadRatio: null, nodeSlack: NODE_SLACK },
  unsupported: BEYOND_GREEDY,
  run,
};

function* run(model: Model): Steps<Placement> {
  const placement = new CappedPlacement(model);
  if (model.workerCount === 0) return yield* finish(placement);
  const traffic = observedTraffic(model);
  const mostPairs = MOST_PAIRS[model.settings.effort];
  const workers = workerBins(model);
  for (const done of new PairPacker(traffic, workers).pack(mostPairs)) yield done / 2;
  const slotOfWorker = yield* placeWorkers(
    model,
    betweenGroups(traffic, workers.binOf, model.workerCount),
    workers.binOf,
  );
  placement.capWorkers(slotOfWorker, workerCap(model));
  for (const [task, worker] of workers.binOf.entries()) placement.tryPut(task, slotOfWorker[worker]);
  return yield* finish(placement, traffic);
}

function workerBins(model: Model): Bins {
  const { workerCount, workerMemoryMb, tasks, settings } = model;
  const forEach = (amount: number): number[] => Array(workerCount).fill(amount);
  const load = meanLoad(model);
  const { maxLoadRatio } = settings.parameters;
  const limits: Limit[] = [];
  if (workerMemoryMb < Infinity) limits.push({ demand: tasks.memoryMb, capacity: forEach(workerMemoryMb) });
  if (maxLoadRatio) limits.push({ demand: load, capacity: forEach((maxLoadRatio * sum(load)) / workerCount) });
  return new Bins(load, forEach(workerCap(model)), limits);
}

/** By worker: its slot. */
function* placeWorkers(model: Model, traffic: TrafficGraph, workerOf: Int32Array): Steps<number[]> {
  const slotsOfNode = group(spreadSlots(model), (slot) => model.slots.node[slot]);
  const bins = nodeBins(model, slotsOfNode, workerOf);
  for (const done of new PairPacker(traffic, bins).pack(MOST_PAIRS[model.settings.effort])) yield (1 + done) / 2;
  const freeSlots = Array.from(slotsOfNode, ([node, slots]) => [...new Set([...slots, ...slotsOf(model, node)])]);
  const taken = new Int32Array(freeSlots.length);
  return Array.from(bins.binOf, (bin) => freeSlots[bin][taken[bin]++]);
}

function nodeBins(model: Model, slotsOfNode: ReadonlyMap<number, number[]>, workerOf: Int32Array): Bins {
  const nodes = [...slotsOfNode.keys()];
  const byWorker = (byTask: Float64Array): Float64Array => {
    const sums = new Float64Array(model.workerCount);
    for (const [task, worker] of workerOf.entries()) sums[worker] += byTask[task];
    return sums;
  };
  const cap = capWithSlack(model.workerCount, nodes.length, model.settings.parameters.nodeSlack ?? NODE_SLACK);
  // Where nodes with few slots cannot take an even share of the workers, the cap yields on the others.
  const maxWorkers = Array.from(slotsOfNode, ([node, slots]) =>
    Math.min(slotCountOf(model, node), Math.max(cap, slots.length)),
  );
  const cpu = observedCpu(model);
  const ownCaps = cpu && Number.isFinite(model.nodes.cores[0]) ? [cpuCap(model, cpu, nodes)] : [];
  const limits = [...model.resources, ...ownCaps].map(({ demand, capacity }) => ({
    demand: byWorker(demand),
    capacity: nodes.map((node) => capacity[node]),
  }));
  return new Bins(byWorker(meanLoad(model)), maxWorkers, limits);
}
