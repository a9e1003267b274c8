import { z } from 'zod';
import { BatchReport, WhatIf } from './batch-report.ts';
import { LIMITS } from './limits.ts';
import { Options } from './options.ts';
import { Id } from './primitives.ts';
import { Problem } from './problem.ts';
import { Labels, Stored } from './resource.ts';
import { Inputs, Run, RunRequest, RunStatus } from './run.ts';

const BatchJob = RunRequest.omit({ cluster: true })
  .extend({ priority: z.int().optional().describe('Higher is planned first, and equal ones in order. Default 0.') })
  .meta({ id: 'BatchJob' });

export const BatchRequest = z
  .strictObject({
    cluster: Inputs.shape.cluster
      .optional()
      .describe('Needed unless `clusterName` is given, whose nodes it then replaces.'),
    clusterName: Id.optional().describe(
      'Adds the stored jobs of this cluster, after any in `jobs`. They are not changed.',
    ),
    jobs: z.array(BatchJob).min(1).max(LIMITS.batchJobs).optional().describe('Needed unless `clusterName` is given.'),
    options: Options.optional().describe('Defaults for each job. Budgets reach only the jobs that have `current`.'),
    whatIf: WhatIf.optional(),
    name: Labels.shape.name,
  })
  .meta({ id: 'BatchRequest' });
export type BatchRequest = z.infer<typeof BatchRequest>;

export const BatchItem = Stored.extend({
  summary: z
    .object({ succeeded: z.int(), failed: z.int() })
    .describe('Counts its runs. Both are 0 until it is planned.'),
}).meta({ id: 'BatchItem' });

export const StoredBatch = BatchItem.extend({
  status: RunStatus.describe('`succeeded` once it is planned, even if some jobs did not fit.'),
  progress: z.number().describe('From 0 to 1.'),
  error: z.union([Problem, z.null()]).describe('Why a queued batch failed as a whole.'),
  runIds: z.array(z.string()).describe('In the order of `jobs`. Empty until it is planned.'),
  names: z.array(z.string().nullable()).optional().describe('The `name` of each job, or else its `job`.'),
  ...BatchReport.partial().shape,
}).meta({ id: 'StoredBatch' });

export const Batch = StoredBatch.extend({ runs: z.array(Run).describe('In the order of `jobs`.') }).meta({
  id: 'Batch',
});
