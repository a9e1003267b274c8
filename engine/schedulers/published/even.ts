import type { Steps } from '../../lib/steps.ts';
import type { Model, Placement } from '../../model/model.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { CappedPlacement } from './greedy/capped-placement.ts';
import { finish } from './greedy/finish.ts';
import { RoundRobin } from './greedy/round-robin.ts';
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
  const placement = new CappedPlacement(model);
  yield* new RoundRobin(placement, chooseWorkers(model, evenSlots(model))).assignAll(placement.slotOf.keys());
  return yield* finish(placement);
}
