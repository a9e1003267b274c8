// zlib works off the main thread, but returns to it after each chunk of output, and joins the chunks there.
// So each call asks for chunks that hold all of its output.
import { pipeline, Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import zlib from 'node:zlib';

const CHUNK_BYTES = 64 * 1024;
/** JSON seldom compresses worse. */
const USUAL_RATIO = 4;

export function gzip(bytes: Uint8Array): Promise<Uint8Array> {
  const chunkSize = Math.max(CHUNK_BYTES, Math.ceil(bytes.length / USUAL_RATIO));
  return promisify(zlib.gzip)(bytes, { level: 1, chunkSize });
}

/** Undefined if the content is larger than `maxBytes`, for which it sets room aside. */
export async function gunzip(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array | undefined> {
  const chunkSize = Math.max(zlib.constants.Z_MIN_CHUNK, maxBytes + 1);
  try {
    return await promisify(zlib.gunzip)(bytes, { chunkSize, maxOutputLength: Math.max(1, maxBytes) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw error;
  }
}

let lastTurn: Promise<void> = Promise.resolve();

/** All streams together get one chunk in each turn of the event loop, so that many readers delay no other request. */
export async function* gunzipParts(parts: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const inflater = zlib.createGunzip({ chunkSize: CHUNK_BYTES });
  // An error of `parts` reaches the loop through the inflater, which it destroys.
  for await (const chunk of pipeline(Readable.from(parts, { objectMode: false }), inflater, () => {})) {
    lastTurn = lastTurn.then(() => nextTurn());
    await lastTurn;
    yield chunk;
  }
}
