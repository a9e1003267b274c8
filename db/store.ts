import { changeStore, keyStore } from './access.ts';
import type { Database } from './database.ts';
import { deliveryStore } from './deliveries.ts';
import { documentStore } from './documents.ts';
import { healthStore } from './health.ts';
import { jobEventStore } from './job-events.ts';
import { jobStore, sharedClusterStore } from './jobs.ts';
import { observationStore } from './observations.ts';
import { queueStore } from './queue.ts';
import { replayStore } from './replays.ts';
import { reportStore } from './reports.ts';
import { resourceStore } from './resources.ts';
import { retentionStore } from './retention.ts';
import { runStore } from './runs.ts';
import { webhookStore } from './webhooks.ts';

/** Reads run at once. Writes come back as statements, to be made together by `atomic`. */
export function createStore(database: Database) {
  const documents = documentStore(database);
  return {
    atomic: database.atomic,
    gunzip: database.gunzip,
    documents,
    resources: resourceStore(database, documents),
    runs: runStore(database, documents),
    observations: observationStore(database),
    jobs: jobStore(database, documents),
    jobEvents: jobEventStore(database),
    sharedClusters: sharedClusterStore(database, documents),
    queue: queueStore(database),
    webhooks: webhookStore(database),
    deliveries: deliveryStore(database),
    keys: keyStore(database),
    changes: changeStore(database),
    reports: reportStore(database),
    replays: replayStore(database),
    retention: retentionStore(database),
    health: healthStore(database),
  };
}
export type Store = ReturnType<typeof createStore>;
