import { setMaxListeners } from 'node:events';
import { closeSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa, type Options, type Result, type ResultPromise } from 'execa';

const TAIL_LINES_AT_EXIT = 40;
const TAIL_LINES_AT_TIMEOUT = 10;

export type Command = readonly [string, ...string[]];
type StartOptions = Pick<Options, 'cwd' | 'env' | 'extendEnv'> & {
  /** Leaves its standard input and output to the caller. Only its errors are logged. */
  readonly interactive?: boolean;
};

/**
 * The servers of a test cluster. If one ends without being killed through this class, every wait fails at once with
 * its name, its exit code and the end of its log. None outlives this process.
 */
export class Daemons {
  readonly #running = new Map<string, ResultPromise>();
  readonly #failure = new AbortController();

  /** Each daemon's output is appended to `NAME.log` in `logFolder`. */
  constructor(readonly logFolder: string) {
    mkdirSync(logFolder, { recursive: true });
  }

  start(name: string, [file, ...args]: Command, { interactive, ...options }: StartOptions = {}): ResultPromise {
    // A descriptor and not a pipe, which the daemon's children could hold open after it has ended.
    const log = openSync(this.#logPath(name), 'a');
    const stdio = (interactive ? ['pipe', 'pipe', log] : ['ignore', log, log]) as Options['stdio'];
    const daemon = execa(file, args, { ...options, stdio, buffer: false, reject: false, killSignal: 'SIGKILL' });
    closeSync(log);
    this.#running.set(name, daemon);
    void daemon.then((result) => {
      if (this.#running.get(name) === daemon) this.#failure.abort(new Error(this.#describeExit(name, result)));
    });
    return daemon;
  }

  signal(name: string, signal: NodeJS.Signals): void {
    this.#running.get(name)?.kill(signal);
  }

  async kill(name: string, signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    const daemon = this.#running.get(name);
    this.#running.delete(name);
    daemon?.kill(signal);
    await daemon;
  }

  async killAll(): Promise<void> {
    await Promise.all([...this.#running.keys()].map((name) => this.kill(name)));
  }

  assertAlive(): void {
    this.#failure.signal.throwIfAborted();
  }

  /** Settles as `work` does, unless a daemon dies first. */
  whileAlive<T>(work: Promise<T>): Promise<T> {
    const { signal } = this.#failure;
    // Any number of waits may be under way at once, and each removes its listener.
    setMaxListeners(0, signal);
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(signal.reason);
      if (signal.aborted) fail();
      else signal.addEventListener('abort', fail);
      void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', fail));
    });
  }

  sleep(milliseconds: number): Promise<void> {
    return this.whileAlive(sleep(milliseconds, undefined, { signal: this.#failure.signal }));
  }

  /** Polls until the probe gives something truthy. A probe that throws is tried again: daemons take time to listen. */
  async waitFor<T>(
    what: string,
    probe: () => T | Promise<T>,
    { seconds = 120, everyMs = 200 } = {},
  ): Promise<NonNullable<Exclude<T, false>>> {
    const deadline = performance.now() + seconds * 1000;
    let cause: unknown;
    while (performance.now() < deadline) {
      try {
        const found = await this.whileAlive(Promise.resolve(probe()));
        if (found) return found as NonNullable<Exclude<T, false>>;
      } catch (error) {
        cause = error;
      }
      await this.sleep(everyMs);
    }
    const logs = [...this.#running.keys()].map((name) => this.#logTail(name, TAIL_LINES_AT_TIMEOUT));
    throw new Error([`Waited ${seconds} s for ${what}.`, ...logs].join('\n'), { cause });
  }

  #logPath(name: string): string {
    return join(this.logFolder, `${name}.log`);
  }

  #logTail(name: string, count: number): string {
    const lines = readFileSync(this.#logPath(name), 'utf8').trimEnd().split('\n');
    return [`The end of ${this.#logPath(name)}:`, ...lines.slice(-count)].join('\n');
  }

  #describeExit(name: string, { exitCode, signal, cause }: Result): string {
    if (exitCode === undefined && !signal) return `${name} did not start: ${cause}`;
    return `${name} ${signal ? `was ended by ${signal}` : `exited with code ${exitCode}`}. ${this.#logTail(name, TAIL_LINES_AT_EXIT)}`;
  }
}
