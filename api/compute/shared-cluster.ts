// The stored jobs of one `clusterName`, as each of them and as a batch sees them.
import {
  batchJobOf,
  besideOthers,
  type Claim,
  type ControlledJob,
  claimOf,
  isDisplaced,
  type JobWrite,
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
  /** The other jobs that have lost a slot by those or may now find room, and when. */
  readonly displaced: readonly string[];
  readonly at: number;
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

const storedClaimOf = (job: string, decided: ControlledJob): StoredClaim => ({
  job,
  claim: claimOf(decided),
  stranded: strandedOf(decided),
  isBlocked: decided.state.blocked !== null,
});

/** Of `busy` only the slots count, since its amounts change all the time. */
function offerOf({ nodes }: Cluster): string {
  return JSON.stringify(nodes.map(({ busy, ...node }) => [node, busy?.slots ?? []]));
}

/** The jobs that lose a slot by the latest nodes, and those that lack room already if the nodes have changed. */
function displacedBy(latest: Cluster, known: Cluster, others: readonly StoredClaim[]): string[] {
  const hasChanged = offerOf(latest) !== offerOf(known);
  const isConcerned = ({ claim, stranded, isBlocked }: StoredClaim): boolean =>
    isDisplaced(claim, latest) || (hasChanged && (isBlocked || stranded.length > 0));
  return others.filter(isConcerned).map(({ job }) => job);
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
  const claims = others.flatMap(({ claim, stranded }) => [claim, stranded]);
  const known = shared?.cluster ?? job.description.cluster;
  const latest = write.kind === 'describe' && write.at >= (shared?.at ?? -Infinity) ? write.description.cluster : null;
  const own = shared?.claims.find((each) => each.job === name)?.claim ?? [];
  // The repair that follows another job's description may have failed, so the job's next write tries again.
  const lost = isDisplaced(own, known) ? { reason: 'Some of its slots are gone.', attempts: 0, retryAt: 0 } : null;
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
    sharedOf: (decided: ControlledJob): Shared => ({
      claim: encodeJson(storedClaimOf(name, decided)),
      nodes: latest && encodeJson({ at: write.at, cluster: latest } satisfies SharedCluster),
      displaced: latest ? displacedBy(latest, known, others) : [],
      at: write.at,
    }),
  };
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
    const stored = await context.lookups.job(job);
    const [description, state] = stored?.contents.map(parseJson) ?? [];
    if (stored)
      jobs.push({
        ...batchJobOf({ description, state } as ControlledJob, cluster),
        job,
        name: stored.row.name ?? undefined,
      });
  }
  return { cluster, jobs };
}
