import { postorder } from '../lib/depth-first.ts';
import type { Stage } from './graph.ts';

export interface StageOrder {
  /** Every stage after all that feed it, except by a stream that leads back. */
  readonly downstream: Stage[];
  /** Where the cycles that nothing feeds are entered. */
  readonly entries: Stage[];
}

/** Orders the stages from the sources down. A cycle that no source feeds is entered at the first of `stages` on it. */
export function orderFrom(sources: readonly Stage[], stages: readonly Stage[]): StageOrder {
  // A first walk puts each cycle ahead of all that it feeds, so that the second enters none from below.
  const upstreamFirst = walk([], stages).downstream;
  return walk(sources, upstreamFirst);
}

/** Depth first from the sources, and then from each of the others that is not yet reached. */
function walk(sources: readonly Stage[], others: readonly Stage[]): StageOrder {
  const seen = new Set(sources);
  const visit = (root: Stage): Stage[] => postorder(root, ({ outputs }) => outputs.map(({ to }) => to), seen);
  const finished = sources.map(visit);
  const entries: Stage[] = [];
  for (const stage of others) {
    if (seen.has(stage)) continue;
    entries.push(stage);
    finished.push(visit(stage));
  }
  return { downstream: finished.flat().reverse(), entries };
}
