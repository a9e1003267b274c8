import { fileURLToPath } from 'node:url';
import { Command, Option } from 'commander';
import { run } from '../command.ts';
import { print, type Row } from '../report.ts';
import { holdOut, pooledCosts } from './hold-out.ts';
import { noiseOf, type Outcome, scoreOf } from './score.ts';
import { type PhaseName, readTrials } from './trials.ts';

const RECORDED = fileURLToPath(new URL('trials.jsonl.gz', import.meta.url));
/** The trials that the default costs are fitted to. Only these have traffic that was observed under light load. */
const TRAINING = fileURLToPath(new URL('training.jsonl.gz', import.meta.url));

interface Flags {
  readonly profile: PhaseName;
  readonly byJob?: boolean;
  readonly defaults?: boolean;
  readonly json?: boolean;
}

const percent = (share: number | undefined): string | undefined =>
  share === undefined || Number.isNaN(share) ? undefined : `${Math.round(100 * share)}%`;

function rowOf(labels: Row, outcomes: readonly Outcome[]): Row {
  const score = scoreOf(outcomes);
  return {
    ...labels,
    trials: score.trials,
    noise: percent(noiseOf(outcomes)),
    'median error': percent(score.medianError),
    '9 in 10 within': percent(score.ninthDecileError),
    'right order': `${score.rightOrder} of ${score.pairs}`,
    'in interval': percent(score.withinInterval),
  };
}

function main(given: string | undefined, flags: Flags): void {
  const path = given ?? (flags.defaults || flags.profile === 'paced' ? TRAINING : RECORDED);
  const trials = readTrials(path, flags.profile);
  if (trials.length === 0) throw new Error(`${path} has no trial with traffic observed in that phase.`);
  if (flags.defaults) {
    print([{ ...pooledCosts(trials) }], flags.json);
    return;
  }
  const teachers = readTrials(TRAINING, 'saturated');
  const rows = [true, false].flatMap((calibrated) =>
    Object.entries(holdOut(trials, teachers, calibrated)).flatMap(([figure, outcomes]: [string, Outcome[]]) => {
      const labels = { figure, calibrated: calibrated ? 'yes' : 'no' };
      if (!flags.byJob) return [rowOf(labels, outcomes)];
      const jobs = [...new Set(outcomes.map(({ job }) => job))];
      return jobs.map((job) =>
        rowOf(
          { ...labels, job },
          outcomes.filter((one) => one.job === job),
        ),
      );
    }),
  );
  print(rows, flags.json);
}

await run(
  new Command('npm run bench:prediction --')
    .description("Scores predictions against the Storm lab's trials, on placements left out of the fit.")
    .argument('[trials]', "the lab's trials.jsonl, which may be gzipped; default: a recorded one")
    .addOption(
      new Option('--profile <phase>', 'the phase whose traffic is predicted from')
        .choices(['saturated', 'paced'])
        .default('saturated'),
    )
    .option('--by-job', 'a row for each topology and setting')
    .option('--defaults', 'print the costs that fit all trials best')
    .option('--json', 'print JSON in place of a table')
    .action(main),
);
