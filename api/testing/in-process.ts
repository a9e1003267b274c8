import type { Database } from '../../db/database.ts';
import { createStore } from '../../db/store.ts';
import { createApp } from '../app.ts';
import { inlineCompute } from '../compute/inline.ts';
import { NODE_DEFAULTS } from '../node/settings.ts';
import { Monitor } from '../operations/monitor.ts';
import { readConfig } from '../runtime/config.ts';
import type { Services } from '../runtime/services.ts';

/** The app on a database that the caller holds. Nothing runs in the background: a queued run stays queued. */
export function appOn(database: Database, variables: Record<string, string> = {}) {
  const config = readConfig(variables, NODE_DEFAULTS);
  const records: object[] = [];
  const keep = (fields: object, message: string) => void records.push({ ...fields, message });
  const monitor = new Monitor({ info: keep, warn: keep, error: keep });
  const services: Services = {
    config,
    store: createStore(database),
    compute: inlineCompute(config.limits),
    monitor,
    loopback: true,
    readAsset: async () => undefined,
    enqueue: async () => {},
    reportError: (error) => monitor.fault(error),
  };
  const app = createApp(services);

  /** A string is sent as it is, and any other body as JSON. */
  async function send(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await app.request(path, {
      method,
      headers: { 'content-type': 'application/json', ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const isJson = /json/.test(response.headers.get('content-type') ?? '');
    return { status: response.status, headers: response.headers, body: isJson ? await response.json() : null };
  }

  return { services, records, send };
}
