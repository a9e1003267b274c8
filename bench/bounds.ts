import { explain } from '../engine/explain/index.ts';
import { lowerBounds } from '../engine/explain/lower-bound.ts';
import { plan } from '../engine/index.ts';
import { compile } from '../engine/model/compile.ts';
import type { Model } from '../engine/model/model.ts';
import { readAssignments } from '../engine/model/read-assignments.ts';
import { workersOf } from '../engine/model/spread.ts';
import { predict } from '../engine/predict/index.ts';
import { Effort } from '../schemas/options.ts';
import { type Case, chooseCases } from './cases/cases.ts';
import { commandOnCases, run } from './command.ts';
import { print, type Row, ratio } from './report.ts';

function leastMs(work: () => unknown, tries: number): number {
  const times = Array.from({ length: tries }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.min(...times);
}

function rowOf({ name, request }: Case): Row {
  const start = performance.now();
  const { assignments, metrics } = plan(request);
  const planMs = performance.now() - start;
  const model = compile(request);
  const slotOf = readAssignments(model, request.cluster.nodes, assignments);
  const placement = { slotOf, workers: workersOf(model, slotOf) };
  const at = (effort: Effort): Model => ({ ...model, settings: { ...model.settings, effort } });
  const tightness = Effort.options.map((effort) => [
    effort,
    ratio(lowerBounds(at(effort), placement).lowerBound, metrics.cost),
  ]);
  const answer = (effort: Effort) => (): unknown => [
    explain(model, placement, { cost: metrics.cost, ...lowerBounds(at(effort), placement) }),
    predict(model, placement),
  ];
  return {
    case: name,
    'without budgets': ratio(lowerBounds(model, placement).unbudgetedBound, metrics.cost),
    ...Object.fromEntries(tightness),
    'fast, ms': leastMs(answer('fast'), 20),
    'default, ms': leastMs(answer('default'), 3),
    'plan, ms': planMs,
  };
}

await run(
  commandOnCases(
    'bench:bounds',
    "Divides each effort's lower bound by the cost of the default plan, and times bound, reasons and prediction together.",
  ).action((folders: string[], flags: { only: string; seed: number; json?: boolean }) =>
    print(chooseCases(folders, flags).map(rowOf), flags.json),
  ),
);
