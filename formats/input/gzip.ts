const PIECE = 4096;

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** An inflater may expand all that it is handed, a thousandfold, before any of it is read and counted. */
function inPieces(bytes: Uint8Array): ReadableStream<Uint8Array<ArrayBuffer>> {
  let offset = 0;
  const pull = (controller: ReadableStreamDefaultController): void => {
    if (offset < bytes.length) controller.enqueue(bytes.slice(offset, offset + PIECE));
    else controller.close();
    offset += PIECE;
  };
  return new ReadableStream({ pull });
}

/** Undefined as soon as the content is larger than `maxBytes`. Rejects when the gzip is damaged or cut short. */
export async function gunzip(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array | undefined> {
  const reader = inPieces(bytes).pipeThrough(new DecompressionStream('gzip')).getReader();
  const pieces: Uint8Array[] = [];
  for (let length = 0; length <= maxBytes; ) {
    const { done, value } = await reader.read();
    if (done) return joined(pieces, length);
    pieces.push(value);
    length += value.length;
  }
  await reader.cancel().catch(() => undefined);
  return undefined;
}

function joined(pieces: readonly Uint8Array[], length: number): Uint8Array {
  const whole = new Uint8Array(length);
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}
