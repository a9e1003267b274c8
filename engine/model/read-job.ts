import { LIMITS } from '../../schemas/limits.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import type { Topology, Component as WireComponent } from '../../schemas/topology.ts';
import { counted, quote } from '../lib/words.ts';
import type { Findings } from './findings.ts';
import type { Component, Stream, TaskRange, Tasks } from './model.ts';
import { namesInTraffic, snapshotsOf, taskCountOf } from './size.ts';

/** The tasks and components of a request, and the way from an id to them. */
export interface Job {
  readonly tasks: Tasks;
  readonly components: readonly Component[];
  readonly streams: readonly Stream[];
  /** A task's index, or the complement (`~`) of a component's. Without a topology it holds only tasks. */
  readonly names: ReadonlyMap<string, number>;
}

/** The tasks that an entry of `names` stands for. */
export const rangeOf = (job: Job, named: number): TaskRange =>
  named >= 0 ? { first: named, count: 1 } : job.components[~named];

export function readJob(request: PlanRequest, findings: Findings): Job {
  return request.topology ? jobOfTopology(request.topology, findings) : jobOfTraffic(request, findings);
}

function jobOfTraffic(request: PlanRequest, findings: Findings): Job {
  const ids = [...namesInTraffic(snapshotsOf(request))];
  const count = ids.length;
  if (ids.some((id) => id === '' || id.length > LIMITS.idLength + 8))
    findings.fault('/traffic', `A name in \`cpu\` is empty or too long. Use 1 to ${LIMITS.idLength} characters.`);
  const component = Int32Array.from(ids, (_, task) => task);
  return {
    tasks: { count, ids, component, cpu: new Float64Array(count), memoryMb: new Float64Array(count) },
    components: ids.map((id, first) => ({ id, first, count: 1, serviceMs: null, moveCost: 1 })),
    streams: [],
    names: new Map(ids.map((id, task) => [id, task])),
  };
}

function jobOfTopology(topology: Topology, findings: Findings): Job {
  const names = new Map<string, number>();
  const ids: string[] = [];
  const components = topology.components.map((given, index): Component => {
    const first = ids.length;
    nameComponent(given, index, names, findings);
    nameTasks(given, index, ids, names, findings);
    const { id, serviceMs = null, moveCost = 1 } = given;
    return { id, first, count: ids.length - first, serviceMs, moveCost };
  });
  const count = ids.length;
  const tasks = {
    count,
    ids,
    component: new Int32Array(count),
    cpu: new Float64Array(count),
    memoryMb: new Float64Array(count),
  };
  components.forEach(({ first, count }, index) => {
    const { cpu = 0, memoryMb = 0 } = topology.components[index];
    for (let task = first; task < first + count; task++) {
      tasks.component[task] = index;
      tasks.cpu[task] = cpu;
      tasks.memoryMb[task] = memoryMb;
    }
  });
  return { tasks, components, names, streams: readStreams(topology, names, findings) };
}

const clash = (id: string, holder: number): string =>
  `${quote(id)} is already the id of a ${holder >= 0 ? 'task' : 'component'}. ` +
  'Every task and component needs an id of its own: rename one.';

function nameComponent(given: WireComponent, index: number, names: Map<string, number>, findings: Findings): void {
  const holder = names.get(given.id);
  if (holder === undefined) names.set(given.id, ~index);
  else findings.fault(`/topology/components/${index}/id`, clash(given.id, holder));
  if (given.tasks && given.parallelism !== undefined && given.parallelism !== given.tasks.length)
    findings.fault(
      `/topology/components/${index}/parallelism`,
      `It is ${given.parallelism}, but \`tasks\` lists ${counted(given.tasks.length, 'id')}. Make them agree, or leave it out.`,
    );
}

function nameTasks(
  given: WireComponent,
  index: number,
  ids: string[],
  names: Map<string, number>,
  findings: Findings,
): void {
  // The default ids of a repeated component all clash, and its own fault says enough.
  const repeated = !given.tasks && names.get(given.id) !== ~index;
  const count = taskCountOf(given);
  for (let i = 0; i < count; i++) {
    const id = given.tasks ? given.tasks[i] : `${given.id}:${i}`;
    const holder = names.get(id);
    if (holder === undefined) names.set(id, ids.length);
    else if (!repeated)
      findings.fault(`/topology/components/${index}/${given.tasks ? `tasks/${i}` : 'id'}`, clash(id, holder));
    ids.push(id);
  }
}

function readStreams(topology: Topology, names: ReadonlyMap<string, number>, findings: Findings): Stream[] {
  const componentAt = (id: string, index: number, end: string): number => {
    const named = names.get(id);
    if (named !== undefined && named < 0) return ~named;
    findings.unknown(`/topology/streams/${index}/${end}`, 'component', id, idsOf(topology.components));
    return -1;
  };
  return (topology.streams ?? []).map(({ from, to, grouping = 'shuffle' }, index) => ({
    from: componentAt(from, index, 'from'),
    to: componentAt(to, index, 'to'),
    grouping,
  }));
}

export function* idsOf(things: readonly { readonly id: string }[]): Iterable<string> {
  for (const thing of things) yield thing.id;
}
