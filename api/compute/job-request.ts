import { type ControlledJob, standingRequest } from '../../engine/control/index.ts';
import { encodeJson } from '../http/json.ts';
import { parseJson } from '../validation/parse.ts';
import type { Context } from './compute.ts';
import { unregistered } from './jobs.ts';
import { besideNeighbours } from './shared-cluster.ts';
import { announceSize } from './size.ts';

/** The body of a run that plans the job as it stands. */
export async function writeJobRequest(job: string, context: Context): Promise<Uint8Array> {
  const { lookups, limits } = context;
  const stored = await lookups.job(job);
  if (!stored) throw unregistered(job);
  const [description, state] = stored.contents.map(parseJson);
  const alone = { description, state } as ControlledJob;
  const { clusterName } = stored.row;
  const standing = clusterName === null ? alone : await besideNeighbours(clusterName, job, alone, context);
  announceSize(standing.description, limits);
  return encodeJson({ ...standingRequest(standing), name: stored.row.name ?? undefined, job });
}
