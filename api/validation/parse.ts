import { mayHoldNegligible, withoutNegligible } from '../../schemas/negligible.ts';
import type { ServiceLimits } from '../../schemas/service-limits.ts';
import { accepts } from '../../schemas/validation/faults.ts';
import { ApiError } from '../http/problem.ts';
import { type PlainSchema, validate } from './validate.ts';

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = new TextEncoder().encode(
  '"\\,[]{}',
);
/** What the parser allocates for an object or list, and for a value in one. */
const CONTAINER_BYTES = 48;
const VALUE_BYTES = 8;
/** The worst case: nothing but opening brackets. */
const MOST_GROWTH = CONTAINER_BYTES + 2;

/** Trying a body whole is quickest, but Zod then holds an issue for each of its faults. */
const TRIED_WHOLE_BYTES = 2 * 1024 * 1024;

const decoder = new TextDecoder('utf-8', { fatal: true });

/** Refuses JSON that nests too deep, or that is small as text and huge as objects, before it is parsed. */
function checkStructure(bytes: Uint8Array, { nesting, memoryMb }: ServiceLimits): void {
  let depth = 0;
  // The text, and the strings that are cut from it.
  let memory = 2 * bytes.length;
  for (let at = 0; at < bytes.length && depth <= nesting; at++) {
    const byte = bytes[at];
    if (byte === QUOTE)
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) at += bytes[at] === BACKSLASH ? 1 : 0;
    else if (byte === COMMA) memory += VALUE_BYTES;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      depth++;
      memory += CONTAINER_BYTES;
    }
  }
  if (depth > nesting)
    throw new ApiError('invalid-request', `The body nests more than ${nesting} levels deep. No valid request does.`);
  if (memory > memoryMb * 2 ** 20)
    throw new ApiError('too-large', `The body cannot be read in ${memoryMb} MB of memory. Send less.`);
}

function decode(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    const isUtf16 = bytes[0] + bytes[1] === 0xff + 0xfe;
    throw new ApiError('malformed-body', `The body is ${isUtf16 ? 'UTF-16' : 'not UTF-8'}. Save it as UTF-8.`);
  }
}

/** `check` sees the value as it was sent. */
function parse(bytes: Uint8Array, check: (value: unknown) => void): unknown {
  if (bytes.length === 0) throw new ApiError('malformed-body', 'The body is empty. Send a JSON object.');
  const text = decode(bytes);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new ApiError('malformed-body', `The body is not valid JSON: ${(error as SyntaxError).message}`);
  }
  const mayChange = mayHoldNegligible(text);
  check(value);
  return mayChange ? withoutNegligible(value) : value;
}

/** For JSON that has been checked before. */
export const parseJson = (bytes: Uint8Array): unknown => parse(bytes, () => {});

/** A JSON body as a value of the schema's type. */
export function parseBody<T>(schema: PlainSchema<T>, bytes: Uint8Array, limits: ServiceLimits): T {
  // The scan costs a fifth of the parse. A small body that is valid can do without it.
  const mayExhaust = bytes.length * MOST_GROWTH > limits.memoryMb * 2 ** 20;
  if (mayExhaust) checkStructure(bytes, limits);
  return parse(bytes, (value) => {
    if (bytes.length <= TRIED_WHOLE_BYTES && accepts(schema, value)) return;
    if (!mayExhaust) checkStructure(bytes, limits);
    validate(schema, value);
  }) as T;
}
