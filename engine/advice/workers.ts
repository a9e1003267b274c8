import type { AdviceRequest } from '../../schemas/advice.ts';
import type { Resized } from './resized.ts';

/** Whether the goal `throughput` can choose the resized job's workers, and nothing in the request has chosen them. */
export function canChooseWorkers(request: AdviceRequest, { topology, traffic, constraints }: Resized): boolean {
  const { cluster, scheduler = 'auto', options, sizing } = request;
  const isChosen = scheduler !== 'auto' || options?.goal || options?.placement || sizing?.tasksPerWorker;
  // Where tasks share slots, a rule gives each slot a worker of its own.
  if (isChosen || constraints.length > 0 || cluster?.nodes[0].cores === undefined) return false;
  const receivers = new Set(topology.streams?.map(({ to }) => to));
  const isTimed = topology.components.every(({ id, serviceMs }) => serviceMs !== undefined || !receivers.has(id));
  const usesCpu = Object.values(traffic.cpu ?? {}).some((cores) => cores > 0);
  return usesCpu || (receivers.size > 0 && isTimed);
}
