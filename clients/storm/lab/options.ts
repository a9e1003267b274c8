import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { WORKLOADS, type Workload } from './workloads.ts';

export interface LabOptions {
  readonly rounds: number;
  readonly workloads: readonly Workload[];
  readonly results: string;
  readonly turns: number;
  readonly overhead: boolean;
  readonly rivals: boolean;
  readonly defaultHeap: boolean;
  readonly report?: boolean;
  readonly lock?: string;
}

function count(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function readOptions(): LabOptions {
  const ids = WORKLOADS.map((workload) => workload.id);
  const { topologies, ...options } = new Command('npm run lab:storm --')
    .description('Measures schedulers on a real Storm cluster. Trials already in the results are not run again.')
    .option('--rounds <count>', 'how many times to run each trial', count, 3)
    .addOption(new Option('--topologies <ids...>', 'which to run').choices(ids).default(ids, 'all'))
    .option('--results <folder>', 'where the results are kept', (path) => resolve(path), '.cache/storm-lab')
    .option('--turns <count>', 'how many turns of 0.4 s each of the main lanes takes', count, 8)
    .option('--no-rivals', 'leave out ResourceAwareScheduler and the published schedulers')
    .option('--no-default-heap', "leave out the round under Storm's default heap")
    .option('--no-overhead', "do not measure the hook's cost")
    .option('--report', 'only print the results so far')
    .option('--lock <file>', 'hold this file with flock during each comparison, to take turns with other benchmarks')
    .parse()
    .opts<Omit<LabOptions, 'workloads'> & { topologies: string[] }>();
  return { ...options, workloads: WORKLOADS.filter((workload) => topologies.includes(workload.id)) };
}
