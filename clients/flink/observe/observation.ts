// A running Flink job in Berth's terms.
import { group, range, sum } from 'd3-array';
import type { Schemas } from '../../typescript/index.ts';
import type { TaskManager } from '../answers.ts';
import type { Flink } from '../flink.ts';
import { flowsOf } from './flows.ts';
import { type Vertex, verticesOf } from './rates.ts';
import { chooseJob, sampleTwice } from './sample.ts';
import { type Slot, slotsOf } from './slots.ts';

/** The body of a run. */
export interface Request {
  readonly cluster: Schemas['Cluster'];
  readonly topology: Schemas['Topology'];
  readonly traffic: Schemas['Snapshot'];
  readonly current: { task: string; node: string; slot: number }[];
  readonly constraints: { type: 'maxTasks'; perWorker: 1 }[];
  readonly options: { imbalance: null };
}

export interface Observation {
  readonly job: { readonly id: string; readonly name: string };
  readonly seconds: number;
  readonly vertices: readonly Vertex[];
  readonly slots: readonly Slot[];
  readonly request: Request;
  /** What Flink does not report, and how it was filled in. */
  readonly estimates: readonly { readonly of: string; readonly detail: string }[];
}

const ESTIMATES = {
  slots:
    'Which subtasks share a slot, and slot numbers. Flink reports only the TaskManager; equal indexes are taken to share.',
  flows: 'Traffic between two slots, from what each subtask sends and receives in all.',
  cpu: "A slot's CPU, from the busy time of its subtasks. That includes time spent waiting on other systems.",
  inputs: "How a vertex's messages divide between its inputs, from what each input sends.",
};

/** An address reads `pekko.tcp://flink@host:port/user/rpc/taskmanager_0`. */
const hostOf = ({ path }: TaskManager): string | undefined => /@(.+):\d+\//.exec(path)?.[1];

/** A TaskManager is a node, and its host the rack. The job's slots are numbered first, and other jobs' last. */
function nodeOf(manager: TaskManager, own: number): Schemas['Node'] {
  const { id, slotsNumber, freeSlots, totalResource } = manager;
  const slots = Math.max(slotsNumber, own);
  const others = Math.max(0, slots - freeSlots - own);
  const busy = range(slots - others, slots);
  const cores = totalResource.cpuCores || slots;
  return { id, rack: hostOf(manager), slots, cores, ...(others > 0 && { busy: { slots: busy } }) };
}

export function requestOf(vertices: readonly Vertex[], slots: readonly Slot[], managers: TaskManager[]): Request {
  const byManager = group(slots, ({ taskManager }) => taskManager);
  const byId = new Map(vertices.map((vertex) => [vertex.id, vertex]));
  const busyOf = ({ subtasks }: Slot): number =>
    sum(subtasks.map(({ vertex, index }) => byId.get(vertex)?.subtasks[index].busy ?? 0));
  const groups = [...group(slots, (slot) => slot.group)];
  const sourceRate = sum(vertices.filter(({ inputs }) => inputs.length === 0).map(({ rate }) => rate));
  return {
    cluster: { nodes: managers.map((manager) => nodeOf(manager, byManager.get(manager.id)?.length ?? 0)) },
    topology: { workers: slots.length, components: groups.map(([id, own]) => ({ id, parallelism: own.length })) },
    traffic: {
      flows: flowsOf(vertices, slots),
      cpu: Object.fromEntries(slots.map((slot) => [slot.task, busyOf(slot)])),
      ...(sourceRate > 0 && { sourceRate }),
    },
    current: [...byManager].flatMap(([node, own]) => own.map(({ task }, slot) => ({ task, node, slot }))),
    constraints: [{ type: 'maxTasks', perWorker: 1 }],
    // With one task to a worker, no placement changes any worker's load.
    options: { imbalance: null },
  };
}

export async function observe(flink: Flink, wanted: string | undefined, seconds: number): Promise<Observation> {
  const id = chooseJob(await flink.jobs(), wanted);
  const [before, after] = await sampleTwice(flink, id, seconds);
  const { completed } = await flink.checkpoints(id);
  const vertices = verticesOf(before, after, completed ? await flink.stateByVertex(id, completed.id) : {});
  const slots = slotsOf(vertices);
  const hasJoin = vertices.some(({ inputs }) => inputs.length > 1);
  return {
    job: { id, name: after.job.name },
    seconds: (after.atMs - before.atMs) / 1000,
    vertices,
    slots,
    request: requestOf(vertices, slots, await flink.taskManagers()),
    estimates: Object.entries(ESTIMATES).flatMap(([of, detail]) => (of !== 'inputs' || hasJoin ? { of, detail } : [])),
  };
}

/** The name under which Berth files what it stores about the job. Flink's id changes with every resume. */
export const labelOf = ({ job }: Observation): { job: string } => ({ job: job.name.slice(0, 200) || job.id });
