// Answers that hold a stored document. A large one is read only as fast as the client takes it.
import { concatBytes, type OpenDocument } from '../../db/documents.ts';
import { ApiError } from './problem.ts';

/** An answer of up to this size is sent in one piece. */
export const WHOLE_ANSWER_BYTES = 256 * 1024;

export interface Streamed {
  readonly length: number;
  chunks(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** The part of a reply that is its body: one or the other. */
export interface Content {
  readonly body?: Uint8Array;
  readonly stream?: Streamed;
}

/** Text to send around a document, and how many of the document's first bytes to leave out. */
interface Frame {
  readonly before: string;
  readonly skip: number;
  readonly after: string;
}

const NO_FRAME: Frame = { before: '', skip: 0, after: '' };
const encoder = new TextEncoder();

export async function contentOf(document: OpenDocument, frame = NO_FRAME): Promise<Content> {
  const [before, after] = [encoder.encode(frame.before), encoder.encode(frame.after)];
  const length = before.length + document.length - frame.skip + after.length;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    let { skip } = frame;
    yield before;
    for await (const chunk of document.stream()) {
      yield chunk.subarray(skip);
      skip = Math.max(0, skip - chunk.length);
    }
    yield after;
  }
  if (length > WHOLE_ANSWER_BYTES) return { stream: { length, chunks } };
  const bytes = await document.read();
  if (!bytes)
    throw new ApiError('unavailable', 'It was replaced or deleted while it was read. Ask again.', {
      'retry-after': '1',
    });
  return { body: concatBytes([before, bytes.subarray(frame.skip), after]) };
}

const unclosed = (fields: object): string => JSON.stringify(fields).slice(0, -1);

/** `{ ...fields, [name]: document }`. `fields` must not be empty. */
export const contentWithField = (fields: object, name: string, document: OpenDocument): Promise<Content> =>
  contentOf(document, { before: `${unclosed(fields)},"${name}":`, skip: 0, after: '}' });

/** `{ ...fields, ...document }`, where the document is an object as `encodeJson` writes it. */
export const mergedContent = (fields: object, document: OpenDocument): Promise<Content> =>
  contentOf(document, { before: unclosed(fields) + (document.length > '{}'.length ? ',' : ''), skip: 1, after: '' });
