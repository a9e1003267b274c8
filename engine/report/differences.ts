import type { Goal } from '../../schemas/options.ts';
import { exceeds } from '../lib/tolerance.ts';
import { counted, figure, percent } from '../lib/words.ts';
import { imbalanceOf, loadingsOf } from '../measure/balance.ts';
import type { Difference } from '../objective/margins.ts';
import type { TermName } from '../objective/order.ts';
import { gainOver, type Rated } from './rating.ts';

// The sentences of a verdict's reason.

const MEASURES: Readonly<Record<Goal, { term: TermName; loss: string; tie: string }>> = {
  traffic: { term: 'cost', loss: 'costs more', tie: 'costs no less' },
  throughput: { term: 'bottleneckLoad', loss: 'is slower', tie: 'is no faster' },
  price: { term: 'price', loss: 'has a higher price', tie: 'is no cheaper' },
};

/** Empty when nothing is predicted of either placement. */
export function speedInWords(current: Pick<Rated, 'prediction'>, planned: Pick<Rated, 'prediction'>): string {
  const clauses = (['throughput', 'headroom'] as const).flatMap((name) => {
    const [before, after] = [current, planned].map(({ prediction }) => prediction[name]);
    const shown = (value: number): string => figure(Number(value.toPrecision(name === 'headroom' ? 3 : 4)));
    const unit = name === 'headroom' ? ' times the observed load' : ' messages a second';
    if (after === null) return before === null ? [] : `${name} is now ${shown(before)}${unit}`;
    if (before === null) return `${name} under the plan is ${shown(after)}${unit}`;
    if (shown(before) === shown(after)) return `${name} stays at ${shown(after)}${unit}`;
    return `${name} ${after > before ? 'rises' : 'falls'} from ${shown(before)} to ${shown(after)}${unit}`;
  });
  return clauses.length > 0 ? `Predicted ${clauses.join(', and ')}.` : '';
}

/** What follows "The plan". */
export function differenceInWords({ term, isBetter }: Difference, current: Rated, planned: Rated): string {
  const amount = Math.abs(planned.score[term] - current.score[term]);
  switch (term) {
    case 'overload': {
      const [before, after] = [current, planned].map(({ excesses }) => overloadInWords(excesses.overload));
      return `${isBetter ? 'relieves' : 'adds'} overload: it has ${after}, where the current placement has ${before}`;
    }
    case 'packedNodes':
      return isBetter ? `frees ${counted(amount, 'node')}` : `uses ${counted(amount, 'more node')}`;
    case 'balanceExcess':
      return balanceInWords(isBetter, current, planned);
    case 'softBroken':
      return `breaks ${counted(amount, isBetter ? 'fewer soft rule' : 'more soft rule')}`;
    case 'bottleneckLoad':
    case 'price':
    case 'cost':
      return isBetter
        ? gainInWords(current, planned)
        : `${MEASURES[planned.model.settings.goal].loss} than the current placement`;
    default:
      return `is ${isBetter ? 'better' : 'worse'} than the current placement`;
  }
}

/** For a plan that differs by no more than the margins. */
export function tieInWords(current: Rated, planned: Rated): string {
  const { goal, minGain, slack } = planned.model.settings;
  if (movesBetween(current, planned) === 0) return 'The plan is the current placement.';
  const { term, tie } = MEASURES[goal];
  const cost = exceeds(current.score[term], planned.score[term])
    ? `The plan ${gainInWords(current, planned)}, less than the ${percent(minGain)} of \`minGain\`.`
    : `The plan ${tie} than the current placement.`;
  const eased = (['overload', 'balanceExcess'] as const)
    .filter((term) => exceeds(current.score[term], planned.score[term]))
    .map((term) => (term === 'overload' ? 'overload' : 'balance'));
  if (eased.length === 0) return cost;
  return `${cost} Its gain in ${eased.join(' and ')} is within the ${percent(slack)} of \`slack\`.`;
}

/** Both run every task within the limits, so their models number the slots alike. */
const movesBetween = (current: Rated, planned: Rated): number =>
  planned.placement.slotOf.filter((slot, task) => slot !== current.placement.slotOf[task]).length;

function gainInWords(current: Rated, planned: Rated): string {
  const [before, after] = [current.score, planned.score];
  const money = (price: number): string => figure(Number(price.toFixed(2)));
  const gains: Record<Goal, () => string> = {
    traffic: () => `lowers cost by ${percent(gainOver(current, planned))}`,
    throughput: () => `is ${percent(before.bottleneckLoad / after.bottleneckLoad - 1)} faster`,
    price: () => `lowers the monthly price from ${money(before.price)} to ${money(after.price)}`,
  };
  return `${gains[planned.model.settings.goal]()} with ${counted(movesBetween(current, planned), 'move')}`;
}

const overloadInWords = ([worst]: readonly number[]): string =>
  worst === undefined ? 'none' : `a node or link ${percent(worst)} of its capacity above \`maxUtilisation\``;

function balanceInWords(isBetter: boolean, current: Rated, planned: Rated): string {
  const { imbalance, slack } = planned.model.settings;
  const [before, after] = [current, planned].map(({ model, asRun }) => imbalanceOf(loadingsOf(model, asRun)));
  const verb = isBetter ? 'lowers' : 'raises';
  return imbalance !== null && (isBetter ? before - after : after - before) > slack
    ? `${verb} the imbalance from ${percent(before)} to ${percent(after)}`
    : `${verb} the load above the balance and skew limits by more than \`slack\``;
}
