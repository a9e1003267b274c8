import type { Node } from '../../schemas/cluster.ts';
import type { Constraint } from '../../schemas/constraint.ts';
import type { Assignment } from '../../schemas/plan-request.ts';
import type { Level } from '../../schemas/primitives.ts';
import type { Component } from '../../schemas/topology.ts';
import {
  allMessages,
  blockOf,
  componentsOf,
  crosses,
  membersOf,
  type Placed,
  snapshotsOf,
  sum,
  tasksOf,
} from './naive-traffic.ts';
import { freePlaces, taskIdsOf } from './requests.ts';

type Place = Omit<Assignment, 'task'>;
type Of<Type> = Extract<Constraint, { type: Type }>;

const over = (amount: number, limit = Infinity): boolean => amount > limit * (1 + 1e-9);
const keyOf = ({ node, slot }: Place): string => `${node}/${slot}`;
const hardRules = ({ constraints = [] }: Placed): Constraint[] => constraints.filter(({ soft }) => !soft);

const componentOf = (request: Placed, task: string): Component =>
  componentsOf(request).find((each) => taskIdsOf(each).includes(task)) as Component;

const tasksIn = (request: Placed, level: Level, block: string): string[] =>
  tasksOf(request).filter((task) => blockOf(request, task, level) === block);

const openPlaces = (request: Placed): Place[] =>
  freePlaces(request.cluster).filter(
    ({ node }) => !hardRules(request).some((rule) => rule.type === 'drain' && rule.node === node),
  );

const workerCount = (request: Placed): number =>
  Math.min(request.topology?.workers ?? Infinity, openPlaces(request).length, tasksOf(request).length);

/** Whether the rule lets the task run there. Without a slot, whether it lets it run on the node. */
function permits(request: Placed, rule: Constraint, task: string, place: { node: string; slot?: number }): boolean {
  if (rule.type === 'drain') return rule.node !== place.node;
  if (rule.type !== 'pin' && rule.type !== 'require' && rule.type !== 'avoid') return true;
  const subject = rule.task ?? rule.component;
  if (subject !== undefined && !membersOf(request, subject).includes(task)) return true;
  if (rule.type === 'pin') {
    const slots = place.slot === undefined ? openPlaces(request).filter(({ node }) => node === place.node) : [place];
    return rule.node === place.node && slots.some(({ slot }) => (rule.slot ?? slot) === slot);
  }
  const labels = request.cluster.nodes.find(({ id }) => id === place.node)?.labels ?? {};
  const labelled = Object.entries(rule.labels ?? {}).every(([key, value]) => [value].flat().includes(labels[key]));
  return (labelled && (rule.nodes?.includes(place.node) ?? true)) === (rule.type === 'require');
}

const mayRunOn = (request: Placed, task: string, place: { node: string; slot?: number }): boolean =>
  hardRules(request).every((rule) => permits(request, rule, task, place));

/** The fields of the node that these tasks would overfill. */
function overfilled(request: Placed, node: Node, tasks: string[]): string[] {
  const total = (read: (component: Component) => number | undefined): number =>
    sum(tasks.map((task) => read(componentOf(request, task)) ?? 0));
  const { cores = Infinity, memoryMb = Infinity, resources, busy } = node;
  return [
    over(
      total((each) => each.cpu),
      cores - (busy?.cores ?? 0),
    )
      ? 'cores'
      : [],
    over(
      total((each) => each.memoryMb),
      memoryMb - (busy?.memoryMb ?? 0),
    )
      ? 'memoryMb'
      : [],
    over(
      total((each) => each.resources?.gpu),
      resources?.gpu ?? 0,
    )
      ? 'resources/gpu'
      : [],
  ].flat();
}

function spreadHolds(request: Placed, { component, over: level = 'node', max, atLeast }: Of<'spread'>): boolean {
  const tasks = membersOf(request, component);
  const blocks = tasks.map((task) => blockOf(request, task, level));
  const binding = hardRules(request).filter((rule) => !('task' in rule) || tasks.length === 1);
  const usable = openPlaces(request)
    .filter((place) => binding.every((rule) => permits(request, rule, tasks[0], place)))
    .map((place) => blockOf({ ...request, assignments: [{ task: '', ...place }] }, '', level));
  const even = Math.ceil(tasks.length / Math.max(1, Math.min(new Set(usable).size, workerCount(request))));
  const cap = max ?? (atLeast ? Infinity : even);
  return new Set(blocks).size >= (atLeast ?? 0) && blocks.every((a) => blocks.filter((b) => a === b).length <= cap);
}

function linksHold(request: Placed, rule: Of<'maxLink'>): boolean {
  return snapshotsOf(request).every((snapshot) => {
    const onLinks = allMessages(request, snapshot).filter((message) => crosses(request, message, 'node'));
    const capped = request.cluster.nodes.filter(({ id }) => (rule.node ?? id) === id);
    return capped.every(({ id, networkMbps = 0 }) =>
      (['from', 'to'] as const).every((end) => {
        const own = onLinks.filter((message) => blockOf(request, message[end], 'node') === id);
        return !over(
          sum(own.map(({ rate, bytes }) => rate * bytes * 8e-6)),
          rule.mbps ?? (rule.utilisation ?? 0) * networkMbps,
        );
      }),
    );
  });
}

function survivesLossOf(request: Placed, lost: string): boolean {
  const others = request.cluster.nodes.filter(
    ({ id }) => id !== lost && openPlaces(request).some(({ node }) => node === id),
  );
  const held = others.map(({ id }) => tasksIn(request, 'node', id));
  const size = (task: string, key: 'cpu' | 'memoryMb'): number => componentOf(request, task)[key] ?? 0;
  return tasksIn(request, 'node', lost)
    .sort((a, b) => size(b, 'cpu') - size(a, 'cpu') || size(b, 'memoryMb') - size(a, 'memoryMb'))
    .filter((task) => others.some(({ id }) => mayRunOn(request, task, { node: id })))
    .every((task) => {
      const home = others.findIndex(
        (node, i) =>
          mayRunOn(request, task, { node: node.id }) && overfilled(request, node, [...held[i], task]).length === 0,
      );
      return home >= 0 && held[home].push(task) > 0;
    });
}

function holds(request: Placed, rule: Constraint): boolean {
  const blocksOf = (name: string, level: Level = 'node'): string[] =>
    membersOf(request, name).map((task) => blockOf(request, task, level));
  switch (rule.type) {
    case 'together':
      return new Set(rule.components.flatMap((name) => blocksOf(name, rule.within))).size <= 1;
    case 'apart': {
      const blocks = rule.components.flatMap((name) => [...new Set(blocksOf(name, rule.over))]);
      return new Set(blocks).size === blocks.length;
    }
    case 'spread':
      return spreadHolds(request, rule);
    case 'maxTasks': {
      const workers = rule.component ? blocksOf(rule.component, 'worker') : request.assignments.map(keyOf);
      return workers.every((a) => workers.filter((b) => a === b).length <= rule.perWorker);
    }
    case 'minHeap': {
      const heapOf = (task: string): number => rule.componentMb?.[componentOf(request, task).id] ?? rule.taskMb ?? 128;
      return request.assignments.every((at) => sum(tasksIn(request, 'worker', keyOf(at)).map(heapOf)) >= rule.workerMb);
    }
    case 'maxLink':
      return linksHold(request, rule);
    case 'failover':
      return request.cluster.nodes.every(({ id }) => survivesLossOf(request, id));
    default:
      return request.assignments.every((entry) => permits(request, rule, entry.task, entry));
  }
}

/** The pointers of the constraints, hard or soft, that the placement breaks. */
export const naiveBrokenRules = (request: Placed, soft: boolean): string[] =>
  (request.constraints ?? []).flatMap((rule, index) =>
    (rule.soft ?? false) === soft && !holds(request, rule) ? `/constraints/${index}` : [],
  );

export function naiveChanges(request: Placed) {
  const { current = [], assignments } = request;
  const homeOf = (task: string) => current.find((entry) => entry.task === task);
  const isForced = (task: string, home = homeOf(task)): boolean =>
    !home || !openPlaces(request).map(keyOf).includes(keyOf(home)) || !mayRunOn(request, task, home);
  const moved = assignments.filter((entry) => keyOf(entry) !== keyOf(homeOf(entry.task) ?? { node: '', slot: 0 }));
  const chosen = moved.filter(({ task }) => !isForced(task));
  const within = (list: Assignment[], worker: string): string[] =>
    list
      .filter((entry) => keyOf(entry) === worker)
      .map(({ task }) => task)
      .sort();
  const restarted = [...new Set(current.map(keyOf))].filter(
    (worker) => within(current, worker).join() !== within(assignments, worker).join(),
  );
  const isExcused = (worker: string): boolean =>
    [...within(current, worker), ...within(assignments, worker)].some(
      (task) => !tasksOf(request).includes(task) || isForced(task),
    );
  return {
    moves: moved.length,
    forcedMoves: moved.length - chosen.length,
    movesSpent: sum(chosen.map(({ task }) => componentOf(request, task).moveCost ?? 1)),
    restarts: restarted.length,
    restartsSpent: restarted.filter((worker) => !isExcused(worker)).length,
  };
}

/** The pointers of the hard limits that a placement of every task on a free slot breaks. */
export function naiveViolations(request: Placed): string[] {
  const { cluster, topology, options, assignments } = request;
  const workers = [...new Set(assignments.map(keyOf))];
  const memoryOf = (worker: string): number =>
    sum(tasksIn(request, 'worker', worker).map((task) => componentOf(request, task).memoryMb ?? 0));
  const { movesSpent, restartsSpent } = naiveChanges(request);
  return [
    over(workers.length, topology?.workers) ? '/topology/workers' : [],
    workers.some((worker) => over(memoryOf(worker), topology?.workerMemoryMb)) ? '/topology/workerMemoryMb' : [],
    cluster.nodes.flatMap((node, index) =>
      overfilled(request, node, tasksIn(request, 'node', node.id)).map((field) => `/cluster/nodes/${index}/${field}`),
    ),
    over(movesSpent, options?.maxMoves) ? '/options/maxMoves' : [],
    over(restartsSpent, options?.maxRestarts) ? '/options/maxRestarts' : [],
    naiveBrokenRules(request, false),
  ].flat();
}
