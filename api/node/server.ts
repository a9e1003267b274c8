import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { SCHEMA_VERSION } from '../../db/migrate.ts';
import { createStore, type Store } from '../../db/store.ts';
import { ENGINE_VERSION } from '../../engine/index.ts';
import { isLoopback } from '../access/authenticate.ts';
import { createApp } from '../app.ts';
import { Monitor } from '../operations/monitor.ts';
import { ConfigError, warnOfMisspellings } from '../runtime/config.ts';
import type { Services } from '../runtime/services.ts';
import { Background } from './background.ts';
import { readAsset, THREAD_FILE } from './files.ts';
import { openLog, processMetrics } from './monitor.ts';
import { Pool } from './pool.ts';
import type { Settings } from './settings.ts';
import { openServedSqlite } from './sqlite.ts';
import { createTurns } from './turns.ts';

/** How long requests in hand may take to finish once the server stops. */
const GRACE_MS = 20_000;
/** How long those that are then cut off have to be told so. */
const LAST_ANSWERS_MS = 1000;
/** A client that neither sends its body nor reads its answer for this long is cut off, which frees its bytes. */
const STALL_MS = 60_000;
/** Longer than proxies and clients keep an idle connection, so that it is not closed under a request they are sending. */
const KEEP_ALIVE_MS = 75_000;

export interface RunningServer {
  readonly url: string;
  /** Answers the requests in hand, gives unfinished runs back to the queue, and closes the database. */
  stop(): Promise<void>;
}

async function requireKeysOffLoopback({ host, config }: Settings, store: Store): Promise<void> {
  if (isLoopback(host) || config.auth === 'none' || (await store.keys.anyCreated())) return;
  throw new ConfigError(
    `Berth will not serve ${host} without API keys. Create one with \`berth keys create\`, ` +
      'or set BERTH_AUTH=none if something else controls access.',
  );
}

async function listen(server: Server, { host, port }: Settings): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new ConfigError(`Cannot listen on ${host}:${port} (${(error as Error).message}). Set HOST or PORT.`);
  }
  return `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

async function drain(server: Server, pool: Pool): Promise<void> {
  const timers = [
    setInterval(() => server.closeIdleConnections(), 20),
    setTimeout(() => pool.close(), GRACE_MS),
    setTimeout(() => server.closeAllConnections(), GRACE_MS + LAST_ANSWERS_MS),
  ];
  await new Promise((resolve) => server.close(resolve));
  for (const timer of timers) clearTimeout(timer);
}

/** Silence while Berth works on the answer is no stall. */
function cutOffIfStalled(request: IncomingMessage, response: ServerResponse): void {
  response.setTimeout(STALL_MS, () => {
    if (!request.complete || response.headersSent) response.destroy();
  });
}

export async function startServer(settings: Settings): Promise<RunningServer> {
  const { config, threads } = settings;
  const log = openLog(config.logLevel);
  warnOfMisspellings(log, settings.misspellings);
  const database = await openServedSqlite(settings.databasePath);
  const store = createStore(database);
  await requireKeysOffLoopback(settings, store).catch(async (error: unknown) => {
    await database.close();
    throw error;
  });
  const pool = new Pool(THREAD_FILE, threads, config.limits);
  const monitor = new Monitor(log, () => processMetrics(database, pool));
  const stopping = new AbortController();
  const services: Services = {
    config,
    store,
    compute: monitor.timed(pool.compute),
    monitor,
    loopback: isLoopback(settings.host),
    stopping: stopping.signal,
    readAsset,
    awaitTurn: createTurns(),
    enqueue: async () => void setImmediate(() => background.wake()),
    reportError: (error) => monitor.fault(error),
  };
  const background = new Background(services, Math.max(1, threads - 1));
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, getRequestListener(createApp(services).fetch));
  server.prependListener('request', cutOffIfStalled);

  async function stop(): Promise<void> {
    stopping.abort();
    await drain(server, pool);
    await pool.close();
    await background.stop();
    await database.close();
    log.info({}, 'stopped');
  }

  try {
    await pool.warmUp(settings.warmUpMs);
    const url = await listen(server, settings);
    const { auth, retentionDays } = config;
    const versions = { engine: ENGINE_VERSION, schemaVersion: SCHEMA_VERSION };
    log.info({ url, database: settings.databasePath, ...versions, threads, auth, retentionDays }, 'started');
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
