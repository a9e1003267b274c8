import { sum } from 'd3-array';
import { estimateSize, type Size } from '../../engine/index.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import { ApiError } from '../http/problem.ts';
import type { Limits } from './compute.ts';

type Measured = Pick<Size, 'tasks' | 'flows' | 'nodes' | 'memoryBytes'>;

const REMEDY = 'Plan it in parts, or ask the operator for a higher limit.';

function refuseExcess(size: Measured, limits: Limits, tasksAt: string, flowsAt: string): void {
  const measures = [
    { amount: size.tasks, limit: limits.tasks, unit: 'tasks', pointer: tasksAt },
    { amount: size.flows, limit: limits.flows, unit: 'flows', pointer: flowsAt },
    { amount: size.nodes, limit: limits.nodes, unit: 'nodes', pointer: '/cluster/nodes' },
    { amount: Math.ceil(size.memoryBytes / 2 ** 20), limit: limits.memoryMb, unit: 'MB of memory', pointer: '' },
  ];
  const faults = measures
    .filter(({ amount, limit }) => amount > limit)
    .map(({ amount, limit, unit, pointer }) => ({
      pointer,
      detail: `The request comes to ${amount} ${unit}, and the limit here is ${limit}. ${REMEDY}`,
    }));
  if (faults.length > 0) throw new ApiError('too-large', faults);
  announce(size, limits);
}

const announce = ({ tasks, flows, nodes }: Measured, { onSized }: Limits): void => onSized?.(tasks + flows + nodes);

/** For a request that was checked when it was stored. */
export const announceSize = (request: PlanRequest, limits: Limits): void => announce(estimateSize(request), limits);

/** Refuses a request that is past this deployment's limits, before its model is allocated. Gives tasks plus flows. */
export function checkSize(request: PlanRequest, limits: Limits): number {
  const size = estimateSize(request);
  const tasksAt = request.topology ? '/topology' : '/traffic';
  refuseExcess(size, limits, tasksAt, request.traffic ? '/traffic' : '/topology/streams');
  return size.tasks + size.flows;
}

/** The jobs of a batch count together, since their plans are all held until the last is made. */
export function checkBatchSize(requests: readonly PlanRequest[], limits: Limits): void {
  const sizes = requests.map(estimateSize);
  const total = (measure: keyof Measured): number => sum(sizes, (size) => size[measure]);
  const whole = {
    tasks: total('tasks'),
    flows: total('flows'),
    nodes: sizes[0].nodes,
    memoryBytes: total('memoryBytes'),
  };
  refuseExcess(whole, limits, '/jobs', '/jobs');
}
