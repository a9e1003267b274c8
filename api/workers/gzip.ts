/** Inflates to a megabyte at most. */
const PIECE_BYTES = 1024;
const READ_BYTES = 256 * 1024;

export async function gzip(bytes: Uint8Array): Promise<Uint8Array> {
  const content = new Response(bytes as Uint8Array<ArrayBuffer>).body;
  return new Uint8Array(await new Response(content?.pipeThrough(new CompressionStream('gzip'))).arrayBuffer());
}

async function* piecesOf(parts: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  for await (const part of parts)
    for (let at = 0; at < part.length; at += PIECE_BYTES) yield part.slice(at, at + PIECE_BYTES);
}

/** workerd inflates whatever is written at once, whether or not it is read. So it is fed only while a read waits. */
export async function* gunzipParts(parts: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream('gzip');
  const [reader, writer, pieces] = [readable.getReader({ mode: 'byob' }), writable.getWriter(), piecesOf(parts)];
  let last = new Uint8Array(READ_BYTES).subarray(0, 0);
  for (let isFed = false; ; ) {
    const mayHoldMore = last.length === READ_BYTES;
    let isAnswered = false;
    const reading = reader.read(new Uint8Array(last.buffer)).finally(() => {
      isAnswered = true;
    });
    if (mayHoldMore) await new Promise((resolve) => setTimeout(resolve));
    while (!isAnswered && !isFed) {
      const piece = await pieces.next();
      isFed = piece.done === true;
      await (piece.done ? writer.close() : writer.write(piece.value));
    }
    const { done, value } = await reading;
    if (done) return;
    last = value;
    yield value.slice();
  }
}
