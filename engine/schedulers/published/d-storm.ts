import { sum } from 'd3-array';
import { largestOf } from '../../lib/collections.ts';
import type { Steps } from '../../lib/steps.ts';
import type { Model, Placement, Resource } from '../../model/model.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { assumedCpu, byResources, cpuCap, observedCpu, reservedCpu } from './greedy/capacity.ts';
import { CappedPlacement, hasRoom } from './greedy/capped-placement.ts';
import { finish } from './greedy/finish.ts';
import { Grower } from './greedy/grower.ts';
import { slotsByNode, slotsForRules } from './greedy/workers.ts';
import { observedTraffic, totalsOf } from './traffic/traffic-graph.ts';

const WEIGHTS = { resourceWeight: 1, trafficWeight: 100 };

export const dStorm: Scheduler = {
  id: 'd-storm',
  name: 'D-Storm',
  summary:
    'Packs the most capable node, then the next, with the tasks that need most and talk most with those already there.',
  citation:
    'Liu and Buyya, "D-Storm: Dynamic Resource-Efficient Scheduling of Stream Processing Applications", ICPADS 2017.',
  aspects: ['resourceAware', 'trafficAware', 'dynamic', 'heterogeneous', 'selfAdaptive'],
  parameters: WEIGHTS,
  unsupported: BEYOND_GREEDY,
  run,
};

function* run(model: Model): Steps<Placement> {
  const { resourceWeight = WEIGHTS.resourceWeight, trafficWeight = WEIGHTS.trafficWeight } = model.settings.parameters;
  const placement = new CappedPlacement(model);
  const nodes = byResources(model);
  placement.reserve(slotsForRules(model, slotsByNode(model, nodes)));
  const demand = observedCpu(model) ?? reservedCpu(model) ?? assumedCpu(model);
  const cpu = placement.capNodes(cpuCap(model, demand, nodes.slice(0, model.workerCount)));
  const traffic = observedTraffic(model);
  const busiest = largestOf(totalsOf(traffic)) || 1;
  const needs = scarceDemand([cpu, ...model.resources.filter(({ name }) => name !== 'cpu')], nodes);
  const priority = (task: number, attraction: number): number =>
    resourceWeight * needs[task] + (trafficWeight * attraction) / busiest;
  const grower = new Grower(placement, traffic, priority, nodes.length);
  const smallest = demand.reduce((least, cores) => Math.min(least, cores), Infinity);
  for (const node of nodes)
    yield* grower.fill({
      slotFor: (task) => placement.slotOn(task, node),
      barsClass: (task) => !placement.hasResources(task, node) || placement.isWithinCaps(task, node),
      isFull: () => !hasRoom(cpu, node, smallest),
    });
  return yield* finish(placement, traffic);
}

/** By task, from 0 to 1: its demand beside the largest, with each resource weighted by how much of it the job takes. */
function scarceDemand(resources: readonly Resource[], nodes: readonly number[]): Float64Array {
  const needs = new Float64Array(resources[0].demand.length);
  const scarcities = resources.map(({ demand, capacity }) => {
    const supply = sum(nodes, (node) => capacity[node]);
    return supply > 0 ? Math.min(1, sum(demand) / supply) : 1;
  });
  const allScarcity = sum(scarcities) || 1;
  for (const [at, { demand }] of resources.entries()) {
    const largest = largestOf(demand) || 1;
    for (const [task, amount] of demand.entries()) needs[task] += (scarcities[at] / allScarcity) * (amount / largest);
  }
  return needs;
}
