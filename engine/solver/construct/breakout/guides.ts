import { sum } from 'd3-array';
import type { Random } from '../../../lib/random.ts';
import { costOf } from '../../../measure/cost.ts';
import { NOWHERE } from '../../../model/model.ts';
import { blocksOf, LEVELS } from '../../../model/network.ts';
import { moveCostOf } from '../../../state/migration.ts';
import type { PartialPlacement } from '../../../state/partial-placement.ts';
import { graphOf } from '../../partition/task-graph.ts';

/** What the breakout search minimises among the placements that keep the hard limits. */
export interface Guide {
  /** The true measure of the placement as it stands. */
  measure(): number;
  /** Roughly what moving the task alone would add to it, on a scale where a typical move adds 1. */
  delta(task: number, slot: number): number;
  /** A slot that would suit the task, or NOWHERE. */
  slotFor(task: number, random: Random): number;
}

/** The least cost, steered by the traffic graph. */
export function trafficGuide(placement: PartialPlacement): Guide {
  const { model, slotOf } = placement;
  const { firstEdge, neighbours, weights, edgeEnds } = graphOf(model, 'routed');
  const blocks = LEVELS.map((level) => blocksOf(model)[level].of);
  const scale = model.tasks.count / (sum(weights.subarray(0, edgeEnds)) * sum(model.levelCosts) || 1);
  const distance = (one: number, other: number): number => {
    let total = 0;
    for (let level = 0; level < blocks.length && blocks[level][one] !== blocks[level][other]; level++)
      total += model.levelCosts[level];
    return total;
  };
  return {
    measure() {
      placement.work += 500 + 4 * edgeEnds;
      return costOf(model, slotOf);
    },
    delta(task, slot) {
      let delta = 0;
      for (let edge = firstEdge[task]; edge < firstEdge[task + 1]; edge++) {
        const other = slotOf[neighbours[edge]];
        delta += weights[edge] * (distance(slot, other) - distance(slotOf[task], other));
      }
      placement.work += (firstEdge[task + 1] - firstEdge[task]) >> 1;
      return scale * delta;
    },
    slotFor(task, random) {
      const degree = firstEdge[task + 1] - firstEdge[task];
      return degree === 0 ? NOWHERE : slotOf[neighbours[firstEdge[task] + random.below(degree)]];
    },
  };
}

/** The least of `maxMoves`. */
export function movesGuide({ model, homes, slotOf, migration }: PartialPlacement): Guide {
  return {
    measure: () => migration.moves,
    delta: (task, slot) =>
      moveCostOf(model, task) * (Number(homes[task] === slotOf[task]) - Number(homes[task] === slot)),
    slotFor: (task) => homes[task],
  };
}

/** Beside a restart. Fewer moves bring a worker nearer to running on. */
const MOVE_WEIGHT = 0.05;

/** The least of `maxRestarts`. */
export function restartsGuide(placement: PartialPlacement): Guide {
  const { model, homes, slotOf, migration } = placement;
  const moves = movesGuide(placement);
  return {
    ...moves,
    measure: () => migration.chargedRestarts,
    delta(task, slot) {
      const before = migration.chargedRestarts;
      const shift = (from: number, to: number): void => {
        migration.add(homes[task], from, moveCostOf(model, task), -1);
        migration.add(homes[task], to, moveCostOf(model, task), 1);
      };
      shift(slotOf[task], slot);
      const restarts = migration.chargedRestarts - before;
      shift(slot, slotOf[task]);
      placement.work += 4;
      return restarts + MOVE_WEIGHT * moves.delta(task, slot);
    },
  };
}
