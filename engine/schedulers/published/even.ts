import type { Steps } from '../../lib/steps.ts';
import type { Model, Placement } from '../../model/model.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { Board } from './greedy/board.ts';
import { finish } from './greedy/finish.ts';
import { Turns } from './greedy/turns.ts';
import { chooseWorkers, evenSlots } from './greedy/workers.ts';

export const even: Scheduler = {
  id: 'even',
  name: 'Round robin',
  summary: "Storm's default: deals tasks in turn onto slots that are interleaved across the nodes.",
  citation: 'Apache Storm, org.apache.storm.scheduler.EvenScheduler.',
  aspects: [],
  parameters: {},
  unsupported: BEYOND_GREEDY,
  run,
};

function* run(model: Model): Steps<Placement> {
  const board = new Board(model);
  const turns = new Turns(board, chooseWorkers(model, evenSlots(model)));
  for (let task = 0; task < model.tasks.count; task++) {
    turns.deal(task);
    if (board.isDue()) yield board.progress;
  }
  return yield* finish(board);
}
