import type { RunRequest, SucceededRun } from '../../typescript/index.ts';
import { baselineOfRun } from '../baseline.ts';
import { type Connection, type Host, urlOf, withBerth } from '../connection.ts';
import { CommandError } from '../failure.ts';
import { follow } from '../follow.ts';
import { sendJob } from '../job.ts';
import { print, printJson, sections } from '../output.ts';
import { deliver, destinationOf } from '../plan-output.ts';
import { withProgress } from '../progress.ts';
import { styled } from '../text.ts';
import { planView } from '../views/plan.ts';
import type { JobFlags, PlanOutputFlags } from './job-flags.ts';

type Flags = JobFlags & PlanOutputFlags & { wait: boolean };

/** The embedded service plans inside the request and stores nothing until the end, so Ctrl-C need only end the process. */
async function runToEnd({ berth, place }: Connection, body: RunRequest): Promise<SucceededRun> {
  if (place === 'server') return follow((options) => berth.plan(body, options));
  const run = await withProgress('Planning', () => berth.createRun({ body }));
  return run.plan ? (run as SucceededRun) : follow((options) => berth.waitForRun(run.id, options));
}

async function queue(host: Host, files: string[], flags: Flags): Promise<void> {
  if (urlOf(flags) === undefined) throw new CommandError('--no-wait needs --url: a Berth that goes on planning.');
  if (flags.format || flags.output)
    throw new CommandError('With --no-wait there is no plan to write. Give --format or --output to `berth runs wait`.');
  const run = await withBerth(host, flags, ({ berth }) =>
    sendJob(files, flags, berth, (body) => berth.createRun({ body, headers: { prefer: 'respond-async' } })),
  );
  return flags.json ? printJson(run) : print([run.id]);
}

export async function plan(host: Host, files: string[], flags: Flags): Promise<void> {
  if (!flags.wait) return queue(host, files, flags);
  const destination = destinationOf(flags);
  await withBerth(host, flags, async (connection) => {
    const { berth, place } = connection;
    const run = await sendJob(files, flags, berth, (request) => runToEnd(connection, request));
    async function view() {
      const baseline = await baselineOfRun(berth, run);
      const stored = place === 'memory' ? [] : [styled('dim', `Stored as ${run.id}.`)];
      return sections(planView(run.plan, { name: run.scheduler, baseline, all: flags.all }), stored);
    }
    await deliver(
      { answer: run, plan: run.plan, request: () => berth.getRunRequest({ id: run.id }), view },
      destination,
    );
  });
}
