// Follows a run to its end.
import { ProblemError, RunCancelledError, TimeoutError } from './errors.ts';
import { pause, withDeadline } from './transport.ts';
import type { Operations, Run, RunRequest, SucceededRun } from './types.ts';

export interface WaitOptions {
  /** Called with the run as it stands, about once a second and at its end. `run.progress` goes from 0 to 1. */
  onProgress?: (run: Run) => void;
  signal?: AbortSignal;
  /** For the whole wait. Default: no limit. */
  timeoutMs?: number;
}

export interface PlanOptions extends WaitOptions {
  idempotencyKey?: string;
}

const WATCHED_WAIT_SECONDS = 1;
export const QUIET_WAIT_SECONDS = 20;
/** A server that is stopping answers at once, and should not be asked in a tight loop. */
export const PAUSE_MS = 50;
/** How long giving up waits for the run to be cancelled, and how long that is then still tried in the background. */
const GRACE_MS = 2000;
const CANCEL_MS = 30_000;

const hasEnded = ({ status }: Run): boolean => status !== 'queued' && status !== 'running';

function outcomeOf(run: Run): SucceededRun {
  if (run.status === 'succeeded') return run as SucceededRun;
  throw run.error ? new ProblemError(run.error) : new RunCancelledError(run);
}

async function follow(api: Operations, id: string, { onProgress, signal }: WaitOptions): Promise<SucceededRun> {
  const wait = onProgress ? WATCHED_WAIT_SECONDS : QUIET_WAIT_SECONDS;
  for (;;) {
    const run = await api.getRun({ id, query: { wait }, signal });
    onProgress?.(run);
    if (hasEnded(run)) return outcomeOf(run);
    await pause(PAUSE_MS, signal);
  }
}

function inTime(options: WaitOptions, work: (signal: AbortSignal) => Promise<SucceededRun>): Promise<SucceededRun> {
  const { signal, timeoutMs: ms = Infinity } = options;
  return withDeadline(
    { signal, ms, timeout: () => new TimeoutError(`The run did not end within ${ms / 1000} s.`) },
    work,
  );
}

export const waitForRun = (api: Operations, id: string, options: WaitOptions): Promise<SucceededRun> =>
  inTime(options, (signal) => follow(api, id, { ...options, signal }));

/** The run's creation must be answered first, since only then is its id known. */
async function abandon(api: Operations, creation: Promise<Run>, creating: AbortController): Promise<void> {
  const within = (ms: number, work: (signal: AbortSignal) => Promise<unknown>) =>
    withDeadline({ signal: undefined, ms, timeout: () => new TimeoutError() }, work).catch(() => undefined);
  const cancelling = within(CANCEL_MS, async (signal) =>
    api.cancelRun({ id: (await creation).id, retries: 0, signal }),
  );
  await within(GRACE_MS, () => cancelling.finally(() => creating.abort()));
}

export async function plan(api: Operations, body: RunRequest, options: PlanOptions): Promise<SucceededRun> {
  options.signal?.throwIfAborted();
  const creating = new AbortController();
  const { idempotencyKey } = options;
  const creation = api.createRun({
    body,
    idempotencyKey,
    headers: { prefer: 'respond-async' },
    signal: creating.signal,
  });
  try {
    return await inTime(options, async (signal) => follow(api, (await creation).id, { ...options, signal }));
  } catch (error) {
    if (options.signal?.aborted || error instanceof TimeoutError) await abandon(api, creation, creating);
    throw error;
  }
}
