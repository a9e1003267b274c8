import type { Steps } from '../../lib/steps.ts';
import { bestOf, compareScores, isBetter, violatesLimits } from '../../objective/order.ts';
import type { Candidate } from './anneal.ts';
import type { LargeNeighbourhoodSearch } from './large-neighbourhood.ts';

const CROSSOVER_CHANCE = 0.15;
/** A candidate that costs this much more than the best is dropped at once. */
const HOPELESS = 0.15;

/**
 * A memetic algorithm whose population shrinks: it mutates and crosses the starts for this much work. The worse ones
 * drop out early, and the best gets the second half.
 */
export function* evolve(lns: LargeNeighbourhoodSearch, starts: readonly Candidate[], work: number): Steps<Candidate> {
  const { random } = lns;
  const begun = lns.work;
  let pool = [...starts];
  for (let done = 0; done < 1; done = (lns.work - begun) / work) {
    pool.sort((a, b) => compareScores(a.score, b.score));
    const { score } = pool[0];
    if (score.cost === 0 && !violatesLimits(score)) break;
    const places = Math.ceil(starts.length * (1 - done) * (1 - done));
    pool = pool.filter((candidate, rank) => rank < places && candidate.score.cost <= score.cost * (1 + HOPELESS));
    const at = random.below(pool.length);
    const mates = (pool.length > 1 ? pool : starts).filter((candidate) => candidate !== pool[at]);
    const crosses = starts.length > 1 && random.fraction() < CROSSOVER_CHANCE * (1 - done);
    const mate = crosses ? mates[random.below(mates.length)] : null;
    const child = lns.vary(pool[at], mate);
    if (!isBetter(pool[at].score, child.score)) pool[at] = child;
    yield done;
  }
  return bestOf(pool);
}
