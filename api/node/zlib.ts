// zlib works off the main thread, but returns to it after each chunk of output, and joins the chunks there.
// So each call asks for chunks that hold all of its output.
import { pipeline, Readable } from 'node:stream';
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

/** An error of `parts` reaches the reader through the stream that it destroys. */
export const gunzipParts = (parts: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> =>
  pipeline(Readable.from(parts, { objectMode: false }), zlib.createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
