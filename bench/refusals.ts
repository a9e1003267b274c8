import { Command } from 'commander';
import { plan } from '../engine/index.ts';
import type { Effort } from '../schemas/options.ts';
import type { PlanRequest } from '../schemas/plan-request.ts';
import { Refusal } from '../schemas/refusal.ts';
import { REFUSED } from './cases/refused.ts';
import { run, wholeNumber } from './command.ts';
import { print, type Row } from './report.ts';

/**
 * A request is planned again until this much CPU time has passed, and its quickest run counts, since the first
 * ones pay for compilation.
 */
const LEAST_MS = 1000;
const MOST_RUNS = 8;

function timed(request: PlanRequest, effort: Effort): { ms: number; outcome: string } {
  let [ms, outcome] = [Infinity, 'plan'];
  for (let spent = 0, runs = 0; spent < LEAST_MS && runs < MOST_RUNS; runs++) {
    const start = process.cpuUsage();
    try {
      plan({ ...request, options: { ...request.options, effort } });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcome = error.kind;
    }
    const { user, system } = process.cpuUsage(start);
    ms = Math.min(ms, (user + system) / 1000);
    spent += (user + system) / 1000;
  }
  return { ms, outcome };
}

function rowOf(route: string, tasks: number, effort: Effort): Row {
  const [planned, refused] = [true, false].map((isEased) => timed(REFUSED[route](tasks, isEased), effort));
  if (planned.outcome !== 'plan') throw new Error(`The eased request of "${route}" with ${tasks} tasks was refused.`);
  const { outcome, ms } = refused;
  return { route, tasks, effort, outcome, 'plan, ms': planned.ms, 'refusal, ms': ms, ratio: ms / planned.ms };
}

await run(
  new Command('npm run bench:refusals --')
    .description('Times each route to a refusal in CPU time, beside a plan of the same job with the limit eased.')
    .option('--tasks <numbers...>', 'the sizes of job, in multiples of 5', ['10', '50', '500', '5000'])
    .option('--effort <efforts...>', 'the efforts', ['fast', 'default'])
    .option('--only <pattern>', 'only routes whose names match this regular expression', '')
    .option('--json', 'print JSON in place of a table')
    .action((flags: { tasks: string[]; effort: Effort[]; only: string; json?: boolean }) => {
      const routes = Object.keys(REFUSED).filter((route) => new RegExp(flags.only).test(route));
      const sizes = flags.tasks.map(wholeNumber);
      const rows = flags.effort.flatMap((effort) =>
        routes.flatMap((route) => sizes.map((tasks) => rowOf(route, tasks, effort))),
      );
      print(rows, flags.json);
    }),
);
