// The service's way into the control loop. It is apart from the engine's own index, since it builds on the use cases.
export { type ControlledJob, decide, decideSteps, type JobWrite, newJob } from './decide.ts';
export type { Decision } from './decision.ts';
export { differ, roomOf, withoutBusy } from './description.ts';
export { VersionConflict } from './on-outcome.ts';
export { reportsDueAt, reportsSince, writeOfReports } from './reports.ts';
export { standingRequest } from './requests.ts';
export {
  batchJobOf,
  besideOthers,
  type Claim,
  claimOf,
  hasChangedUnder,
  hasReleased,
  isDisplaced,
  type JobAt,
  strandedOf,
} from './sharing.ts';
export { summaryOf } from './summary.ts';
