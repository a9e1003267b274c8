// The way of every request: who is calling, whether they may, the body, the route, one transaction, the answer.
import type { Context } from 'hono';
import { z } from 'zod';
import type { Statement } from '../../db/database.ts';
import { ANONYMOUS, authenticate, requireScope } from '../access/authenticate.ts';
import { RateLimiter } from '../access/rate-limit.ts';
import { lookupsFor } from '../compute/lookups.ts';
import { JSON_TYPE, mediaTypeOf, readBody } from '../http/body.ts';
import { withoutByteOrderMark } from '../http/json.ts';
import type { Services } from '../runtime/services.ts';
import { validateQuery } from '../validation/validate.ts';
import { Idempotency } from './idempotency.ts';
import type { Call, Reply, Route } from './route.ts';

const NoQuery = z.strictObject({});

function toResponse({ status, body, headers }: Reply): Response {
  if (!body) return new Response(null, { status, headers });
  return new Response(body as Uint8Array<ArrayBuffer>, {
    status,
    headers: { 'content-type': JSON_TYPE, 'x-content-type-options': 'nosniff', ...headers },
  });
}

async function readPayload(route: Route, request: Request, limit: number): Promise<Pick<Call, 'body' | 'mediaType'>> {
  if (!route.body) return { body: new Uint8Array(), mediaType: '' };
  const mediaType = mediaTypeOf(request, [JSON_TYPE, ...(route.body.otherTypes ?? [])]);
  return { body: withoutByteOrderMark(await readBody(request, limit)), mediaType };
}

export function createDispatcher(services: Services): (route: Route, context: Context) => Promise<Response> {
  const { config, store } = services;
  const rateLimiter = new RateLimiter(config);
  const idempotency = new Idempotency(store);

  async function admit(route: Route, context: Context): Promise<Call> {
    const request = context.req.raw;
    const caller = route.scope === 'public' ? ANONYMOUS : await authenticate(services, request);
    context.set('caller', caller);
    if (route.scope !== 'public') {
      rateLimiter.admit(caller);
      requireScope(caller, route.scope);
    }
    return {
      services,
      caller,
      request,
      target: { id: context.req.param('id') ?? '', tenant: caller.tenant },
      query: route.scope === 'public' ? {} : validateQuery<unknown>(route.query ?? NoQuery, context.req.queries()),
      ...(await readPayload(route, request, config.limits.bodyBytes)),
      compute: (name, input) => services.compute(name, input, { lookups: lookupsFor(store, caller.tenant) }),
    };
  }

  async function answer(route: Route, call: Call, remember?: (reply: Reply) => Promise<Statement[]>): Promise<Reply> {
    const reply = await route.handle(call);
    const { change } = reply;
    const writes = change ? [...change.writes, store.changes.record(call.caller, route.id, change.subject)] : [];
    if (remember) writes.unshift(...(await remember(reply)));
    if (writes.length > 0) await store.atomic(writes);
    return (await reply.afterCommit?.()) ?? reply;
  }

  return async (route, context) => {
    const call = await admit(route, context);
    const key = route.method === 'post' ? call.request.headers.get('idempotency-key') : null;
    if (key === null) return toResponse(await answer(route, call));
    return toResponse(await idempotency.once(key, call, (remember) => answer(route, call, remember)));
  };
}
