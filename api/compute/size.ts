import { sum } from 'd3-array';
import { type BatchRequest, estimateSize, type Size } from '../../engine/index.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import { ApiError } from '../http/problem.ts';
import type { Limits } from './compute.ts';

type Measured = Pick<Size, 'tasks' | 'flows' | 'nodes' | 'memoryBytes'>;

/** What a job of a batch holds beside its tasks and flows: the nodes that it was offered, and the fixed part of its run. */
const BYTES_PER_JOB = 50_000;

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

/** The jobs of a batch count together, since their plans are all held until the last is made. The cluster counts once. */
export function checkBatchSize({ cluster, jobs }: BatchRequest, limits: Limits): void {
  const [shared, nothing] = [cluster, { nodes: [] }].map((each) => estimateSize({ cluster: each }));
  const sizes = jobs.map((job) => estimateSize({ ...job, cluster: { nodes: [] } }));
  const total = (measure: keyof Measured): number => sum(sizes, (size) => size[measure]);
  const whole = {
    tasks: total('tasks'),
    flows: total('flows'),
    nodes: shared.nodes,
    memoryBytes: shared.memoryBytes + total('memoryBytes') + jobs.length * (BYTES_PER_JOB - nothing.memoryBytes),
  };
  refuseExcess(whole, limits, '/jobs', '/jobs');
}
