// `berth-scheduler/client`. It uses web APIs alone, and no other package.
export { type Client, createClient } from './client.ts';
export { BerthError, ConnectionError, ProblemError, RunCancelledError, TimeoutError } from './errors.ts';
export type { WatchOptions } from './jobs.ts';
export type { ProblemKind } from './openapi.generated.ts';
export type { ClientOptions } from './request.ts';
export type { PlanOptions, WaitOptions } from './runs.ts';
export type {
  Answer,
  Arguments,
  JobAssignment,
  OperationId,
  Plan,
  Problem,
  Run,
  RunRequest,
  Schemas,
  SucceededRun,
} from './types.ts';
