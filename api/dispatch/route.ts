import type { z } from 'zod';
import type { Statement } from '../../db/database.ts';
import type { Owner } from '../../db/documents.ts';
import type { Scope } from '../../schemas/key.ts';
import type { ProblemKind } from '../../schemas/problem.ts';
import type { Caller } from '../access/authenticate.ts';
import type { ComputationName, InputOf, OutputOf } from '../compute/compute.ts';
import { encodeJson } from '../http/json.ts';
import type { Content } from '../http/streamed.ts';
import type { Services } from '../runtime/services.ts';
import type { PlainSchema } from '../validation/validate.ts';

/** A request that has passed access control and the size limits. */
export interface Call<Query = unknown> {
  /** Documents that are read through its store count towards the budget of bytes in hand. */
  readonly services: Services;
  readonly caller: Caller;
  readonly request: Request;
  /** The `{id}` of the path, within the caller's tenant. */
  readonly target: Owner;
  readonly query: Query;
  /** With gzip undone, and not yet parsed. */
  readonly body: Uint8Array;
  readonly mediaType: string;
  /**
   * Runs a function of `compute/computations.ts` where it blocks no other request. It stops if the sender hangs up before
   * anything is written.
   */
  compute<Name extends ComputationName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>>;
}

export interface Reply extends Content {
  readonly status: number;
  /** The content type is JSON unless it is set here. */
  readonly headers?: Record<string, string>;
  /** Made in one transaction, with the record of who made it, before the reply is sent. */
  readonly change?: { readonly subject: string; readonly writes: readonly Statement[] };
  /** Made like a change's, but too frequent for that record. */
  readonly writes?: readonly Statement[];
  /** What a retry gets in place of `body`, when `body` must not be stored. */
  readonly replayBody?: Uint8Array;
  /** Runs once the change is on disk. A reply that it returns is sent in place of this one. */
  afterCommit?(): Promise<Reply | undefined>;
}

export interface Answer {
  readonly description: string;
  readonly schema?: z.ZodType;
  readonly example?: unknown;
  /** Media types beside JSON, whose bodies are text. */
  readonly otherTypes?: readonly string[];
}

/** One operation: what `openapi.yaml` says of it, and how it is answered. */
export interface Route<Query = unknown> {
  /** Its `operationId`, and its name in the record of changes. */
  readonly id: string;
  readonly method: 'get' | 'put' | 'post' | 'delete';
  /** May hold one parameter, `{id}`. */
  readonly path: string;
  readonly scope: Scope | 'public';
  readonly tag: string;
  readonly summary: string;
  readonly description?: string;
  readonly query?: PlainSchema<Query>;
  /** Headers that it reads, with what each does. */
  readonly headers?: Record<string, string>;
  /** `handle` validates the body, by `parseBody`, so that a large one can be parsed off the main thread. */
  readonly body?: { readonly schema: z.ZodType; readonly example: unknown; readonly otherTypes?: readonly string[] };
  readonly answers: Record<number, Answer>;
  /** Problems that it answers beside those that any route of its shape may. */
  readonly problems?: readonly ProblemKind[];
  /** Whether `handle` is run again when its writes conflict with another request's. */
  readonly retriesConflicts?: boolean;
  handle(call: Call<Query>): Promise<Reply>;
}

/** Infers the type of `call.query`. */
export const defineRoute = <Query>(route: Route<Query>): Route => route;

export const takesIdempotencyKey = ({ method }: Route): boolean => method === 'post' || method === 'put';

export const ok = (value: unknown): Reply => ({ status: 200, body: encodeJson(value) });

export const deleted = (subject: string, writes: readonly Statement[]): Reply => ({
  status: 204,
  change: { subject, writes },
});
