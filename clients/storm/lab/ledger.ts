import { readFileSync, writeFileSync } from 'node:fs';
import { range } from 'd3-array';
import type { Workload } from './workloads.ts';

// The layout is that of Replay.java.
const [ISSUED, PROCESSED, ACKED, FAILED, REMOTE_ACKER, ROW] = range(6);
const MOST_MESSAGES = 100_000;

export const REPLAY: Workload = { id: 'replay', workers: 2, executors: 6, spouts: 2, pending: 1000 };

export interface Message {
  readonly id: number;
  /** What the bolt does with it on its first try. */
  readonly fate: 'acked' | 'failed' | 'dropped';
  readonly isProcessed: boolean;
  readonly isAcked: boolean;
  /** Whether Storm has ever told its spout that it failed. */
  readonly hasFailed: boolean;
  readonly hadRemoteAcker: boolean;
}

/** What became of each message of the `replay` topology. */
export class Ledger {
  constructor(readonly path: string) {
    writeFileSync(path, new Uint8Array(MOST_MESSAGES * ROW));
  }

  issued(): Message[] {
    const bytes = readFileSync(this.path);
    const has = (id: number, column: number): boolean => bytes[id * ROW + column] === 1;
    return range(MOST_MESSAGES)
      .filter((id) => has(id, ISSUED))
      .map((id) => ({
        id,
        fate: (['acked', 'failed', 'dropped'] as const)[Math.floor(id / REPLAY.spouts) % 10] ?? 'acked',
        isProcessed: has(id, PROCESSED),
        isAcked: has(id, ACKED),
        hasFailed: has(id, FAILED),
        hadRemoteAcker: has(id, REMOTE_ACKER),
      }));
  }
}
