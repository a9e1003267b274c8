import type { OpenDocument } from '../../db/documents.ts';
import type { JobDocument, JobRow } from '../../db/jobs.ts';
import type { JobItem } from '../../schemas/job.ts';
import { LIMITS } from '../../schemas/limits.ts';
import { unregistered } from '../compute/jobs.ts';
import type { Call } from '../dispatch/route.ts';
import { isoTime } from '../http/json.ts';
import { ApiError } from '../http/problem.ts';

/** The name in the path. */
export function jobOf({ target }: Call): string {
  if (target.id.length > LIMITS.idLength)
    throw new ApiError('invalid-request', `A job's name may have at most ${LIMITS.idLength} characters.`);
  return target.id;
}

export async function readJob(
  call: Call,
  ...documents: JobDocument[]
): Promise<{ row: JobRow; contents: OpenDocument[] }> {
  const found = await call.services.store.jobs.open(call.caller.tenant, jobOf(call), ...documents);
  if (!found) throw unregistered(jobOf(call));
  return found;
}

export function presentJob({ job, name, clusterName, createdAt, createdBy, summary }: JobRow): JobItem {
  return { id: job, name, clusterName, createdAt: isoTime(createdAt), createdBy, ...summary };
}
