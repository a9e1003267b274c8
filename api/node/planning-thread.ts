import { Piscina } from 'piscina';
import type { ServiceLimits } from '../../schemas/service-limits.ts';
import type { Asker, ComputationName } from '../compute/compute.ts';
import { ApiError } from '../http/problem.ts';
import type { FromThread, Order, Outcome, ThreadData, ToThread } from './thread-messages.ts';
import { transferable } from './transfer.ts';

/** Room for the young generation, so that a parsed request is rarely copied by the collector. */
const YOUNG_HEAP_MB = 48;
/** What a thread's code and schemas take, before any request. */
const IDLE_HEAP_MB = 32;
const SMALL_WORK_MB = 128;
/** Plans yield the cores to the threads that answer, write and do small work. Only Linux sets this by thread. */
const PLANNING_NICENESS = process.platform === 'linux' ? 5 : 0;
/** How long interrupted work has to reach its next step. Then its thread is ended, and a new one started. */
const STOP_WITHIN_MS = 1000;

export interface Computation {
  readonly name: ComputationName;
  readonly input: unknown;
  readonly asker: Asker;
}

interface Running {
  readonly order: number;
  readonly asker: Asker;
  /** Aborting ends the thread, which is the only way to stop work that never yields. */
  readonly ender: AbortController;
  readonly timers: NodeJS.Timeout[];
  startedAt?: number;
}

function exhausted(resource: string, variable: string): Outcome {
  const { kind, faults } = new ApiError(
    'exhausted',
    `The work needed more than ${resource}. Lower \`options.effort\`, send a smaller job, ` +
      `or ask the operator to raise ${variable}.`,
  );
  return { refused: { kind, faults } };
}

async function lookUp({ lookups }: Asker, { name, parameters, replyTo }: FromThread & { type: 'lookup' }) {
  const lookup = lookups[name] as (...parameters: unknown[]) => Promise<unknown>;
  const transferList: ArrayBuffer[] = [];
  const answer: ToThread = await lookup(...parameters).then(
    async (value) => ({ value: await transferable(value, transferList) }),
    (error: unknown) => ({ error }),
  );
  replyTo.postMessage(answer, transferList);
}

/** One thread that runs one computation at a time. It is replaced if it dies. */
export class PlanningThread {
  readonly #piscina: Piscina;
  readonly #data: ThreadData;
  #running: Running | undefined;
  #orders = 0;

  constructor(threadFile: URL, limits: ServiceLimits, takesSmallOnly = false) {
    this.#data = { limits, takesSmallOnly, stop: new Int32Array(new SharedArrayBuffer(4)) };
    const workMb = takesSmallOnly ? Math.min(SMALL_WORK_MB, limits.memoryMb) : limits.memoryMb;
    this.#piscina = new Piscina({
      filename: threadFile.href,
      minThreads: takesSmallOnly ? 0 : 1,
      maxThreads: 1,
      idleTimeout: Infinity,
      recordTiming: false,
      niceIncrement: takesSmallOnly ? 0 : PLANNING_NICENESS,
      workerData: this.#data,
      resourceLimits: { maxOldGenerationSizeMb: IDLE_HEAP_MB + workMb, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    // A thread that dies while idle is replaced, and no request is the worse for it.
    this.#piscina.on('error', () => {});
    this.#piscina.on('message', (message: FromThread) => this.#receive(message));
  }

  /** How long its computation has been running. 0 if it has none, or has not begun it. */
  get busyMs(): number {
    const startedAt = this.#running?.startedAt;
    return startedAt === undefined ? 0 : performance.now() - startedAt;
  }

  get isInterrupted(): boolean {
    return Atomics.load(this.#data.stop, 0) !== 0;
  }

  async run({ name, input, asker }: Computation): Promise<Outcome> {
    const running: Running = { order: this.#orders++, asker, ender: new AbortController(), timers: [] };
    const { signal } = running.ender;
    this.#running = running;
    try {
      const transferList: ArrayBuffer[] = [];
      const sent = await transferable(input, transferList);
      const order: Order = { order: running.order, name, input: sent, watched: asker.onProgress !== undefined };
      return await this.#piscina.run(order, { signal, transferList });
    } catch (error) {
      if (signal.aborted) return signal.reason as Outcome;
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      const { takesSmallOnly, limits } = this.#data;
      return takesSmallOnly
        ? { unfinished: 'large' }
        : exhausted(`${limits.memoryMb} MB of memory`, 'BERTH_MAX_MEMORY_MB');
    } finally {
      for (const timer of running.timers) clearTimeout(timer);
      this.#running = undefined;
      Atomics.store(this.#data.stop, 0, 0);
    }
  }

  /** Has `run` give its computation back, unless it finishes first. */
  interrupt(): void {
    if (!this.#running || this.isInterrupted) return;
    Atomics.store(this.#data.stop, 0, 1);
    this.#endAfter(STOP_WITHIN_MS, { unfinished: this.#data.takesSmallOnly ? 'large' : 'interrupted' });
  }

  /** Has it compile the engine's hot code, so that the first request is as quick as the rest. */
  warmUp(milliseconds: number): Promise<void> {
    return this.#piscina.run(milliseconds, { name: 'warmUp' });
  }

  close(): Promise<void> {
    return this.#piscina.destroy();
  }

  #endAfter(milliseconds: number, outcome: Outcome): void {
    const running = this.#running;
    running?.timers.push(setTimeout(() => running.ender.abort(outcome), milliseconds));
  }

  #receive(message: FromThread): void {
    const running = this.#running;
    if (running?.order !== message.order) return;
    if (message.type === 'lookup') lookUp(running.asker, message);
    else if (message.type === 'progress') running.asker.onProgress?.(message.progress);
    else {
      const { seconds } = this.#data.limits;
      running.startedAt = performance.now();
      this.#endAfter(seconds * 1000, exhausted(`${seconds} s`, 'BERTH_MAX_SECONDS'));
    }
  }
}
