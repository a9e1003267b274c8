/** Within one version, the same request and seed give the same assignments on every runtime. */
export const ENGINE_VERSION = '0.1.0';

export { type Fault, Refusal, type RefusalKind } from '../schemas/refusal.ts';
export { advise, adviseSteps } from './advise.ts';
export {
  type BatchJob,
  type BatchOutcome,
  type BatchRequest,
  type ClusterPlan,
  checkBatch,
  planBatch,
  planBatchSteps,
  planCluster,
  planClusterSteps,
} from './batch.ts';
export { checkRequest } from './check-request.ts';
export { type ComparisonContext, compare, compareSteps } from './compare.ts';
export { evaluate, evaluateSteps } from './evaluate.ts';
export type { Steps } from './lib/steps.ts';
export { checkInput } from './model/check-input.ts';
export { estimateSize, type Size } from './model/size.ts';
export { calibrate, SAMPLES_KEPT } from './observe/calibrate.ts';
export { mergeReports } from './observe/merge.ts';
export { observe, observeRun } from './observe/observe.ts';
export { plan, planSteps } from './plan.ts';
export type { PlanContext } from './report/answer.ts';
export { verdictBetween } from './report/given.ts';
export { listSchedulers, listSchedulers as schedulers } from './schedulers/registry.ts';
export { timetable, timetableSteps } from './timetable/timetable.ts';
