// A local cache of one kind of object, kept up to date by list and watch, like client-go's informer.
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { type KubeApi, withQuery } from './api.ts';

const WATCH_SECONDS = 240;
const RETRY_MS = 1000;

interface Change {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK' | 'ERROR';
  object: { metadata: { uid: string; resourceVersion: string } };
}

export class Informer<Item extends { metadata: { uid: string } }> {
  /** By UID. */
  items = new Map<string, Item>();
  /** Why the copy may be out of date. */
  failure: Error | undefined;
  readonly #changes = new EventEmitter();
  readonly #api: KubeApi;
  readonly #path: string;
  readonly #schema: z.ZodType<Item>;

  constructor(api: KubeApi, path: string, schema: z.ZodType<Item>) {
    this.#api = api;
    this.#path = path;
    this.#schema = schema;
  }

  /** Resolves once the copy is full, and follows changes until the signal aborts. */
  async start(signal: AbortSignal): Promise<this> {
    void this.#follow(await this.#list(signal), signal);
    return this;
  }

  all(): Item[] {
    return [...this.items.values()];
  }

  onChange(listener: () => void): void {
    this.#changes.on('change', listener);
  }

  /** The first answer of `look`, which is asked after each change. Undefined when the time is up. */
  async until<Found>(look: () => Found | undefined, ms: number, signal: AbortSignal): Promise<Found | undefined> {
    const timeUp = new AbortController();
    const stop = (): void => timeUp.abort();
    const timer = setTimeout(stop, ms);
    signal.addEventListener('abort', stop);
    try {
      for (;;) {
        signal.throwIfAborted();
        const found = look();
        if (found !== undefined || timeUp.signal.aborted) return found;
        await once(this.#changes, 'change', { signal: timeUp.signal }).catch(() => undefined);
      }
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
    }
  }

  async #list(signal: AbortSignal): Promise<string> {
    const { items, version } = await this.#api.list(this.#path, this.#schema, signal);
    this.items = new Map(items.map((item) => [item.metadata.uid, item]));
    this.failure = undefined;
    this.#changes.emit('change');
    return version;
  }

  async #follow(first: string, signal: AbortSignal): Promise<void> {
    for (let version: string | undefined = first; !signal.aborted; ) {
      try {
        version = await this.#watch(version ?? (await this.#list(signal)), signal);
      } catch (error) {
        this.failure = error as Error;
        version = undefined;
        await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  /** Returns the resource version from which to resume. */
  async #watch(from: string, signal: AbortSignal): Promise<string> {
    const query = {
      watch: '1',
      allowWatchBookmarks: 'true',
      resourceVersion: from,
      timeoutSeconds: `${WATCH_SECONDS}`,
    };
    const input = await this.#api.open(withQuery(this.#path, query), { signal, idleMs: (WATCH_SECONDS + 30) * 1000 });
    let version = from;
    try {
      for await (const line of createInterface({ input })) {
        const { type, object }: Change = JSON.parse(line);
        if (type === 'ERROR') throw new Error('The watch fell too far behind.');
        version = object.metadata.resourceVersion;
        if (type === 'DELETED') this.items.delete(object.metadata.uid);
        else if (type !== 'BOOKMARK') this.items.set(object.metadata.uid, this.#schema.parse(object));
        this.#changes.emit('change');
      }
    } finally {
      input.destroy();
    }
    return version;
  }
}

/** Gives `work` a signal that also aborts when the work ends, so that no watch outlives it. */
export async function scoped<Result>(
  outer: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const scope = new AbortController();
  const pass = (): void => scope.abort(outer.reason);
  outer.throwIfAborted();
  outer.addEventListener('abort', pass);
  try {
    return await work(scope.signal);
  } finally {
    outer.removeEventListener('abort', pass);
    scope.abort();
  }
}
