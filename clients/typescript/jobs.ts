import { PAUSE_MS, QUIET_WAIT_SECONDS } from './runs.ts';
import { pause } from './transport.ts';
import type { JobAssignment, Operations } from './types.ts';

export interface WatchOptions {
  /** The version that the caller already has, which is then not given again. */
  after?: number;
  signal?: AbortSignal;
}

export async function* watchAssignment(
  api: Operations,
  id: string,
  { after, signal }: WatchOptions,
): AsyncGenerator<JobAssignment, never> {
  for (let known = after; ; await pause(PAUSE_MS, signal)) {
    const assignment = await api.getJobAssignment({ id, query: { after: known, wait: QUIET_WAIT_SECONDS }, signal });
    if (assignment.version !== known) yield assignment;
    known = assignment.version;
  }
}
