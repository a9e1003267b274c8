// Declares the commands that compute something. Their work loads only when one of them runs.
import { Command } from 'commander';
import { type Host, withConnectionOptions } from '../connection.ts';
import { examples, listFlag, numberFlag, repeatedFlag } from '../flags.ts';
import {
  choice,
  withInputOptions,
  withJsonOption,
  withLabelOptions,
  withPlanningOptions,
  withPlanOutputOptions,
  withReadingOptions,
  withViewOptions,
} from './job-flags.ts';

const REQUEST_ARGUMENT = ['[file]', 'the request, in JSON or YAML (default: stdin)'] as const;

export function planCommand(host: Host): Command {
  const command = new Command('plan').description('place tasks so that little of their traffic crosses the network');
  withPlanningOptions(withInputOptions(command))
    .option('--scheduler <id>', 'one of `berth schedulers` (default: auto)')
    .option('--no-wait', 'with --url: queue the run, print its id and leave; `berth runs wait` follows it');
  withConnectionOptions(withReadingOptions(withPlanOutputOptions(withLabelOptions(command))));
  const lines = examples(
    'berth plan flows.csv --nodes 4                 # flows.csv has the columns from,to,rate',
    'berth plan --cluster nodes.csv --traffic flows.csv -o plan.csv',
    'berth plan nodes.csv flows.csv --current plan.csv --max-moves 3',
    'berth plan nodes.csv flows.csv -f dot | dot -Tsvg > plan.svg',
    'berth plan --json < request.json | jq .plan.metrics',
  );
  return command
    .addHelpText('after', lines)
    .action(async (files, flags) => (await import('./plan.ts')).plan(host, files, flags));
}

export function compareCommand(host: Host): Command {
  const command = new Command('compare').description('rank schedulers on one job, beside its current placement');
  withPlanningOptions(withInputOptions(command)).option(
    '--schedulers <ids>',
    'with commas between (default: all)',
    listFlag,
  );
  withConnectionOptions(withReadingOptions(withJsonOption(withLabelOptions(command))));
  const lines = examples(
    'berth compare --cluster nodes.csv --traffic flows.csv',
    'berth compare request.json --schedulers auto,even,r-storm --json',
  );
  return command
    .addHelpText('after', lines)
    .action(async (files, flags) => (await import('./compare.ts')).compare(host, files, flags));
}

export function evaluateCommand(host: Host): Command {
  const command = new Command('evaluate').description(
    'measure a placement of your own; exit 3 if it breaks a hard limit',
  );
  withInputOptions(command).option(
    '--assignments <file>',
    'the placement to measure, in any form that --current takes',
  );
  withPlanningOptions(command).option('--job <name>', "the job's stable name, for a calibrated prediction");
  withConnectionOptions(withReadingOptions(withPlanOutputOptions(command)));
  const lines = examples(
    'berth evaluate --cluster nodes.csv --traffic flows.csv --assignments mine.csv',
    'berth evaluate request.json --assignments plan.json --json | jq .valid',
  );
  return command
    .addHelpText('after', lines)
    .action(async (files, flags) => (await import('./evaluate.ts')).evaluate(host, files, flags));
}

export function batchCommand(host: Host): Command {
  const command = new Command('batch')
    .description(
      'plan many jobs on one cluster, and see what can be freed and what would break; exit 3 if a job does not fit',
    )
    .argument('[files...]', 'a batch, or the request of each job, in JSON or YAML (default: stdin)')
    .option('--cluster <file>', 'the nodes, in place of any that the files hold')
    .option('--cluster-name <name>', 'take in the jobs that the service stores for this cluster')
    .option('--name <name>', 'a name to find it by later')
    .optionsGroup('What if:')
    .option('--load <factor>', 'all traffic and observed CPU were so many times as high', numberFlag)
    .option('--lose-rack <id>', 'this rack were lost; may be repeated', repeatedFlag)
    .option('--lose-node <id>', 'this node were lost; may be repeated', repeatedFlag);
  withConnectionOptions(withViewOptions(withPlanningOptions(command)));
  const lines = examples(
    'berth batch cluster-and-jobs.json',
    'berth batch jobs/*.yaml --cluster nodes.csv --placement pack --max-restarts 2',
    'berth batch cluster-and-jobs.json --load 2 --lose-rack r1',
  );
  return command
    .addHelpText('after', lines)
    .action(async (files, flags) => (await import('./batch.ts')).batch(host, files, flags));
}

export function adviseCommand(host: Host): Command {
  const command = new Command('advise')
    .description("find a job's bottleneck, and the parallelism that a target rate needs")
    .argument(...REQUEST_ARGUMENT)
    .option('--target-rate <number>', 'messages a second that the sources should emit', numberFlag)
    .option('--utilisation <share>', 'how busy the busiest task should be (default: 0.7)', numberFlag)
    .option('--cluster <file>', 'the nodes to place the resized job on')
    .option('--topology <file>', 'the job as it runs now');
  withConnectionOptions(withViewOptions(withLabelOptions(command)));
  const lines = examples(
    'berth advise load.json                         # a topology, and the load on each component',
    'berth advise load.json --target-rate 50000 --cluster nodes.csv',
  );
  return command
    .addHelpText('after', lines)
    .action(async (file, flags) => (await import('./advise.ts')).advise(host, file, flags));
}

export function timetableCommand(host: Host): Command {
  const command = new Command('timetable')
    .description('share workers between jobs over time')
    .argument(...REQUEST_ARGUMENT)
    .addOption(choice('--policy <policy>', 'who runs when; auto by default', ['auto', 'smeras', 'fifo']))
    .option('--quantum <seconds>', 'how long a job runs before it may have to give way (default: 60)', numberFlag)
    .option('--horizon <seconds>', 'how far ahead to plan', numberFlag);
  withConnectionOptions(withViewOptions(withLabelOptions(command)));
  const lines = examples(
    'berth timetable jobs.json                      # workers, and jobs with their backlogs and rates',
    'berth timetable jobs.yaml --policy smeras --quantum 120 --json',
  );
  return command
    .addHelpText('after', lines)
    .action(async (file, flags) => (await import('./timetable.ts')).timetable(host, file, flags));
}

export function schedulersCommand(host: Host): Command {
  const command = new Command('schedulers').description('list the schedulers');
  return withConnectionOptions(withJsonOption(command))
    .addHelpText('after', examples('berth schedulers', "berth schedulers --json | jq -r '.items[].id'"))
    .action(async (flags) => (await import('./schedulers.ts')).listSchedulers(host, flags));
}
