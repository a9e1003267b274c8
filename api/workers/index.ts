// The entry on Cloudflare Workers.
import type { ExecutionContext, MessageBatch } from '@cloudflare/workers-types';
import { Hono } from 'hono';
import { UnusableDatabaseError } from '../../db/migrate.ts';
import { createApp } from '../app.ts';
import { observed } from '../dispatch/observe.ts';
import { ApiError } from '../http/problem.ts';
import { Monitor } from '../operations/monitor.ts';
import { ConfigError } from '../runtime/config.ts';
import type { Services } from '../runtime/services.ts';
import { consume, sweep } from './background.ts';
import { consoleLog } from './log.ts';
import type { RunMessage } from './queues.ts';
import { type Bindings, openServices } from './services.ts';

/** Without a pause, a moment's fault of D1 would use up a message's retries. */
const RETRY_SECONDS = 30;

let opened: { services: Services; app: Hono } | undefined;

/** Keeps the result and not its promise: one request may not wait on another's I/O. */
async function open(bindings: Bindings): Promise<{ services: Services; app: Hono }> {
  if (opened) return opened;
  const services = await openServices(bindings);
  opened ??= { services, app: createApp(services) };
  return opened;
}

/** A Worker cannot refuse to start, so it answers every request with the reason. */
function refusingApp(error: unknown): Hono {
  const monitor = new Monitor(consoleLog('error'));
  const refuse = async (): Promise<never> => {
    if (!(error instanceof ConfigError || error instanceof UnusableDatabaseError)) throw error;
    monitor.fault(error);
    throw new ApiError('unavailable', error.message, { 'retry-after': '60' });
  };
  return new Hono().all('*', observed(monitor, 'other', refuse));
}

export default {
  async fetch(request: Request, bindings: Bindings, context: ExecutionContext): Promise<Response> {
    const app = await open(bindings).then(({ app }) => app, refusingApp);
    const response = Promise.resolve(app.fetch(request));
    // A request whose sender hangs up may then stop its work and give back what it holds.
    context.waitUntil(response);
    return response;
  },

  async queue(batch: MessageBatch<RunMessage>, bindings: Bindings, context: ExecutionContext): Promise<void> {
    const { services } = await open(bindings);
    for (const message of batch.messages) {
      const work = consume(services, bindings, message.body);
      // The queue moves on while a webhook's target is slow to answer. If this is lost, the sweep finds the delivery.
      if (message.body.delivers) context.waitUntil(work.catch(services.reportError));
      else
        await work.catch((error: unknown) => {
          services.reportError(error);
          message.retry({ delaySeconds: RETRY_SECONDS });
        });
    }
  },

  async scheduled(_: unknown, bindings: Bindings): Promise<void> {
    await sweep((await open(bindings)).services);
  },
};
