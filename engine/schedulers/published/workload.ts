import { group } from 'd3-array';
import type { Steps } from '../../lib/steps.ts';
import type { Model, Placement } from '../../model/model.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { Board } from './greedy/board.ts';
import { finish } from './greedy/finish.ts';
import { capAtPartWeight, splitByTraffic } from './greedy/parts.ts';
import { Turns } from './greedy/turns.ts';
import { chooseWorkers, evenSlots } from './greedy/workers.ts';
import { observedTraffic } from './traffic/talk.ts';

export const workload: Scheduler = {
  id: 'workload',
  name: 'Workload scheduler',
  summary: "Partitions the traffic graph into one part for each node, and deals each part onto its node's slots.",
  citation:
    'Fischer and Bernstein, "Workload Scheduling in Distributed Stream Processors using Graph Partitioning", 2015.',
  aspects: ['trafficAware', 'dynamic'],
  parameters: { maxLoadRatio: null },
  unsupported: BEYOND_GREEDY,
  run,
};

function* run(model: Model): Steps<Placement> {
  const board = new Board(model);
  const workers = chooseWorkers(model, evenSlots(model));
  if (workers.length === 0) return yield* finish(board);
  const slotsOfNode = group(workers, (slot) => model.slots.node[slot]);
  const traffic = observedTraffic(model);
  yield 0;
  const split = yield* splitByTraffic(model, traffic, slotsOfNode.size);
  board.capWorkers(workers, Infinity);
  capAtPartWeight(board, split, [...slotsOfNode.keys()]);
  const turnsOfPart = Array.from(slotsOfNode.values(), (slots) => new Turns(board, slots));
  for (const [task, part] of split.partOf.entries()) {
    turnsOfPart[part].deal(task);
    if (board.isDue()) yield board.progress;
  }
  return yield* finish(board, traffic);
}
