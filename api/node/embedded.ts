import { createStore } from '../../db/store.ts';
import type { ServiceLimits } from '../../schemas/service-limits.ts';
import { createApp } from '../app.ts';
import type { Compute } from '../compute/compute.ts';
import { inlineCompute, runComputation } from '../compute/inline.ts';
import { Monitor } from '../operations/monitor.ts';
import { readConfig } from '../runtime/config.ts';
import type { Services } from '../runtime/services.ts';
import { Background } from './background.ts';
import { readAsset } from './files.ts';
import { openLog } from './monitor.ts';
import { NODE_DEFAULTS } from './settings.ts';
import { openSqlite } from './sqlite.ts';

export interface EmbeddedApp {
  /** Takes any host. */
  readonly fetch: typeof fetch;
  close(): Promise<void>;
}

type Watcher = (progress: number) => void;

/** Shows the watcher the progress of work that a request waits for. A queued run reports to its own row. */
function watchedCompute(limits: ServiceLimits, watcher: Watcher | undefined): Compute {
  const inline = inlineCompute(limits);
  if (!watcher) return inline;
  const report = async (progress: number) => watcher(progress);
  return (name, input, asker) =>
    asker.onProgress
      ? inline(name, input, asker)
      : runComputation(name, input, { limits, lookups: asker.lookups, report, reportEvery: 0 });
}

/** The service inside this process, with no port and no threads. Whoever can open the file needs no key. */
export async function openEmbedded(databasePath = ':memory:', watcher?: Watcher): Promise<EmbeddedApp> {
  const config = readConfig({ ...process.env, BERTH_AUTH: 'none' }, NODE_DEFAULTS);
  const database = await openSqlite(databasePath);
  const monitor = new Monitor(openLog('error'));
  const stopping = new AbortController();
  let background: Background | undefined;
  const services: Services = {
    config,
    store: createStore(database),
    compute: watchedCompute(config.limits, watcher),
    monitor,
    loopback: true,
    stopping: stopping.signal,
    readAsset,
    // Started only when needed, so that a command that merely reads takes no work from a server on the same file.
    async enqueue() {
      background ??= new Background(services, 1);
      setImmediate(() => background?.wake());
    },
    reportError: (error) => monitor.fault(error),
  };
  const app = createApp(services);
  return {
    fetch: async (input, init) => app.fetch(new Request(input, init)),
    async close() {
      stopping.abort();
      await background?.stop();
      database.connection.close();
    },
  };
}
