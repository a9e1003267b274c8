// Sends one request until it is answered: timeouts, and retries that back off.
import { ConnectionError, ProblemError, problemIn, TimeoutError } from './errors.ts';

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface Exchange {
  fetch: Fetch;
  url: string;
  /** Sent again as it is, so its body must not be a stream. */
  init: RequestInit;
  signal: AbortSignal | undefined;
  timeoutMs: number;
  retries: number;
}

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 8000;
/** A caller is better told at once than held for longer than this. */
const LONGEST_RETRY_AFTER_MS = 60_000;
/** A longer timer would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const PASSING_STATUSES = [408, 429, 502, 503, 504];

/** Runs `work` with a signal that aborts with the caller's, or with `timeout()` after `ms`. It ends then even if `work` does not. */
export async function withDeadline<Result>(
  { signal, ms, timeout }: { signal: AbortSignal | undefined; ms: number; timeout: () => Error },
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const aborted = new Promise<never>((_, reject) =>
    controller.signal.addEventListener('abort', () => reject(controller.signal.reason)),
  );
  const follow = () => controller.abort(signal?.reason);
  signal?.addEventListener('abort', follow);
  const timer = ms <= LONGEST_TIMER_MS ? setTimeout(() => controller.abort(timeout()), ms) : undefined;
  try {
    return await Promise.race([aborted, work(controller.signal)]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', follow);
  }
}

export function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', stop);
      resolve();
    }, ms);
    signal?.addEventListener('abort', stop, { once: true });
  });
}

/** Node's fetch says only "fetch failed", and keeps the reason in `cause`. */
function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  return inner ? rootCause(inner) : error.message;
}

/** Reads the body too, so that one that stalls or is cut short is timed and tried again like any other failure. */
async function fetchWhole({ fetch, url, init }: Exchange, signal: AbortSignal): Promise<Response> {
  try {
    const response = await fetch(url, { ...init, signal });
    const body = await response.arrayBuffer();
    const { status, statusText, headers } = response;
    return new Response(body.byteLength > 0 ? body : null, { status, statusText, headers });
  } catch (cause) {
    throw new ConnectionError(`No answer from ${url}: ${rootCause(cause)}`, { cause });
  }
}

async function tryOnce(exchange: Exchange): Promise<Response> {
  const { url, signal, timeoutMs } = exchange;
  const timeout = () => new TimeoutError(`No answer from ${url} within ${timeoutMs / 1000} s.`);
  const response = await withDeadline({ signal, ms: timeoutMs, timeout }, (either) => fetchWhole(exchange, either));
  if (!response.ok && response.status !== 304) throw await problemIn(response, url);
  return response;
}

export function mayPass(error: unknown): boolean {
  if (error instanceof ProblemError) return PASSING_STATUSES.includes(error.status) || error.kind === 'in-flight';
  return error instanceof ConnectionError || error instanceof TimeoutError;
}

/** The jitter keeps clients that failed together from coming back together. */
const backOff = (failures: number): number =>
  Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);

export async function send(exchange: Exchange): Promise<Response> {
  for (let failures = 0; ; failures++) {
    try {
      return await tryOnce(exchange);
    } catch (error) {
      const problem = error instanceof ProblemError ? error : undefined;
      // The try whose answer was lost did the deleting.
      if (failures > 0 && exchange.init.method === 'DELETE' && problem?.kind === 'not-found')
        return new Response(null, { status: 204 });
      const asked = problem?.retryAfterMs ?? 0;
      if (failures >= exchange.retries || !mayPass(error) || asked > LONGEST_RETRY_AFTER_MS) throw error;
      await pause(Math.max(asked, backOff(failures)), exchange.signal);
    }
  }
}
