import { sum } from 'd3-array';
import type { Reasons } from '../../schemas/reasons.ts';
import { groupedBy } from '../lib/collections.ts';
import { percent } from '../lib/words.ts';
import { layoutOf } from '../measure/layout.ts';
import type { Model, Placement } from '../model/model.ts';
import { blocksOf, LEVELS } from '../model/network.ts';
import { Causes, nameOf } from './causes.ts';
import { costliestCuts } from './costliest-cuts.ts';
import { type LowerBounds, totalWeight } from './lower-bound.ts';

/** Placement is said not to matter when the best could save less than this share of a random one's cost. */
const WORTHWHILE = 0.1;

interface CostAndBounds extends LowerBounds {
  readonly cost: number;
}

/** Why the placement costs what it does, and whether another could do much better. */
export function explain(model: Model, placement: Placement, figures: CostAndBounds): Reasons {
  const layout = layoutOf(model, placement.slotOf);
  const cuts = costliestCuts(model, layout);
  const causes = new Causes(model, placement, layout, cuts);
  const weight = totalWeight(model);
  const randomCost = weight * meanDistance(model, placement.workers);
  // A small budget says nothing of what the job could gain from placement.
  const placementMatters = figures.unbudgetedBound < (1 - WORTHWHILE) * randomCost;
  return {
    summary: weight === 0 ? NO_TRAFFIC : summaryOf(figures, randomCost, placementMatters),
    placementMatters,
    randomCost,
    cutFlows: cuts.map((cut) => ({
      from: nameOf(model, cut.from),
      to: nameOf(model, cut.to),
      cost: cut.cost,
      cutShare: cut.leaving / cut.weight,
      ...causes.of(cut),
    })),
  };
}

const NO_TRAFFIC = 'Placement cannot help this job: no traffic passes between its tasks.';

/** Between two workers drawn at random. */
function meanDistance(model: Model, workers: Int32Array): number {
  if (workers.length === 0) return 0;
  const blocks = blocksOf(model);
  return sum(model.levelCosts, (levelCost, level) => {
    const byBlock = groupedBy(workers, (slot) => blocks[LEVELS[level]].of[slot]);
    return levelCost * (1 - sum(byBlock, ({ length }) => length * length) / (workers.length * workers.length));
  });
}

function summaryOf(
  { cost, lowerBound, unbudgetedBound }: CostAndBounds,
  randomCost: number,
  placementMatters: boolean,
): string {
  if (randomCost === 0) return 'Placement cannot help this job further: among these workers no message costs anything.';
  if (cost === 0) return 'No message crosses a boundary that costs anything, so no placement is cheaper.';
  const gap = 1 - lowerBound / cost;
  const limit =
    gap < 0.001
      ? `It is proved to be the cheapest on these workers${lowerBound > unbudgetedBound ? ' and within the budget' : ''}, to within 0.1%.`
      : lowerBound > 0
        ? `It is proved that no placement on these workers and within the same limits is more than ${percent(gap)} cheaper.`
        : 'No bound was proved on how much cheaper another could be.';
  if (placementMatters)
    return `This placement costs ${percent(cost / randomCost)} of what a random one would. ${limit}`;
  const saving = percent(Math.max(0, 1 - unbudgetedBound / randomCost));
  return (
    `Placement cannot help this job much: its tasks have more partners than a worker or node holds, so no placement saves more than ${saving} ` +
    `of a random one's cost. Fewer, larger workers or locality-aware routing would help. ${limit}`
  );
}
