import { Random } from '../../lib/random.ts';
import { NOWHERE } from '../../model/model.ts';
import { type NodeMoves, Transit } from './transit.ts';

export interface MoveSequence {
  readonly status: 'safe' | 'impossible' | 'none-found';
  readonly tasks: readonly number[];
  /** How many of the last moves cannot be made one at a time. */
  readonly blocked: number;
}

/** The moves left after the harmless ones are searched exhaustively when their set fits in the bits of an integer. */
const MOST_EXACT_MOVES = 30;
const MOST_EXACT_STATES = 50_000;
const MOST_GREEDY_TRIES = 20;
const MOST_GREEDY_WORK = 2_000_000;

/**
 * The process move programming problem (Sirdey, Carlier, Kerivin and Nace): orders moves so that each finds room on its
 * new node. A move frees its old node as it takes the new one. Moves that can block no other go first. The rest are
 * ordered by randomised greedy passes, and then, if they are few, by depth-first search over their subsets.
 */
export function findOrder(moves: NodeMoves, moved: readonly number[]): MoveSequence {
  const { resources, from, to } = moves;
  if (resources.length === 0) return { status: 'safe', tasks: moved, blocked: 0 };
  const transit = new Transit(moves);
  // A move within a node changes nothing, and a new task frees nothing, so it is never better made early.
  const within = moved.filter((task) => from[task] === to[task]);
  const starts = moved.filter((task) => from[task] === NOWHERE);
  const between = moved.filter((task) => from[task] !== NOWHERE && from[task] !== to[task]);
  const harmless = makeHarmlessMoves(transit, between);
  const { status, tasks: contested } = orderContested(transit, without(between, harmless));
  const made = [...within, ...harmless, ...contested];
  if (status !== 'safe') return unsafe(status, made, moved);
  for (const task of contested) transit.move(task);
  for (const task of starts) {
    // Only a placement that is itself overfull has no room at the end.
    if (!transit.fits(task)) return unsafe('impossible', made, moved);
    transit.move(task);
    made.push(task);
  }
  return { status, tasks: made, blocked: 0 };
}

function unsafe(status: MoveSequence['status'], made: readonly number[], moved: readonly number[]): MoveSequence {
  return { status, tasks: [...made, ...without(moved, made)], blocked: moved.length - made.length };
}

function without(tasks: readonly number[], taken: readonly number[]): number[] {
  const gone = new Set(taken);
  return tasks.filter((task) => !gone.has(task));
}

/** By node: the tasks that move to it. */
function arrivalsOf({ nodeCount, to }: NodeMoves, tasks: readonly number[]): number[][] {
  const arrivals = Array.from({ length: nodeCount }, (): number[] => []);
  for (const task of tasks) arrivals[to[task]].push(task);
  return arrivals;
}

/** Moves to a node that has room for all its arrivals at once can block no other, so they lose no order. */
function makeHarmlessMoves(transit: Transit, tasks: readonly number[]): number[] {
  const { from, to } = transit.moves;
  const arrivals = arrivalsOf(transit.moves, tasks);
  const booked = transit.copy();
  for (const task of tasks) booked.add(task, to[task], 1);
  const made: number[] = [];
  const waiting = [...arrivals.keys()];
  for (const node of waiting) {
    if (booked.isOverfull(node)) continue;
    for (const task of arrivals[node].splice(0)) {
      transit.move(task);
      booked.add(task, from[task], -1);
      made.push(task);
      waiting.push(from[task]);
    }
  }
  return made;
}

/** The longest safe sequence found. It leaves `transit` as it was. */
function orderContested(transit: Transit, tasks: readonly number[]): Pick<MoveSequence, 'status' | 'tasks'> {
  const random = new Random(1);
  const budget = { work: MOST_GREEDY_WORK + 20 * tasks.length };
  let longest: number[] = [];
  if (tasks.length > 0 && !tasks.some((task) => transit.fits(task))) return { status: 'impossible', tasks: [] };
  for (let tries = 0; tries < MOST_GREEDY_TRIES && budget.work > 0 && longest.length < tasks.length; tries++) {
    const shuffled = Array.from(random.permutation(tasks.length), (i) => tasks[i]);
    const made = greedyOrder(transit.copy(), shuffled, budget);
    if (made.length > longest.length) longest = made;
  }
  if (longest.length === tasks.length) return { status: 'safe', tasks: longest };
  const exact = tasks.length <= MOST_EXACT_MOVES ? searchOrders(transit.copy(), tasks) : 'none-found';
  return typeof exact === 'string' ? { status: exact, tasks: longest } : { status: 'safe', tasks: exact };
}

/** After each move, tries to fill the room that it left, which keeps the free room from fragmenting. */
function greedyOrder(transit: Transit, tasks: readonly number[], budget: { work: number }): number[] {
  const arrivals = arrivalsOf(transit.moves, tasks);
  const made: number[] = [];
  const trail = [...arrivals.keys()];
  while (trail.length > 0 && budget.work > 0) {
    const pending = arrivals[trail[trail.length - 1]];
    const at = pending.findLastIndex((task) => transit.fits(task));
    budget.work -= pending.length - at;
    if (at < 0) {
      trail.pop();
      continue;
    }
    const [task] = pending.splice(at, 1);
    transit.move(task);
    made.push(task);
    trail.push(transit.moves.from[task]);
  }
  return made;
}

function searchOrders(transit: Transit, tasks: readonly number[]): number[] | 'impossible' | 'none-found' {
  const deadEnds = new Set<number>();
  const made: number[] = [];
  const extend = (done: number): boolean => {
    if (made.length === tasks.length) return true;
    if (deadEnds.has(done) || deadEnds.size >= MOST_EXACT_STATES) return false;
    for (let i = 0; i < tasks.length; i++) {
      if (done & (1 << i) || !transit.fits(tasks[i])) continue;
      transit.move(tasks[i]);
      made.push(tasks[i]);
      if (extend(done | (1 << i))) return true;
      made.pop();
      transit.move(tasks[i], -1);
    }
    deadEnds.add(done);
    return false;
  };
  if (extend(0)) return made;
  return deadEnds.size < MOST_EXACT_STATES ? 'impossible' : 'none-found';
}
