import { group } from 'd3-array';
import type { Steps } from '../../lib/steps.ts';
import type { Model, Placement } from '../../model/model.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { CappedPlacement } from './greedy/capped-placement.ts';
import { finish } from './greedy/finish.ts';
import { capAtPartWeight, splitByTraffic } from './greedy/parts.ts';
import { RoundRobin } from './greedy/round-robin.ts';
import { chooseWorkers, evenSlots } from './greedy/workers.ts';
import { observedTraffic } from './traffic/traffic-graph.ts';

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
  const placement = new CappedPlacement(model);
  const workers = chooseWorkers(model, evenSlots(model));
  if (workers.length === 0) return yield* finish(placement);
  const slotsOfNode = group(workers, (slot) => model.slots.node[slot]);
  const traffic = observedTraffic(model);
  yield 0;
  const split = yield* splitByTraffic(model, traffic, slotsOfNode.size);
  placement.capWorkers(workers, Infinity);
  capAtPartWeight(placement, split, [...slotsOfNode.keys()]);
  const roundRobins = Array.from(slotsOfNode.values(), (slots) => new RoundRobin(placement, slots));
  for (const [task, part] of split.partOf.entries()) {
    roundRobins[part].assign(task);
    if (placement.isDue()) yield placement.progress;
  }
  return yield* finish(placement, traffic);
}
