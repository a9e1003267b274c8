import { sum } from 'd3-array';
import { Random } from '../engine/lib/random.ts';
import { cutOf } from '../engine/solver/partition/graph.ts';
import { partition } from '../engine/solver/partition/partition.ts';
import { flatParts, qualityOf } from '../engine/solver/partition/parts.ts';
import { chooseCases } from './cases/cases.ts';
import { commandOnCases, run, wholeNumber } from './command.ts';
import { type Problem, problemOf, sharesOf } from './peers/problem.ts';
import { type Answer, isInstalled, metis } from './peers/programs.ts';
import { geometricMeans, print, type Row, ratio } from './report.ts';

/** The most that the cut may be, over METIS's, in the geometric mean. */
const CUT_TARGET = 1.05;

interface Flags {
  readonly only: string;
  readonly seed: number;
  readonly json?: boolean;
  readonly runs: number;
}

/** METIS's cut counts as it is, even when it is over the balance limit, which favours METIS. */
function compare({ graph, parts: tree, imbalance }: Problem, runs: number): Row {
  const parts = flatParts(tree.limits);
  const seeds = Array.from({ length: runs }, (_, index) => index + 1);
  const summarise = (answers: Answer[]): { cut?: number; ms?: number; over: number } => ({
    cut: ratio(
      sum(answers, ({ partOf }) => cutOf(graph, partOf)),
      answers.length,
    ),
    ms: ratio(
      sum(answers, ({ ms }) => ms),
      answers.length,
    ),
    over: answers.filter(({ partOf }) => qualityOf(graph, parts, partOf).excess > 0).length,
  });
  const ours = summarise(
    seeds.map((seed) => {
      const start = performance.now();
      return { partOf: partition(graph, parts, new Random(seed)), ms: performance.now() - start };
    }),
  );
  const theirs = summarise(
    seeds.flatMap((seed) => metis('kway', seed)(graph, sharesOf(parts.limits), imbalance) ?? []),
  );
  return {
    ...{ vertices: graph.size, parts: parts.count, cut: ours.cut, ms: ours.ms },
    'cut ÷ METIS': ratio(ours.cut, theirs.cut),
    'time ÷ METIS': ratio(ours.ms, theirs.ms),
    'over limit': ours.over,
    'METIS over limit': theirs.over,
  };
}

function main(folders: string[], flags: Flags): void {
  if (!isInstalled('gpmetis')) throw new Error('gpmetis is not on the PATH. On Debian it is in the package metis.');
  const rows = chooseCases(folders, flags).flatMap(({ name, request }) => {
    const problem = problemOf(request);
    if (!problem) console.error(`${name} is skipped: it is not a plain partitioning problem.`);
    return problem ? [{ case: name, ...compare(problem, flags.runs) }] : [];
  });
  const means = geometricMeans(rows, ['cut ÷ METIS', 'time ÷ METIS']);
  const cutRatio = means['cut ÷ METIS'];
  if (cutRatio === undefined) throw new Error('No case could be compared.');
  print([...rows, { case: 'geometric mean', ...means }], flags.json);
  if (cutRatio > CUT_TARGET) throw new Error(`The cut is more than ${CUT_TARGET} times METIS's.`);
}

await run(
  commandOnCases('bench:partition', "Compares the partitioner's cut with that of gpmetis, one part for each worker.")
    .option('--runs <count>', 'seeds to average over, for both', wholeNumber, 5)
    .action(main),
);
