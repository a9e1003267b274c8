import type { Cluster } from '../../schemas/cluster.ts';
import type { Topology } from '../../schemas/topology.ts';
import type { Snapshot } from '../../schemas/traffic.ts';
import { Findings } from './findings.ts';
import { readCluster } from './read-cluster.ts';
import { readJob } from './read-job.ts';
import { readResources } from './read-resources.ts';
import { checkWeights, readTraffic } from './read-traffic.ts';
import { refuseIfTooLarge } from './size.ts';

interface StoredInput {
  readonly cluster?: Cluster;
  readonly topology?: Topology;
  readonly traffic?: Snapshot;
}

const ANY_CLUSTER: Cluster = { nodes: [{ id: 'any' }] };

/** Refuses an input for the faults that it shows alone, whatever it is later planned with. */
export function checkInput({ cluster = ANY_CLUSTER, topology, traffic }: StoredInput): void {
  const findings = new Findings();
  const request = { cluster, topology };
  refuseIfTooLarge(request);
  readResources(request, readJob(request, findings), readCluster(request, findings).nodes, findings);
  if (traffic) checkTraffic(traffic, findings);
  findings.refuseIfFaulty();
}

/** Only a topology can say which names exist, or how many weights an end needs. */
function checkTraffic({ flows = [], matrix }: Snapshot, findings: Findings): void {
  flows.forEach(({ rate, fromShares, toShares }, index) => {
    if (fromShares) checkWeights(fromShares, rate, `/traffic/flows/${index}/fromShares`, findings);
    if (toShares) checkWeights(toShares, rate, `/traffic/flows/${index}/toShares`, findings);
  });
  if (!matrix) return;
  const request = { cluster: ANY_CLUSTER, traffic: { matrix } };
  refuseIfTooLarge(request);
  const job = readJob(request, findings);
  readTraffic({ matrix }, '/traffic', { job, findings, weighBytes: false, bytesNeededBy: null });
}
