import type { JobRow } from '../../db/jobs.ts';
import type { ControlledJob } from '../../engine/control/index.ts';
import { parseJson } from '../validation/parse.ts';
import type { Context } from './compute.ts';

/** Undefined if no job has that name. */
export async function readStoredJob(
  name: string,
  { lookups }: Context,
): Promise<{ row: JobRow; controlled: ControlledJob } | undefined> {
  const stored = await lookups.job(name);
  if (!stored) return undefined;
  const [description, state] = stored.contents.map(parseJson);
  return { row: stored.row, controlled: { description, state } as ControlledJob };
}
