import { Command } from 'commander';
import { max, range, sum } from 'd3-array';
import { smallPacking } from '../../engine/batch/testing/exhaustive.ts';
import { fleetOf } from '../../engine/batch/testing/fleet.ts';
import { follow } from '../../engine/batch/testing/follow.ts';
import { type BatchRequest, type ClusterPlan, planCluster } from '../../engine/index.ts';
import { HOURS_A_MONTH } from '../../engine/measure/price.ts';
import type { Options } from '../../schemas/options.ts';
import { run, wholeNumber } from '../command.ts';
import { print, type Row } from '../report.ts';
import { firstFitDecreasing, optimumOf } from './peers.ts';
import { traceBatch } from './trace.ts';

const SOLVER_SECONDS = 5;
const AIMS: Record<string, Options> = { spread: {}, pack: { placement: 'pack' }, price: { goal: 'price' } };

function timed(batch: BatchRequest): ClusterPlan & { seconds: number } {
  const start = process.cpuUsage();
  const planned = planCluster(batch);
  const { user, system } = process.cpuUsage(start);
  const [fault] = follow(batch, planned).faults;
  if (fault) throw new Error(fault);
  return { ...planned, seconds: (user + system) / 1e6 };
}

function scaling(aim: string, jobs: number): Row {
  const batchOf = (count: number): BatchRequest => ({
    ...fleetOf({ jobs: count, nodes: Math.round((4 * count) / 3), seed: 1, isMixed: aim === 'price' }),
    options: { ...AIMS[aim], effort: 'fast' },
  });
  // The first round only warms the compiler up.
  const [, small, large] = [jobs, jobs, 10 * jobs].map((count) => timed(batchOf(count)));
  const { nodes, fewestNodes, monthlyPrice, lowestPrice } = large.report.totals;
  return {
    aim,
    [`${jobs} jobs, CPU s`]: small.seconds,
    [`${10 * jobs} jobs, CPU s`]: large.seconds,
    ratio: large.seconds / small.seconds,
    'peak MB so far': process.resourceUsage().maxRSS / 1024,
    'result ÷ bound': lowestPrice ? (monthlyPrice ?? 0) / lowestPrice : fewestNodes ? nodes / fewestNodes : undefined,
  };
}

function besideOptimum(name: string, batches: readonly BatchRequest[]): Row {
  const ratios = batches.flatMap((batch) => {
    const optimum = optimumOf(batch, SOLVER_SECONDS);
    if (!optimum) return [];
    const { nodes, monthlyPrice } = timed(batch).report.totals;
    return (batch.options?.goal === 'price' ? (monthlyPrice ?? 0) / HOURS_A_MONTH : nodes) / optimum;
  });
  return {
    cases: name,
    'solved by CBC': `${ratios.length} of ${batches.length}`,
    'Berth optimal': sum(ratios, (each) => Number(each < 1 + 1e-6)),
    'worst ÷ optimum': max(ratios),
  };
}

function onTrace(folder: string, pods: number): Row {
  const batch = traceBatch(folder, { pods, nodes: Infinity, jobs: 500, seed: 1 });
  const { report, seconds } = timed(batch);
  const { nodes, nodesFreed, fewestNodes, workersRestarted } = report.totals;
  return {
    pods: sum(batch.jobs, ({ current }) => current?.length),
    'nodes before': nodes + nodesFreed,
    nodes,
    bound: fewestNodes ?? undefined,
    'first fit decreasing': firstFitDecreasing(batch),
    restarts: workersRestarted,
    'jobs stopped first': sum(report.order, ({ action }) => Number(action === 'stop')),
    'CPU s': seconds,
  };
}

const program = new Command('npm run bench:batches --').option('--json', 'print JSON in place of a table');
const show = (rows: Row[]): void => print(rows, program.opts().json);
const TRACE = "the folder cluster-trace-gpu-v2023/csv of Alibaba's clusterdata";

program
  .command('scale')
  .description('Times a batch, and one with ten times the jobs and nodes.')
  .argument('[aims...]', 'of spread, pack and price', Object.keys(AIMS))
  .option('--jobs <number>', 'of the smaller batch', wholeNumber, 50)
  .action((aims: string[], { jobs }: { jobs: number }) => show(aims.map((aim) => scaling(aim, jobs))));

program
  .command('exact')
  .description('Sets the consolidation of small batches beside the optimum. Needs the program cbc.')
  .argument('[trace]', TRACE)
  .option('--cases <number>', 'of each kind', wholeNumber, 10)
  .action((folder: string | undefined, { cases }: { cases: number }) => {
    const seeds = range(1, cases + 1);
    const generated = (kinds: number, aim: string) =>
      seeds.map((seed) => ({ ...smallPacking(seed, 16, kinds), options: AIMS[aim] }));
    show([
      besideOptimum('16 jobs, equal nodes', generated(1, 'pack')),
      besideOptimum('16 jobs, unequal nodes', generated(3, 'pack')),
      besideOptimum('16 jobs, prices', generated(3, 'price')),
      ...(folder
        ? [
            besideOptimum(
              '40 pods of the trace, 20 nodes',
              seeds.map((seed) => traceBatch(folder, { pods: 40, nodes: 20, jobs: 10, seed })),
            ),
          ]
        : []),
    ]);
  });

program
  .command('trace')
  .description("Consolidates pods of Alibaba's GPU trace, as 500 jobs on its 1,523 nodes.")
  .argument('<trace>', TRACE)
  .argument('[pods...]', 'how many to sample', ['2000', '4000'])
  .action((folder: string, pods: string[]) => show(pods.map((count) => onTrace(folder, wholeNumber(count)))));

await run(program);
