import { retryingConflicts } from '../dispatch/retry.ts';
import type { Call } from '../dispatch/route.ts';
import { expectedError } from '../http/problem.ts';
import { jobOf } from './present.ts';
import { writeAtOnce } from './write.ts';

/** Lets a registered job take in its reports, if this one completes a window. Their sender cannot mend what fails. */
export async function feedJob(call: Call, report: { end: number; seconds: number }): Promise<void> {
  const { store, monitor, reportError } = call.services;
  const { tenant } = call.caller;
  async function feed(): Promise<void> {
    const row = await store.jobs.find(tenant, jobOf(call));
    if (!row || report.end < row.reportsDueAt) return;
    await writeAtOnce(call, { kind: 'reports', ...report });
  }
  await retryingConflicts(feed).catch((error: unknown) => {
    const detail = expectedError(error)?.message;
    if (detail) monitor.log.warn({ tenant, subject: jobOf(call), detail }, 'reports not taken in');
    else reportError(error);
  });
}
