import { group, range } from 'd3-array';
import { descending } from '../../lib/collections.ts';
import type { Steps } from '../../lib/steps.ts';
import { TournamentTree } from '../../lib/tournament-tree.ts';
import type { Model, Placement } from '../../model/model.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { byResources, cpuCap, observedCpu } from './greedy/capacity.ts';
import { CappedPlacement } from './greedy/capped-placement.ts';
import { finish } from './greedy/finish.ts';
import { chooseWorkers, slotsForRules, slotsInTurn } from './greedy/workers.ts';
import { Attraction } from './traffic/attraction.ts';
import { observedTraffic, totalsOf } from './traffic/traffic-graph.ts';

const CONSOLIDATION = 1;
/** A task that this many of the emptiest nodes refuse waits until the others are placed. */
const NODES_TRIED = 64;

export const tStorm: Scheduler = {
  id: 't-storm',
  name: 'T-Storm',
  summary:
    'Takes the busiest tasks first, each to the node that adds least traffic between nodes, with one worker on a node.',
  citation: 'Xu, Chen, Tang and Su, "T-Storm: Traffic-Aware Online Scheduling in Storm", ICDCS 2014.',
  aspects: ['resourceAware', 'trafficAware', 'dynamic', 'selfAdaptive'],
  parameters: { consolidation: CONSOLIDATION },
  unsupported: BEYOND_GREEDY,
  run,
};

function* run(model: Model): Steps<Placement> {
  const { tasks, settings } = model;
  const workers = oneSlotToANode(model);
  const perNode = Math.ceil(
    ((settings.parameters.consolidation ?? CONSOLIDATION) * tasks.count) / workers.length - 1e-9,
  );
  const placement = cappedPlacement(model, workers, perNode);
  const traffic = observedTraffic(model);
  const totals = totalsOf(traffic);
  const attraction = new Attraction(traffic, workers.length);
  // Where traffic does not decide, a task goes to the emptiest of the nodes that the cap calls for, and then to the rest.
  const needed = Math.ceil(tasks.count / perNode);
  const emptiest = new TournamentTree(workers.length);
  const rate = (at: number): void => {
    const size = placement.taskCounts[workers[at]];
    emptiest.set(at, size >= perNode ? -Infinity : at < needed || size > 0 ? -size : -tasks.count);
  };
  for (const at of workers.keys()) rate(at);
  for (const task of descending(range(tasks.count), (each) => totals[each])) {
    const fits = (at: number): boolean => placement.fits(task, workers[at]);
    const nearest = attraction.strongest(task, fits);
    const at = nearest >= 0 ? nearest : emptiest.bestWhere(fits, NODES_TRIED);
    if (at >= 0) {
      placement.put(task, workers[at]);
      attraction.count(task, at, 1);
      rate(at);
    }
    if (placement.isDue(workers.length >> 3)) yield placement.progress;
  }
  return yield* finish(placement, traffic);
}

function oneSlotToANode(model: Model): number[] {
  const preferred = slotsInTurn(model, byResources(model));
  const pinned = new Set(slotsForRules(model, preferred));
  const slotsOfNode = group(chooseWorkers(model, preferred), (slot) => model.slots.node[slot]);
  return Array.from(slotsOfNode.values(), (slots) => slots.find((slot) => pinned.has(slot)) ?? slots[0]);
}

function cappedPlacement(model: Model, workers: readonly number[], perNode: number): CappedPlacement {
  const placement = new CappedPlacement(model);
  placement.capWorkers(workers, Infinity);
  const demand = new Float64Array(model.tasks.count).fill(1);
  placement.capNodes({ name: 'tasks', demand, capacity: new Float64Array(model.nodes.count).fill(perNode) });
  const cpu = observedCpu(model);
  const nodes = workers.map((slot) => model.slots.node[slot]);
  if (cpu && Number.isFinite(model.nodes.cores[0])) placement.capNodes(cpuCap(model, cpu, nodes));
  return placement;
}
