import type { Steps } from '../../lib/steps.ts';
import type { Model, Placement } from '../../model/model.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { byPower, SPEED_WEIGHT } from './greedy/capacity.ts';
import { CappedPlacement } from './greedy/capped-placement.ts';
import { fillInOrder } from './greedy/fill.ts';
import { finish } from './greedy/finish.ts';
import { growConnectedGroups } from './greedy/groups.ts';
import { chooseWorkers, slotsByNode, tasksPerWorker } from './greedy/workers.ts';
import { byHeaviestPair } from './traffic/pairs.ts';
import { connections } from './traffic/topology.ts';
import { observedTraffic } from './traffic/traffic-graph.ts';

export const a3: Scheduler = {
  id: 'a3',
  name: 'A3-Storm',
  summary:
    'Groups tasks by their heaviest pairs, or offline by their connections, and fills the strongest nodes first.',
  citation:
    'Muhammad and Aleem, "A3-Storm: topology-, traffic-, and resource-aware storm scheduler for heterogeneous clusters", ' +
    'The Journal of Supercomputing 77(2), 2021.',
  aspects: ['resourceAware', 'trafficAware', 'dynamic', 'heterogeneous', 'topologyAware'],
  parameters: { mode: null, speedWeight: SPEED_WEIGHT },
  unsupported: BEYOND_GREEDY,
  run,
};

function* run(model: Model): Steps<Placement> {
  const { mode = model.estimated ? 'offline' : 'online', speedWeight = SPEED_WEIGHT } = model.settings.parameters;
  const placement = new CappedPlacement(model);
  const workers = chooseWorkers(model, slotsByNode(model, byPower(model, speedWeight)));
  placement.capWorkers(workers, tasksPerWorker(model));
  const traffic = mode === 'online' ? observedTraffic(model) : connections(model);
  yield 0;
  if (mode === 'online') yield* fillInOrder(placement, byHeaviestPair(traffic), workers);
  else yield* growConnectedGroups(placement, traffic, workers);
  return yield* finish(placement, traffic);
}
