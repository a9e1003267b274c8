import type { MessagePort } from 'node:worker_threads';
import { sum } from 'd3-array';
import type { ProblemKind } from '../../schemas/problem.ts';
import type { Fault } from '../../schemas/refusal.ts';
import type { ServiceLimits } from '../../schemas/service-limits.ts';
import type { ComputationName } from '../compute/compute.ts';
import type { Lookups } from '../compute/lookups.ts';
import { bytesIn } from './transfer.ts';

export interface ThreadData {
  limits: ServiceLimits;
  /** Whether it gives back work that turns out to be large. */
  takesSmallOnly: boolean;
  /** Shared memory. The main thread sets its one number to ask for a stop at the engine's next step. */
  stop: Int32Array;
}

/** A computation with more bytes than this, in its input or from the store, is not small. */
const SMALL_BYTES = 256 * 1024;

export const hasFewBytes = (value: unknown): boolean => sum(bytesIn(value), ({ length }) => length) <= SMALL_BYTES;

export interface Order {
  /** Names the computation in the messages below. */
  order: number;
  name: ComputationName;
  input: unknown;
  watched: boolean;
}

/** Why a thread gave a computation back. It has changed nothing, so it can be started again. */
export type Unfinished = 'interrupted' | 'large';

/** An error loses its class between threads, so a refusal travels as data. */
export type Outcome =
  { output: unknown } | { refused: { kind: ProblemKind; faults: readonly Fault[] } } | { unfinished: Unfinished };

export type FromThread = { order: number } & (
  | { type: 'started' }
  | { type: 'progress'; progress: number }
  | { type: 'lookup'; name: keyof Lookups; parameters: unknown[]; replyTo: MessagePort }
);

export type ToThread = { value: unknown } | { error: unknown };
