// A computation is a function whose work grows with a request: parsing it, running the engine, writing the answer.
// Node runs it on a thread, so its input and output must survive structured cloning. Bytes cross most cheaply.
import type { ServiceLimits } from '../../schemas/service-limits.ts';
import type { computations } from './computations.ts';
import type { Lookups } from './lookups.ts';

export interface Limits extends ServiceLimits {
  /** Is told a request's tasks, flows and nodes together, before its model is built. It throws to stop the work. */
  readonly onSized?: (size: number) => void;
}

/** Up to this size, work is likely to take milliseconds. */
export const SMALL_SIZE = 2000;

/** What a computation is given beside its input. */
export interface Context {
  readonly limits: Limits;
  readonly lookups: Lookups;
  /** Present when somebody is watching. It rejects once the work is cancelled. */
  readonly report?: (progress: number) => Promise<void>;
  /** The least advance that is worth a report. */
  readonly reportEvery?: number;
  /** Called before each of the engine's steps. It throws to stop the work, or gives a promise to hold it up. */
  readonly beforeStep?: () => Promise<void> | undefined;
}

/** What the asker of a computation provides. */
export interface Asker {
  /** Whose share of the threads it uses. */
  readonly tenant: string;
  readonly lookups: Lookups;
  readonly onProgress?: (progress: number) => Promise<void>;
  readonly signal?: AbortSignal;
}

export type ComputationName = keyof typeof computations;
export type InputOf<Name extends ComputationName> = Parameters<(typeof computations)[Name]>[0];
export type OutputOf<Name extends ComputationName> = Awaited<ReturnType<(typeof computations)[Name]>>;

export type Compute = <Name extends ComputationName>(
  name: Name,
  input: InputOf<Name>,
  asker: Asker,
) => Promise<OutputOf<Name>>;

const REPORT_EVERY = 0.02;

/** Runs the engine's steps to their end, reporting progress on the way. */
export async function drive<Result>(
  steps: Generator<number, Result>,
  { report, reportEvery = REPORT_EVERY, beforeStep }: Context,
): Promise<Result> {
  let reported = 0;
  for (;;) {
    const pause = beforeStep?.();
    if (pause) await pause;
    const step = steps.next();
    if (step.done) return step.value;
    if (!report || step.value < reported + reportEvery) continue;
    reported = step.value;
    await report(reported);
  }
}
