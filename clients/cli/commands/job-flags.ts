// The flags that describe a job and where its plan goes, shared by the commands that take one.
import { type Command, Option } from 'commander';
import type { ClusterFileOptions, TopologyFileOptions, TrafficFileOptions } from '../../../schemas/files.ts';
import type { ConnectionFlags } from '../connection.ts';
import { countFlag, numberFlag, repeatedFlag } from '../flags.ts';

export interface ReadingFlags extends Omit<TrafficFileOptions, 'format'>, Omit<ClusterFileOptions, 'format'> {
  trafficFormat?: TrafficFileOptions['format'];
  clusterFormat?: ClusterFileOptions['format'];
  topologyFormat?: TopologyFileOptions['format'];
}

export interface JobFlags extends ReadingFlags, ConnectionFlags {
  cluster?: string[];
  nodes?: number;
  topology?: string[];
  traffic?: string[];
  constraints?: string;
  current?: string;
  scheduler?: string;
  effort?: string;
  seed?: number;
  imbalance?: number | 'none';
  goal?: string;
  placement?: string;
  objective?: string;
  maxMoves?: number;
  maxRestarts?: number;
  partial?: boolean;
  name?: string;
  job?: string;
}

export const PLAN_FORMATS = ['json', 'csv', 'dot', 'metis', 'rankfile'] as const;
export type PlanFormat = (typeof PLAN_FORMATS)[number];

export interface ViewFlags {
  json?: boolean;
  all?: boolean;
}

export interface PlanOutputFlags extends ViewFlags {
  format?: PlanFormat;
  output?: string;
}

export const TRAFFIC_FORMATS = [
  'json',
  'yaml',
  'csv',
  'edges',
  'matrix',
  'prometheus',
  'jaeger',
  'metis',
  'matrix-market',
  'open-mpi',
];
export const CLUSTER_FORMATS = ['json', 'yaml', 'csv', 'storm-ui', 'hostfile'];
export const TOPOLOGY_FORMATS = ['json', 'yaml', 'flux', 'storm-ui'];

export const choice = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices);

export const withInputOptions = (command: Command): Command =>
  command
    .argument('[files...]', 'traffic, a cluster, a topology or a whole request, each known by its content; - is stdin')
    .optionsGroup('Input (a file, - for stdin, or the id of a stored one):')
    .option('--traffic <file>', 'who talks to whom; repeat it for several snapshots', repeatedFlag)
    .option('--cluster <file>', 'the nodes', repeatedFlag)
    .option('--nodes <count>', 'in place of --cluster: so many equal nodes, each of one slot', countFlag)
    .option('--topology <file>', "the job's components and streams", repeatedFlag)
    .option('--constraints <file>', 'a list of rules, in JSON or YAML')
    .option('--current <file>', "where tasks run now: a CSV of task,node,slot, a plan, a run, or a run's id");

export const withLabelOptions = (command: Command): Command =>
  command
    .option('--name <name>', 'a name to find it by later')
    .option('--job <name>', "the job's stable name, which groups all that is stored about it");

export const withPlanningOptions = (command: Command): Command =>
  command
    .optionsGroup('Planning:')
    .addOption(
      choice('--goal <measure>', 'the least traffic (the default), the most throughput or the least price', [
        'traffic',
        'throughput',
        'price',
      ]),
    )
    .addOption(choice('--effort <level>', 'how long to search', ['fast', 'default', 'thorough']))
    .addOption(
      choice('--placement <aim>', 'use as many nodes as possible (the default, unless --goal chooses), or as few', [
        'spread',
        'pack',
      ]),
    )
    .addOption(choice('--objective <unit>', 'what cost counts; messages by default', ['messages', 'bytes']))
    .option(
      '--imbalance <share>',
      'how far above its share a worker may be loaded, or none (default: 0.1, or none under another --goal than traffic)',
      (text) => (text === 'none' ? text : numberFlag(text)),
    )
    .option('--max-moves <count>', 'the most tasks that may leave their place in --current', numberFlag)
    .option('--max-restarts <count>', 'the most workers of --current whose tasks may change', numberFlag)
    .option('--partial', 'place what fits, and list the rest')
    .option('--seed <number>', 'the same input and seed give the same plan (default: 1)', numberFlag);

export const withReadingOptions = (command: Command): Command =>
  command
    .optionsGroup('Reading files (needed only when a message asks for one):')
    .addOption(choice('--traffic-format <format>', 'in place of a guess', TRAFFIC_FORMATS))
    .addOption(choice('--cluster-format <format>', 'likewise', CLUSTER_FORMATS))
    .addOption(choice('--topology-format <format>', 'likewise', TOPOLOGY_FORMATS))
    .option('--encoding <name>', 'how text is encoded, such as shift_jis or windows-1251')
    .addOption(choice('--decimal <mark>', 'the decimal mark in tables', ['point', 'comma']))
    .option('--from <name>', 'the column or label that names the sender')
    .option('--to <name>', 'the column or label that names the receiver')
    .option('--rate <name>', 'the column that holds the rate')
    .option('--count-rows', 'count each row of a table as one message')
    .option('--seconds <number>', 'the time that counts cover', numberFlag)
    .option('--metric <name>', 'the Prometheus metric to read')
    .option('--sender <name>', 'the workload whose own Linkerd proxy gave the metrics')
    .addOption(choice('--unit <unit>', 'what the figures count', ['messages', 'bytes']))
    .addOption(choice('--reporter <side>', "whose count of a pair's traffic to take", ['source', 'destination']))
    .addOption(choice('--values <kind>', "what Prometheus's values are", ['rates', 'totals']))
    .option('--cluster-name <name>', 'the cluster to read, where one Prometheus holds several')
    .option('--ignore-used', "count the slots that Storm's UI shows as used as free");

export const withJsonOption = (command: Command): Command =>
  command.optionsGroup('Output:').option('--json', "print the API's own answer");

export const withViewOptions = (command: Command): Command =>
  withJsonOption(command).option('--all', 'show every row of long tables');

export const withPlanOutputOptions = (command: Command): Command =>
  withViewOptions(command)
    .addOption(choice('-f, --format <format>', 'print the plan as a file of this format', PLAN_FORMATS))
    .option('-o, --output <file>', 'write the plan to this file, in the format that its name or --format gives');
