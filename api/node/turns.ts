import { setImmediate as nextTurn } from 'node:timers/promises';

/**
 * Round robin over tenants on the main thread: each starts one request in a turn of the event loop. A burst of one
 * tenant's requests would otherwise all run before the next step of another's.
 */
export function createTurns(): (tenant: string) => Promise<void> {
  const lastTurns = new Map<string, Promise<void>>();
  return async (tenant) => {
    const earlier = lastTurns.get(tenant);
    const own: Promise<void> = (earlier ?? Promise.resolve()).then(async () => {
      await nextTurn();
      if (lastTurns.get(tenant) === own) lastTurns.delete(tenant);
    });
    lastTurns.set(tenant, own);
    await earlier;
  };
}
