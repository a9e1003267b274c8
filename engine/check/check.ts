import type { Violation } from '../../schemas/plan.ts';
import { layoutOf } from '../measure/layout.ts';
import { type Model, NOWHERE, type Placement } from '../model/model.ts';
import { limitViolations } from './limits.ts';
import { breachOf } from './rules.ts';

export interface Checked {
  /** The hard limits that the placement breaks. */
  readonly violations: Violation[];
  readonly brokenSoftRules: Violation[];
}

/** Judges a placement from scratch. A task left out breaks no rule, but traffic to it still counts against a link. */
export function check(model: Model, slotOf: Int32Array): Checked {
  const violations = limitViolations(model, slotOf);
  const brokenSoftRules: Violation[] = [];
  if (model.rules.length === 0) return { violations, brokenSoftRules };
  const placed = { model, slotOf, layout: layoutOf(model, slotOf) };
  for (const rule of model.rules) {
    const breach = breachOf(rule, placed);
    if (!breach) continue;
    (rule.soft ? brokenSoftRules : violations).push({
      code: rule.soft ? 'soft-rule' : 'rule',
      pointer: `/constraints/${rule.index}`,
      detail: `Constraint ${rule.index} (${rule.label}) is broken: ${breach.detail}.`,
      subjects: breach.subjects,
    });
  }
  return { violations, brokenSoftRules };
}

/** Checks a scheduler's work. A fault here is the scheduler's bug, so it is an `Error` and no `Refusal`. */
export function certify(model: Model, placement: Placement): Checked {
  const malformed = malformation(model, placement);
  if (malformed) throw new Error(`The scheduler's placement is malformed: ${malformed}.`);
  const checked = check(model, placement.slotOf);
  if (checked.violations.length > 0)
    throw new Error(`The scheduler's placement breaks a hard limit. ${checked.violations[0].detail}`);
  return checked;
}

function malformation({ tasks, slots, workerCount }: Model, { slotOf, workers }: Placement): string | null {
  if (slotOf.length !== tasks.count) return `it has ${slotOf.length} entries for ${tasks.count} tasks`;
  if (workers.length > workerCount) return `it has ${workers.length} workers, and W is ${workerCount}`;
  const isWorker = new Uint8Array(slots.count);
  for (let i = 0; i < workers.length; i++) {
    if (workers[i] <= (i > 0 ? workers[i - 1] : -1) || workers[i] >= slots.count)
      return 'its workers are not free slots in ascending order';
    isWorker[workers[i]] = 1;
  }
  for (let task = 0; task < tasks.count; task++)
    if (slotOf[task] !== NOWHERE && !isWorker[slotOf[task]]) return `task ${tasks.ids[task]} is on none of its workers`;
  return null;
}
