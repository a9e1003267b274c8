// What each command of `berth jobs` does.
import { writeCsv } from '../../../formats/index.ts';
import type { Arguments, Client, JobAssignment, Schemas } from '../../typescript/index.ts';
import { CommandError } from '../failure.ts';
import { readInput } from '../files.ts';
import { given } from '../flags.ts';
import { readJsonOrYaml, readPartOrId } from '../inputs.ts';
import { readJob } from '../job.ts';
import { print, printFile, printJson } from '../output.ts';
import type { Line } from '../text.ts';
import { assignmentView, eventsView, jobsView, jobView, updateView } from '../views/jobs.ts';
import type { JobFlags, ViewFlags } from './job-flags.ts';

interface Flags extends JobFlags, ViewFlags {
  at?: string;
  policy?: string;
  sharedCluster?: string;
  status?: Schemas['JobStatus'];
  over?: number;
  throughput?: number;
  latencyMs?: number;
  saturated?: boolean;
  after?: number;
  csv?: boolean;
  reason?: string;
  limit?: number;
}

const LONGEST_PAUSE_MINUTES = 10 * 365 * 24 * 60;

const show = <Answer>(flags: Flags, answer: Answer, view: (answer: Answer) => Line[]): void =>
  flags.json ? printJson(answer) : print(view(answer));

async function take<Item>(items: AsyncIterable<Item>, limit = Infinity): Promise<{ items: Item[] }> {
  const taken: Item[] = [];
  for await (const item of items) if (taken.push(item) >= limit) break;
  return { items: taken };
}

async function list(berth: Client, flags: Flags): Promise<void> {
  const query = { status: flags.status, clusterName: flags.sharedCluster, limit: 200 };
  show(flags, await take(berth.each('listJobs', { query })), ({ items }) => jobsView(items));
}

async function put(berth: Client, flags: Flags, id: string, files: string[]): Promise<void> {
  const { traffic, job: _, ...request } = await readJob(files, flags, berth);
  if (traffic) throw new CommandError('A job is registered without traffic. Send that with `berth jobs traffic`.');
  const policy = flags.policy === undefined ? undefined : await readJsonOrYaml(await readInput(flags.policy));
  const body = { ...request, ...given({ policy, clusterName: flags.sharedCluster, at: flags.at }) };
  show(flags, await berth.putJob({ id, body: body as Schemas['JobRequest'] }), updateView);
}

async function traffic(berth: Client, flags: Flags, id: string, file: string): Promise<void> {
  const { throughput, latencyMs, saturated, over, seconds, at } = flags;
  if (throughput === undefined && (latencyMs !== undefined || saturated))
    throw new CommandError('--latency-ms and --saturated need the --throughput at which they were measured.');
  const measured = throughput === undefined ? undefined : { throughput, latencyMs, saturated };
  const body = { traffic: await readPartOrId('traffic', file, flags), seconds: over ?? seconds, measured, at };
  show(flags, await berth.sendJobTraffic({ id, body } as Arguments<'sendJobTraffic'>), updateView);
}

async function assignment(berth: Client, flags: Flags, id: string): Promise<void> {
  if (flags.csv && flags.json) throw new CommandError('Give --csv or --json, not both.');
  const found: JobAssignment = (await berth.watchAssignment(id, { after: flags.after }).next()).value;
  if (flags.csv) printFile(writeCsv(found));
  else show(flags, found, (answer) => assignmentView(answer, flags.all));
}

/** Sends the description back under the time that it has, so that it overwrites none that came meanwhile. */
async function setPause(berth: Client, flags: Flags, id: string, pausedUntil: string | undefined): Promise<void> {
  const { description, describedAt, name } = await berth.getJob({ id });
  const policy = { ...description.policy, pausedUntil };
  const update = await berth.putJob({ id, body: { ...description, policy, name: name ?? undefined, at: describedAt } });
  if (update.describedAt !== describedAt) return setPause(berth, flags, id, pausedUntil);
  show(flags, update, updateView);
}

function pause(berth: Client, flags: Flags, id: string, minutes: number): Promise<void> {
  if (minutes <= 0 || minutes > LONGEST_PAUSE_MINUTES)
    throw new CommandError(`Give the minutes as a number above 0, and at most ${LONGEST_PAUSE_MINUTES}.`);
  return setPause(berth, flags, id, new Date(Date.now() + minutes * 60_000).toISOString());
}

type Action = (berth: Client, flags: Flags, id: string, argument: never) => Promise<void>;

export const actions = {
  list,
  put,
  traffic,
  assignment,
  pause,
  resume: (berth, flags, id) => setPause(berth, flags, id, undefined),
  show: async (berth, flags, id) => show(flags, await berth.getJob({ id }), jobView),
  async events(berth, flags, id) {
    const events = berth.each('listJobEvents', { id, query: { limit: 200 } });
    show(flags, await take(events, flags.limit), ({ items }) => eventsView(items));
  },
  async applied(berth, flags, id, version: number) {
    show(flags, await berth.confirmJobAssignment({ id, body: { version, at: flags.at } }), updateView);
  },
  async rejected(berth, flags, id, version: number) {
    const body = { version, reason: flags.reason, at: flags.at };
    show(flags, await berth.rejectJobAssignment({ id, body }), updateView);
  },
  async delete(berth, flags, id) {
    await berth.deleteJob({ id, query: { at: flags.at } });
    print([`Deleted ${id}.`]);
  },
} satisfies Record<string, Action>;
