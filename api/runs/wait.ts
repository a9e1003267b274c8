import type { Owner } from '../../db/documents.ts';
import type { RunRow } from '../../db/runs.ts';
import type { Call } from '../dispatch/route.ts';
import { notFound } from '../http/problem.ts';

const FIRST_PAUSE_MS = 10;
/** A minute's wait then stays well within the 1,000 queries that D1 allows a request. */
const LONGEST_PAUSE_MS = 250;

export const hasEnded = ({ status }: RunRow): boolean => status !== 'queued' && status !== 'running';

/** The run once it has ended, or as it is when the time is up. It polls, since another process may be planning. */
export async function awaitRun({ services, request }: Call, owner: Owner, seconds = 0): Promise<RunRow> {
  const deadline = Date.now() + seconds * 1000;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    const run = await services.store.runs.find(owner);
    if (!run) throw notFound('run', owner.id);
    if (hasEnded(run) || Date.now() >= deadline || services.stopping?.aborted || request.signal.aborted) return run;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
