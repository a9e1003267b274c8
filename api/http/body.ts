import type { Database } from '../../db/database.ts';
import { concatBytes, statedLength } from '../../db/documents.ts';
import { isGzip } from '../../formats/input/gzip.ts';
import { ApiError } from './problem.ts';

export const JSON_TYPE = 'application/json';

/** A longer body is copied as it arrives, since joining its chunks at the end would stall other requests. */
const JOINED_BYTES = 256 * 1024;
/** No gzip inflates by more. */
const MOST_INFLATION = 1032;

export interface BodyReading {
  readonly limit: number;
  /** Is told of bytes before they are held, and may throw. */
  readonly take: (bytes: number) => void;
  readonly gunzip: Database['gunzip'];
}

const tooLarge = (limit: number, when: string): ApiError =>
  new ApiError(
    'too-large',
    `The body is larger than ${limit} bytes ${when}. Send flows between components in place of task pairs, ` +
      'or ask the operator to raise BERTH_MAX_BODY_BYTES.',
  );

async function readUndeclared(stream: ReadableStream<Uint8Array>, { limit, take }: BodyReading): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream.values({ preventCancel: true })) {
    length += chunk.length;
    if (length > limit) throw tooLarge(limit, 'as sent');
    take(chunk.length);
    chunks.push(chunk);
  }
  return concatBytes(chunks);
}

async function readDeclared(stream: ReadableStream<Uint8Array>, declared: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(declared);
  let length = 0;
  for await (const chunk of stream) {
    bytes.set(chunk, length);
    length += chunk.length;
  }
  return bytes.subarray(0, length);
}

async function readAsSent(request: Request, reading: BodyReading): Promise<Uint8Array> {
  const header = request.headers.get('content-length') ?? '';
  if (!/^\d+$/.test(header)) return request.body ? readUndeclared(request.body, reading) : new Uint8Array();
  const declared = Number(header);
  if (declared > reading.limit) throw tooLarge(reading.limit, 'as sent');
  reading.take(declared);
  if (declared > JOINED_BYTES && request.body) return readDeclared(request.body, declared);
  return new Uint8Array(await request.arrayBuffer());
}

/** Takes room for the length that the gzip states, and then, if that was not all of it, for the most that it can be. */
async function inflate(bytes: Uint8Array, { limit, take, gunzip }: BodyReading): Promise<Uint8Array> {
  const most = Math.min(limit, MOST_INFLATION * bytes.length);
  let taken = 0;
  for (const room of new Set([Math.min(statedLength(bytes), most), most])) {
    take(room - taken);
    taken = room;
    const content = await gunzip(bytes, room);
    if (content) return content;
  }
  throw tooLarge(limit, 'after gzip');
}

/** The media type of the body, which must be one of those accepted. */
export function mediaTypeOf(request: Request, accepted: readonly string[]): string {
  const mediaType = (request.headers.get('content-type') ?? '').split(';')[0].trim().toLowerCase();
  if (accepted.includes(mediaType)) return mediaType;
  const sent = mediaType ? `The Content-Type is ${mediaType}` : 'There is no Content-Type';
  throw new ApiError('unsupported-media-type', `${sent}. Send ${accepted.join(' or ')}.`);
}

/** The body's bytes, with gzip undone whether or not a header announces it. */
export async function readBody(request: Request, reading: BodyReading): Promise<Uint8Array> {
  const encoding = request.headers.get('content-encoding')?.toLowerCase() ?? 'identity';
  if (encoding !== 'identity' && encoding !== 'gzip')
    throw new ApiError('unsupported-media-type', `The Content-Encoding is ${encoding}. Send gzip, or none.`);
  try {
    const bytes = await readAsSent(request, reading);
    return encoding === 'gzip' || isGzip(bytes) ? await inflate(bytes, reading) : bytes;
  } catch (error) {
    if (error instanceof ApiError) throw error;
    throw new ApiError('malformed-body', 'The body is cut short, or its gzip is damaged. Send it again.');
  }
}
