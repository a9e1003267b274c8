// An HTTP client that does almost nothing. It shares the cores with the server, and whatever it spends on a request
// is added to both sides of a comparison, which would flatter the slower one.
import { connect, type Socket } from 'node:net';
import type { Headers } from './berth.ts';

const SILENCE_MS = 120_000;

export interface Answer {
  readonly status: number;
  readonly body: Buffer;
}

/** A GET, or a POST of JSON, as it goes over the wire. */
export function encodeRequest(path: string, headers: Headers, body?: string | Buffer): Buffer {
  const content = body && { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) };
  const lines = Object.entries({ host: 'localhost', ...headers, ...content }).map(([name, text]) => `${name}: ${text}`);
  const head = `${body ? 'POST' : 'GET'} ${path} HTTP/1.1\r\n${lines.join('\r\n')}\r\n\r\n`;
  return Buffer.concat([Buffer.from(head), Buffer.from(body ?? '')]);
}

/** Undefined until all of the answer has come. */
function decodeAnswer(bytes: Buffer): Answer | undefined {
  const headEnd = bytes.indexOf('\r\n\r\n');
  if (headEnd === -1) return undefined;
  const head = bytes.toString('latin1', 0, headEnd);
  const body = bytes.subarray(headEnd + 4);
  const length = Number(head.match(/^content-length: (\d+)/im)?.[1]);
  return body.length >= length ? { status: Number(head.split(' ', 2)[1]), body } : undefined;
}

/** One kept-alive connection, with one request at a time. */
export class Connection {
  readonly #socket: Socket;
  #received: Buffer = Buffer.alloc(0);
  #waiting?: { resolve(answer: Answer): void; reject(error: Error): void };

  constructor(url: string) {
    const { hostname, port } = new URL(url);
    this.#socket = connect({ host: hostname, port: Number(port), noDelay: true })
      .setTimeout(SILENCE_MS, () => this.close())
      .on('data', (chunk: Buffer) => this.#receive(chunk))
      .on('error', () => {})
      .on('close', () => this.#waiting?.reject(new Error('The connection closed before the answer came.')));
  }

  send(request: Buffer): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.#socket.destroyed) return reject(new Error('The connection is closed.'));
      this.#waiting = { resolve, reject };
      this.#socket.write(request);
    });
  }

  /** The body of an answer that is a success. */
  async expect(request: Buffer): Promise<Buffer> {
    const { status, body } = await this.send(request);
    if (status >= 300) throw new Error(`The answer was ${status}: ${body}`);
    return body;
  }

  /** Sends a request, and never reads its answer. */
  stall(request: Buffer): void {
    this.#socket.pause().write(request);
  }

  close(): void {
    this.#socket.destroy();
  }

  #receive(chunk: Buffer): void {
    this.#received = this.#received.length > 0 ? Buffer.concat([this.#received, chunk]) : chunk;
    const answer = decodeAnswer(this.#received);
    if (!answer) return;
    this.#received = Buffer.alloc(0);
    this.#waiting?.resolve(answer);
  }
}
