import type { Allowance } from '../access/byte-budget.ts';
import { JSON_TYPE } from '../http/body.ts';
import { type Streamed, WHOLE_ANSWER_BYTES } from '../http/streamed.ts';
import type { Reply } from './route.ts';

/** What a streamed document holds: a few stored parts, and what is inflated but not yet sent. */
const STREAM_BYTES = 2 * 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;

function inChunks(bytes: Uint8Array): Streamed {
  function* chunks(): Generator<Uint8Array> {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
  }
  return { length: bytes.length, chunks };
}

/** Calls `onEnd` when the last chunk is taken, the reader goes, or reading fails. */
function readableOf(streamed: Streamed, onEnd: () => void): ReadableStream<Uint8Array> {
  const chunks = (async function* () {
    for await (const chunk of streamed.chunks()) if (chunk.length > 0) yield chunk;
  })();
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next().catch((error: unknown) => {
        onEnd();
        throw error;
      });
      if (!next.done) return controller.enqueue(next.value);
      onEnd();
      controller.close();
    },
    async cancel() {
      onEnd();
      await chunks.return();
    },
  });
}

/** A large answer stays in the request's allowance until it is read. A small one leaves it at once. */
export function respond({ status, body, stream, headers }: Reply, request: Request, allowance: Allowance): Response {
  const typed = { 'content-type': JSON_TYPE, 'x-content-type-options': 'nosniff', ...headers };
  const streamed = stream ?? (body && body.length > WHOLE_ANSWER_BYTES ? inChunks(body) : undefined);
  if (!streamed) {
    allowance.release();
    return new Response((body as Uint8Array<ArrayBuffer>) ?? null, { status, headers: body ? typed : headers });
  }
  const init = { status, headers: { ...typed, 'content-length': String(streamed.length) } };
  if (request.method === 'HEAD') {
    allowance.release();
    return new Response(null, init);
  }
  allowance.keep(stream ? 0 : streamed.length);
  if (stream) allowance.take(Math.min(streamed.length, STREAM_BYTES));
  return new Response(readableOf(streamed, allowance.release), init);
}
