// The file that `berth flink share` reads: a timetable request whose jobs also say how to run them.
import { createHash } from 'node:crypto';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { readDocument } from '../../../formats/index.ts';
import { TimetableJob, TimetableRequest } from '../../../schemas/timetable.ts';
import { firstFaults } from '../../../schemas/validation/faults.ts';
import { CommandError } from '../../cli/failure.ts';
import { parsing, readInput } from '../../cli/files.ts';

const Text = z.string().min(1);
const Count = z.int().min(1);

const SharedJob = TimetableJob.omit({ state: true }).extend({
  jar: Text,
  entryClass: Text.optional(),
  args: z.array(z.string()).optional(),
  parallelism: Count.optional(),
  savepoint: Text.optional(),
});
export type SharedJob = z.infer<typeof SharedJob>;

const Workload = TimetableRequest.omit({ workers: true, now: true }).extend({
  savepoints: Text,
  slots: Count.optional(),
  checkpointSeconds: z.int().min(0).max(1e9).optional(),
  jobs: z.array(SharedJob).min(1).max(1000),
});
export type Workload = z.infer<typeof Workload>;

export function parseWorkload(name: string, document: unknown): Workload {
  const faults = firstFaults(Workload, document);
  if (faults.length > 0)
    throw new CommandError(faults.map(({ pointer, detail }) => `${name}: ${detail} (at ${pointer})`));
  const workload = Workload.parse(document);
  const wide = workload.jobs.find(({ parallelism = 1, slots = 1 }) => parallelism > slots);
  if (wide) throw new CommandError(`${name}: "${wide.id}" has a \`parallelism\` above its \`slots\`. Raise \`slots\`.`);
  return workload;
}

/** Jars are found from the file's own folder. */
export async function readWorkload(path: string): Promise<Workload> {
  const { name, fileName, bytes } = await readInput(path);
  const workload = parseWorkload(name, await parsing(name, () => readDocument(bytes, { fileName })));
  return { ...workload, jobs: workload.jobs.map((job) => ({ ...job, jar: resolve(dirname(path), job.jar) })) };
}

/** What a journal's savepoints depend on. Priorities, speeds and the policy may change while a share is under way. */
export function fingerprintOf({ jobs }: Workload): string {
  const identities = jobs.map(({ id, entryClass, args, savepoint }) =>
    JSON.stringify([id, entryClass, args, savepoint]),
  );
  return createHash('sha256').update(identities.sort().join('\n')).digest('hex');
}
