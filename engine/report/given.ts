import type { Verdict, Warning } from '../../schemas/plan.ts';
import type { Assignment, EvaluationRequest, PlanRequest } from '../../schemas/plan-request.ts';
import { check } from '../check/check.ts';
import { runToEnd, type Steps } from '../lib/steps.ts';
import { counted, warning } from '../lib/words.ts';
import { compile } from '../model/compile.ts';
import type { Model } from '../model/model.ts';
import { readAssignments } from '../model/read-assignments.ts';
import { reopen } from '../model/reopen.ts';
import { workersOf } from '../model/spread.ts';
import { fewestReceiversOf } from '../solver/phases/forced-moves.ts';
import { withoutRedundantRules, withSettings } from '../solver/variants.ts';
import { Migration } from '../state/migration.ts';
import { inContext, type PlanContext } from './answer.ts';
import { rateCurrent } from './current.ts';
import { type Judged, rate } from './rating.ts';
import { verdictOf } from './verdict.ts';

/** The verdict on leaving one placement for another, under the request's traffic, limits and margins. Nothing is planned. */
export function verdictBetween(
  request: PlanRequest,
  from: Assignment[],
  to: Assignment[],
  context: PlanContext = {},
): Verdict {
  const change = { ...inContext(request, context), current: from, assignments: to };
  const model = compile(change);
  const current = rateCurrent(change, model);
  if (!current) throw new Error('A request with `current` compiled to a model without it.');
  return verdictOf(current, rate(runToEnd(judgeGiven(change, model))));
}

/** The request's `assignments` as a placement, on busy and drained slots too if it uses them. */
export function* judgeGiven(request: EvaluationRequest, asGiven: Model): Steps<Judged> {
  const opened = reopen(request, request.assignments);
  const compiled = opened.request === request ? asGiven : compile(opened.request);
  const slotOf = readAssignments(compiled, request.cluster.nodes, request.assignments);
  const { model, warnings } = yield* withFewestFreeRestarts(compiled, slotOf);
  const { violations, brokenSoftRules } = check(model, slotOf);
  return {
    model,
    placement: { slotOf, workers: workersOf(model, slotOf), warnings },
    checked: { violations: [...opened.violations, ...violations], brokenSoftRules },
    author: null,
  };
}

/**
 * Of the running workers that take in forced tasks, only as many restart for free as the hard limits need. Another
 * placement that does with fewer is the proof that this one spends the rest from `maxRestarts`.
 */
function* withFewestFreeRestarts(model: Model, slotOf: Int32Array): Steps<{ model: Model; warnings: Warning[] }> {
  const { restarts, receivers } = Migration.to(model, slotOf);
  if (receivers === 0 || restarts <= model.settings.maxRestarts) return { model, warnings: [] };
  const fewest = yield* fewestReceiversOf(withoutRedundantRules(model));
  if (fewest && check(model, fewest.slotOf).violations.length === 0)
    return { model: withSettings(model, { freeRestarts: fewest.freeRestarts }), warnings: [] };
  const detail = `It restarts ${counted(receivers, 'running worker')} to take in tasks that must move. Berth could not tell how few would do, so it counts none of them against \`maxRestarts\`.`;
  return { model, warnings: [warning('unchecked-restarts', detail, [])] };
}
