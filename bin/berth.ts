#!/usr/bin/env node
import { Command } from 'commander';
import { jobsCommand } from '../clients/cli/commands/jobs.ts';
import {
  adviseCommand,
  batchCommand,
  compareCommand,
  evaluateCommand,
  planCommand,
  schedulersCommand,
  timetableCommand,
} from '../clients/cli/commands/planning.ts';
import { runsCommand } from '../clients/cli/commands/runs.ts';
import { examples } from '../clients/cli/flags.ts';
import { runProgram } from '../clients/cli/program.ts';
import { flinkCommand } from '../clients/flink/command.ts';
import { kubeCommand } from '../clients/kubernetes/command.ts';
import manifest from '../package.json' with { type: 'json' };
import { backupCommand, restoreCommand } from './backup.ts';
import { host } from './host.ts';
import { keysCommand } from './keys.ts';
import { serveCommand } from './serve.ts';

const program = new Command('berth').description(manifest.description).version(manifest.version);

program.commandsGroup('Plan (with nothing running, or with --url):');
program.addCommand(planCommand(host));
program.addCommand(compareCommand(host));
program.addCommand(evaluateCommand(host));
program.addCommand(batchCommand(host));
program.addCommand(adviseCommand(host));
program.addCommand(timetableCommand(host));
program.addCommand(runsCommand(host));
program.addCommand(schedulersCommand(host));

program.commandsGroup('Work with a cluster:');
program.addCommand(jobsCommand(host));
program.addCommand(flinkCommand(host));
program.addCommand(kubeCommand(host));

program.commandsGroup('Run the service:');
program.addCommand(serveCommand());
program.addCommand(backupCommand());
program.addCommand(restoreCommand());
program.addCommand(keysCommand());

program
  .helpCommand(false)
  .addHelpText(
    'after',
    examples(
      'berth plan flows.csv --nodes 4     # flows.csv has the columns from,to,rate',
      'berth serve                        # the API and the dashboard',
      'berth plan --help                  # each command has examples of its own',
    ),
  );

await runProgram(program);
