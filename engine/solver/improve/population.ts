import type { Steps } from '../../lib/steps.ts';
import { bestOf, compareScores, isBetter, type Score, violatesLimits } from '../../objective/order.ts';
import type { Candidate } from './anneal.ts';
import type { LargeNeighbourhoodSearch } from './large-neighbourhood.ts';

/** A candidate that costs this much more than the best is dropped at once. */
const HOPELESS = 0.15;
/** A gain in cost prolongs the search only if it is at least this share of the cost. */
export const NOTABLE_GAIN = 0.003;
/** A search that has gained late is likely to gain again, so its patience grows by this share of the work until then. */
const PATIENCE_GROWTH = 0.5;

/** A search stops after `patience` work without a notable gain, and after `most` in any case. */
export interface StoppingRule {
  readonly patience: number;
  readonly most: number;
}

/** Nothing is left to find. */
export const isPerfect = ({ score }: Candidate): boolean => score.cost === 0 && !violatesLimits(score);

/**
 * A memetic algorithm whose population shrinks: it mutates and crosses the starts for as long as that pays. The worse
 * ones drop out early, but remain as mates.
 */
export function* evolve(
  lns: LargeNeighbourhoodSearch,
  starts: readonly Candidate[],
  { patience, most }: StoppingRule,
): Steps<Candidate> {
  const { random } = lns;
  const begun = lns.work;
  let pool = [...starts];
  let toBeat = withNotableGain(bestOf(starts).score);
  let end = patience;
  for (let work = 0; work < Math.min(most, end); work = lns.work - begun) {
    pool.sort((a, b) => compareScores(a.score, b.score));
    if (isPerfect(pool[0])) break;
    const early = Math.max(0, 1 - work / patience);
    const places = Math.max(1, Math.ceil(starts.length * early * early));
    const mostCost = pool[0].score.cost * (1 + HOPELESS);
    pool = pool.filter(({ score }, rank) => rank < places && score.cost <= mostCost);
    const at = random.below(pool.length);
    const mates = (pool.length > 1 ? pool : starts).filter((candidate) => candidate !== pool[at]);
    const child = lns.vary(pool[at], starts.length > 1 ? (mates[random.below(mates.length)] ?? null) : null);
    if (!isBetter(pool[at].score, child.score)) pool[at] = child;
    if (isBetter(child.score, toBeat)) {
      toBeat = withNotableGain(child.score);
      end = (1 + PATIENCE_GROWTH) * (lns.work - begun) + patience;
    }
    yield work / most;
  }
  return bestOf(pool);
}

/** Fewer moves at the same cost are no notable gain. */
const withNotableGain = (score: Score): Score => ({ ...score, cost: score.cost * (1 - NOTABLE_GAIN) });
