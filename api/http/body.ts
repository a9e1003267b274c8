import { concatBytes } from '../../db/documents.ts';
import { gunzip, isGzip } from '../../formats/input/gzip.ts';
import { ApiError } from './problem.ts';

export const JSON_TYPE = 'application/json';

export const streamOf = (bytes: Uint8Array): ReadableStream<Uint8Array<ArrayBuffer>> =>
  new ReadableStream({
    start(controller) {
      controller.enqueue(bytes as Uint8Array<ArrayBuffer>);
      controller.close();
    },
  });

const tooLarge = (limit: number, when: string): ApiError =>
  new ApiError(
    'too-large',
    `The body is larger than ${limit} bytes ${when}. Send flows between components in place of task pairs, ` +
      'or ask the operator to raise BERTH_MAX_BODY_BYTES.',
  );

async function readUpTo(stream: ReadableStream<Uint8Array>, limit: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream.values({ preventCancel: true })) {
    length += chunk.length;
    if (length > limit) throw tooLarge(limit, 'as sent');
    chunks.push(chunk);
  }
  return concatBytes(chunks);
}

async function readAsSent(request: Request, limit: number): Promise<Uint8Array> {
  const declared = request.headers.get('content-length');
  if (Number(declared) > limit) throw tooLarge(limit, 'as sent');
  if (declared !== null) return new Uint8Array(await request.arrayBuffer());
  return request.body ? readUpTo(request.body, limit) : new Uint8Array();
}

/** The media type of the body, which must be one of those accepted. */
export function mediaTypeOf(request: Request, accepted: readonly string[]): string {
  const mediaType = (request.headers.get('content-type') ?? '').split(';')[0].trim().toLowerCase();
  if (accepted.includes(mediaType)) return mediaType;
  const sent = mediaType ? `The Content-Type is ${mediaType}` : 'There is no Content-Type';
  throw new ApiError('unsupported-media-type', `${sent}. Send ${accepted.join(' or ')}.`);
}

/** The body's bytes, with gzip undone whether or not a header announces it. */
export async function readBody(request: Request, limit: number): Promise<Uint8Array> {
  const encoding = request.headers.get('content-encoding')?.toLowerCase() ?? 'identity';
  if (encoding !== 'identity' && encoding !== 'gzip')
    throw new ApiError('unsupported-media-type', `The Content-Encoding is ${encoding}. Send gzip, or none.`);
  try {
    const bytes = await readAsSent(request, limit);
    if (encoding !== 'gzip' && !isGzip(bytes)) return bytes;
    const content = await gunzip(bytes, limit);
    if (!content) throw tooLarge(limit, 'after gzip');
    return content;
  } catch (error) {
    if (error instanceof ApiError) throw error;
    throw new ApiError('malformed-body', 'The body is cut short, or its gzip is damaged. Send it again.');
  }
}
