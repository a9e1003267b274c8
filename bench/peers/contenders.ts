import { range, sum } from 'd3-array';
import { evaluate } from '../../engine/index.ts';
import { subgraphOf, totalLoad } from '../../engine/solver/partition/graph.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import { type Problem, problemOf, repair, sharesOf } from './problem.ts';
import { type Answer, isInstalled, kahipStrong, metis, type Partitioner } from './programs.ts';

const METIS_SEEDS = [1, 2, 3, 4, 5];

export interface PeerResult {
  /** Missing when the peer found no plan within the limits. */
  readonly cost?: number;
  readonly ms?: number;
}

/**
 * METIS has the cost of its best of 11 tries (one flat call, and k-way and recursive bisection down the tree with five
 * seeds each) and the time of the flat call alone. KaHIP has the cost and time of one `strong` split down the tree.
 */
export function runPeers(request: PlanRequest): { metis: PeerResult; kahip: PeerResult } {
  const problem = problemOf(request);
  if (!problem) return { metis: {}, kahip: {} };
  const resultOf = (answers: (Answer | null)[]): PeerResult => {
    const cost = Math.min(...answers.map((answer) => (answer ? costOf(request, problem, answer) : Infinity)));
    return { cost: cost < Infinity ? cost : undefined, ms: answers[0]?.ms };
  };
  return {
    metis: isInstalled('gpmetis') ? resultOf(metisTries(problem)) : {},
    kahip: isInstalled('kaffpa') ? resultOf([downTheTree(problem, kahipStrong)]) : {},
  };
}

function metisTries(problem: Problem): (Answer | null)[] {
  const flat = metis('kway', 1)(problem.graph, sharesOf(problem.parts.limits), problem.imbalance);
  const partitioners = METIS_SEEDS.flatMap((seed) => [metis('kway', seed), metis('rb', seed)]);
  return [flat, ...partitioners.map((partitioner) => downTheTree(problem, partitioner))];
}

/** Infinity when the answer breaks a limit even after repair. */
function costOf(request: PlanRequest, problem: Problem, { partOf }: Answer): number {
  const { tasks, nodes, slots } = problem.model;
  repair(problem, partOf);
  const assignments = tasks.ids.map((task, index) => {
    const slot = problem.slots[partOf[index]];
    return { task, node: nodes.ids[slots.node[slot]], slot: slots.number[slot] };
  });
  const { valid, metrics } = evaluate({ ...request, assignments });
  return valid && metrics.imbalance <= problem.imbalance + 1e-8 ? metrics.cost : Infinity;
}

/** Splits over racks, then nodes, then workers. Each split may use an equal part of the slack that is left. */
function downTheTree({ graph, parts }: Problem, partitioner: Partitioner): Answer | null {
  const partOf = new Int32Array(graph.size);
  let ms = 0;
  const roomOf = (members: Int32Array): number => sum(members, (part) => parts.limits[part]);
  const split = (vertices: Int32Array, members: Int32Array, levels: Int32Array[]): boolean => {
    const forks = levels.filter((blockOf) => blockOf[members[0]] !== blockOf[members[members.length - 1]]);
    if (forks.length === 0) {
      for (const vertex of vertices) partOf[vertex] = members[0];
      return true;
    }
    const blockIds = new Set(members.map((part) => forks[0][part]));
    const blocks = [...blockIds].map((block) => members.filter((part) => forks[0][part] === block));
    const piece = subgraphOf(graph, vertices);
    const slack = (roomOf(members) / totalLoad(piece)) ** (1 / forks.length) - 1;
    const answer =
      piece.edgeEnds > 0 && piece.size > blocks.length
        ? partitioner(piece, sharesOf(blocks.map(roomOf)), Math.min(1, Math.max(0.001, slack)))
        : { partOf: vertices.map((_, index) => index % blocks.length), ms: 0 };
    if (!answer) return false;
    ms += answer.ms;
    const verticesIn = (block: number): Int32Array => vertices.filter((_, index) => answer.partOf[index] === block);
    return blocks.every((block, index) => split(verticesIn(index), block, forks.slice(1)));
  };
  const allParts = new Int32Array(range(parts.count));
  return split(new Int32Array(range(graph.size)), allParts, [parts.rack, parts.node, allParts]) ? { partOf, ms } : null;
}
