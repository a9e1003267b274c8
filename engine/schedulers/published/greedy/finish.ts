import { sum } from 'd3-array';
import type { Refusal } from '../../../../schemas/refusal.ts';
import { descending } from '../../../lib/collections.ts';
import type { Steps } from '../../../lib/steps.ts';
import { counted, listed } from '../../../lib/words.ts';
import { type Model, NOWHERE, type Placement } from '../../../model/model.ts';
import { disprove, refusalFor } from '../../../solver/infeasibility/disprove.ts';
import { withoutBudgets } from '../../../solver/variants.ts';
import { Attraction } from '../traffic/attraction.ts';
import type { TrafficGraph } from '../traffic/talk.ts';
import { Board } from './board.ts';
import { byResources } from './capacity.ts';
import { bulkOf, Repair } from './repair.ts';
import { Turns } from './turns.ts';
import { chooseWorkers, evenSlots, slotsInTurn } from './workers.ts';

/** After this much work, the tasks that are still left over go to the next slot, however near their partners it is. */
const MOST_ATTRACTION_WORK = 30_000_000;

/**
 * Houses the tasks for which a scheduler's own rule left no slot. Its caps on workers yield first, then its caps on
 * nodes, then the soft rules, and last of all other tasks make room. With `talk`, a task goes near its partners.
 */
export function* finish(board: Board, traffic?: TrafficGraph): Steps<Placement> {
  if (board.guards.cannotHold) throw noRoom(board);
  yield* house(board, traffic);
  board.liftWorkerCaps();
  if (board.hasNodeCaps) yield* house(board, traffic);
  board.liftNodeCaps();
  yield* house(board);
  board.keepsSoftRules = false;
  yield* house(board);
  return (isComplete(board) ? board : yield* makeRoom(board)).placement();
}

function* makeRoom(board: Board): Steps<Board> {
  const { model } = board;
  const isImpossible = disprove(withoutBudgets(model)) !== null;
  if (isImpossible && !model.settings.partial) throw noRoom(board);
  yield* new Repair(board).run();
  yield* house(board);
  const best = isComplete(board) || isImpossible ? board : yield* repack(model);
  if (isComplete(best)) return best;
  if (model.settings.partial) return board;
  throw noRoom(board);
}

const isComplete = ({ placed, model }: Board): boolean => placed === model.tasks.count;

function* house(board: Board, traffic?: TrafficGraph): Steps<void> {
  if (isComplete(board)) return;
  if (traffic) yield* houseNearPartners(board, traffic);
  yield* deal(board, board.unplaced(), evenSlots(board.model));
}

function* deal(board: Board, tasks: readonly number[], slots: readonly number[]): Steps<void> {
  const turns = new Turns(board, slots);
  for (const task of tasks) {
    turns.deal(task);
    if (board.isDue()) yield board.progress;
  }
}

function* houseNearPartners(board: Board, traffic: TrafficGraph): Steps<void> {
  const { slots, nodes } = board.model;
  const attraction = new Attraction(traffic, nodes.count);
  for (const [task, slot] of board.slotOf.entries()) if (slot !== NOWHERE) attraction.count(task, slots.node[slot], 1);
  const lastWork = board.work + MOST_ATTRACTION_WORK;
  for (const task of board.unplaced()) {
    if (board.work + attraction.work > lastWork) return;
    const node = attraction.strongest(task, (candidate) => board.slotOn(task, candidate) !== NOWHERE);
    if (node >= 0) {
      board.place(task, board.slotOn(task, node));
      attraction.count(task, node, 1);
    }
    if (board.isDue(16)) yield board.progress;
  }
}

/** The last resort starts afresh: the tasks with most rules and then the largest, dealt onto the largest nodes. */
function* repack(model: Model): Steps<Board> {
  const board = new Board(model);
  const bulk = bulkOf(board);
  const largestFirst = descending(board.unplaced(), (task) => bulk[task]);
  const tasks = descending(largestFirst, (task) => board.guards.of(task).length);
  yield* deal(board, tasks, chooseWorkers(model, slotsInTurn(model, roomiestFirst(model))));
  board.keepsSoftRules = false;
  yield* new Repair(board).run();
  return board;
}

/** By the fraction of the job that a node could hold, in the resource of which it could hold least. */
function roomiestFirst(model: Model): number[] {
  const needs = model.resources.map(({ demand }) => sum(demand));
  return descending(byResources(model), (node) =>
    Math.min(...model.resources.map(({ capacity }, at) => capacity[node] / needs[at])),
  );
}

function noRoom(board: Board): Refusal {
  const ids = board.unplaced().map((task) => board.model.tasks.ids[task]);
  const detail =
    `The scheduler found no slot within the hard limits for ${counted(ids.length, 'task')}: ${listed(ids)}. ` +
    'Add capacity, relax a constraint, use the scheduler `auto`, or set `options.partial`.';
  return refusalFor(board.model, [{ pointer: '/scheduler', detail }]);
}
