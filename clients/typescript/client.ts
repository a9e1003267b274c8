import { type WatchOptions, watchAssignment } from './jobs.ts';
import { ROUTES } from './openapi.generated.ts';
import { type AnyArguments, type ClientOptions, exchangeFor, readAnswer } from './request.ts';
import { type PlanOptions, plan, type WaitOptions, waitForRun } from './runs.ts';
import { send } from './transport.ts';
import type {
  ArgumentList,
  Item,
  JobAssignment,
  ListId,
  OperationId,
  Operations,
  RunRequest,
  SucceededRun,
} from './types.ts';

export interface Client extends Operations {
  /** Queues a run and waits for its plan. An abort or a timeout cancels the run. */
  plan(request: RunRequest, options?: PlanOptions): Promise<SucceededRun>;
  /** Waits for a run's plan. An abort or a timeout leaves the run going. */
  waitForRun(id: string, options?: WaitOptions): Promise<SucceededRun>;
  /** The job's assignment, and then each new version as it comes, until the loop is left or the signal aborts. */
  watchAssignment(id: string, options?: WatchOptions): AsyncGenerator<JobAssignment, never>;
  /** Every item of a list, newest first. A page is fetched when it is needed. */
  each<Id extends ListId>(operation: Id, ...args: ArgumentList<Id>): AsyncGenerator<Item<Id>, void>;
  /** An operation's response as it came, for its headers or for a body that is not JSON. */
  raw<Id extends OperationId>(operation: Id, ...args: ArgumentList<Id>): Promise<Response>;
}

interface Page {
  items: unknown[];
  nextCursor: string | null;
}

async function call(options: ClientOptions, operation: OperationId, args: AnyArguments = {}): Promise<unknown> {
  const exchange = exchangeFor(options, operation, args);
  return readAnswer(await send(exchange), operation, exchange.url);
}

async function* each(
  options: ClientOptions,
  operation: ListId,
  args: AnyArguments = {},
): AsyncGenerator<unknown, void> {
  for (let query = args.query; ; ) {
    const page = (await call(options, operation, { ...args, query })) as Page;
    yield* page.items;
    if (!page.nextCursor) return;
    query = { ...query, cursor: page.nextCursor };
  }
}

export function createClient(options: ClientOptions): Client {
  const ids = Object.keys(ROUTES) as OperationId[];
  const methods = ids.map((id) => [id, (args?: AnyArguments) => call(options, id, args)]);
  const api: Operations = Object.fromEntries(methods);
  return {
    ...api,
    plan: (request, planOptions = {}) => plan(api, request, planOptions),
    waitForRun: (id, waitOptions = {}) => waitForRun(api, id, waitOptions),
    watchAssignment: (id, watchOptions = {}) => watchAssignment(api, id, watchOptions),
    each: (operation, ...[args]) => each(options, operation, args as AnyArguments) as AsyncGenerator<never, void>,
    raw: async (operation, ...[args]) => send(exchangeFor(options, operation, (args ?? {}) as AnyArguments)),
  };
}
