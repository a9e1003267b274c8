// Kubernetes' API, of the one cluster that the user has named.
import { type IncomingMessage, request as requestPlainly } from 'node:http';
import { request as requestSecurely } from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { CommandError, EXIT } from '../../cli/failure.ts';
import { Credentials } from './credentials.ts';
import { type ClusterFlags, type Context, contextOf } from './kubeconfig.ts';

interface Call {
  readonly method?: 'POST' | 'PATCH';
  readonly body?: unknown;
  readonly signal?: AbortSignal;
  /** How long the server may be silent. */
  readonly idleMs?: number;
}

const IDLE_MS = 60_000;
const PAGE_SIZE = 500;
/** As in client-go. */
const MOST_RETRIES = 10;
const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 60_000;

const Page = z.object({
  items: z.array(z.unknown()),
  metadata: z.object({ resourceVersion: z.string(), continue: z.string().optional() }),
});

export class KubeError extends CommandError {
  readonly status: number;

  constructor(status: number, answer: string) {
    const message = /"message":\s*("(?:[^"\\]|\\.)*")/.exec(answer)?.[1];
    const exitCode = status === 401 || status === 403 ? EXIT.refusedKey : EXIT.failed;
    super(`Kubernetes answered ${status}: ${message ? JSON.parse(message) : answer.slice(0, 200)}`, exitCode);
    this.status = status;
  }
}

/** A spent disruption budget is a 429 too, but waiting for it is the caller's choice. */
const isThrottled = (status: number, answer: string): boolean => status === 429 && !/disruption ?budget/i.test(answer);

/** At least what `Retry-After` asks for, and twice as long at each try. */
const backoffMs = ({ headers }: IncomingMessage, tries: number): number =>
  Math.min(LONGEST_BACKOFF_MS, Math.max(Number(headers['retry-after']) * 1000 || 0, FIRST_BACKOFF_MS * 2 ** tries));

export class KubeApi {
  readonly server: string;
  readonly #credentials: Credentials;

  constructor(context: Context) {
    this.server = context.server;
    this.#credentials = new Credentials(context);
  }

  /** The answer as a stream. A request that the server throttles is sent again. */
  async open(path: string, call: Call = {}): Promise<IncomingMessage> {
    for (let tries = 0; ; tries++) {
      const response = await this.#request(path, call);
      const { statusCode = 0 } = response;
      if (statusCode < 300) return response;
      const answer = await text(response);
      if (tries === MOST_RETRIES || !isThrottled(statusCode, answer)) throw new KubeError(statusCode, answer);
      await sleep(backoffMs(response, tries), undefined, { signal: call.signal }).catch(() =>
        call.signal?.throwIfAborted(),
      );
    }
  }

  async #request(path: string, { method, body, signal, idleMs = IDLE_MS }: Call): Promise<IncomingMessage> {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const request = this.server.startsWith('http:') ? requestPlainly : requestSecurely;
    try {
      const options = await this.#credentials.options();
      const headers = { ...options.headers, accept: 'application/json', 'content-type': type };
      return await new Promise((resolve, reject) => {
        const sent = request(this.server + path, { ...options, method, signal, headers }, resolve).on('error', reject);
        sent.setTimeout(idleMs, () => sent.destroy(new Error('it does not answer')));
        sent.end(body === undefined ? undefined : JSON.stringify(body));
      });
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof CommandError) throw error;
      throw new CommandError(
        `Cannot reach Kubernetes at ${this.server}: ${(error as Error).message}`,
        EXIT.unreachable,
      );
    }
  }

  async send(path: string, call?: Call): Promise<unknown> {
    const response = await this.open(path, call);
    try {
      return JSON.parse(await text(response));
    } catch {
      call?.signal?.throwIfAborted();
      throw new CommandError(`The answer of ${this.server} was cut short, or is not JSON.`, EXIT.unreachable);
    }
  }

  async list<Item>(
    path: string,
    schema: z.ZodType<Item>,
    signal?: AbortSignal,
  ): Promise<{ items: Item[]; version: string }> {
    const items: Item[] = [];
    for (let next = ''; ; ) {
      const page = Page.parse(await this.send(withQuery(path, { limit: `${PAGE_SIZE}`, continue: next }), { signal }));
      for (const item of page.items) items.push(schema.parse(item));
      if (!page.metadata.continue) return { items, version: page.metadata.resourceVersion };
      next = page.metadata.continue;
    }
  }
}

export const withQuery = (path: string, query: Record<string, string>): string =>
  `${path}${path.includes('?') ? '&' : '?'}${new URLSearchParams(query)}`;

export const connect = async (flags: ClusterFlags): Promise<KubeApi> => new KubeApi(await contextOf(flags));
