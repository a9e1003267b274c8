import { join } from 'node:path';
import { sum } from 'd3-array';
import { execaSync } from 'execa';
import { plan } from '../engine/index.ts';
import { SchedulerId } from '../schemas/scheduler.ts';
import { type Case, chooseCases } from './cases/cases.ts';
import { SCALABLE } from './cases/scalable.ts';
import { commandOnCases, run, wholeNumber } from './command.ts';
import { geometricMeans, print, type Row, ratio } from './report.ts';
import type { Footprint } from './scale-run.ts';

interface Flags {
  readonly only: string;
  readonly seed: number;
  readonly json?: boolean;
  readonly tasks?: number;
}

const PUBLISHED = SchedulerId.options.filter((id) => id !== 'auto');

const nodesUsed = (plans: { nodes: number }[]): number => sum(plans, ({ nodes }) => nodes);

/** A row for each scheduler: its cost over round robin's on each case, and its median imbalance. */
function compareCosts(cases: Case[]): Row[] {
  const metricsOf = (scheduler: SchedulerId) => cases.map(({ request }) => plan({ ...request, scheduler }).metrics);
  const even = metricsOf('even');
  return PUBLISHED.map((scheduler) => {
    const metrics = metricsOf(scheduler);
    const costs = metrics.map(({ cost }, at) => ({ cost: ratio(cost, even[at].cost) }));
    const imbalances = metrics.map(({ imbalance }) => imbalance).sort((a, b) => a - b);
    return {
      scheduler,
      ...Object.fromEntries(cases.map(({ name }, at) => [name, costs[at].cost])),
      'geometric mean': geometricMeans(costs, ['cost']).cost,
      'nodes ÷ even': ratio(nodesUsed(metrics), nodesUsed(even)),
      'median imbalance': imbalances[imbalances.length >> 1],
    };
  });
}

/** A row for each scheduler: its time and memory on each kind of job, each in a fresh process. */
function compareFootprints(tasks: number, only: string): Row[] {
  return PUBLISHED.map((scheduler) => {
    const row: Row = { scheduler };
    for (const kind of Object.keys(SCALABLE).filter((name) => new RegExp(only).test(name))) {
      const script = [join(import.meta.dirname, 'scale-run.ts'), kind, String(tasks), 'default', scheduler];
      const { stdout } = execaSync(process.execPath, [...process.execArgv, ...script], { stderr: 'inherit' });
      const { seconds, peakMb }: Footprint = JSON.parse(stdout);
      Object.assign(row, { [`${kind}, s`]: seconds, [`${kind}, MB`]: peakMb });
    }
    return row;
  });
}

await run(
  commandOnCases('bench:schedulers', 'Puts the cost of each published scheduler beside that of round robin.')
    .option('--tasks <count>', 'measure time and memory at this size instead', wholeNumber)
    .action((folders: string[], flags: Flags) => {
      const fromScratch = (): Case[] => chooseCases(folders, flags).filter(({ request }) => !request.current);
      print(flags.tasks ? compareFootprints(flags.tasks, flags.only) : compareCosts(fromScratch()), flags.json);
    }),
);
