import { range, sum } from 'd3-array';
import { descending, groupedBy } from '../../lib/collections.ts';
import type { Steps } from '../../lib/steps.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { isBudgeted, type Model } from '../../model/model.ts';
import { slotCountOf, workersByNode } from '../../model/network.ts';
import { Objective } from '../../objective/objective.ts';
import { pack } from '../construct/packer.ts';
import { disprove } from '../infeasibility/disprove.ts';
import { searchWorkers } from '../phases/search-workers.ts';
import { hasUncountedLimits } from '../phases/tight.ts';
import { slotsByNode } from '../select/fewest-nodes.ts';
import { heldBy, largestFirst, roomOf } from '../select/node-order.ts';
import { slotsUsedBy } from '../select/selection.ts';
import { slotsInRounds } from '../select/spread.ts';
import { Symmetry } from '../symmetry.ts';
import { confinedTo, forTraffic, startingFrom } from '../variants.ts';
import { cheapestCovers, type NodeType, priceAlone } from './covers.ts';

/** Tasks cannot be split, so sets of nodes with this much room to spare are proposed in turn. */
const MARGINS = [1, 1.04, 1.1, 1.25, 1.6];
const COVERS_A_MARGIN = 3;
/** The most types of node that are looked at as replacements, and the most that are replaced. */
const MOST_TYPES_EXCHANGED = 24;

/**
 * Bin packing with variable sizes and costs, without regard to traffic. It packs the cheapest sets of nodes that are
 * large enough in sum, and then descends: it drops a node, or replaces one or two by a cheaper one, while all still fits.
 */
export class CheapestNodes {
  /** Its goal is `price`, so that nodes of different prices are not taken to be alike. */
  private readonly model: Model;
  private readonly packing: Model;
  private readonly types: readonly NodeType[];
  private readonly typeOf = new Map<number, NodeType>();
  private readonly room: Float64Array;
  private readonly held: Int32Array;
  private failuresLeft: number;

  /** It gives up after `failures` sets of nodes that the tasks do not fit. */
  constructor(model: Model, pool: readonly number[], failures: number) {
    this.model = model;
    this.packing = forTraffic(model, { placement: 'pack', imbalance: null, effort: 'fast' });
    this.room = roomOf(model);
    this.held = heldBy(model);
    this.failuresLeft = failures;
    const symmetry = new Symmetry(model);
    const demands = model.resources.map(({ demand }) => sum(demand));
    const inWorkers = (node: number): number => model.workerMemoryMb * slotCountOf(model, node);
    const sharesOf = (node: number): number[] => [
      ...model.resources.map(({ capacity }, at) => Math.min(1, capacity[node] / demands[at] || 0)),
      Math.min(1, inWorkers(node) / sum(model.tasks.memoryMb)),
    ];
    const types = groupedBy(
      largestFirst(model, pool, this.room),
      (node) => `${symmetry.placementClassOf(node)} ${slotCountOf(model, node)}`,
    ).map((nodes) => ({ nodes, price: this.priceOf(nodes.slice(0, 1)), shares: sharesOf(nodes[0]) }));
    this.types = descending(types, (type) => -priceAlone(type));
    for (const type of types) for (const node of type.nodes) this.typeOf.set(node, type);
  }

  /** The cheapest packing that it finds on the pool. `starts` are packings that are known, of which it may improve one. */
  *search(starts: readonly Int32Array[]): Steps<Int32Array | null> {
    const inPool = starts.filter((slotOf) => this.nodesOf(slotOf).every((node) => this.typeOf.has(node)));
    const greedy = yield* this.packOn(
      this.types.flatMap(({ nodes }) => nodes),
      null,
    );
    let [best] = descending([...inPool, ...(greedy ? [greedy] : [])], (slotOf) => -this.priceOf(this.nodesOf(slotOf)));
    best = (yield* this.firstThatFits(this.covers(best), null)) ?? best;
    if (!best) return null;
    for (;;) {
      const cheaper: Int32Array | null = yield* this.firstThatFits(this.neighbours(this.nodesOf(best)), best);
      if (!cheaper) return best;
      best = cheaper;
    }
  }

  private *covers(rival: Int32Array | undefined): Generator<number[]> {
    const limit = rival ? this.priceOf(this.nodesOf(rival)) : Number.MAX_VALUE;
    const all = MARGINS.flatMap((demand) =>
      cheapestCovers(this.types, { demand, mostNodes: this.model.workerCount, limit, wanted: COVERS_A_MARGIN }),
    );
    const distinct = groupedBy(all, ({ counts }) => counts.join()).map(([cover]) => cover);
    for (const { counts } of distinct.sort((a, b) => a.price - b.price))
      yield this.types.flatMap(({ nodes }, type) => nodes.slice(0, counts[type]));
  }

  /** The sets that are one exchange away and large enough in sum, by descending saving. */
  private *neighbours(nodes: readonly number[]): Generator<number[]> {
    const used = new Set(nodes);
    const supply = range(this.types[0].shares.length).map((at) => this.supplyOf(nodes, at));
    // Of each type, the two that take the fewest moves to leave.
    const ofTypes = groupedBy(
      descending(nodes, (node) => -this.held[node]),
      (node) => this.typeOf.get(node),
    )
      .sort((a, b) => this.priceOf(b.slice(0, 1)) - this.priceOf(a.slice(0, 1)))
      .slice(0, MOST_TYPES_EXCHANGED);
    const leaving = ofTypes.flatMap(([one, twin], at) => [
      [one],
      ...(twin === undefined ? [] : [[one, twin]]),
      ...ofTypes.slice(at + 1).map(([other]) => [one, other]),
    ]);
    const spare = this.types.flatMap((type) => type.nodes.find((node) => !used.has(node)) ?? []);
    const entering = [[], ...spare.slice(0, MOST_TYPES_EXCHANGED).map((node) => [node])];
    const exchanges = leaving
      .flatMap((out) => entering.map((added) => ({ out, added })))
      .filter(({ out, added }) => exceeds(this.priceOf(out), this.priceOf(added)))
      .filter(({ out, added }) =>
        supply.every((amount, at) => !exceeds(1, amount - this.supplyOf(out, at) + this.supplyOf(added, at))),
      );
    for (const { out, added } of descending(exchanges, ({ out, added }) => this.priceOf(out) - this.priceOf(added)))
      yield largestFirst(this.model, [...nodes.filter((node) => !out.includes(node)), ...added], this.room);
  }

  private *firstThatFits(sets: Iterable<readonly number[]>, from: Int32Array | null): Steps<Int32Array | null> {
    for (const nodes of sets) {
      if (this.failuresLeft <= 0) break;
      const slotOf = yield* this.packOn(nodes, from);
      if (slotOf) return slotOf;
      this.failuresLeft--;
    }
    return null;
  }

  /**
   * A packing on these nodes and no others, so that each step of the descent lowers the price. It begins at `from`, unless
   * there is a budget to keep, which counts from `current`.
   */
  private *packOn(nodes: readonly number[], from: Int32Array | null): Steps<Int32Array | null> {
    const { packing } = this;
    if (disprove(confinedTo(packing, nodes))) return null;
    const model = isBudgeted(packing.settings)
      ? packing
      : from
        ? startingFrom(packing, from)
        : { ...packing, current: null };
    // Filling every slot of a node can use up W before there is room for all.
    const isShortOfWorkers = sum(nodes, (node) => slotCountOf(model, node)) > model.workerCount;
    const given = new Set(nodes);
    // `slotsInRounds` adds the slots of `current`, on whatever node.
    const inRounds = (): number[] => slotsInRounds(model, nodes).filter((slot) => given.has(model.slots.node[slot]));
    const slotOf =
      (yield* pack(model, slotsByNode(model, nodes), ['tight'])) ??
      (isShortOfWorkers ? yield* pack(model, inRounds(), ['tight']) : null);
    if (!slotOf || !hasUncountedLimits(packing)) return slotOf;
    const kept = yield* searchWorkers(new Objective(packing), { workers: slotsUsedBy(slotOf), start: slotOf });
    return kept?.slotOf ?? null;
  }

  private nodesOf(slotOf: Int32Array): number[] {
    return [...workersByNode(this.model, slotOf).keys()];
  }

  private priceOf(nodes: readonly number[]): number {
    return sum(nodes, (node) => this.model.prices?.perHour[node]);
  }

  private supplyOf(nodes: readonly number[], resource: number): number {
    return sum(nodes, (node) => this.typeOf.get(node)?.shares[resource]);
  }
}
