import type { Reasons } from '../../schemas/reasons.ts';
import { percent } from '../lib/words.ts';
import { layoutOf } from '../measure/layout.ts';
import type { Model, Placement } from '../model/model.ts';
import { Causes, nameOf } from './causes.ts';
import { dearestCuts } from './dearest.ts';
import { totalWeight } from './lower-bound.ts';

export { lowerBound } from './lower-bound.ts';

/** Placement is said not to matter when the best could save less than this share of a random one's cost. */
const WORTHWHILE = 0.1;

interface Figures {
  readonly cost: number;
  readonly lowerBound: number;
}

/** Why the placement costs what it does, and whether another could do much better. */
export function explain(model: Model, placement: Placement, figures: Figures): Reasons {
  const layout = layoutOf(model, placement.slotOf);
  const cuts = dearestCuts(model, layout);
  const causes = new Causes(model, placement, layout, cuts);
  const weight = totalWeight(model);
  const randomCost = weight * meanDistance(model, placement.workers);
  const placementMatters = figures.lowerBound < (1 - WORTHWHILE) * randomCost;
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
function meanDistance({ nodes, slots, levelCosts }: Model, workers: Int32Array): number {
  const count = workers.length;
  const held = [new Int32Array(nodes.count), new Int32Array(nodes.rackIds.length)];
  for (const slot of workers) {
    held[0][slots.node[slot]]++;
    held[1][nodes.rack[slots.node[slot]]]++;
  }
  const together = [count, ...held.map((blocks) => blocks.reduce((sum, inBlock) => sum + inBlock * inBlock, 0))];
  return count === 0
    ? 0
    : levelCosts.reduce((sum, step, level) => sum + step * (1 - together[level] / (count * count)), 0);
}

function summaryOf({ cost, lowerBound }: Figures, randomCost: number, placementMatters: boolean): string {
  if (randomCost === 0) return 'Placement cannot help this job further: among these workers no message costs anything.';
  if (cost === 0) return 'No message crosses a boundary that costs anything, so no placement is cheaper.';
  const gap = 1 - lowerBound / cost;
  const limit =
    gap < 0.001
      ? 'It is proved to be the cheapest on these workers, to within 0.1%.'
      : lowerBound > 0
        ? `It is proved that no placement on these workers and within the same limits is more than ${percent(gap)} cheaper.`
        : 'No bound was proved on how much cheaper another could be.';
  if (placementMatters)
    return `This placement costs ${percent(cost / randomCost)} of what a random one would. ${limit}`;
  const saving = percent(Math.max(0, 1 - lowerBound / randomCost));
  return (
    `Placement cannot help this job much: its tasks have more partners than a worker or node holds, so no placement saves more than ${saving} ` +
    `of a random one's cost. Fewer, larger workers or locality-aware routing would help. ${limit}`
  );
}
