// Declares `berth jobs`. Its work loads only when one of the commands runs.
import { Command } from 'commander';
import { type Host, withStore, withStoreOptions } from '../connection.ts';
import { countFlag, examples, numberFlag } from '../flags.ts';
import type { actions } from './job-actions.ts';
import {
  choice,
  withInputOptions,
  withJsonOption,
  withPlanningOptions,
  withReadingOptions,
  withViewOptions,
} from './job-flags.ts';

const STATUSES = ['steady', 'no-traffic', 'pending', 'trial', 'blocked', 'paused', 'advising'];

const ofJob = (name: string, description: string): Command =>
  new Command(name).description(description).argument('<job>', "the job's name");

const withTime = (command: Command): Command =>
  command.option('--at <time>', 'when it happened, as in 2030-01-31T12:00:00Z (default: now)');

const timed = (command: Command): Command => withJsonOption(withTime(command));

const ofVersion = (name: string, description: string): Command =>
  ofJob(name, description).argument('<version>', "the assignment's version", countFlag);

function putCommand(): Command {
  const command = withInputOptions(ofJob('put', 'register a job, or say what has changed'));
  withPlanningOptions(command)
    .option('--scheduler <id>', 'one of `berth schedulers` (default: auto)')
    .option('--policy <file>', 'when it may change, in JSON or YAML (default: the policy in force)')
    .option('--name <name>', 'a name for people')
    .option('--shared-cluster <name>', 'its `clusterName`, the same for all jobs that share the nodes');
  return withReadingOptions(timed(command));
}

function trafficCommand(): Command {
  const command = ofJob('traffic', "send a job's recent traffic")
    .argument('<file>', 'in any format that `berth plan` reads; - is stdin')
    .option('--over <seconds>', 'how long it was observed for (default: --seconds, or 60)', numberFlag)
    .option('--throughput <number>', 'the source rate that was measured, in messages a second', numberFlag)
    .option('--latency-ms <number>', 'the mean latency that was measured', numberFlag)
    .option('--saturated', 'the job could go no faster');
  return withReadingOptions(timed(command));
}

export function jobsCommand(host: Host): Command {
  const jobs = new Command('jobs').description('let Berth keep a job, and decide when to change its placement');
  function add(command: Command, example: string): void {
    const name = command.name() as keyof typeof actions;
    withStoreOptions(command)
      .addHelpText('after', examples(`berth jobs ${name} ${example}`))
      .action(async () => {
        const action = (await import('./job-actions.ts')).actions[name];
        const flags = command.opts();
        await withStore(host, flags, ({ berth }) => action(berth, flags, ...(command.processedArgs as [never, never])));
      });
    jobs.addCommand(command, { isDefault: name === 'list' });
  }
  const list = new Command('list')
    .description('list the jobs, newest first (the default)')
    .addOption(choice('--status <status>', 'only those that are so', STATUSES))
    .option('--shared-cluster <name>', 'only those with this `clusterName`');
  const assignment = ofJob('assignment', 'show where its tasks should run now')
    .option('--after <version>', 'wait until there is another version than this', countFlag)
    .option('--csv', 'print task,node,slot');
  const events = ofJob('events', 'list its decisions, newest first').option(
    '--limit <count>',
    'the most to list',
    countFlag,
    20,
  );
  const pause = ofJob('pause', 'make only repairs for a while').argument('<minutes>', 'how long', numberFlag);

  add(withJsonOption(list), '--status blocked');
  add(putCommand(), 'shop nodes.csv topology.yaml --current placement.csv');
  add(trafficCommand(), 'shop flows.csv --over 300 --throughput 12000');
  add(withViewOptions(assignment), 'shop --after 3 --json');
  add(timed(ofVersion('applied', 'say that a version has been carried out')), 'shop 4');
  add(
    timed(ofVersion('rejected', 'say that it could not be').option('--reason <text>', 'why')),
    'shop 4 --reason "no quota"',
  );
  add(withJsonOption(ofJob('show', "show a job's state")), 'shop');
  add(withJsonOption(events), 'shop --limit 100');
  add(withJsonOption(pause), 'shop 120');
  add(withJsonOption(ofJob('resume', 'end a pause')), 'shop');
  add(withTime(ofJob('delete', 'delete a job; its runs stay')), 'shop');
  return jobs.addHelpText('after', examples('berth jobs --url http://localhost:8787', 'berth jobs events shop'));
}
