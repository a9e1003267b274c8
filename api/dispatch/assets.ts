import type { Context } from 'hono';
import { sha1 } from 'hono/utils/crypto';
import { getMimeType } from 'hono/utils/mime';
import { ApiError } from '../http/problem.ts';
import type { Services } from '../runtime/services.ts';

const PAGES = new Map([
  ['/', '/index.html'],
  ['/docs', '/docs/index.html'],
  ['/docs/', '/docs/index.html'],
]);

/** No step may start with a dot, so no path leaves the folder. */
const SAFE_PATH = /^(\/[\w-][\w.-]*)+$/;

const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; worker-src 'self' blob:; " +
  "base-uri 'none'; frame-ancestors 'none'";

/** A proxy that compresses an answer marks its tag as weak, and a browser sends that back. */
const isKnown = (tag: string, known = ''): boolean =>
  known.split(',').some((each) => each.trim().replace(/^W\//, '') === tag);

/** The pages and their files. They hold no data, so they need no key. */
export async function serveAsset({ readAsset }: Services, { req }: Context): Promise<Response> {
  const path = PAGES.get(req.path) ?? req.path;
  const isRead = req.method === 'GET' || req.method === 'HEAD';
  const bytes = isRead && SAFE_PATH.test(path) ? await readAsset(path) : undefined;
  if (!bytes) throw new ApiError('not-found', 'Nothing is served at this path. /docs lists what is.');
  const etag = `"${await sha1(bytes)}"`;
  const isFresh = isKnown(etag, req.header('if-none-match'));
  return new Response(isFresh ? null : (bytes as Uint8Array<ArrayBuffer>), {
    status: isFresh ? 304 : 200,
    headers: {
      'content-type': path.endsWith('.yaml') ? 'application/yaml' : (getMimeType(path) ?? 'text/plain; charset=utf-8'),
      'content-security-policy': POLICY,
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-cache',
      etag,
    },
  });
}
