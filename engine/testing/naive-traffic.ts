import type { Assignment, PlanRequest } from '../../schemas/plan-request.ts';
import type { Level } from '../../schemas/primitives.ts';
import type { Flow, Snapshot } from '../../schemas/traffic.ts';
import { taskIdsOf } from './requests.ts';

/** A request with a topology, read the slow and obvious way: by ids, with every flow expanded into pairs. */
export type Placed = PlanRequest & { assignments: Assignment[] };

export interface Message {
  from: string;
  to: string;
  rate: number;
  bytes: number;
}

export const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
export const componentsOf = (request: PlanRequest) => request.topology?.components ?? [];
export const tasksOf = (request: PlanRequest): string[] => componentsOf(request).flatMap(taskIdsOf);
export const snapshotsOf = (request: PlanRequest): Snapshot[] => [request.traffic ?? []].flat();

export function membersOf(request: PlanRequest, name: string): string[] {
  const component = componentsOf(request).find(({ id }) => id === name);
  return component ? taskIdsOf(component) : [name];
}

export function blockOf({ cluster, assignments }: Placed, task: string, level: Level): string {
  const { node, slot } = assignments.find((entry) => entry.task === task) as Assignment;
  if (level === 'rack') return cluster.nodes.find(({ id }) => id === node)?.rack ?? '';
  return level === 'node' ? node : `${node}/${slot}`;
}

function endOf(request: PlanRequest, name: string, weights?: number[]) {
  const tasks = membersOf(request, name);
  const total = weights ? sum(weights) : tasks.length;
  return tasks.map((task, i) => ({ task, share: (weights?.[i] ?? 1) / total })).filter(({ share }) => share > 0);
}

export function messagesOf(request: Placed, flow: Flow): Message[] {
  const senders = endOf(request, flow.from, flow.fromShares);
  const receivers = endOf(request, flow.to, flow.toShares);
  const message = (from: string, to: string, share: number) => ({
    from,
    to,
    rate: flow.rate * share,
    bytes: flow.bytes ?? 0,
  });
  const isNear = (a: string, b: string, level: Level | null) =>
    !level || blockOf(request, a, level) === blockOf(request, b, level);
  if (flow.routing !== 'local')
    return senders.flatMap(({ task, share }) => {
      const levels = flow.routing === 'sticky' ? [flow.within ?? 'worker'].flat() : [];
      const near = levels.map((level) => receivers.filter((to) => isNear(task, to.task, level)));
      const reached = near.find((some) => some.length > 0) ?? receivers;
      const total = sum(reached.map((to) => to.share));
      return reached.map((to) => message(task, to.task, (share * to.share) / total));
    });
  // Nearest first: in each block, what is still unsent meets the room that receivers still have.
  const messages: Message[] = [];
  for (const level of ['worker', 'node', 'rack', null] as const) {
    const matches = senders.flatMap((from) => {
      const unsent = sum(senders.filter(({ task }) => isNear(task, from.task, level)).map(({ share }) => share));
      const near = receivers.filter(({ task }) => isNear(task, from.task, level));
      const most = Math.max(unsent, sum(near.map(({ share }) => share)));
      return most > 1e-12 ? near.map((to) => ({ from, to, share: (from.share * to.share) / most })) : [];
    });
    for (const { from, to, share } of matches) {
      from.share -= share;
      to.share -= share;
      messages.push(message(from.task, to.task, share));
    }
  }
  return messages;
}

export const allMessages = (request: Placed, { flows = [] }: Snapshot): Message[] =>
  flows.flatMap((flow) => messagesOf(request, flow));

export const crosses = (request: Placed, { from, to }: Message, level: Level): boolean =>
  blockOf(request, from, level) !== blockOf(request, to, level);

export function naiveCost(request: Placed): number {
  const { sameNode = 1, sameRack = 3, otherRack = 6 } = request.cluster.distances ?? {};
  const costOf = (message: Message): number => {
    const weight = message.rate * (request.options?.objective === 'bytes' ? message.bytes : 1);
    if (crosses(request, message, 'rack')) return weight * otherRack;
    if (crosses(request, message, 'node')) return weight * sameRack;
    return crosses(request, message, 'worker') ? weight * sameNode : 0;
  };
  const costs = snapshotsOf(request).map((snapshot) => sum(allMessages(request, snapshot).map(costOf)));
  return sum(costs) / costs.length;
}

export function loadsOf(request: Placed, { flows = [], cpu }: Snapshot): number[] {
  const observed = componentsOf(request).flatMap((each) =>
    taskIdsOf(each).map((task) => cpu?.[task] ?? cpu?.[each.id]),
  );
  const known = observed.filter((cores) => cores !== undefined);
  if (known.length > 0) return observed.map((cores) => cores ?? sum(known) / known.length);
  const messages = flows.flatMap((flow) => messagesOf(request, { ...flow, routing: 'fixed' }));
  const loads = tasksOf(request).map((task) =>
    sum(messages.map(({ from, to, rate }) => (from === task ? rate : 0) + (to === task ? rate : 0))),
  );
  return sum(loads) > 0 ? loads : loads.map(() => 1);
}

export const naiveImbalance = (request: Placed, workers: Omit<Assignment, 'task'>[]): number =>
  Math.max(...naiveLoadRatios(request, workers)) - 1;

/** Load ÷ share, for each worker in each snapshot. */
export function naiveLoadRatios(request: Placed, workers: Omit<Assignment, 'task'>[]): number[] {
  const chosen = request.cluster.nodes.filter(({ id }) => workers.some(({ node }) => node === id));
  const cores = new Map(chosen.map(({ id, cores, busy }) => [id, cores ? cores - (busy?.cores ?? 0) : 1]));
  return snapshotsOf(request).flatMap((snapshot) => {
    const loads = loadsOf(request, snapshot);
    return workers.map(({ node, slot }) => {
      const nodeShare = (sum(loads) * (cores.get(node) as number)) / sum([...cores.values()]);
      const own = loads.filter((_, i) => blockOf(request, tasksOf(request)[i], 'worker') === `${node}/${slot}`);
      return sum(own) / (nodeShare / workers.filter((other) => other.node === node).length);
    });
  });
}
