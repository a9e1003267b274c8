// Turns the arguments of an operation into a request, and its response into a value.
import { ConnectionError } from './errors.ts';
import { ROUTES } from './openapi.generated.ts';
import type { Exchange, Fetch } from './transport.ts';
import type { CallOptions, FileBody, OperationId } from './types.ts';

export interface ClientOptions {
  /** Where Berth is, with the path that it is served under if it has one. */
  url: string;
  key?: string;
  /** Default: the global `fetch`. */
  fetch?: Fetch;
  /** For each try. Default 90,000, since Berth may hold an answer back for a minute. `Infinity` turns it off. */
  timeoutMs?: number;
  /** How many more tries follow a failure that may pass. Default 3. */
  retries?: number;
  headers?: Record<string, string>;
}

/** The arguments of any operation. The rest of the fields are the path's parameters. */
export interface AnyArguments extends CallOptions, Partial<FileBody> {
  query?: object;
  body?: unknown;
  [parameter: string]: unknown;
}

const TIMEOUT_MS = 90_000;
const RETRIES = 3;
/** A repeat does no harm, and Berth would keep the answer to each for a day. */
const KEYLESS: readonly OperationId[] = ['sendJobTraffic'];

/** `crypto.randomUUID` is missing from pages served over plain HTTP. */
const newIdempotencyKey = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

function pathSegment(name: string, value: unknown): string {
  // A URL drops these segments however they are escaped, and the request would reach another route.
  if (typeof value !== 'string' || ['', '.', '..'].includes(value))
    throw new TypeError(`\`${name}\` is ${JSON.stringify(value)}, which cannot stand in a URL's path.`);
  return encodeURIComponent(value);
}

function urlOf(base: string, template: string, args: AnyArguments): string {
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => pathSegment(name, args[name]));
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(args.query ?? {}))
    for (const value of [values].flat()) if (value !== undefined) query.append(name, String(value));
  return [base.replace(/\/+$/, '') + path, query.toString()].filter(Boolean).join('?');
}

/** JSON would turn NaN and Infinity into null, which means "no limit" in some fields. */
function finiteOnly(name: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new TypeError(`\`${name}\` is ${value}, which JSON cannot hold.`);
  return value;
}

function encodeBody(body: unknown): string {
  const json = JSON.stringify(body);
  return json.includes('null') ? JSON.stringify(body, finiteOnly) : json;
}

function initOf(operation: OperationId, options: ClientOptions, args: AnyArguments): RequestInit {
  const [method] = ROUTES[operation];
  const headers = new Headers();
  const body = args.body === undefined ? args.file : encodeBody(args.body);
  if (body !== undefined) headers.set('content-type', args.contentType ?? 'application/json');
  if (options.key) headers.set('authorization', `Bearer ${options.key}`);
  const key = args.idempotencyKey ?? (KEYLESS.includes(operation) ? undefined : newIdempotencyKey());
  if (key !== undefined && (method === 'POST' || method === 'PUT')) headers.set('idempotency-key', key);
  for (const [name, value] of Object.entries({ ...options.headers, ...args.headers })) headers.set(name, value);
  return { method, headers, body: body as RequestInit['body'] };
}

export function exchangeFor(options: ClientOptions, operation: OperationId, args: AnyArguments): Exchange {
  const [, template] = ROUTES[operation];
  return {
    fetch: options.fetch ?? fetch,
    url: urlOf(options.url, template, args),
    init: initOf(operation, options, args),
    signal: args.signal,
    timeoutMs: args.timeoutMs ?? options.timeoutMs ?? TIMEOUT_MS,
    retries: args.retries ?? options.retries ?? RETRIES,
  };
}

export async function readAnswer(response: Response, operation: OperationId, url: string): Promise<unknown> {
  if (response.status === 204 || response.status === 304) return undefined;
  if (ROUTES[operation][2] === 'text') return response.text();
  return response.json().catch((cause: unknown) => {
    throw new ConnectionError(`The answer from ${url} is not JSON. Check that the address is Berth's.`, { cause });
  });
}
