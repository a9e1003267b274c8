import { join } from 'node:path';
import type { Readable } from 'node:stream';
import Sqlite from 'better-sqlite3';
import { Miniflare } from 'miniflare';
import { WORKER_BUNDLE } from './build.ts';
import { startServer } from './server-process.ts';

export type Variables = Record<string, string>;

export interface Instance {
  url: string;
  /** Runs SQL on the database behind the service. */
  sql(text: string, ...parameters: unknown[]): Promise<Record<string, unknown>[]>;
  /** All that it has written to stdout and stderr. */
  output(): string;
  stop(signal?: NodeJS.Signals): Promise<void>;
  /** On Workers: to send queue messages and scheduled events. */
  miniflare?: Miniflare;
}

/** The built command, in a process of its own. */
async function startNode(folder: string, variables: Variables): Promise<Instance> {
  const path = join(folder, 'berth.db');
  const env = { PORT: '0', BERTH_DB: path, BERTH_THREADS: '1', BERTH_WARM_UP_MS: '0', ...variables };
  const { url, output, stop } = await startServer(process.execPath, ['dist/berth.js', 'serve'], { env });
  return {
    url,
    output,
    async sql(text, ...parameters) {
      const connection = new Sqlite(path);
      try {
        const statement = connection.prepare<unknown[], Record<string, unknown>>(text);
        if (statement.reader) return statement.all(parameters);
        statement.run(parameters);
        return [];
      } finally {
        connection.close();
      }
    },
    async stop(signal = 'SIGTERM') {
      const code = await stop(signal);
      if (signal === 'SIGTERM' && code) throw new Error(`Berth exited with ${code}: ${output()}`);
    },
  };
}

const ONE_AT_A_TIME = { maxBatchSize: 1, maxBatchTimeout: 0 };

/** Miniflare's own proxy for D1 makes blocking calls, which on a busy machine now and then fail an assertion. */
const SQL_WORKER = `export default {
  async fetch(request, { DB }) {
    const { text, parameters } = await request.json();
    return Response.json((await DB.prepare(text).bind(...parameters).all()).results);
  },
};`;

/** Real workerd, with the bindings of `wrangler.toml`. */
async function startWorkers(
  folder: string,
  variables: Variables,
  options: { inspectorPort?: number } = {},
): Promise<Instance> {
  let output = '';
  const miniflare = new Miniflare({
    ...options,
    cf: false,
    port: 0,
    d1Persist: folder,
    workers: [
      {
        name: 'berth',
        modules: [{ type: 'ESModule', path: WORKER_BUNDLE }],
        compatibilityDate: '2026-04-01',
        compatibilityFlags: ['enable_request_signal', 'queue_consumer_no_wait_for_wait_until'],
        bindings: variables,
        d1Databases: ['DB'],
        queueProducers: { RUNS: 'berth-runs', DELIVERIES: 'berth-deliveries' },
        queueConsumers: { 'berth-runs': ONE_AT_A_TIME, 'berth-deliveries': ONE_AT_A_TIME },
        serviceBindings: { ASSETS: 'assets' },
      },
      { name: 'sql', modules: true, script: SQL_WORKER, d1Databases: ['DB'], routes: ['sql.test/*'] },
      // Apart, since Miniflare delivers no scheduled event to a Worker that has assets.
      {
        name: 'assets',
        modules: true,
        script: 'export default {};',
        assets: { directory: 'dist/public', assetConfig: { html_handling: 'none' } },
      },
    ],
    unsafeTriggerHandlers: true,
    handleRuntimeStdio: (...streams: Readable[]) => {
      for (const stream of streams)
        stream.on('data', (chunk) => {
          output += chunk;
        });
    },
  });
  const url = (await miniflare.ready).origin;
  await (await fetch(`${url}/healthz`)).arrayBuffer();
  return {
    url,
    miniflare,
    output: () => output,
    async sql(text, ...parameters) {
      const body = JSON.stringify({ text, parameters });
      const answer = await miniflare.dispatchFetch('http://sql.test/', { method: 'POST', body });
      if (!answer.ok) throw new Error(await answer.text());
      return (await answer.json()) as Record<string, unknown>[];
    },
    stop: () => miniflare.dispose(),
  };
}

export const RUNTIMES = { node: startNode, workers: startWorkers };
export type Runtime = keyof typeof RUNTIMES;
