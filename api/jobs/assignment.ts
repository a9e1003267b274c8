import type { JobRow } from '../../db/jobs.ts';
import type { AssignmentQuery } from '../../schemas/job.ts';
import type { Call, Reply } from '../dispatch/route.ts';
import { contentOf } from '../http/streamed.ts';
import { pollUntil } from '../runs/wait.ts';
import { readJob } from './present.ts';

const etagOf = ({ id, documents }: JobRow): string => `"${id}.${documents.assignment}"`;

/** A proxy that compresses an answer makes its tag weak, and RFC 9110 compares weakly here. */
function isHeld({ request }: Call, row: JobRow): boolean {
  const held = request.headers.get('if-none-match')?.split(',') ?? [];
  return held.map((tag) => tag.trim().replace(/^W\//, '')).some((tag) => tag === '*' || tag === etagOf(row));
}

export async function getAssignment(call: Call<AssignmentQuery>): Promise<Reply> {
  const { after, wait = 0 } = call.query;
  const isNew = ({ row }: { row: JobRow }): boolean => !isHeld(call, row) && row.summary.version !== after;
  const polled = await pollUntil(call, wait, () => readJob(call), isNew);
  const headersOf = (row: JobRow) => ({ etag: etagOf(row), 'cache-control': 'no-cache' });
  if (isHeld(call, polled.row)) return { status: 304, headers: headersOf(polled.row) };
  const { row, contents } = await readJob(call, 'assignment');
  return { status: 200, headers: headersOf(row), ...(await contentOf(contents[0])) };
}
