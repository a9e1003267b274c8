import type { Owner } from '../../db/documents.ts';
import type { RunRow } from '../../db/runs.ts';
import type { Call } from '../dispatch/route.ts';
import { notFound } from '../http/problem.ts';

const FIRST_PAUSE_MS = 10;
/** A minute's wait then stays well within the 1,000 queries that D1 allows a request. */
const LONGEST_PAUSE_MS = 250;

export const hasEnded = ({ status }: RunRow): boolean => status !== 'queued' && status !== 'running';

/** What is read once it is as wanted, or when the time is up. It polls, since another process may be the writer. */
export async function pollUntil<Read>(
  { services, request }: Call,
  seconds: number,
  read: () => Promise<Read>,
  isWanted: (found: Read) => boolean,
): Promise<Read> {
  const deadline = Date.now() + seconds * 1000;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    const found = await read();
    if (isWanted(found) || Date.now() >= deadline || services.stopping?.aborted || request.signal.aborted) return found;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** The run once it has ended, or as it is when the time is up. */
export function awaitRun(call: Call, owner: Owner, seconds = 0): Promise<RunRow> {
  async function read(): Promise<RunRow> {
    const run = await call.services.store.runs.find(owner);
    if (!run) throw notFound('run', owner.id);
    return run;
  }
  return pollUntil(call, seconds, read, hasEnded);
}
