// The stored jobs of one `clusterName`, as each of them and as a batch sees them.
import {
  batchJobOf,
  besideOthers,
  type Claim,
  type ControlledJob,
  claimOf,
  differ,
  hasChangedUnder,
  hasReleased,
  isDisplaced,
  type JobAt,
  type JobWrite,
  roomOf,
  strandedOf,
} from '../../engine/control/index.ts';
import type { BatchJob } from '../../engine/index.ts';
import type { Cluster } from '../../schemas/cluster.ts';
import { LIMITS } from '../../schemas/limits.ts';
import type { Labels } from '../../schemas/resource.ts';
import { encodeJson } from '../http/json.ts';
import { ApiError } from '../http/problem.ts';
import { parseJson } from '../validation/parse.ts';
import type { Context } from './compute.ts';
import { readStoredJob } from './stored-job.ts';

interface SharedCluster {
  /** Of the description that it came from. */
  readonly at: number;
  readonly cluster: Cluster;
}

interface StoredClaim {
  readonly job: string;
  readonly claim: Claim;
  readonly stranded: Claim;
  readonly isBlocked: boolean;
}

/** What a decision adds to its cluster's records. */
export interface Shared {
  readonly claim: Uint8Array;
  /** When the write brought the latest nodes. */
  readonly nodes: Uint8Array | null;
  /** The other jobs that may no longer fit, or may now find room. */
  readonly concerned: readonly string[];
}

async function readShared(
  name: string,
  { lookups }: Context,
): Promise<(SharedCluster & { claims: StoredClaim[] }) | undefined> {
  const stored = await lookups.sharedCluster(name);
  return (
    stored && { ...(parseJson(stored.nodes) as SharedCluster), claims: stored.claims.map(parseJson) as StoredClaim[] }
  );
}

const storedClaimOf = (job: string, decided: JobAt): StoredClaim => ({
  job,
  claim: claimOf(decided),
  stranded: strandedOf(decided),
  isBlocked: decided.state.blocked !== null,
});

/** All that these jobs hold, also on nodes that are gone. */
const heldBy = (jobs: readonly StoredClaim[]): Claim[] => jobs.flatMap(({ claim, stranded }) => [claim, stranded]);

/** The jobs whose nodes have changed, and those that lack room if there may now be some. */
function concernedBy(
  others: readonly StoredClaim[],
  known: Cluster,
  latest: Cluster | null,
  isFreed: boolean,
): string[] {
  const hasChanged = latest !== null && differ(roomOf(latest.nodes), roomOf(known.nodes));
  const isConcerned = ({ claim, stranded, isBlocked }: StoredClaim): boolean =>
    (isBlocked && isFreed) ||
    (latest !== null && isDisplaced(claim, latest)) ||
    (hasChanged && (isBlocked || stranded.length > 0 || hasChangedUnder(claim, known, latest)));
  return others.filter(isConcerned).map(({ job }) => job);
}

/** The cluster's jobs that wait for room, oldest first. */
export async function blockedJobsOf(clusterName: string, context: Context): Promise<string[]> {
  const shared = await readShared(clusterName, context);
  return shared?.claims.filter(({ isBlocked }) => isBlocked).map(({ job }) => job) ?? [];
}

/** The job and the write beside the cluster's other jobs, and what to store of the job once it has decided. */
export async function amongOthers(
  clusterName: string,
  name: string,
  job: ControlledJob,
  write: JobWrite,
  context: Context,
) {
  const shared = await readShared(clusterName, context);
  const others = shared?.claims.filter((each) => each.job !== name) ?? [];
  const claims = heldBy(others);
  const known = shared?.cluster ?? job.description.cluster;
  const latest = write.kind === 'describe' && write.at >= (shared?.at ?? -Infinity) ? write.description.cluster : null;
  const own = shared?.claims.find((each) => each.job === name)?.claim ?? [];
  // The repair that follows another job's description may have failed, so the job's next traffic checks again.
  const mayNotFit =
    write.kind === 'traffic' && (isDisplaced(own, known) || hasChangedUnder(own, job.description.cluster, known));
  const lost = mayNotFit ? { reason: 'Its nodes have changed.', attempts: 0, retryAt: 0 } : null;
  const isNew = job.state.sequence === 0;
  const seen =
    write.kind === 'describe'
      ? { ...write, description: besideOthers(write.description, latest ?? known, claims) }
      : write;
  return {
    job: {
      description: isNew && seen.kind === 'describe' ? seen.description : besideOthers(job.description, known, claims),
      state: { ...job.state, blocked: job.state.blocked ?? lost },
    },
    write: seen,
    sharedOf(decided: JobAt): Shared {
      const stored = storedClaimOf(name, decided);
      return {
        claim: encodeJson(stored),
        nodes: latest && encodeJson({ at: write.at, cluster: latest } satisfies SharedCluster),
        concerned: concernedBy(others, known, latest, hasReleased(own, stored.claim)),
      };
    },
  };
}

/** The job on its cluster's latest nodes, with what the other jobs hold as `busy`. */
export async function besideNeighbours(
  clusterName: string,
  name: string,
  job: ControlledJob,
  context: Context,
): Promise<ControlledJob> {
  const shared = await readShared(clusterName, context);
  if (!shared) return job;
  const claims = heldBy(shared.claims.filter((each) => each.job !== name));
  return { ...job, description: besideOthers(job.description, shared.cluster, claims) };
}

/** The cluster and its stored jobs, oldest first. `given` stands in for the stored nodes. */
export async function storedJobsOf(
  clusterName: string,
  given: Cluster | undefined,
  sentJobs: number,
  context: Context,
): Promise<{ cluster: Cluster; jobs: (BatchJob & Labels)[] }> {
  const shared = await readShared(clusterName, context);
  const refusal = (kind: 'invalid-request' | 'too-large', detail: string) =>
    new ApiError(kind, [{ pointer: '/clusterName', detail }]);
  if (!shared)
    throw refusal(
      'invalid-request',
      `No stored job has the \`clusterName\` ${JSON.stringify(clusterName)}. GET /v1/jobs lists them.`,
    );
  const count = shared.claims.length + sentJobs;
  if (count > LIMITS.batchJobs)
    throw refusal(
      'too-large',
      `That makes ${count} jobs, and a batch holds ${LIMITS.batchJobs}. Send some as \`jobs\`.`,
    );
  const cluster = given ?? shared.cluster;
  const jobs: (BatchJob & Labels)[] = [];
  for (const { job } of shared.claims) {
    const stored = await readStoredJob(job, context);
    if (stored)
      jobs.push({
        ...batchJobOf(stored.controlled, cluster),
        job,
        name: stored.row.name ?? undefined,
      });
  }
  return { cluster, jobs };
}
