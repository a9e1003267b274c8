import { group } from 'd3-array';
import { descending } from '../../lib/collections.ts';
import type { Steps } from '../../lib/steps.ts';
import { TournamentTree } from '../../lib/tournament-tree.ts';
import type { Model, Placement } from '../../model/model.ts';
import { slotsOf } from '../../model/network.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { byResources } from './greedy/capacity.ts';
import { CappedPlacement } from './greedy/capped-placement.ts';
import { fillInOrder } from './greedy/fill.ts';
import { finish } from './greedy/finish.ts';
import { capAtPartWeight, splitByTraffic } from './greedy/parts.ts';
import { chooseWorkers, slotsForRules, slotsInTurn, tasksPerWorker } from './greedy/workers.ts';
import { byHeaviestPair } from './traffic/pairs.ts';
import { withinGroups } from './traffic/regroup.ts';
import { observedTraffic } from './traffic/traffic-graph.ts';

export const bss: Scheduler = {
  id: 'bss',
  name: 'BSS',
  summary:
    "Partitions the traffic graph over the nodes, idle ones first, and fills each node's slots with its heaviest pairs.",
  citation: 'The BSS study of schedulers for Apache Storm.',
  aspects: ['resourceAware', 'trafficAware', 'dynamic', 'heterogeneous'],
  parameters: { maxLoadRatio: null },
  unsupported: BEYOND_GREEDY,
  run,
};

/** One part on its node. */
interface Share {
  readonly tasks: readonly number[];
  readonly slots: number[];
  readonly spareSlots: number[];
}

function* run(model: Model): Steps<Placement> {
  const placement = new CappedPlacement(model);
  const preferred = slotsInTurn(
    model,
    descending(byResources(model), (node) => -model.nodes.busy[node]),
  );
  const nodes = [...new Set(chooseWorkers(model, preferred).map((slot) => model.slots.node[slot]))];
  if (nodes.length === 0) return yield* finish(placement);
  const traffic = observedTraffic(model);
  yield 0;
  const split = yield* splitByTraffic(model, traffic, nodes.length);
  const tasksOfPart = group(byHeaviestPair(withinGroups(traffic, split.partOf)), (task) => split.partOf[task]);
  const largestFirst = descending(tasksOfPart, ([, tasks]) => tasks.length);
  const nodeOfPart: number[] = [];
  const pinned = new Set(slotsForRules(model, preferred));
  const shares = largestFirst.map(([part, tasks], rank): Share => {
    nodeOfPart[part] = nodes[rank];
    const spareSlots = descending(slotsOf(model, nodes[rank]), (slot) => Number(pinned.has(slot)));
    return { tasks, slots: spareSlots.splice(0, 1), spareSlots };
  });
  openSlots(model, shares);
  capAtPartWeight(placement, split, nodeOfPart);
  placement.maxTasks.fill(0);
  for (const { tasks, slots } of shares) {
    for (const slot of slots)
      placement.maxTasks[slot] = Math.max(tasksPerWorker(model), Math.ceil(tasks.length / slots.length));
    yield* fillInOrder(placement, tasks, slots);
  }
  return yield* finish(placement, traffic);
}

/** While the job may have another worker, the most crowded part that is over ⌈E/W⌉ tasks to a slot opens one. */
function openSlots(model: Model, shares: readonly Share[]): void {
  const crowded = new TournamentTree(shares.length);
  const rate = (at: number): void => {
    const crowding = shares[at].tasks.length / shares[at].slots.length;
    crowded.set(at, crowding > tasksPerWorker(model) && shares[at].spareSlots.length > 0 ? crowding : -Infinity);
  };
  for (const at of shares.keys()) rate(at);
  for (let workers = shares.length; workers < model.workerCount && crowded.best() >= 0; workers++) {
    const at = crowded.best();
    shares[at].slots.push(...shares[at].spareSlots.splice(0, 1));
    rate(at);
  }
}
