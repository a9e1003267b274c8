// Hooks for work that takes time. Each aborts its work when the page that wanted it goes.
import { useEffect, useRef, useState } from 'preact/hooks';
import { type Client, ProblemError } from '../typescript/index.ts';
import { mayPass } from '../typescript/transport.ts';
import { useSession } from './session.ts';

const RETRY_MS = 2000;

export interface Loaded<Value> {
  value?: Value;
  error?: unknown;
  retry(): void;
}

type Work<Value> = (client: Client, signal: AbortSignal) => Promise<Value>;

/**
 * Loads again when `inputs` or the API key change, and keeps the last value meanwhile. It also loads again after an
 * error that may pass, and when `refreshMs` gives a time; `last` is then the value so far.
 */
export function useLoad<Value>(
  load: (client: Client, signal: AbortSignal, last?: unknown) => Promise<Value>,
  inputs: readonly unknown[],
  refreshMs?: (value: Value) => number | null,
): Loaded<Value> {
  const { client } = useSession();
  const [loaded, setLoaded] = useState<Omit<Loaded<Value>, 'retry'>>({});
  const [retries, setRetries] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    function settle(outcome: typeof loaded, againMs?: number | null): void {
      if (controller.signal.aborted) return;
      setLoaded(outcome);
      if (againMs) timer = setTimeout(() => attempt(outcome.value), againMs);
    }
    function attempt(last?: Value): void {
      load(client, controller.signal, last).then(
        (value) => settle({ value }, refreshMs?.(value)),
        (error: unknown) => {
          const askedMs = (error instanceof ProblemError && error.retryAfterMs) || 0;
          if (mayPass(error)) settle({ value: last, error }, Math.max(RETRY_MS, askedMs));
          else settle({ error });
        },
      );
    }
    attempt();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [client, retries, ...inputs]);
  return { ...loaded, retry: () => setRetries(retries + 1) };
}

export interface Action {
  start(work: Work<void>): void;
  stop(): void;
  busy: boolean;
  error?: unknown;
}

/** Work that the user starts, one piece at a time. */
export function useAction(): Action {
  const { client } = useSession();
  const [state, setState] = useState<Pick<Action, 'busy' | 'error'>>({ busy: false });
  const running = useRef<AbortController | null>(null);
  const stop = () => {
    running.current?.abort();
    running.current = null;
    setState({ busy: false });
  };
  useEffect(() => stop, [client]);
  async function start(work: Work<void>): Promise<void> {
    if (running.current) return;
    const controller = new AbortController();
    running.current = controller;
    setState({ busy: true });
    const error = await work(client, controller.signal).catch((cause: unknown) => cause);
    if (controller.signal.aborted) return;
    running.current = null;
    setState({ busy: false, error });
  }
  return { ...state, start, stop };
}

/** For `catch`: what is not there is undefined. */
export function orNone(error: unknown): undefined {
  if (error instanceof ProblemError && error.kind === 'not-found') return undefined;
  throw error;
}
