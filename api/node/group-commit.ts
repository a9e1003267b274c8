import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Query, Write, Written } from './connection.ts';
import { isLarge, transferableCopy } from './transfer.ts';

export type Commit = (group: Write[], transferList: ArrayBuffer[]) => Promise<Written[]>;

interface Waiting {
  readonly write: Write;
  readonly buffers: ArrayBuffer[];
  resolve(rows: unknown[]): void;
  reject(error: unknown): void;
}

async function withOwnBuffers(write: Write, buffers: ArrayBuffer[]): Promise<Write> {
  const queries: Query[] = [];
  for (const { sql, params } of write)
    queries.push({ sql, params: await Promise.all(params.map((value) => transferableCopy(value, buffers))) });
  return queries;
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
    const write = queries.some(({ params }) => params.some(isLarge)) ? await withOwnBuffers(queries, buffers) : queries;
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
