import { allNodesAlike, type PlacementTerm } from './term.ts';

/** The soft rules that are broken, each counted once however far. */
export const softBroken: PlacementTerm = {
  of: 'placement',
  // `Symmetry` asks the rules themselves.
  nodeTrait: allNodesAlike,
  measure: ({ constraints }) => constraints.softBroken,
};
