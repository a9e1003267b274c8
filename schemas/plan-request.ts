import { z } from 'zod';
import { Calibration } from './calibration.ts';
import { Cluster } from './cluster.ts';
import { Constraint } from './constraint.ts';
import { LIMITS } from './limits.ts';
import { Options } from './options.ts';
import { Id, SlotNumber } from './primitives.ts';
import { SchedulerId } from './scheduler.ts';
import { Topology } from './topology.ts';
import { Snapshot, TaskId } from './traffic.ts';

export const Assignment = z.strictObject({ task: TaskId, node: Id, slot: SlotNumber }).meta({ id: 'Assignment' });
export type Assignment = z.infer<typeof Assignment>;

export const Assignments = z.array(Assignment).max(LIMITS.tasks);

/** What the engine plans from: the request of a run, with every input inline. */
export const PlanRequest = z.strictObject({
  cluster: Cluster,
  topology: Topology.optional(),
  traffic: z.union([Snapshot, z.array(Snapshot).min(1).max(LIMITS.snapshots)]).optional(),
  constraints: z.array(Constraint).max(LIMITS.constraints).optional(),
  current: Assignments.optional().describe('Where tasks run now. It may be partial, and may name what is gone.'),
  scheduler: SchedulerId.optional(),
  options: Options.optional(),
  calibration: Calibration.optional().describe(
    "Predicts with this in place of the job's own. A run whose goal is `throughput` is stored with the one that steered it.",
  ),
});
export type PlanRequest = z.infer<typeof PlanRequest>;

export const EvaluationRequest = PlanRequest.extend({ assignments: Assignments.describe('The placement to measure.') });
export type EvaluationRequest = z.infer<typeof EvaluationRequest>;
