import type { PlanRequest } from '../../schemas/plan-request.ts';
import { check } from '../check/check.ts';
import { compile } from '../model/compile.ts';
import { type Model, NOWHERE } from '../model/model.ts';
import { reopen } from '../model/reopen.ts';
import { workersOf } from '../model/spread.ts';
import { type Judged, type Rated, rate } from './rating.ts';

/** The request's `current` as a placement in its own right, on busy and drained slots too if that is where it runs. */
export function judgeCurrent(request: PlanRequest, planned: Model): Judged | null {
  const { current } = planned;
  if (!current) return null;
  const slotless = current.entries.flatMap((entry, task) => (entry && current.slotOf[task] === NOWHERE ? entry : []));
  const opened = slotless.length > 0 ? reopen(request, slotless) : { request, violations: [] };
  const compiled = opened.request === request ? planned : compile(opened.request);
  const { slotOf } = compiled.current ?? current;
  // A task that `current` lacks counts against it even where the plan may leave tasks out.
  const model = { ...compiled, settings: { ...compiled.settings, partial: false } };
  const { violations, brokenSoftRules } = check(model, slotOf);
  return {
    model,
    placement: { slotOf, workers: workersOf(model, slotOf) },
    checked: { violations: [...opened.violations, ...violations], brokenSoftRules },
    author: null,
  };
}

export function rateCurrent(request: PlanRequest, planned: Model): Rated | null {
  const current = judgeCurrent(request, planned);
  return current && rate(current);
}
