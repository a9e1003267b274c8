import { group, sum } from 'd3-array';
import { descending, interleave } from '../../lib/collections.ts';
import type { Steps } from '../../lib/steps.ts';
import { type Model, NOWHERE, type Placement } from '../../model/model.ts';
import { tasksIn } from '../../model/task-range.ts';
import { BEYOND_GREEDY, type Scheduler } from '../contract/scheduler.ts';
import { assumedCpu, byResources, cpuCap, observedCpu, reservedCpu, resourceShares } from './greedy/capacity.ts';
import { CappedPlacement, hasRoom, type NodeCap } from './greedy/capped-placement.ts';
import { finish } from './greedy/finish.ts';
import { slotsByNode, slotsForRules } from './greedy/workers.ts';
import { breadthFirstOrder, dagOf } from './traffic/topology.ts';

const WEIGHTS = { cpuWeight: 1, memoryWeight: 1, networkWeight: 1 };
/** The authors' code counts CPU in hundredths of a core and memory in MB, and adds one such unit to each divisor. */
const CPU_UNIT = 0.01;
const MEMORY_UNIT = 1;
const SAME_RACK = 0.5;
const OTHER_RACK = 1;

export const rStorm: Scheduler = {
  id: 'r-storm',
  name: 'R-Storm',
  summary:
    'Takes a task of each component in turn, each to the node nearest in free CPU, free memory and network distance.',
  citation:
    'Peng, Hosseini, Hong, Farivar and Campbell, "R-Storm: Resource-Aware Scheduling in Storm", 2015, arXiv:1904.05456.',
  aspects: ['resourceAware', 'heterogeneous', 'topologyAware', 'networkAware'],
  parameters: WEIGHTS,
  unsupported: BEYOND_GREEDY,
  run,
};

function* run(model: Model): Steps<Placement> {
  const placement = new CappedPlacement(model);
  const nodes = byRackThenNode(model);
  placement.reserve(slotsForRules(model, slotsByNode(model, nodes)));
  const declared = reservedCpu(model) ?? observedCpu(model) ?? assumedCpu(model);
  const cpu = placement.capNodes(cpuCap(model, declared, nodes.slice(0, model.workerCount)));
  const memoryUsed = new Float64Array(model.nodes.count);
  const nearest = nodeFinder(placement, cpu, memoryUsed, nodes);
  const order = breadthFirstOrder(dagOf(model)).map((component) => tasksIn(model.components[component]));
  let reference = -1;
  for (const task of interleave(order)) {
    const node =
      reference < 0 ? nodes.find((first) => placement.slotOn(task, first) !== NOWHERE) : nearest(task, reference);
    if (node !== undefined) {
      placement.put(task, placement.slotOn(task, node));
      memoryUsed[node] += model.tasks.memoryMb[task];
      reference = node;
    }
    if (placement.isDue(nodes.length >> 3)) yield placement.progress;
  }
  return yield* finish(placement);
}

/** The rack with most resources first, and within a rack the node with most. */
function byRackThenNode(model: Model): number[] {
  const shares = resourceShares(model);
  const racks = group(byResources(model), (node) => model.nodes.rack[node]);
  return descending(racks.values(), (nodes) => sum(nodes, (node) => shares[node])).flat();
}

/** How much of what is free the task would leave unused: near 1 for a loose fit, and 0 for an exact one. */
const looseness = (demand: number, free: number, unit: number): number =>
  free === Infinity ? 1 : Math.max(0, free - demand) / (Math.max(0, free) + unit);

function nodeFinder(
  placement: CappedPlacement,
  cpu: NodeCap,
  memoryUsed: Float64Array,
  nodes: readonly number[],
): (task: number, reference: number) => number | undefined {
  const { model } = placement;
  const {
    cpuWeight = WEIGHTS.cpuWeight,
    memoryWeight = WEIGHTS.memoryWeight,
    networkWeight = WEIGHTS.networkWeight,
  } = model.settings.parameters;
  const { rack, memoryMb } = model.nodes;
  const squaredDistance = (task: number, node: number, hops: number): number => {
    const inCpu = cpuWeight * looseness(cpu.demand[task], cpu.capacity[node] - cpu.used[node], CPU_UNIT);
    const inMemory =
      memoryWeight * looseness(model.tasks.memoryMb[task], memoryMb[node] - memoryUsed[node], MEMORY_UNIT);
    return inCpu * inCpu + inMemory * inMemory + networkWeight * hops * networkWeight * hops;
  };
  return (task, reference) => {
    let nearest = placement.slotOn(task, reference) === NOWHERE ? undefined : reference;
    let least = nearest === undefined ? Infinity : squaredDistance(task, reference, 0);
    for (const node of nodes) {
      if (node === reference || !hasRoom(cpu, node, cpu.demand[task])) continue;
      const distance = squaredDistance(task, node, rack[node] === rack[reference] ? SAME_RACK : OTHER_RACK);
      if (distance >= least || placement.slotOn(task, node) === NOWHERE) continue;
      nearest = node;
      least = distance;
    }
    return nearest;
  };
}
