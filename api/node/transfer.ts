// Posting bytes to another thread copies them in one go, which for a large body stalls every request.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Piscina, transferableSymbol, valueSymbol } from 'piscina';

/** What is copied in well under a millisecond. */
const SLICE_BYTES = 256 * 1024;
/** How deep inside a value bytes are looked for. Deeper ones are copied as usual. */
const DEPTH = 5;

/** By its buffer, since posting a view copies all that it is a view of. */
const isLarge = (bytes: Uint8Array): boolean => bytes.buffer.byteLength > SLICE_BYTES;

/** The byte arrays in a value. */
export function bytesIn(value: unknown, depth = DEPTH): Uint8Array[] {
  if (ArrayBuffer.isView(value)) return value instanceof Uint8Array ? [value] : [];
  if (depth === 0 || typeof value !== 'object' || value === null) return [];
  return (value instanceof Map ? [...value.values()] : Object.values(value)).flatMap((part) =>
    bytesIn(part, depth - 1),
  );
}

export const holdsLargeBytes = (value: unknown): boolean => bytesIn(value).some(isLarge);

/** The value with its large byte arrays copied, a slice at a time. Their buffers are added to `transferList`. */
export async function transferable<Value>(value: Value, transferList: ArrayBuffer[]): Promise<Value> {
  if (!holdsLargeBytes(value) || value instanceof Map) return value;
  if (value instanceof Uint8Array) return (await copyOf(value, transferList)) as Value;
  const copy = (Array.isArray(value) ? [...value] : { ...value }) as Value;
  for (const key in copy) copy[key] = await transferable(copy[key], transferList);
  return copy;
}

async function copyOf(bytes: Uint8Array, transferList: ArrayBuffer[]): Promise<Uint8Array> {
  const copy = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    if (at > 0) await nextTurn();
    copy.set(bytes.subarray(at, at + SLICE_BYTES), at);
  }
  transferList.push(copy.buffer);
  return copy;
}

/** A thread's result, whose large buffers Piscina will move instead of copying. */
export function moved<Result>(result: Result): Result {
  const buffers = [
    ...new Set(
      bytesIn(result)
        .filter(isLarge)
        .map(({ buffer }) => buffer),
    ),
  ];
  return Piscina.move({ [transferableSymbol]: buffers, [valueSymbol]: result } as never) as Result;
}
