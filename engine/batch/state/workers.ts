import { greatest, group, mean, sum } from 'd3-array';
import type { Assignment } from '../../../schemas/plan-request.ts';
import { HOURS_A_MONTH } from '../../measure/price.ts';
import { taskTraffic } from '../../measure/traffic.ts';
import { Findings } from '../../model/findings.ts';
import { NOWHERE } from '../../model/model.ts';
import { NODE, RACK } from '../../model/network.ts';
import { entryOf, readCluster, slotAt } from '../../model/read-cluster.ts';
import { type Member, placeOf } from './member.ts';
import { CORES, CPU, MEMORY, RECEIVED, SENT, type Site, TRANSFER } from './site.ts';

export interface Task {
  readonly index: number;
  /** By dimension of the site. */
  readonly demand: Float64Array;
}

/** Some tasks of one job. */
export interface TaskGroup {
  readonly job: Member;
  readonly tasks: readonly Task[];
  readonly demand: Float64Array;
}

export interface Worker extends TaskGroup {
  readonly node: number;
  readonly slot: number;
  /** Whether `current` has just these tasks here, so that it need not restart. */
  readonly isIntact: boolean;
}

export function groupOf({ dimensions }: Site, job: Member, tasks: readonly Task[]): TaskGroup {
  return { job, tasks, demand: totalOf(dimensions, tasks) };
}

export function totalOf(dimensions: number, items: readonly { demand: Float64Array }[]): Float64Array {
  const total = new Float64Array(dimensions);
  for (const { demand } of items) for (let at = 0; at < dimensions; at++) total[at] += demand[at];
  return total;
}

export function workerOf({ job, tasks, demand }: TaskGroup, node: number, slot: number): Worker {
  const place = placeOf(node, slot);
  const isIntact = job.homes.get(place) === tasks.length && tasks.every(({ index }) => job.homeOf[index] === place);
  return { job, tasks, demand, node, slot, isIntact };
}

export const staysOf = ({ job, tasks, node, slot }: Worker): Task[] =>
  tasks.filter(({ index }) => job.homeOf[index] === placeOf(node, slot));

export function assignmentsOf(site: Site, workers: readonly Worker[]): Assignment[] {
  return workers
    .flatMap(({ job, tasks, node, slot }) => tasks.map(({ index }) => ({ index, job, node, slot })))
    .sort((a, b) => a.index - b.index)
    .map(({ index, job, node, slot }) => ({ task: job.model.tasks.ids[index], node: site.nodes[node].id, slot }));
}

/**
 * The workers that the assignments make, with what each task takes there. Every entry must be on a slot of the site. A
 * worker counts with the snapshot in which it is busiest, since the snapshots of different jobs need not be of one time.
 */
export function workersOf(site: Site, job: Member, assignments: readonly Assignment[]): Worker[] {
  const loads = loadsOf(site, job, assignments);
  const reserved = reservationsOf(site, job);
  return [...group(assignments, ({ node, slot }) => placeOf(site.indexOf.get(node) ?? 0, slot)).values()].map((own) => {
    const indices = own.flatMap(({ task }) => job.taskIndex.get(task) ?? []);
    const tasks = indices.map((index) => ({ index, demand: reserved[job.model.tasks.component[index]].slice() }));
    for (const [dimension, snapshots] of loads) {
      const peak = greatest(snapshots, (byTask) => sum(indices, (task) => byTask[task]));
      if (peak) for (const { index, demand } of tasks) demand[dimension] = peak[index];
    }
    return workerOf(groupOf(site, job, tasks), site.indexOf.get(own[0].node) ?? 0, own[0].slot);
  });
}

/** By component. */
export function reservationsOf({ dimensions, resources }: Site, { model, request }: Member): Float64Array[] {
  return model.components.map((_, at) => {
    const demand = new Float64Array(dimensions);
    const component = request.topology?.components[at];
    for (const [offset, name] of resources.entries()) demand[CPU + offset] = entryOf(component?.resources, name) ?? 0;
    demand[CPU] = component?.cpu ?? 0;
    demand[MEMORY] = component?.memoryMb ?? 0;
    return demand;
  });
}

/** Whether where its tasks run changes a load or a price that the site can count. */
export function usesNetwork({ countsBytes }: Site, { model }: Member): boolean {
  const isSized = model.snapshots.some(
    ({ pairs, flows }) => pairs.bytes.some(Boolean) || flows.some((flow) => flow.bytes),
  );
  return isSized && !model.estimated && countsBytes;
}

/** By dimension, then by snapshot, then by task. */
function loadsOf(site: Site, job: Member, assignments: readonly Assignment[]): Map<number, Float64Array[]> {
  const { snapshots, tasks } = job.model;
  const loads = new Map([[CORES, snapshots.flatMap(({ cpu }) => (cpu ? [cpu] : []))]]);
  if (assignments.length === 0 || !usesNetwork(site, job)) return loads;
  const nodes = [...new Set(assignments.map(({ node }) => site.nodes[site.indexOf.get(node) ?? 0]))];
  const used = readCluster({ cluster: { nodes } }, new Findings());
  const slotOf = new Int32Array(tasks.count).fill(NOWHERE);
  for (const { task, node, slot } of assignments) {
    const index = job.taskIndex.get(task);
    if (index !== undefined) slotOf[index] = slotAt(used, used.nodeIndex.get(node) ?? 0, slot);
  }
  const model = { ...job.model, nodes: used.nodes, slots: used.slots };
  const bytes = snapshots.map((snapshot) => taskTraffic(model, slotOf, snapshot, 'bytes'));
  const inMbps = (side: 'sent' | 'received') =>
    bytes.map((each) => each[side].crossing[NODE].map((rate) => rate * 8e-6));
  const perByte = ((site.cluster.pricePerGb ?? 0) * HOURS_A_MONTH * 3600) / 1e9;
  const price = Float64Array.from(
    slotOf,
    (_, task) => perByte * (mean(bytes, ({ sent }) => sent.crossing[RACK][task]) ?? 0),
  );
  return loads.set(SENT, inMbps('sent')).set(RECEIVED, inMbps('received')).set(TRANSFER, [price]);
}
