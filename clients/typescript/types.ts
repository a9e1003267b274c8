// Reads the types of arguments and answers off the generated description of the API.
import type { components, operations, ROUTES } from './openapi.generated.ts';

/** Every named schema of the OpenAPI document, as in `Schemas['Cluster']`. */
export type Schemas = components['schemas'];
export type Problem = Schemas['Problem'];
export type Run = Schemas['Run'];
export type RunRequest = Schemas['RunRequest'];
export type Plan = Schemas['Plan'];
export type JobAssignment = Schemas['JobAssignment'];
export type SucceededRun = Run & { status: 'succeeded'; plan: Plan };

export type OperationId = keyof typeof ROUTES;

export interface CallOptions {
  signal?: AbortSignal;
  /** For each try. */
  timeoutMs?: number;
  retries?: number;
  /** Made up for each POST and PUT unless given. Give your own to make a repeat by another process harmless too. */
  idempotencyKey?: string;
  headers?: Record<string, string>;
}

/** A file as it is, for Berth to read. */
export interface FileBody {
  file: Blob | Uint8Array | string;
  contentType: string;
}

type Parameter<Id extends OperationId> = operations[Id]['parameters'];
type PathArguments<Id extends OperationId> = Parameter<Id> extends { path: infer Path } ? Path : unknown;
type BodyArguments<Id extends OperationId> = operations[Id] extends { requestBody: { content: infer Content } }
  ? (Content extends { 'application/json': infer Body } ? { body: Body } : never) | FileBody
  : unknown;

/** The path's parameters by name, `query`, and `body` or `file`. */
export type Arguments<Id extends OperationId> = PathArguments<Id> &
  Pick<Parameter<Id>, 'query'> &
  BodyArguments<Id> &
  CallOptions;

/** The arguments may be left out when none is required. */
export type ArgumentList<Id extends OperationId> =
  Record<never, never> extends Arguments<Id> ? [args?: Arguments<Id>] : [args: Arguments<Id>];

type Responses<Id extends OperationId> = operations[Id]['responses'];
type Content<Answer> = Answer extends { content: { 'application/json': infer Json } }
  ? Json
  : Answer extends { content: object }
    ? string
    : undefined;

export type Answer<Id extends OperationId> = Content<Responses<Id>[keyof Responses<Id> & (200 | 201 | 202 | 204)]>;

/** The operations that answer in pages. */
export type ListId = {
  [Id in OperationId]: Answer<Id> extends { nextCursor: string | null } ? Id : never;
}[OperationId];

export type Item<Id extends ListId> = Answer<Id> extends { items: (infer One)[] } ? One : never;

/** One method for each operation of the API, named by its `operationId`. */
export type Operations = { [Id in OperationId]: (...args: ArgumentList<Id>) => Promise<Answer<Id>> };
