// The way of every request: who is calling, whether they may, the body, the route, one transaction, the answer.
import type { Context } from 'hono';
import { z } from 'zod';
import type { Statement } from '../../db/database.ts';
import type { Owner } from '../../db/documents.ts';
import type { Store } from '../../db/store.ts';
import { ANONYMOUS, authenticate, type Caller, requireScope } from '../access/authenticate.ts';
import { type Allowance, ByteBudget } from '../access/byte-budget.ts';
import { RateLimiter } from '../access/rate-limit.ts';
import { lookupsFor } from '../compute/lookups.ts';
import { type BodyReading, JSON_TYPE, mediaTypeOf, readBody } from '../http/body.ts';
import { withoutByteOrderMark } from '../http/json.ts';
import { WHOLE_ANSWER_BYTES } from '../http/streamed.ts';
import type { Services } from '../runtime/services.ts';
import { validateQuery } from '../validation/validate.ts';
import { Idempotency } from './idempotency.ts';
import { respond } from './respond.ts';
import { retryingConflicts } from './retry.ts';
import { type Call, type Reply, type Route, takesIdempotencyKey } from './route.ts';

const NoQuery = z.strictObject({});

async function readPayload(
  route: Route,
  request: Request,
  reading: BodyReading,
): Promise<Pick<Call, 'body' | 'mediaType'>> {
  if (!route.body) return { body: new Uint8Array(), mediaType: '' };
  const mediaType = mediaTypeOf(request, [JSON_TYPE, ...(route.body.otherTypes ?? [])]);
  return { body: withoutByteOrderMark(await readBody(request, reading)), mediaType };
}

/** The store as one request uses it: a document that it reads whole is first taken from its allowance. */
function budgeted(store: Store, allowance: Allowance): Store {
  async function read(owner: Owner, name: string): Promise<Uint8Array | undefined> {
    const document = await store.documents.open(owner, name);
    allowance.take(document?.length ?? 0);
    return document?.read();
  }
  function atomic(statements: readonly Statement[]): Promise<void> {
    allowance.commit();
    return store.atomic(statements);
  }
  return { ...store, atomic, documents: { ...store.documents, read } };
}

export function createDispatcher(services: Services): (route: Route, context: Context) => Promise<Response> {
  const { config, store } = services;
  const rateLimiter = new RateLimiter(config);
  const budget = new ByteBudget(config.limits.bytesInHand);
  services.monitor.watch('berth_bytes_in_hand', 'Bytes of bodies, documents and unread answers.', () => budget.inHand);
  const idempotency = new Idempotency(store);

  async function admit(route: Route, context: Context): Promise<Caller> {
    const caller = route.scope === 'public' ? ANONYMOUS : await authenticate(services, context.req.raw);
    context.set('caller', caller);
    if (route.scope !== 'public') {
      rateLimiter.admit(caller);
      requireScope(caller, route.scope);
      await services.awaitTurn?.(caller.tenant);
    }
    return caller;
  }

  async function read(route: Route, context: Context, caller: Caller, allowance: Allowance): Promise<Call> {
    const [request, { tenant }] = [context.req.raw, caller];
    const reading = { limit: config.limits.bodyBytes, take: allowance.take, gunzip: store.gunzip };
    return {
      services: { ...services, store: budgeted(store, allowance) },
      caller,
      request,
      target: { id: context.req.param('id') ?? '', tenant },
      query: route.scope === 'public' ? {} : validateQuery<unknown>(route.query ?? NoQuery, context.req.queries()),
      ...(await readPayload(route, request, reading)),
      compute(name, input) {
        // What follows from a write, such as the decision that a worker's report sets off, outlasts a hang-up.
        const signal = allowance.isCommitted() ? undefined : request.signal;
        return services.compute(name, input, { tenant, lookups: lookupsFor(store, tenant), signal });
      },
    };
  }

  async function answer(
    route: Route,
    call: Call,
    allowance: Allowance,
    remember?: (reply: Reply) => Promise<Statement[]>,
  ): Promise<Reply> {
    const reply = await route.handle(call);
    const { change, body } = reply;
    if (body && body.length > WHOLE_ANSWER_BYTES) allowance.take(body.length);
    const writes = change
      ? [...change.writes, store.changes.record(call.caller, route.id, change.subject)]
      : [...(reply.writes ?? [])];
    if (remember) writes.unshift(...(await remember(reply)));
    if (writes.length > 0) await call.services.store.atomic(writes);
    return (await reply.afterCommit?.()) ?? reply;
  }

  function answerOnce(route: Route, call: Call, allowance: Allowance): Promise<Reply> {
    const key = takesIdempotencyKey(route) ? call.request.headers.get('idempotency-key') : null;
    if (key === null) return answer(route, call, allowance);
    return idempotency.once(key, call, (remember) => answer(route, call, allowance, remember));
  }

  return async (route, context) => {
    const caller = await admit(route, context);
    const allowance = budget.open(caller.tenant);
    try {
      const call = await read(route, context, caller, allowance);
      const attempt = () => answerOnce(route, call, allowance);
      return respond(await (route.retriesConflicts ? retryingConflicts(attempt) : attempt()), call.request, allowance);
    } catch (error) {
      allowance.release();
      throw error;
    }
  };
}
