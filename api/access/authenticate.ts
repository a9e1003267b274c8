import type { KeyRow } from '../../db/access.ts';
import type { Actor } from '../../db/ids.ts';
import type { Scope } from '../../schemas/key.ts';
import { sha256 } from '../http/digest.ts';
import { ApiError } from '../http/problem.ts';
import type { Services } from '../runtime/services.ts';

export interface Caller extends Actor {
  readonly scopes: readonly Scope[];
}

/** Owns what is stored without a key, so that its first key finds all of that again. */
export const DEFAULT_TENANT = 'default';

export const ANONYMOUS: Caller = { tenant: '', keyId: null, scopes: [] };
const KEYLESS: Caller = { tenant: DEFAULT_TENANT, keyId: null, scopes: ['admin'] };

const GRANTED_BY: Record<Scope, readonly Scope[]> = {
  read: ['read', 'write', 'admin'],
  report: ['report', 'write', 'admin'],
  write: ['write', 'admin'],
  admin: ['admin'],
};

export const isLoopback = (hostname: string): boolean => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(hostname);

const unauthenticated = (detail: string): ApiError =>
  new ApiError('unauthenticated', detail, { 'www-authenticate': 'Bearer' });

/** Without keys, only these checks keep a web page in the user's browser from using the service. */
function refuseForeignSites(request: Request): void {
  const url = new URL(request.url);
  const origin = request.headers.get('origin');
  const remedy = 'Create a key with `berth keys create` and send it, or call Berth at localhost.';
  if (!isLoopback(url.hostname))
    throw new ApiError('forbidden', `Without a key, Berth does not answer to the host ${url.hostname}. ${remedy}`);
  if (origin !== null && origin !== url.origin)
    throw new ApiError('forbidden', `Without a key, Berth does not answer pages from ${origin}. ${remedy}`);
}

/** Of keys that were valid when last used. WebCrypto hashes on another thread, which takes longer than a whole read. */
const hashes = new Map<string, string>();

/** The database is asked every time, so that a revocation holds at once. */
async function findKey(store: Services['store'], secret: string): Promise<KeyRow | undefined> {
  const hash = hashes.get(secret) ?? (await sha256(secret));
  const key = await store.keys.findValid(hash);
  if (key) hashes.set(secret, hash);
  else hashes.delete(secret);
  return key;
}

export async function authenticate({ config, store, loopback }: Services, request: Request): Promise<Caller> {
  if (config.auth === 'none') return KEYLESS;
  const header = request.headers.get('authorization');
  const secret = header?.match(/^bearer +(\S+)$/i)?.[1];
  if (secret) {
    const key = await findKey(store, secret);
    if (!key) throw unauthenticated('The API key is unknown, or has been revoked.');
    return { tenant: key.tenant, keyId: key.id, scopes: key.scopes };
  }
  if (!loopback || (await store.keys.anyCreated()))
    throw unauthenticated('Send an API key in the header `Authorization: Bearer KEY`.');
  refuseForeignSites(request);
  return KEYLESS;
}

export function requireScope({ scopes }: Caller, needed: Scope): void {
  if (scopes.some((scope) => GRANTED_BY[needed].includes(scope))) return;
  throw new ApiError('forbidden', `This needs a key with the scope ${needed}. This one has: ${scopes.join(', ')}.`);
}
