import { standingRequest } from '../../engine/control/index.ts';
import { encodeJson } from '../http/json.ts';
import type { Context } from './compute.ts';
import { unregistered } from './jobs.ts';
import { besideNeighbours } from './shared-cluster.ts';
import { announceSize } from './size.ts';
import { readStoredJob } from './stored-job.ts';

/** The body of a run that plans the job as it stands. */
export async function writeJobRequest(job: string, context: Context): Promise<Uint8Array> {
  const stored = await readStoredJob(job, context);
  if (!stored) throw unregistered(job);
  const alone = stored.controlled;
  const { clusterName } = stored.row;
  const standing = clusterName === null ? alone : await besideNeighbours(clusterName, job, alone, context);
  announceSize(standing.description, context.limits);
  return encodeJson({ ...standingRequest(standing), name: stored.row.name ?? undefined, job });
}
