import { Command } from 'commander';
import { cross, range, sum } from 'd3-array';
import { plan } from '../engine/index.ts';
import { fullCluster } from '../engine/solver/testing/full.ts';
import type { PlanRequest } from '../schemas/plan-request.ts';
import { Refusal } from '../schemas/refusal.ts';
import { run, wholeNumber } from './command.ts';
import { print, type Row } from './report.ts';

const SIZES = [
  { tasks: 20, nodes: 4 },
  { tasks: 40, nodes: 8 },
  { tasks: 100, nodes: 16 },
  { tasks: 300, nodes: 30 },
];

function isPlanned(request: PlanRequest): boolean {
  try {
    return plan(request).assignments.length > 0;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

function rowOf(size: (typeof SIZES)[number], slack: number, seeds: number): Row {
  const columns = [1, 2, 3].map((resources) => {
    const requests = cross(range(1, seeds + 1), [false, true], (seed, hasRules) =>
      fullCluster({ ...size, seed, resources, hasRules, slack }),
    );
    const planned = sum(requests, (request) => Number(isPlanned(request)));
    return [`resources: ${resources}`, `${planned} of ${requests.length}`];
  });
  return { ...size, 'spare room': `${100 * slack}%`, ...Object.fromEntries(columns) };
}

await run(
  new Command('npm run bench:packing --')
    .description('Counts the plans found for jobs that are known to fit clusters with little or no room to spare.')
    .option('--seeds <number>', 'the jobs of each kind, with rules and without', wholeNumber, 2)
    .option('--json', 'print JSON in place of a table')
    .action(({ seeds, json }: { seeds: number; json?: boolean }) =>
      print(
        cross([0, 0.01], SIZES, (slack, size) => rowOf(size, slack, seeds)),
        json,
      ),
    ),
);
