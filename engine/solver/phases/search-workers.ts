import { isHardAllow } from '../../constraints/domains.ts';
import { isCounted } from '../../constraints/kinds/registry.ts';
import type { Steps } from '../../lib/steps.ts';
import type { Model } from '../../model/model.ts';
import type { Objective, Solution } from '../../objective/objective.ts';
import { betterOf } from '../../objective/order.ts';
import { pack } from '../construct/packer.ts';
import { search } from '../improve/search.ts';
import { searchInputOf } from '../problem/input.ts';
import { hasChoiceOfWorkers, slotsUsedBy, type WorkerSelection } from '../select/selection.ts';
import { withUtilisationCap } from '../variants.ts';
import { withHeadroom } from './headroom.ts';
import { relieveCpu, relieveLinks } from './overload.ts';

/** Up to this many tasks × nodes, the search can afford to replay every node's loss after each move. */
const MOST_TRACKED_FAILOVER = 1000;

/**
 * The inner loop: the best solution that the local search finds on one selection of workers, or null. The search runs
 * on variants of the model that it handles well, and the objective judges what it finds.
 */
export function* searchWorkers(
  objective: Objective,
  selection: WorkerSelection,
  workShare = 1,
): Steps<Solution | null> {
  const { model, usable } = objective;
  const on = (variant: Model, start = selection.start, share = 1): Steps<Solution | null> =>
    searchWithFailover(objective, variant, { workers: selection.workers, start }, share * workShare);
  // `pack` fills nodes to the limit, where a search without the cap would nearly always pass it.
  const isTight = usable.weighsUtilisation && model.settings.placement === 'pack';
  const found = (isTight ? yield* on(withUtilisationCap(model, usable)) : null) ?? (yield* on(model));
  return found && (yield* relieveLinks(objective, yield* relieveCpu(objective, found, on), on));
}

/** Failover is slow to track, so it is a lazy constraint: left out of the search until a result breaks it. */
function* searchWithFailover(
  objective: Objective,
  variant: Model,
  selection: WorkerSelection,
  workShare: number,
): Steps<Solution | null> {
  const { model } = objective;
  const { workers } = selection;
  const judged = (slotOf: Int32Array | null): Solution | null =>
    slotOf &&
    objective.solution({ slotOf, workers: model.settings.placement === 'pack' ? slotsUsedBy(slotOf) : workers });
  const survives = (slotOf: Int32Array): boolean =>
    !objective.brokenRules(slotOf).some(({ kind }) => kind === 'failover');
  const relaxed = { ...variant, rules: variant.rules.filter(({ kind }) => kind !== 'failover') };
  if (relaxed.rules.length === variant.rules.length)
    return judged(yield* searchFromPacking(variant, selection, workShare));
  const loose = yield* searchFromPacking(relaxed, selection, workShare);
  let best = judged(loose);
  if (!loose || survives(loose)) return best;
  for (const roomy of withHeadroom(relaxed)) {
    const start = yield* pack(roomy, [...workers], ['even']);
    if (!start || !survives(start)) continue;
    const found = yield* searchFromPacking(roomy, { workers, start }, workShare);
    best = betterOf(betterOf(best, judged(start)), judged(found));
    if (found && survives(found)) break;
  }
  if (model.tasks.count * model.nodes.count > MOST_TRACKED_FAILOVER) return best;
  const tracked = yield* search(
    searchInputOf(model, workers, { start: best?.slotOf ?? loose, workShare: workShare / 16 }),
  );
  return betterOf(best, judged(tracked.slotOf));
}

/** The search makes its own start, unless rules tie tasks to each other or that fails. Then the packer makes one. */
function* searchFromPacking(model: Model, selection: WorkerSelection, workShare: number): Steps<Int32Array | null> {
  const { workers, start: known } = selection;
  const needsPacking = model.rules.some((rule) => isCounted(rule) && !isHardAllow(rule));
  const packed = (): Steps<Int32Array | null> => pack(model, [...workers], known ? ['even'] : ['even', 'tight']);
  // A selection that the packer cannot fill is dropped before a search is spent on it.
  const hasLimits = model.rules.length + model.resources.length > 0 || model.workerMemoryMb < Infinity || model.current;
  let start = hasLimits && (needsPacking || hasChoiceOfWorkers(model)) ? ((yield* packed()) ?? known) : undefined;
  if (start === null) return null;
  let found: Solution | null = null;
  if (!needsPacking) {
    found = yield* search(searchInputOf(model, workers, { incumbent: known, workShare }));
    if (found.score.hardExcess === 0) return found.slotOf;
  }
  start ??= (yield* packed()) ?? known;
  if (start) found = yield* search(searchInputOf(model, workers, { start, incumbent: known, workShare }));
  return found?.slotOf ?? null;
}
