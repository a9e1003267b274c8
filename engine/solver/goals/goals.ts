import type { Steps } from '../../lib/steps.ts';
import { type Model, NOWHERE, type Placement } from '../../model/model.ts';
import { Objective, type Solution } from '../../objective/objective.ts';
import { Migration } from '../../state/migration.ts';
import { fewestReceiversOf } from '../phases/forced-moves.ts';
import { solve } from '../phases/solve.ts';
import { slotsUsedBy } from '../select/selection.ts';
import { forTraffic, withRulesHard, withSettings } from '../variants.ts';
import { chosenFrom, scored } from './choice.ts';
import { cheapest } from './price.ts';
import { fastest } from './throughput.ts';

/** The model whose plan a goal's search sets out to beat. */
export const baselineOf = (model: Model): Model =>
  model.settings.goal === 'price'
    ? forTraffic(model, { placement: 'pack', imbalance: model.settings.imbalance })
    : forTraffic(model);

/**
 * The outer loop of the goals `throughput` and `price`. It proposes sets of workers, has the search for least traffic
 * place the tasks on them, and ranks the results by the whole objective. The baseline and `current` are ranked too.
 */
export function* pursueGoal(given: Model, baseline: Placement): Steps<Placement> {
  // A job that lacks tasks has no throughput, and the tasks that fit already fill the cluster.
  if (baseline.slotOf.includes(NOWHERE)) return { slotOf: baseline.slotOf, workers: slotsUsedBy(baseline.slotOf) };
  const model = withSettings(given, { freeRestarts: yield* freeRestartsOf(given, baseline) });
  const running = model.current?.slotOf.includes(NOWHERE) ? undefined : model.current?.slotOf;
  const { objective, placements } = yield* withSoftRulesSettled(new Objective(model), [baseline.slotOf, running]);
  const known = placements.flatMap((slotOf) => scored(objective, slotOf) ?? []);
  return yield* (model.settings.goal === 'price' ? cheapest : fastest)(objective, known);
}

/**
 * Only the fewest workers that must take in forced tasks restart for free. The baseline may have more, paid from the
 * budget. It may also need more for free than the packer does, which sees neither `maxLink` nor failover.
 */
function* freeRestartsOf(model: Model, baseline: Placement): Steps<number> {
  const { maxRestarts } = model.settings;
  const { receivers, restarts } = Migration.to(model, baseline.slotOf);
  if (maxRestarts === Infinity || receivers === 0) return receivers;
  const fewest = yield* fewestReceiversOf(baselineOf(model));
  return Math.max(fewest?.freeRestarts ?? 0, restarts - maxRestarts);
}

/**
 * The goals' searches hold the job to a close balance or to few nodes, and would break soft rules for either. So this
 * finds which of them can be kept, makes those hard, and adds a placement that keeps them to the known ones.
 */
function* withSoftRulesSettled(
  objective: Objective,
  known: readonly (Int32Array | undefined)[],
): Steps<{ objective: Objective; placements: readonly (Int32Array | undefined)[] }> {
  const { model } = objective;
  if (!model.rules.some(({ soft }) => soft)) return { objective, placements: known };
  const bestAmong = (all: typeof known): Solution =>
    chosenFrom(all.flatMap((slotOf) => scored(objective, slotOf) ?? []));
  const unbalanced = forTraffic(model, { effort: 'fast', imbalance: model.settings.imbalance });
  const placements = bestAmong(known).score.softBroken > 0 ? [...known, (yield* solve(unbalanced))?.slotOf] : known;
  const conceded = objective.brokenRules(bestAmong(placements).slotOf);
  return { objective: new Objective(withRulesHard(model, conceded)), placements };
}
