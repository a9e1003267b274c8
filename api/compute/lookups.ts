import type { ReportRange } from '../../db/reports.ts';
import type { Store } from '../../db/store.ts';

/** What a computation may read from the store, always within one tenant. On Node each call crosses threads. */
export function lookupsFor(store: Store, tenant: string) {
  return {
    reports: (range: ReportRange, mostBytes: number) => store.reports.read(tenant, range, mostBytes),

    job: (job: string) => store.jobs.read(tenant, job, 'description', 'state'),
    sharedCluster: (clusterName: string) => store.sharedClusters.read(tenant, clusterName),
    stamp: (clusterName: string) => store.sharedClusters.stamp(tenant, clusterName),

    samples: (job: string, limit: number) => store.observations.samples(tenant, job, limit),
    calibration: (job: string) => store.observations.calibration(tenant, job),

    /** The JSON of a stored resource of this kind. */
    async content(kind: string, id: string): Promise<Uint8Array | undefined> {
      return id.startsWith(`${kind}_`) ? store.documents.read({ id, tenant }, 'content') : undefined;
    },
  };
}
export type Lookups = ReturnType<typeof lookupsFor>;
