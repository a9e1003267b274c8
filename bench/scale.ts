import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { execaSync } from 'execa';
import { Effort } from '../schemas/options.ts';
import { SCALABLE } from './cases/scalable.ts';
import { run, wholeNumber } from './command.ts';
import { print, type Row } from './report.ts';
import type { Footprint } from './scale-run.ts';

/** What ten times the tasks and flows may cost. */
const TIME_GROWTH = 15;
const MEMORY_GROWTH = 12;
const PEAK_MB = 1024;

interface Flags {
  readonly tasks: number;
  readonly kind: string[];
  readonly effort: Effort;
  readonly json?: boolean;
}

function measure(kind: string, tasks: number, effort: Effort): Footprint {
  console.error(`${kind}, ${tasks} tasks`);
  const script = [join(import.meta.dirname, 'scale-run.ts'), kind, String(tasks), effort];
  return JSON.parse(execaSync(process.execPath, [...process.execArgv, ...script], { stderr: 'inherit' }).stdout);
}

function compareSizes(kind: string, { tasks, effort }: Flags): Row[] {
  const small = measure(kind, tasks / 10, effort);
  const large = measure(kind, tasks, effort);
  const time = large.seconds / small.seconds;
  const memory = large.addedMb / small.addedMb;
  const misses = [
    time > TIME_GROWTH && `over ${TIME_GROWTH}× the time`,
    memory > MEMORY_GROWTH && `over ${MEMORY_GROWTH}× the memory`,
    large.peakMb > PEAK_MB && `over ${PEAK_MB} MB`,
  ].filter(Boolean);
  return [
    { kind, ...small },
    { kind, ...large, 'time ×': time, 'memory ×': memory, fault: misses.join(', ') || undefined },
  ];
}

function tensOfThousands(text: string): number {
  if (wholeNumber(text) % 10_000 !== 0) throw new InvalidArgumentError('It must be a multiple of 10000.');
  return Number(text);
}

const kinds = Object.keys(SCALABLE);
await run(
  new Command('npm run bench:scale --')
    .description('Plans each kind of job at two sizes, ten times apart, each in a fresh process.')
    .option('--tasks <count>', 'the larger size', tensOfThousands, 100_000)
    .addOption(new Option('--kind <kinds...>').choices(kinds).default(kinds))
    .addOption(new Option('--effort <effort>').choices(Effort.options).default('default'))
    .option('--json', 'print JSON in place of a table')
    .action((flags: Flags) => {
      const rows = flags.kind.flatMap((kind) => compareSizes(kind, flags));
      print(rows, flags.json);
      if (rows.some((row) => row.fault)) process.exitCode = 1;
    }),
);
