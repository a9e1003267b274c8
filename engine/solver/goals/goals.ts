import { Refusal } from '../../../schemas/refusal.ts';
import type { Steps } from '../../lib/steps.ts';
import { listed } from '../../lib/words.ts';
import { type Model, NOWHERE, type Placement } from '../../model/model.ts';
import { Objective } from '../../objective/objective.ts';
import { analyseLoad } from '../../predict/analysis.ts';
import { Migration } from '../../state/migration.ts';
import { slotsUsedBy } from '../select/selection.ts';
import { forTraffic, withSettings } from '../variants.ts';
import { scored } from './choice.ts';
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
  // The baseline has the fewest workers restart for forced tasks, and no more may do so for free.
  const model = withSettings(given, { freeRestarts: Migration.to(given, baseline.slotOf).receivers });
  const objective = new Objective(model);
  const running = model.current?.slotOf.includes(NOWHERE) ? undefined : model.current?.slotOf;
  const known = [baseline.slotOf, running].flatMap((slotOf) => scored(objective, slotOf) ?? []);
  if (model.settings.goal === 'price') return yield* cheapest(objective, known);
  refuseUnknownWork(model, baseline.slotOf);
  return yield* fastest(objective, known);
}

/** Only the prediction knows which components are sources and ackers, which need no `serviceMs`. */
function refuseUnknownWork(model: Model, slotOf: Int32Array): void {
  const { unknownWork } = analyseLoad(model, slotOf);
  if (unknownWork.length === 0) return;
  const pointer = `/topology/components/${model.components.indexOf(unknownWork[0])}/serviceMs`;
  const detail = `The goal "throughput" needs the work of ${listed(unknownWork.map(({ id }) => id))}. Give a \`serviceMs\`, or send observed \`cpu\` with the traffic.`;
  throw new Refusal('invalid-request', [{ pointer, detail }]);
}
