import type { Assignment } from '../../schemas/plan-request.ts';
import {
  allMessages,
  blockOf,
  crosses,
  loadsOf,
  membersOf,
  messagesOf,
  naiveLoadRatios,
  type Placed,
  snapshotsOf,
  sum,
  tasksOf,
} from './naive-traffic.ts';

const above = (limit: number, values: number[]): number[] =>
  values.map((value) => value - limit).filter((excess) => excess > 1e-9);

/** Above `maxUtilisation`, as shares of a node's free cores or of its link. Others' use of links is not read. */
export function naiveOverloads(request: Placed): number[] {
  const snapshots = snapshotsOf(request);
  const onLinks = snapshots.map((each) => allMessages(request, each).filter((one) => crosses(request, one, 'node')));
  const { maxUtilisation = 0.8 } = request.options ?? {};
  return request.cluster.nodes.flatMap(({ id, cores = Infinity, busy, networkMbps = Infinity }) => {
    const isHere = (task: string): boolean => blockOf(request, task, 'node') === id;
    const cpu = snapshots
      .filter((snapshot) => snapshot.cpu)
      .map((snapshot) => sum(loadsOf(request, snapshot).filter((_, at) => isHere(tasksOf(request)[at]))));
    const mbps = onLinks.flatMap((messages) =>
      (['from', 'to'] as const).map((end) =>
        sum(messages.map((one) => (isHere(one[end]) ? one.rate * one.bytes * 8e-6 : 0))),
      ),
    );
    const free = cores - (busy?.cores ?? 0);
    const limit = Math.min(maxUtilisation * free, Math.max(0, maxUtilisation * cores - (busy?.observedCores ?? 0)));
    return [
      ...above(limit, cpu).map((excess) => excess / free),
      ...above(maxUtilisation, [Math.max(...mbps) / networkMbps]),
    ];
  });
}

/** Above the balance limit and `maxSkew`, in multiples of a fair share. */
export function naiveBalanceExcesses(request: Placed, workers: Omit<Assignment, 'task'>[]): number[] {
  const { imbalance = 0.1, maxSkew = 2 } = request.options ?? {};
  const sticky = snapshotsOf(request).flatMap(({ flows = [] }) => flows.filter(({ routing }) => routing === 'sticky'));
  const skews = sticky.flatMap((flow) => {
    const [got, fair] = [flow, { ...flow, routing: 'fixed' as const }].map((each) => messagesOf(request, each));
    return membersOf(request, flow.to).map((task) => {
      const [own, share] = [got, fair].map((all) => sum(all.map(({ to, rate }) => (to === task ? rate : 0))));
      return share > 0 ? own / share : 0;
    });
  });
  return [...above(1 + (imbalance ?? Infinity), naiveLoadRatios(request, workers)), ...above(maxSkew, skews)];
}
