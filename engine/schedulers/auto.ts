import { Refusal } from '../../schemas/refusal.ts';
import { asPart, type Steps } from '../lib/steps.ts';
import type { Model, Placement } from '../model/model.ts';
import { Objective } from '../objective/objective.ts';
import { isBetter } from '../objective/order.ts';
import { baselineOf, pursueGoal } from '../solver/goals/goals.ts';
import { placeWhatFits } from '../solver/partial/partial.ts';
import { solve } from '../solver/phases/solve.ts';
import { solutionFrom } from '../solver/phases/tight.ts';
import { presetOf } from '../solver/presets.ts';
import { isAffordable, leastRepairsOf } from '../solver/refuse/least-budget.ts';
import { refusalOf } from '../solver/refuse/refuse.ts';
import { spreadWarnings } from '../solver/select/warnings.ts';
import { withSettings } from '../solver/variants.ts';
import { isBrokenWhenEmpty } from '../state/tracked-rules.ts';
import type { Scheduler } from './contract/scheduler.ts';

/** A baseline's share of the progress is one in this many. */
const BASELINE_PARTS = 8;

export const auto: Scheduler = {
  id: 'auto',
  name: 'Berth',
  summary:
    'Chooses the workers and places the tasks at the least cost within every limit, rule and budget, starting from `current` if there is one.',
  citation: null,
  aspects: ['resourceAware', 'trafficAware', 'dynamic', 'heterogeneous', 'topologyAware', 'networkAware'],
  parameters: {},
  unsupported: { options: [], constraints: [] },
  run,
};

/** Plans at the model's effort and, if its preset names a baseline, at that effort too. The better plan is the answer. */
function* run(model: Model): Steps<Placement> {
  if (model.tasks.count === 0) return { slotOf: new Int32Array(0), workers: new Int32Array(0) };
  const { baseline } = presetOf(model);
  const lower = baseline && (yield* asPart(placeForGoal(withSettings(model, { effort: baseline })), 0, BASELINE_PARTS));
  if (lower instanceof Refusal && lower.kind === 'impossible') throw lower;
  const own = yield* placeForGoal(model);
  if (!lower || lower instanceof Refusal) {
    if (own instanceof Refusal) throw own;
    return own;
  }
  const objective = new Objective(model);
  return own instanceof Refusal || isBetter(objective.score(lower), objective.score(own)) ? lower : own;
}

/** Every goal begins with a plan for least traffic, which also finds out whether there is any. */
function* placeForGoal(model: Model): Steps<Placement | Refusal> {
  if (model.settings.goal === 'traffic') return yield* place(model);
  const baseline = yield* asPart(place(baselineOf(model)), 0, 2);
  return baseline instanceof Refusal ? baseline : yield* asPart(pursueGoal(model, baseline), 1, 2);
}

/**
 * `solve` runs the phases that the effort's preset lists. If they find nothing, the least change that mends `current` may
 * still be within the budgets. Otherwise tasks are left out, or the request is refused.
 */
function* place(model: Model): Steps<Placement | Refusal> {
  const solved = yield* solve(model);
  const repairs = solved ? [] : yield* leastRepairsOf(model);
  const affordable = repairs.find((repair) => isAffordable(model, repair));
  const best = affordable ? yield* solutionFrom(new Objective(model), affordable.slotOf) : solved;
  if (best) return { slotOf: best.slotOf, workers: best.workers, warnings: spreadWarnings(model, best) };
  if (model.settings.partial && !isBrokenWhenEmpty(model)) return yield* placeWhatFits(model);
  return yield* refusalOf(model, repairs);
}
