import type { ComparisonRequest, ComparisonRow, ComparisonTable } from '../schemas/comparison.ts';
import { Refusal } from '../schemas/refusal.ts';
import type { SchedulerId, SchedulerInfo } from '../schemas/scheduler.ts';
import { certify } from './check/check.ts';
import { compileForGoal } from './check-request.ts';
import { asPart, runToEnd, type Steps } from './lib/steps.ts';
import { imbalanceOf, loadingsOf } from './measure/balance.ts';
import { Findings } from './model/findings.ts';
import type { Model } from './model/model.ts';
import { inContext, type PlanContext } from './report/answer.ts';
import { judgeCurrent } from './report/current.ts';
import { type Measured, measure, measureCurrent } from './report/metrics.ts';
import { type Entrant, ranked } from './report/ranking.ts';
import { type Judged, rate } from './report/rating.ts';
import { warningsOf } from './report/warnings.ts';
import { listSchedulers, schedule } from './schedulers/registry.ts';
import { forTraffic } from './solver/variants.ts';

export interface ComparisonContext extends PlanContext {
  /** A clock in milliseconds. Without one, or if it stands still, `planningMs` is null. */
  readonly now?: () => number;
  /** Told of a scheduler's bug. Its row says only that it failed. */
  readonly onError?: (error: unknown, scheduler: SchedulerId) => void;
}

/** Runs several schedulers on one input, and ranks their plans and the current placement. Each fails alone. */
export const compare = (request: ComparisonRequest, context: ComparisonContext = {}): ComparisonTable =>
  runToEnd(compareSteps(request, context));

export function* compareSteps(sent: ComparisonRequest, context: ComparisonContext = {}): Steps<ComparisonTable> {
  const request = inContext(sent, context);
  const model = compileForGoal(request);
  const chosen = chooseSchedulers(request);
  const entrants: Entrant[] = [];
  const current = judgeCurrent(request, model);
  if (current) entrants.push(entrantOf(current, measureCurrent(current), null));
  for (const [index, info] of chosen.entries())
    entrants.push(yield* asPart(runScheduler(info.id, withOwnParameters(model, info), context), index, chosen.length));
  return { rows: ranked(entrants, model.settings) };
}

function chooseSchedulers({ schedulers, options = {} }: ComparisonRequest): SchedulerInfo[] {
  const findings = new Findings();
  const all = listSchedulers();
  const chosen = schedulers?.flatMap((id) => all.filter((info) => info.id === id)) ?? all;
  schedulers?.forEach((id, index) => {
    if (schedulers.indexOf(id) < index)
      findings.fault(`/schedulers/${index}`, `\`${id}\` is listed twice. List it once.`);
  });
  if (options.budgets)
    findings.fault('/options/budgets', 'A comparison reports no gains. Leave `budgets` out, or ask for them in a run.');
  for (const key of Object.keys(options.parameters ?? {}))
    if (!chosen.some((info) => hasParameter(info, key)))
      findings.fault(`/options/parameters/${key}`, `None of the schedulers compared has \`${key}\`. Leave it out.`);
  findings.refuseIfFaulty();
  return chosen;
}

const hasParameter = ({ parameters }: SchedulerInfo, key: string): boolean =>
  parameters.some(({ name }) => name === key);

function withOwnParameters(model: Model, info: SchedulerInfo): Model {
  const own = Object.entries(model.settings.parameters).filter(([key]) => hasParameter(info, key));
  return { ...model, settings: { ...model.settings, parameters: Object.fromEntries(own) } };
}

function* runScheduler(scheduler: SchedulerId, model: Model, context: ComparisonContext): Steps<Entrant> {
  try {
    // Only `auto` plans for a goal. The others place as they always do, and are ranked by it.
    const given = scheduler === 'auto' ? model : forTraffic(model);
    const { result: placement, ms } = yield* timed(() => schedule(scheduler, given), context.now);
    const judged = { model, placement, checked: certify(model, placement), author: scheduler };
    return entrantOf(judged, measure(model, placement), ms);
  } catch (error) {
    if (error instanceof Refusal) return failed(scheduler, { kind: error.kind, errors: [...error.faults] });
    context.onError?.(error, scheduler);
    const detail = `\`${scheduler}\` failed through a fault of Berth's, not of the request.`;
    return failed(scheduler, { kind: 'internal', errors: [{ pointer: '', detail }] });
  }
}

/** Counts the time inside the steps, and not what their driver does between them. */
function* timed<Result>(begin: () => Steps<Result>, now?: () => number): Steps<{ result: Result; ms: number | null }> {
  const read = now ?? ((): number => 0);
  let ms = -read();
  const steps = begin();
  for (;;) {
    const step = steps.next();
    ms += read();
    if (step.done) return { result: step.value, ms: ms > 0 ? ms : null };
    yield step.value;
    ms -= read();
  }
}

function entrantOf(judged: Judged, measured: Measured, planningMs: number | null): Entrant {
  const rated = rate(judged);
  const { checked, author, prediction, asRun, score } = rated;
  const row: Entrant['row'] = {
    scheduler: author ?? 'current',
    status: 'succeeded',
    metrics: measured.metrics,
    imbalance: imbalanceOf(loadingsOf(measured.running, asRun)),
    unplaced: score.unplaced,
    throughput: prediction.throughput,
    latencyMs: prediction.latencyMs,
    planningMs,
    warnings: warningsOf(measured, checked, author),
    violations: checked.violations,
    error: null,
  };
  return { row, rated };
}

function failed(scheduler: SchedulerId, error: ComparisonRow['error']): Entrant {
  const figures = {
    metrics: null,
    imbalance: null,
    unplaced: null,
    throughput: null,
    latencyMs: null,
    planningMs: null,
  };
  return { row: { scheduler, status: 'failed', ...figures, warnings: [], violations: [], error }, rated: null };
}
