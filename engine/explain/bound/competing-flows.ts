import { groupedBy } from '../../lib/collections.ts';
import { Knapsack } from './knapsack.ts';
import type { SizedEnd, WideFlow } from './wide-flow.ts';

/** A flow between two different components, with the most of it that could be kept were it alone. */
export interface CompetingFlow extends WideFlow {
  readonly kept: number;
}

/** All the flows between two components. */
interface ComponentPair {
  readonly near: SizedEnd;
  readonly far: SizedEnd;
  weight: number;
  keepable: number;
  /** The least room that keeping all of one of its flows takes. */
  bulk: number;
}

function byComponentPair(
  flows: readonly CompetingFlow[],
  orient: (competing: CompetingFlow) => [near: SizedEnd, far: SizedEnd],
  bulkOf: (near: SizedEnd, far: SizedEnd) => number,
): ComponentPair[] {
  const pairs = new Map<number, ComponentPair>();
  for (const competing of flows) {
    const [near, far] = orient(competing);
    const key = near.tasks.first * competing.size.length + far.tasks.first;
    const pair = pairs.get(key) ?? { near, far, weight: 0, keepable: 0, bulk: Infinity };
    pair.weight += competing.flow.weight;
    pair.keepable += competing.flow.weight * competing.kept;
    pair.bulk = Math.min(pair.bulk, bulkOf(near, far));
    pairs.set(key, pair);
  }
  return [...pairs.values()].filter((pair) => pair.keepable > 0);
}

/**
 * The star bound between components: weight that is cut beyond what each flow loses alone. A message is only kept in a
 * block that holds a task of each end, and the few tasks of a narrow component have only so much room beside them for
 * all their partners.
 */
export function anchorBound(flows: readonly CompetingFlow[], capacity: number): number {
  const roomBeside = (end: SizedEnd): number => Math.max(0, end.tasks.count * capacity - end.total);
  const orient = ({ flow, from, to }: CompetingFlow): [SizedEnd, SizedEnd] =>
    flow.routing !== 'sticky' && roomBeside(from) * from.bulk < roomBeside(to) * to.bulk ? [from, to] : [to, from];
  const allPairs = byComponentPair(flows, orient, (_, far) => far.bulk);
  let cut = 0;
  for (const pairs of groupedBy(allPairs, ({ near }) => near.tasks.first)) {
    const knapsack = new Knapsack(pairs.length);
    for (const { keepable, bulk, weight } of pairs) knapsack.add(keepable, (bulk * keepable) / weight);
    cut += knapsack.leftOut(roomBeside(pairs[0].near));
  }
  return cut;
}

/**
 * The same for `fixed` flows. Let z(c) be the size of component c in one block, s(c) any numbers ≥ 0, and let no more
 * than ω components all talk to each other. By the theorem of Motzkin and Straus,
 *
 *     Σ over component pairs (s(c)² + s(d)² + 2·s(c)·s(d) ÷ (ω − 1))·z(c)·z(d) ≤ capacity · Σ s(c)²·z(c).
 *
 * Summed over blocks, the left side counts what is kept and the right side is a constant. Gradient ascent improves s.
 */
export function shuffleBound(flows: readonly CompetingFlow[], capacity: number, rounds: number): number {
  const orient = ({ from, to }: CompetingFlow): [SizedEnd, SizedEnd] =>
    from.tasks.first < to.tasks.first ? [from, to] : [to, from];
  const pairs = byComponentPair(flows, orient, (near, far) => near.bulk * far.bulk).filter((pair) => pair.bulk > 0);
  const ends = new Map(pairs.flatMap(({ near, far }) => [near, far].map((end) => [end.tasks.first, end] as const)));
  const indexOf = new Map([...ends.keys()].map((first, index) => [first, index]));
  const edges = pairs.map(({ near, far, weight, keepable, bulk }): ComponentEdge => {
    const [c, d] = [near, far].map((end) => indexOf.get(end.tasks.first) ?? 0);
    return { c, d, density: weight / bulk, most: (bulk * keepable) / weight };
  });
  const totals = Float64Array.from(ends.values(), (end) => end.total * capacity);
  return edges.length > 1 ? searchMultipliers(edges, totals, rounds) : 0;
}

/** The flows between components c and d: its weight for each unit of z(c)·z(d), and the most units that it can have. */
interface ComponentEdge {
  readonly c: number;
  readonly d: number;
  readonly density: number;
  readonly most: number;
}

/** No clique has more members than a colouring has colours. Breadth first, a graph that needs only two gets two. */
function largestCliqueAtMost(edges: readonly ComponentEdge[], count: number): number {
  const neighbours = Array.from({ length: count }, (): number[] => []);
  for (const { c, d } of edges) {
    neighbours[c].push(d);
    neighbours[d].push(c);
  }
  const colour = new Int32Array(count);
  for (let start = 0; start < count; start++) {
    const queue = [start];
    for (const vertex of queue) {
      if (colour[vertex] > 0) continue;
      const taken = new Set(neighbours[vertex].map((other) => colour[other]));
      do colour[vertex]++;
      while (taken.has(colour[vertex]));
      for (const other of neighbours[vertex]) if (colour[other] === 0) queue.push(other);
    }
  }
  return colour.reduce((most, used) => Math.max(most, used), 2);
}

function searchMultipliers(edges: readonly ComponentEdge[], totals: Float64Array, rounds: number): number {
  const cross = 1 / (largestCliqueAtMost(edges, totals.length) - 1);
  const s = new Float64Array(totals.length);
  for (const { c, d, density } of edges) {
    const each = Math.sqrt(density) / (totals[c] + totals[d]);
    s[c] = Math.max(s[c], each * totals[d]);
    s[d] = Math.max(s[d], each * totals[c]);
  }
  const gain = new Float64Array(totals.length);
  let best = 0;
  for (let round = 0; round < rounds; round++) {
    let cut = 0;
    gain.fill(0);
    for (const { c, d, density, most } of edges) {
      const cover = s[c] * s[c] + s[d] * s[d] + 2 * cross * s[c] * s[d];
      cut += most * Math.min(density, cover);
      if (cover >= density) continue;
      gain[c] += most * (s[c] + cross * s[d]);
      gain[d] += most * (s[d] + cross * s[c]);
    }
    const step = 0.01 + 0.4 * (1 - round / rounds) * (1 - round / rounds);
    for (let c = 0; c < s.length; c++) {
      const loss = totals[c] * s[c];
      cut -= loss * s[c];
      s[c] *= 1 + (step * (gain[c] - loss)) / (gain[c] + loss);
    }
    if (cut > best) best = cut;
  }
  return best;
}
