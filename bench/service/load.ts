import { loadavg } from 'node:os';
import { type Headers, smallRun } from './berth.ts';
import { Connection, encodeRequest } from './connection.ts';

export interface Load {
  readonly url: string;
  readonly connections: number;
  /** Sent in turn, and again from the first. */
  readonly requests: readonly Buffer[];
  onAnswer?(body: Buffer): void;
}

/** Sends on each connection, one request after another, while `goesOn`. Gives each request's milliseconds. */
export async function drive(load: Load, goesOn: (sent: number) => boolean): Promise<number[]> {
  const { url, connections, requests, onAnswer } = load;
  const times: number[] = [];
  let sent = 0;
  async function loop(): Promise<void> {
    const connection = new Connection(url);
    try {
      while (goesOn(sent)) {
        const startedAt = performance.now();
        const body = await connection.expect(requests[sent++ % requests.length]);
        times.push(performance.now() - startedAt);
        onAnswer?.(body);
      }
    } finally {
      connection.close();
    }
  }
  await Promise.all(Array.from({ length: connections }, loop));
  return times;
}

export interface Pace {
  readonly url: string;
  readonly requests: readonly Buffer[];
  readonly everyMs: number;
}

/** Sends at a steady pace, and no request waits for the one before: a stall then counts against all that it delays. */
export async function sendWhile({ url, requests, everyMs }: Pace, work: Promise<unknown>): Promise<number[]> {
  const idle = Array.from({ length: 4 }, () => new Connection(url));
  const times: Promise<number>[] = [];
  async function send(request: Buffer): Promise<number> {
    const connection = idle.pop() ?? new Connection(url);
    const startedAt = performance.now();
    await connection.expect(request);
    idle.push(connection);
    return performance.now() - startedAt;
  }
  const pacer = setInterval(() => times.push(send(requests[times.length % requests.length])), everyMs);
  await work.finally(() => clearInterval(pacer));
  return Promise.all(times).finally(() => {
    for (const connection of idle) connection.close();
  });
}

export function lasting(milliseconds: number): () => boolean {
  const deadline = performance.now() + milliseconds;
  return () => performance.now() < deadline;
}

export const idOf = (body: Buffer): string => JSON.parse(String(body)).id;

/** Stores small runs, and gives a request that reads each. */
export async function storeRuns(url: string, headers: Headers, count: number): Promise<Buffer[]> {
  const reads: Buffer[] = [];
  const onAnswer = (body: Buffer) => reads.push(encodeRequest(`/v1/runs/${idOf(body)}`, headers));
  const requests = [encodeRequest('/v1/runs', headers, smallRun())];
  await drive({ url, connections: 16, requests, onAnswer }, (sent) => sent < count);
  return reads;
}

export const quantile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** Says how busy the machine was, and fails the command if a target was missed. */
export function conclude(targets: Record<string, boolean>): void {
  console.log(`Load average over the last minute, with the benchmark's own: ${loadavg()[0].toFixed(1)}`);
  for (const [target, isMet] of Object.entries(targets)) console.log(`${isMet ? 'Met' : 'MISSED'}: ${target}`);
  if (Object.values(targets).includes(false)) process.exitCode = 1;
}
