import type { D1Database, Fetcher } from '@cloudflare/workers-types';
import { migrate } from '../../db/migrate.ts';
import { createStore } from '../../db/store.ts';
import { inlineCompute } from '../compute/inline.ts';
import { Monitor } from '../operations/monitor.ts';
import {
  misspeltVariables,
  type RuntimeDefaults,
  readConfig,
  VARIABLE_NAMES,
  warnOfMisspellings,
} from '../runtime/config.ts';
import type { Services } from '../runtime/services.ts';
import { openD1 } from './d1.ts';
import { consoleLog } from './log.ts';
import { type Queues, sendFor } from './queues.ts';

/** The bindings of `wrangler.toml`. Its variables stand beside them. */
export interface Bindings extends Queues {
  DB: D1Database;
  ASSETS: Fetcher;
}

/** An isolate has 128 MB, and an invocation the 300 s of CPU that `wrangler.toml` asks for. */
const WORKERS_DEFAULTS: RuntimeDefaults = {
  bodyBytes: 12 * 1024 * 1024,
  tasks: 20_000,
  flows: 200_000,
  nodes: 2000,
  memoryMb: 80,
  seconds: 300,
  inlineSize: 50_000,
  leaseSeconds: 60,
};

export async function openServices(bindings: Bindings): Promise<Services> {
  const config = readConfig(bindings, WORKERS_DEFAULTS);
  const monitor = new Monitor(consoleLog(config.logLevel));
  warnOfMisspellings(monitor.log, misspeltVariables(bindings, VARIABLE_NAMES));
  const database = openD1(bindings.DB);
  await migrate(database);
  const store = createStore(database);
  return {
    config,
    store,
    compute: monitor.timed(inlineCompute(config.limits)),
    monitor,
    // Cloudflare routes by host name, so only `wrangler dev` passes the check that the host is localhost.
    loopback: true,
    async readAsset(path) {
      const response = await bindings.ASSETS.fetch(`https://assets.invalid${path}`);
      const bytes = new Uint8Array(await response.arrayBuffer());
      return response.ok ? bytes : undefined;
    },
    enqueue: (runId) => sendFor(store, bindings, runId),
    reportError: (error) => monitor.fault(error),
  };
}
