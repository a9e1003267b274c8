import { allNodesAlike, type PlacementTerm } from './term.ts';

/** The workers of `current` that restart, apart from those that do under any plan. */
export const restarts: PlacementTerm = {
  of: 'placement',
  nodeTrait: allNodesAlike,
  measure: ({ migration }) => migration.restarts,
};

/** The moves that are not forced, weighted by `moveCost`. */
export const moves: PlacementTerm = {
  of: 'placement',
  nodeTrait: allNodesAlike,
  measure: ({ migration }) => migration.moves,
};
