import { NewKey } from '../../schemas/key.ts';
import { NewWebhook } from '../../schemas/webhook.ts';
import { parseBody } from '../validation/parse.ts';
import { giveAdvice } from './advice.ts';
import { planBatch, planQueuedBatch, submitBatch } from './batches.ts';
import { compareSchedulers } from './comparisons.ts';
import type { Context } from './compute.ts';
import { writePlanFile } from './files.ts';
import { writeJobRequest } from './job-request.ts';
import { decideJob } from './jobs.ts';
import { learnFrom } from './observations.ts';
import { mergeJobReports, readReport } from './reports.ts';
import { evaluateRoundRobin, evaluateRoundRobinOfRun } from './round-robin.ts';
import { evaluatePlacement, planQueuedRun, submitRun } from './runs.ts';
import { blockedJobsOf } from './shared-cluster.ts';
import { readCluster, readSnapshot, readTopology } from './stored-inputs.ts';
import { makeTimetable } from './timetables.ts';

/** Everything that `call.compute` can run. Each is `(input, context) => output`; see `compute.ts`. */
export const computations = {
  submitRun,
  planQueuedRun,
  evaluatePlacement,
  evaluateRoundRobin,
  evaluateRoundRobinOfRun,
  planBatch,
  submitBatch,
  planQueuedBatch,
  readKey: (body: Uint8Array, { limits }: Context): NewKey => parseBody(NewKey, body, limits),
  readWebhook: (body: Uint8Array, { limits }: Context): NewWebhook => parseBody(NewWebhook, body, limits),
  compareSchedulers,
  giveAdvice,
  makeTimetable,
  learnFrom,
  readCluster,
  readTopology,
  readSnapshot,
  writePlanFile,
  readReport,
  mergeJobReports,
  decideJob,
  blockedJobsOf,
  writeJobRequest,
};
