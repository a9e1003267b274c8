import { sum } from 'd3-array';
import { isCounted } from '../../constraints/kinds/registry.ts';
import { UsableNodes } from '../../constraints/usable-nodes.ts';
import type { Steps } from '../../lib/steps.ts';
import { costOf } from '../../measure/cost.ts';
import { linkLimitsOf } from '../../measure/links.ts';
import type { Model } from '../../model/model.ts';
import { workersByNode } from '../../model/network.ts';
import type { Objective, Solution } from '../../objective/objective.ts';
import { betterOf } from '../../objective/order.ts';
import { PartialPlacement } from '../../state/partial-placement.ts';
import { BreakoutSearch, breakOut, breakoutWorkFor } from '../construct/breakout/breakout.ts';
import { trafficGuide } from '../construct/breakout/guides.ts';
import { pack } from '../construct/packer.ts';
import { isSmall } from '../exact/exact.ts';
import { search } from '../improve/search.ts';
import { searchInputOf } from '../problem/input.ts';
import { slotsUsedBy } from '../select/selection.ts';
import { roomiestSlots, toppedUp } from '../select/spread.ts';
import { searchWorkers } from './search-workers.ts';

/** With less spare room than this, in tasks of the mean size for each node, single moves and swaps seldom fit. */
const LEAST_SPARE_TASKS = 0.2;
/** Beyond this many tasks, the breakout search is too slow to lower the cost. */
const MOST_TASKS_IMPROVED = 200;
const IMPROVING_RUNS = 4;

/** Whether a hard rule is of a kind that the packing searches do not follow. */
export const hasUncountedLimits = ({ rules }: Model): boolean => rules.some((rule) => !rule.soft && !isCounted(rule));

/** Finds a solution if there is none yet, and lowers the cost of one that fills its nodes. */
export function* packByBreakout(objective: Objective, best: Solution | null): Steps<Solution | null> {
  const { model } = objective;
  const found = best ?? (yield* anySolution(objective));
  const mayImprove = !model.current && !isSmall(model) && model.tasks.count <= MOST_TASKS_IMPROVED;
  if (!found || !mayImprove || found.score.cost === 0 || !isFull(model, found.workers)) return found;
  return betterOf(found, yield* solutionFrom(objective, yield* cheapestPacking(model, found), found.workers));
}

function* anySolution(objective: Objective): Steps<Solution | null> {
  const { model } = objective;
  const slots = roomiestSlots(model);
  // If the packer succeeds, the earlier phases failed at a rule that the breakout search does not follow either.
  if (hasUncountedLimits(model) && (yield* pack(model, slots, ['tight']))) return null;
  const start = yield* breakOut(model, slots);
  return start && (yield* solutionFrom(objective, start));
}

function isFull(model: Model, workers: Int32Array): boolean {
  const nodes = [...workersByNode(model, workers).keys()];
  return model.resources.some(({ demand, capacity }) => {
    const spare = sum(nodes, (node) => capacity[node]) - sum(demand);
    return spare * sum(demand, Math.sign) < LEAST_SPARE_TASKS * nodes.length * sum(demand);
  });
}

/** A multi-start: one run goes on from the solution, and the others begin at random. */
function* cheapestPacking(model: Model, { slotOf, workers }: Solution): Steps<Int32Array> {
  let best = slotOf;
  for (let run = 0; run < IMPROVING_RUNS; run++) {
    const placement = new PartialPlacement(model);
    if (run === 0) for (const [task, slot] of slotOf.entries()) placement.put(task, slot);
    const breakout = new BreakoutSearch(placement, [...workers], model.settings.seed * IMPROVING_RUNS + run);
    const found = yield* breakout.run(0.75 * breakoutWorkFor(model), trafficGuide(placement));
    if (!found) break;
    if (costOf(model, found) < costOf(model, best)) best = found;
  }
  return best;
}

/** The better of a packing and what the local search makes of it. */
export function* solutionFrom(
  objective: Objective,
  start: Int32Array,
  workers: Int32Array = workersFor(objective.model, start),
): Steps<Solution | null> {
  const { model, usable } = objective;
  const judged = (slotOf: Int32Array): Solution | null =>
    objective.solution({ slotOf, workers: model.settings.placement === 'pack' ? slotsUsedBy(slotOf) : workers });
  const mayOverload = usable.weighsUtilisation || usable.nodes.some((node) => linkLimitsOf(model, node));
  const searched =
    hasUncountedLimits(model) || mayOverload
      ? yield* searchWorkers(objective, { workers, start })
      : judged((yield* search(searchInputOf(model, workers, { start }))).slotOf);
  return betterOf(searched, judged(start));
}

/** The slots that the placement uses, and under `spread` more, up to W. */
export function workersFor(model: Model, slotOf: Int32Array): Int32Array {
  const used = slotsUsedBy(slotOf);
  return model.settings.placement === 'pack' ? used : toppedUp(model, new UsableNodes(model), used);
}
