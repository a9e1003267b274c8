import type { Context } from 'hono';
import type { Caller } from '../access/authenticate.ts';
import { explain, problemResponse } from '../http/problem.ts';
import type { Monitor } from '../operations/monitor.ts';

/** nginx's status for a request whose sender hung up. Only the log and the metrics see it. */
const CLIENT_CLOSED_REQUEST = 499;

type Handler = (context: Context) => Promise<Response>;

/** A proxy's or a client's own id is kept, so that one id runs through all their logs. */
function requestIdOf({ req }: Context): string {
  const given = req.header('x-request-id');
  return given !== undefined && /^[\w.:=-]{1,128}$/.test(given) ? given : crypto.randomUUID();
}

/** Only once it is known to be an id: in a refused request it might be a key, pasted in the wrong place. */
function subjectOf(context: Context, { status, headers }: Response): string | undefined {
  if (status >= 400) return undefined;
  return context.req.param('id') ?? headers.get('location')?.split('/').at(-1);
}

/** Gives each request an id, turns its error into a problem, and logs and counts its answer. */
export function observed(monitor: Monitor, route: string, handle: Handler): Handler {
  return async (context) => {
    const startedAt = performance.now();
    const requestId = requestIdOf(context);
    let problem: string | undefined;
    const response = await handle(context).catch((cause: unknown) => {
      const { signal } = context.req.raw;
      if (signal.aborted && cause === signal.reason) return new Response(null, { status: CLIENT_CLOSED_REQUEST });
      const error = explain(cause, (fault) => monitor.fault(fault, requestId));
      problem = error.kind;
      return problemResponse(error);
    });
    response.headers.set('x-request-id', requestId);
    const caller: Caller | undefined = context.get('caller');
    monitor.answered({
      requestId,
      method: context.req.method,
      route,
      status: response.status,
      durationMs: Math.round((performance.now() - startedAt) * 100) / 100,
      tenant: caller?.tenant || undefined,
      keyId: caller?.keyId ?? undefined,
      subject: subjectOf(context, response),
      problem,
    });
    return response;
  };
}
