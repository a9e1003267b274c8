import { group, sum } from 'd3-array';
import type { AdviceRequest } from '../../schemas/advice.ts';
import type { Constraint } from '../../schemas/constraint.ts';
import { LIMITS } from '../../schemas/limits.ts';
import { Refusal } from '../../schemas/refusal.ts';
import type { Component, Topology } from '../../schemas/topology.ts';
import type { Flow, Snapshot } from '../../schemas/traffic.ts';
import { entryOf } from '../model/read-cluster.ts';
import type { Demand } from './demand.ts';
import { incoming, isBroadcast, type Stage, type StageEdge } from './graph.ts';
import type { Sized } from './size.ts';
import { isKeyed } from './spread.ts';

/** The job at its new size and target rate, in the terms of a run. */
export interface Resized {
  readonly topology: Topology & { readonly workers: number };
  readonly traffic: Snapshot;
  readonly constraints: readonly Constraint[];
  readonly observedCores: number;
}

const TASKS_PER_WORKER = 4;
const groupOf = ({ load, id }: Stage): string => load.slotSharingGroup ?? id;
const isShared = ({ stage }: Sized): boolean => stage.load.slotSharingGroup !== undefined;
const tasksOf = ({ advice }: Sized): number => advice.parallelism;
const widest = (members: readonly Sized[]): number => members.reduce((most, each) => Math.max(most, tasksOf(each)), 0);

export function resize(request: AdviceRequest, sized: readonly Sized[], demand: Demand): Resized {
  const tasks = sum(sized.map(tasksOf));
  if (tasks > LIMITS.tasks) {
    const detail = `The job would need ${tasks} tasks or more; the limit is ${LIMITS.tasks}. Lower the target, or set \`maxParallelism\`.`;
    throw new Refusal('too-large', [{ pointer: '/targetRate', detail }]);
  }
  const groups = group(sized, ({ stage }) => groupOf(stage));
  const sharesSlots = sized.some(isShared);
  const taken = new Set(request.topology.components.flatMap(({ id, tasks = [] }) => [id, ...tasks]));
  const components = [...groups].map(([id, members]) =>
    members.some(isShared) ? slotsOf(id, members) : componentOf(members[0], taken),
  );
  const memoryMb = sum(components.map((each) => (each.memoryMb ?? 0) * (each.parallelism ?? 1)));
  const workers = sharesSlots ? sum([...groups.values()].map(widest)) : workersFor(request, sized, memoryMb);
  const measured = [...groups].filter(([, members]) => members.some(({ stage }) => stage.load.cpu !== undefined));
  const cpu = measured.map(([id, members]) => [id, sum(members.map(coresOf)) / widest(members)]);
  const streams = sharesSlots ? undefined : request.topology.streams;
  return {
    topology: { ...request.topology, workers, components, streams },
    traffic: { flows: flowsOf(sized, components, demand), ...(cpu.length > 0 && { cpu: Object.fromEntries(cpu) }) },
    constraints: sharesSlots ? [{ type: 'maxTasks', perWorker: 1 }] : [],
    observedCores: sum(sized.map(coresOf)),
  };
}

function componentOf({ stage, advice }: Sized, taken: ReadonlySet<string>): Component {
  const { component, id } = stage;
  const { parallelism, taskRate } = advice;
  const tasks = component.tasks?.slice(0, parallelism);
  for (let number = stage.parallelism; tasks && tasks.length < parallelism; number++)
    if (!taken.has(`${id}:${number}`)) tasks.push(`${id}:${number}`);
  return {
    ...component,
    parallelism,
    ...(tasks && { tasks }),
    ...(taskRate && { serviceMs: component.serviceMs ?? 1000 / taskRate }),
  };
}

/** Subtasks that share a slot are one task, which reserves what they do together. */
function slotsOf(id: string, members: readonly Sized[]): Component {
  const parts = members.map(({ stage }) => stage.component);
  const [cpu, memoryMb] = (['cpu', 'memoryMb'] as const).map((field) => sum(parts.map((part) => part[field] ?? 0)));
  const names = new Set(parts.flatMap((part) => Object.keys(part.resources ?? {})));
  const resources = [...names].map((name) => [name, sum(parts.map((part) => entryOf(part.resources, name) ?? 0))]);
  return {
    id,
    parallelism: widest(members),
    ...(cpu > 0 && { cpu }),
    ...(memoryMb > 0 && { memoryMb }),
    ...(names.size > 0 && { resources: Object.fromEntries(resources) }),
  };
}

/** The cores that all of its tasks use at the target rate, or at what they can reach of it. */
function coresOf({ stage, advice }: Sized): number {
  const observed = sum(stage.inputs.map((edge) => edge.rate)) || stage.rate;
  const growth = observed > 0 ? advice.targetRate / Math.max(1, advice.utilisation ?? 1) / observed : 1;
  return Math.min(LIMITS.magnitude, (stage.load.cpu ?? 0) * stage.parallelism * growth);
}

function workersFor({ topology, sizing }: AdviceRequest, sized: readonly Sized[], memoryMb: number): number {
  const tasks = sum(sized.map(tasksOf));
  const tasksNow = sum(sized.map(({ stage }) => stage.parallelism));
  const perWorker = sizing?.tasksPerWorker ?? (topology.workers ? tasksNow / topology.workers : TASKS_PER_WORKER);
  const { workerMemoryMb = Infinity } = topology;
  // A worker holds only whole tasks, so the large ones alone may need more workers than the sum of memory suggests.
  const byComponent = sized.reduce(
    (most, each) => Math.max(most, tasksOf(each) / Math.floor(workerMemoryMb / (each.stage.component.memoryMb ?? 0))),
    0,
  );
  return Math.min(tasks, Math.ceil(Math.max(1, tasks / perWorker, memoryMb / workerMemoryMb, byComponent) - 1e-9));
}

function flowsOf(sized: readonly Sized[], components: readonly Component[], demand: Demand): Flow[] {
  const sizeOf = new Map(sized.map((each) => [each.stage, each]));
  const byId = new Map(components.map((component) => [component.id, component]));
  const taskId = ({ stage }: Sized, index: number): string =>
    byId.get(groupOf(stage))?.tasks?.[index] ?? `${groupOf(stage)}:${index}`;
  const shares = (end: Sized, first: number): number[] | undefined => {
    const [tasks, width] = [tasksOf(end), byId.get(groupOf(end.stage))?.parallelism ?? 0];
    if (tasks === width && first === 0) return undefined;
    return Array.from({ length: width }, (_, index) => (index < tasks ? (1 - first) / tasks : 0) + (index ? 0 : first));
  };
  const flowOf = (edge: StageEdge, from: Sized, to: Sized): Flow[] => {
    const { grouping, bytes } = edge.stream;
    const paired = grouping === 'forward' && tasksOf(from) === tasksOf(to);
    if (paired && groupOf(edge.from) === groupOf(edge.to)) return [];
    const rate = Math.min(LIMITS.magnitude, demand.rate(edge) * (isBroadcast(edge) ? tasksOf(to) : 1));
    if (paired)
      return Array.from({ length: tasksOf(to) }, (_, index) => ({
        from: taskId(from, index),
        to: taskId(to, index),
        rate: rate / tasksOf(to),
        bytes,
      }));
    const first = grouping === 'global' ? 1 : isKeyed(edge) ? to.advice.hotKeyShare : 0;
    const ends = { from: groupOf(edge.from), to: groupOf(edge.to) };
    const routing = grouping === 'localOrShuffle' ? 'sticky' : undefined;
    return [
      { ...ends, rate, bytes, routing, fromShares: shares(from, from.advice.hotKeyShare), toShares: shares(to, first) },
    ];
  };
  let entries = 0;
  const bounded = (flows: Flow[]): Flow[] => {
    entries += sum(flows.map((flow) => 1 + (flow.fromShares?.length ?? 0) + (flow.toShares?.length ?? 0)));
    if (entries <= LIMITS.flows) return flows;
    const detail = `The resized job's traffic would list over ${LIMITS.flows} flows and shares. Send fewer streams.`;
    throw new Refusal('too-large', [{ pointer: '/topology/streams', detail }]);
  };
  return sized.flatMap((to) =>
    incoming(to.stage).flatMap((edge) => bounded(flowOf(edge, sizeOf.get(edge.from) ?? to, to))),
  );
}

/** A job spans no more nodes than it has workers. */
export function withWorkersFor(nodes: number, job: Resized): Resized {
  const tasks = sum(job.topology.components.map((component) => component.parallelism ?? 1));
  const workers = Math.max(job.topology.workers, Math.min(tasks, nodes));
  return { ...job, topology: { ...job.topology, workers } };
}
