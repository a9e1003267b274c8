// Posting bytes to another thread copies them in one go, which for a large body stalls every request.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Piscina, transferableSymbol, valueSymbol } from 'piscina';

/** What is copied in well under a millisecond. */
const SLICE_BYTES = 256 * 1024;
/** How deep inside a value bytes are looked for. Deeper ones are copied as usual. */
const DEPTH = 4;

/** By its buffer, since posting a view copies all that it is a view of. */
export const isLarge = (value: unknown): value is Uint8Array<ArrayBuffer> =>
  value instanceof Uint8Array && value.buffer.byteLength > SLICE_BYTES;

/** A copy, made a slice at a time, whose buffer is added to `transferList`. Anything small is given back as it is. */
export async function transferableCopy(value: unknown, transferList: ArrayBuffer[]): Promise<unknown> {
  if (!isLarge(value)) return value;
  const copy = new Uint8Array(value.length);
  for (let at = 0; at < value.length; at += SLICE_BYTES) {
    copy.set(value.subarray(at, at + SLICE_BYTES), at);
    await nextTurn();
  }
  transferList.push(copy.buffer);
  return copy;
}

function largeBuffersIn(value: unknown, depth: number): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return isLarge(value) ? [value.buffer] : [];
  if (depth === 0 || typeof value !== 'object' || value === null) return [];
  return Object.values(value).flatMap((part) => largeBuffersIn(part, depth - 1));
}

/** A thread's result, whose large buffers Piscina will move instead of copying. */
export function moved<Result>(result: Result): Result {
  const buffers = [...new Set(largeBuffersIn(result, DEPTH + 1))];
  return Piscina.move({ [transferableSymbol]: buffers, [valueSymbol]: result } as never) as Result;
}
