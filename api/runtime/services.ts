import type { Store } from '../../db/store.ts';
import type { Compute } from '../compute/compute.ts';
import type { Monitor } from '../operations/monitor.ts';
import type { Config } from './config.ts';

/** All that the app needs of its runtime. `node/` and `workers/` each provide it. */
export interface Services {
  readonly config: Config;
  readonly store: Store;
  readonly compute: Compute;
  readonly monitor: Monitor;
  /** Whether requests may come without a key until the first one is created. */
  readonly loopback: boolean;
  /** Resolves when the tenant may start its next request, where a runtime shares its main thread in turns. */
  awaitTurn?(tenant: string): Promise<void>;
  /** A file of `dist/public/`, by its path from `/`. */
  readAsset(path: string): Promise<Uint8Array | undefined>;
  /** Aborts when the process begins to stop. */
  readonly stopping?: AbortSignal;
  /** Says that a run has work waiting: planning, or webhooks. The work is on disk, and is found if this is lost. */
  enqueue(runId: string): Promise<void>;
  /** Tells the operator of a fault that is not the sender's. */
  reportError(error: unknown): void;
}
