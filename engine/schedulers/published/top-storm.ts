import { sum } from 'd3-array';
import { descending } from '../../lib/collections.ts';
import type { Steps } from '../../lib/steps.ts';
import type { Model, Placement } from '../../model/model.ts';
import { slotCountOf } from '../../model/network.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { byPower, SPEED_WEIGHT } from './greedy/capacity.ts';
import { CappedPlacement } from './greedy/capped-placement.ts';
import { finish } from './greedy/finish.ts';
import { growConnectedGroups } from './greedy/groups.ts';
import { chooseWorkers, nodesNeeded, slotsByNode, tasksPerWorker } from './greedy/workers.ts';
import { connections } from './traffic/topology.ts';

export const topStorm: Scheduler = {
  id: 'top-storm',
  name: 'TOP-Storm',
  summary: 'Groups tasks by their connections alone, and puts the groups on as few and as strong nodes as it can.',
  citation:
    'Muhammad, Aleem and Islam, "TOP-Storm: A topology-based resource-aware scheduler for Stream Processing Engine", ' +
    'Cluster Computing, doi:10.1007/s10586-020-03117-y.',
  aspects: ['resourceAware', 'heterogeneous', 'topologyAware'],
  parameters: { speedWeight: SPEED_WEIGHT },
  unsupported: BEYOND_GREEDY,
  run,
};

function* run(model: Model): Steps<Placement> {
  const placement = new CappedPlacement(model);
  const strongestFirst = byPower(model, model.settings.parameters.speedWeight ?? SPEED_WEIGHT);
  const chosen = fewestNodes(model, strongestFirst);
  const nodes = descending(strongestFirst, (node) => Number(chosen.has(node)));
  const workers = chooseWorkers(model, slotsByNode(model, nodes));
  placement.capWorkers(workers, tasksPerWorker(model));
  const traffic = connections(model);
  yield* growConnectedGroups(placement, traffic, workers);
  return yield* finish(placement, traffic);
}

/** The fewest nodes that have W slots. The strongest is taken whenever the others can still make up the slots. */
function fewestNodes(model: Model, strongestFirst: readonly number[]): Set<number> {
  const slotsOn = (node: number): number => slotCountOf(model, node);
  const roomiestFirst = descending(strongestFirst, slotsOn);
  const fallBack = roomiestFirst.slice(0, nodesNeeded(model, roomiestFirst));
  let spare = sum(fallBack, slotsOn) - model.workerCount;
  const chosen = new Set<number>();
  for (const node of strongestFirst) {
    if (fallBack.length === 0) break;
    const replaced = fallBack.includes(node) ? fallBack.indexOf(node) : fallBack.length - 1;
    const lost = slotsOn(fallBack[replaced]) - slotsOn(node);
    if (lost > spare) continue;
    spare -= lost;
    fallBack.splice(replaced, 1);
    chosen.add(node);
  }
  return chosen;
}
