import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Write, Written } from './connection.ts';
import { holdsLargeBytes, transferable } from './transfer.ts';

export type Commit = (group: Write[], transferList: ArrayBuffer[]) => Promise<Written[]>;

interface Waiting {
  readonly write: Write;
  readonly buffers: ArrayBuffer[];
  resolve(rows: unknown[]): void;
  reject(error: unknown): void;
}

/** Writes that come while one transaction is being committed share the next. */
export class GroupCommit {
  readonly #commit: Commit;
  readonly #waiting: Waiting[] = [];
  #flushing: Promise<void> | undefined;

  constructor(commit: Commit) {
    this.#commit = commit;
  }

  /** Gives the rows that its last query returned, once it is on disk. */
  async write(queries: Write): Promise<unknown[]> {
    const buffers: ArrayBuffer[] = [];
    const write = holdsLargeBytes(queries) ? await transferable(queries, buffers) : queries;
    return new Promise((resolve, reject) => {
      this.#waiting.push({ write, buffers, resolve, reject });
      this.#flushing ??= this.#flush();
    });
  }

  async settled(): Promise<void> {
    await this.#flushing;
  }

  async #flush(): Promise<void> {
    await nextTurn();
    while (this.#waiting.length > 0) await this.#commitGroup(this.#waiting.splice(0));
    this.#flushing = undefined;
  }

  async #commitGroup(group: readonly Waiting[]): Promise<void> {
    try {
      const [writes, buffers] = [group.map(({ write }) => write), group.flatMap(({ buffers }) => buffers)];
      for (const [at, written] of (await this.#commit(writes, buffers)).entries())
        if ('rows' in written) group[at].resolve(written.rows);
        else group[at].reject(Object.assign(new Error(written.error.message), written.error));
    } catch (error) {
      for (const { reject } of group) reject(error);
    }
  }
}
