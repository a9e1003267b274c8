// `berth runs`: what a server or a database file has stored.

import { Command } from 'commander';
import type { Arguments, Client, Run, Schemas } from '../../typescript/index.ts';
import { baselineOfRun } from '../baseline.ts';
import { type Connection, type ConnectionFlags, type Host, withStore, withStoreOptions } from '../connection.ts';
import { CommandError } from '../failure.ts';
import { countFlag, examples } from '../flags.ts';
import { follow } from '../follow.ts';
import { note, print, printJson, sections } from '../output.ts';
import { deliver, destinationOf } from '../plan-output.ts';
import { planView } from '../views/plan.ts';
import { runHeading, runsView } from '../views/runs.ts';
import { choice, type PlanOutputFlags, withJsonOption, withPlanOutputOptions } from './job-flags.ts';

type Flags = ConnectionFlags & PlanOutputFlags;
type ListFlags = Flags & NonNullable<Arguments<'listRuns'>['query']> & { limit: number };

const LARGEST_PAGE = 200;
const STATUSES: Schemas['RunStatus'][] = ['queued', 'running', 'succeeded', 'failed', 'cancelled'];

/** Joins pages up to the limit into one, whose cursor leads on from there. */
async function list({ berth }: Connection, flags: ListFlags): Promise<void> {
  const { status, scheduler, name, search, job, since, before, limit } = flags;
  const items: Schemas['RunItem'][] = [];
  let { cursor } = flags;
  do {
    const size = Math.min(limit - items.length, LARGEST_PAGE);
    const page = await berth.listRuns({
      query: { status, scheduler, name, search, job, since, before, cursor, limit: size },
    });
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor && items.length < limit);
  if (flags.json) return printJson({ items, nextCursor: cursor ?? null });
  print(runsView(items));
  if (cursor) note([`There are older runs. Raise --limit, or go on with --cursor ${cursor}`]);
}

async function present(berth: Client, run: Run, flags: Flags): Promise<void> {
  const { id, plan } = run;
  const destination = destinationOf(flags);
  if (!plan && destination.format) throw new CommandError(`The run has no plan: its status is ${run.status}.`);
  if (!plan) return flags.json ? printJson(run) : print(runHeading(run));
  const view = async () => {
    const baseline = await baselineOfRun(berth, run);
    return sections(runHeading(run), planView(plan, { name: run.scheduler, baseline, all: flags.all }));
  };
  await deliver({ answer: run, plan, request: () => berth.getRunRequest({ id }), view }, destination);
}

const show = async ({ berth }: Connection, flags: Flags, id: string): Promise<void> =>
  present(berth, await berth.getRun({ id }), flags);

async function wait({ berth }: Connection, flags: Flags, id: string): Promise<void> {
  destinationOf(flags);
  await present(berth, await follow((options) => berth.waitForRun(id, options)), flags);
}

const showRequest = async ({ berth }: Connection, _: Flags, id: string): Promise<void> =>
  printJson(await berth.getRunRequest({ id }));

async function cancel({ berth }: Connection, flags: Flags, id: string): Promise<void> {
  const run = await berth.cancelRun({ id });
  return flags.json ? printJson(run) : print([`Cancelled ${id}.`]);
}

async function remove({ berth }: Connection, _: Flags, id: string): Promise<void> {
  await berth.deleteRun({ id });
  print([`Deleted ${id}.`]);
}

function listCommand(host: Host): Command {
  const command = new Command('list')
    .description('list runs, newest first (the default)')
    .addOption(choice('--status <status>', 'only those that are so', STATUSES))
    .option('--scheduler <id>', 'only those of this scheduler')
    .option('--name <name>', 'only those with this name')
    .option('--search <text>', 'only those with this in their name or job')
    .option('--job <name>', 'only those of this job')
    .option('--since <time>', 'only those made from then on, as in 2030-01-31T00:00:00Z')
    .option('--before <time>', 'only those made before then')
    .option('--limit <count>', 'the most to list', countFlag, 20)
    .option('--cursor <cursor>', 'go on from where an earlier list ended');
  return withStoreOptions(withJsonOption(command))
    .addHelpText('after', examples('berth runs list --job word-count --status failed', 'berth runs --limit 500 --json'))
    .action((flags) => withStore(host, flags, (connection) => list(connection, flags)));
}

export function runsCommand(host: Host): Command {
  const runs = new Command('runs').description('list, show, follow, cancel and delete stored runs');
  function add(command: Command, description: string, work: typeof show, example: string): void {
    withStoreOptions(command.description(description).argument('<id>', "the run's id"))
      .addHelpText('after', examples(`berth runs ${command.name()} ${example}`))
      .action((id: string, flags) => {
        if (!/^\w+$/.test(id)) throw new CommandError(`"${id}" is no run's id. \`berth runs\` lists them.`);
        return withStore(host, flags, (connection) => work(connection, flags, id));
      });
    runs.addCommand(command);
  }
  runs.addCommand(listCommand(host), { isDefault: true });
  add(withPlanOutputOptions(new Command('show')), 'show a run, or write its plan', show, '$RUN -o plan.csv');
  add(withPlanOutputOptions(new Command('wait')), 'show a run once it ends; Ctrl-C leaves it going', wait, '$RUN');
  add(new Command('request'), 'print what a run was planned from', showRequest, '$RUN | berth compare');
  add(withJsonOption(new Command('cancel')), 'cancel a run', cancel, '$RUN --url http://localhost:8787');
  add(new Command('delete'), 'delete a run', remove, '$RUN --db berth.db');
  return runs.addHelpText(
    'after',
    examples(
      'berth runs --db berth.db',
      'RUN=$(berth plan request.json --no-wait) && berth runs wait $RUN  # with $BERTH_URL',
    ),
  );
}
