import { sum } from 'd3-array';
import { withMargin } from '../../lib/tolerance.ts';
import { sumByNode, sumBySlot } from '../../measure/traffic.ts';
import { NOWHERE } from '../../model/model.ts';
import { allNodesAlike, type PlacementTerm } from './term.ts';

/** 0 exactly when every hard limit holds. Above 0 it is only a rough measure of how far they are from holding. */
export const hardExcess: PlacementTerm = {
  of: 'placement',
  // `Symmetry` reads the capacities and the rules itself.
  nodeTrait: allNodesAlike,
  measure({ model, slotOf, constraints, migration }) {
    const overfull = (used: Float64Array, limitOf: (block: number) => number): number =>
      sum(used, (amount, block) => Number(amount > withMargin(limitOf(block))));
    return (
      sum(model.resources, ({ demand, capacity }) =>
        overfull(sumByNode(model, slotOf, demand), (node) => capacity[node]),
      ) +
      overfull(sumBySlot(model, slotOf, model.tasks.memoryMb), () => model.workerMemoryMb) +
      constraints.hardExcess +
      migration.excess
    );
  },
};

/** The tasks left out, under `partial`. */
export const unplaced: PlacementTerm = {
  of: 'placement',
  nodeTrait: allNodesAlike,
  measure: ({ slotOf }) => sum(slotOf, (slot) => Number(slot === NOWHERE)),
};
