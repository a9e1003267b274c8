import { range } from 'd3-array';
import type { Steps } from '../../lib/steps.ts';
import { changesOf } from '../../measure/changes.ts';
import { type Current, type Model, NOWHERE } from '../../model/model.ts';
import { Objective } from '../../objective/objective.ts';
import { moveCostOf } from '../../state/migration.ts';
import { BreakoutSearch, breakoutWorkFor } from '../construct/breakout/breakout.ts';
import { movesGuide, restartsGuide } from '../construct/breakout/guides.ts';
import { hardestFirst, sizesOf } from '../construct/order.ts';
import { Packer } from '../construct/packer.ts';
import { isSmall, newWorkLimit, optimumOf } from '../exact/exact.ts';
import { disprove } from '../infeasibility/disprove.ts';
import { leastMovesOf } from '../infeasibility/least-moves.ts';
import { solve } from '../phases/solve.ts';
import { hasUncountedLimits } from '../phases/tight.ts';
import { roomiestSlots } from '../select/spread.ts';
import { withoutPreferences, withSettings } from '../variants.ts';

const BUDGETS = ['maxMoves', 'maxRestarts'] as const;
type BudgetName = (typeof BUDGETS)[number];

/** The share of the usual work for a small job, where the breakout search only gives the exact one a first bound. */
const SMALL_REPAIR_SHARE = 0.02;
/** How often the range of a budget is halved, when each trial takes a whole solve. */
const MOST_SOLVES = 3;

/** A placement within the hard limits, budgets aside, and what it takes of each budget. */
export interface Repair extends Record<BudgetName, number> {
  readonly slotOf: Int32Array;
  /** The budget of which it takes as little as was found, within the other one. Null if it heeds neither. */
  readonly minimises: BudgetName | null;
  /** Whether it is proved that less would not do. */
  readonly isLeast: boolean;
}

export const isAffordable = ({ settings }: Model, repair: Repair): boolean =>
  BUDGETS.every((budget) => repair[budget] <= settings[budget]);

/**
 * For each budget that the request sets, the way to bring `current` within the hard limits that takes least of it.
 * Failing those, any way. None depends on the value of the budget that it minimises, so a request that is sent again with
 * the amount that a refusal named finds the same repair.
 */
export function* leastRepairsOf(model: Model): Steps<Repair[]> {
  const { current, settings } = model;
  const given = BUDGETS.filter((budget) => settings[budget] < Infinity);
  if (!current || given.length === 0 || disprove(model)) return [];
  const bare = withSettings(withoutPreferences(model), { effort: settings.effort });
  const repairs: Repair[] = [];
  for (const budget of given) {
    const repair = yield* leastRepair(withSettings(bare, { [budget]: Infinity }), current, budget);
    if (repair) repairs.push(repair);
  }
  if (given.length === 1 || repairs.some((repair) => isAffordable(model, repair))) return repairs;
  const free = yield* leastRepair(
    withSettings(bare, { maxMoves: Infinity, maxRestarts: Infinity }),
    current,
    'maxMoves',
  );
  return free && (repairs.length === 0 || isAffordable(model, free)) ? [{ ...free, minimises: null }] : repairs;
}

function* leastRepair(model: Model, current: Current, budget: BudgetName): Steps<Repair | null> {
  const leastMoves = leastMovesOf(model, current);
  if (leastMoves > model.settings.maxMoves) return null;
  const floor = budget === 'maxMoves' ? leastMoves : 0;
  const repairOf = (slotOf: Int32Array): Repair => {
    const { movesSpent, restartsSpent } = changesOf(model, current, slotOf);
    const spent = { maxMoves: Math.ceil(movesSpent - 1e-9), maxRestarts: restartsSpent };
    return { ...spent, slotOf, minimises: budget, isLeast: spent[budget] <= floor };
  };
  const isExact = isSmall(model);
  const packed = yield* byBreakout(model, budget, floor);
  let best = packed && new Objective(model).brokenRules(packed).length === 0 ? repairOf(packed) : null;
  if (!isExact && (best || !packed || !hasUncountedLimits(model))) return best;

  // A binary search on the budget: exact for a small job, and by a few whole solves for links and failover.
  const workLimit = newWorkLimit();
  let [tooFew, provedTooFew] = [floor - 1, floor - 1];
  for (let trials = 0; tooFew + 1 < (best?.[budget] ?? Infinity) && (isExact || trials <= MOST_SOLVES); trials++) {
    const trial: number = !best ? Infinity : isExact ? best[budget] - 1 : (tooFew + best[budget]) >> 1;
    const variant = withSettings(model, { [budget]: trial, effort: 'fast' });
    const exact = isExact ? yield* optimumOf(new Objective(variant), workLimit) : null;
    const found = exact ? exact.best : yield* solve(variant);
    if (found) best = repairOf(found.slotOf);
    else tooFew = trial;
    if (!found && exact?.isProved) provedTooFew = trial;
  }
  return best && { ...best, isLeast: best[budget] <= provedTooFew + 1 };
}

/**
 * Starts with as many tasks at home as fit there. To spare restarts, the others stay too and break the limits. If that
 * leads to nothing, it starts from whatever the packer finds.
 */
function* byBreakout(model: Model, budget: BudgetName, floor: number): Steps<Int32Array | null> {
  const slots = roomiestSlots(model);
  const work = breakoutWorkFor(model) * (isSmall(model) ? SMALL_REPAIR_SHARE : 1);
  const guideFor = budget === 'maxMoves' ? movesGuide : restartsGuide;
  const minimise = ({ placement }: Packer, share: number): Steps<Int32Array | null> =>
    new BreakoutSearch(placement, slots).run(share * work, guideFor(placement), floor);
  const near = new Packer(model, slots, 'even');
  const { slotOf, homes, domains } = near.placement;
  const sizes = sizesOf(model).map((size, task) => size / moveCostOf(model, task));
  near.keep(range(sizes.length).sort((a, b) => sizes[a] - sizes[b]));
  for (const task of hardestFirst(model, domains).flat())
    if (slotOf[task] === NOWHERE && (budget === 'maxMoves' || homes[task] === NOWHERE)) near.place(task);
  const found = yield* minimise(near, 1);
  if (found || isSmall(model)) return found;
  const packer = new Packer(model, slots, 'even');
  return (yield* packer.placeAll(true)) ? yield* minimise(packer, 0.5) : null;
}
