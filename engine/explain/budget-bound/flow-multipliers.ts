import { sum } from 'd3-array';
import type { Flow, FlowEnd } from '../../model/model.ts';
import { shareOf, tasksIn } from '../../model/task-range.ts';
import { type BlockTree, type Earnings, ELSEWHERE } from './block-tree.ts';
import type { MigrationBudget } from './budget.ts';

/** A task is offered each block's own multiplier up to this many blocks. Beyond, any move earns it the highest. */
const MOST_OFFERS = 12;
/** Tasks that were paid the highest multiplier are taken to be in the blocks that offer at least this share of it. */
const NEAR_HIGHEST = 0.9;
/** No multiplier moves by more than this many steps at once. */
const STEEPEST = 3;

/** One projected subgradient step on a multiplier from 0 to 1. A slope that is NaN, as of an empty share, is none. */
function descend(multiplier: number, slope: number, step: number): number {
  return Math.max(0, Math.min(1, multiplier - step * Math.max(-STEEPEST, Math.min(STEEPEST, slope || 0))));
}

/** One flow in one block. The tasks at one end of the flow are its anchors, and those at the other its members. */
class BlockTerms {
  readonly block: number;
  /** The shares of the anchors and of the members whose home it is. Other members are visitors. */
  anchorsAtHome = 0;
  residents = 0;
  /** An anchor earns `perAnchor`, and `perAnchorShare` times its share. A member earns its share times one of the rest. */
  perAnchor = 0;
  perAnchorShare = 0;
  perResidentShare = 0;
  perVisitorShare = 0;
  /** The multipliers a, b and c of `RoutedMultipliers`. */
  byShare = 0;
  ofResidents = 0;
  ofVisitors = 0;
  /** What the relaxed placement puts here: a count of anchors, and three shares. */
  anchors = 0;
  anchorShare = 0;
  residentShare = 0;
  visitorShare = 0;

  constructor(block: number) {
    this.block = block;
  }
}

/** Multipliers that cover what one wide flow keeps at one tier, whatever the placement. */
export abstract class FlowMultipliers {
  readonly anchors: FlowEnd;
  readonly members: FlowEnd;
  /** By how much the earnings are known to overstate what is kept. */
  overstated = 0;
  protected readonly weight: number;
  /** The homes of its tasks, after the one that stands for all other blocks. */
  protected readonly terms = [new BlockTerms(ELSEWHERE)];
  protected readonly termsOf = new Map<number, BlockTerms>();
  /** By position in its end: the terms of a task's home. */
  protected readonly anchorHomes: readonly BlockTerms[];
  protected readonly memberHomes: readonly BlockTerms[];
  /** Over the blocks: the most that an anchor of mean share earns, and the highest multipliers of a share. */
  protected readonly highest = { meanAnchor: 0, anchorShare: 0, visitorShare: 0 };

  constructor(anchors: FlowEnd, members: FlowEnd, weight: number, tier: number, { tiers, home }: BlockTree) {
    this.anchors = anchors;
    this.members = members;
    this.weight = weight * tiers[tier].cost;
    const homesOf = (end: FlowEnd, total: 'anchorsAtHome' | 'residents'): BlockTerms[] =>
      tasksIn(end).map((task) => {
        const block = home[task * tiers.length + tier];
        if (block < 0) return this.terms[0];
        const terms = this.termsOf.get(block) ?? new BlockTerms(block);
        if (!this.termsOf.has(block)) this.terms.push(terms);
        this.termsOf.set(block, terms);
        terms[total] += shareOf(end, task);
        return terms;
      });
    this.anchorHomes = homesOf(anchors, 'anchorsAtHome');
    this.memberHomes = homesOf(members, 'residents');
  }

  /** Moves the multipliers against the subgradient at `position`, which is laid out like `home`. */
  abstract step(position: Int32Array, step: number): void;

  /** Adds what the task earns at either end. One with no share in the flow keeps none of it, and earns nothing. */
  offer(task: number, earnings: Earnings): void {
    const { anchors, members, terms, weight, highest } = this;
    const asAnchor = shareOf(anchors, task);
    if (asAnchor > 0) {
      const home = this.anchorHomes[task - anchors.first];
      const base = terms.length > MOST_OFFERS ? home : terms[0];
      const usual = base.perAnchor + asAnchor * base.perAnchorShare;
      earnings.anywhere += weight * usual;
      if (terms.length > MOST_OFFERS) {
        const most = highest.meanAnchor + Math.max(0, asAnchor - 1 / anchors.count) * highest.anchorShare;
        earnings.ifMoved += weight * (most - usual);
      } else
        for (let i = 1; i < terms.length; i++)
          earnings.add(terms[i].block, weight * (terms[i].perAnchor + asAnchor * terms[i].perAnchorShare - usual));
    }
    const asMember = weight * shareOf(members, task);
    if (asMember > 0) {
      const home = this.memberHomes[task - members.first];
      const usual = terms.length > MOST_OFFERS && home !== terms[0] ? home.perResidentShare : terms[0].perVisitorShare;
      earnings.anywhere += asMember * usual;
      if (terms.length > MOST_OFFERS) earnings.ifMoved += asMember * Math.max(0, highest.visitorShare - usual);
      else
        for (let i = 1; i < terms.length; i++)
          earnings.add(
            terms[i].block,
            asMember * ((terms[i] === home ? home.perResidentShare : terms[i].perVisitorShare) - usual),
          );
    }
  }

  protected findHighest(): void {
    const { highest } = this;
    highest.meanAnchor = highest.anchorShare = highest.visitorShare = 0;
    for (const { perAnchor, perAnchorShare, perVisitorShare } of this.terms) {
      highest.meanAnchor = Math.max(highest.meanAnchor, perAnchor + perAnchorShare / this.anchors.count);
      highest.anchorShare = Math.max(highest.anchorShare, perAnchorShare);
      highest.visitorShare = Math.max(highest.visitorShare, perVisitorShare);
    }
  }
}

/**
 * A `local` or `sticky` flow, read as in facility location: a member's traffic is kept only in a block that holds an
 * anchor. Under `local` a block also keeps no more than its anchors' share x. Let it hold n anchors, a share y of
 * residents out of the r whose home it is, and a share z of visitors. For any a, b and c from 0 to 1, it keeps at most
 *
 *     a·x + (1 − a)·(b·r·n + (1 − b)·y + c·(1 − r)·n + (1 − c)·z).
 */
export class RoutedMultipliers extends FlowMultipliers {
  private readonly isLocal: boolean;
  private readonly tier: number;
  private readonly tree: BlockTree;

  constructor({ from, to, weight, routing }: Flow, tier: number, tree: BlockTree) {
    const sendersAnchor = routing === 'local' && from.count < to.count;
    super(sendersAnchor ? from : to, sendersAnchor ? to : from, weight, tier, tree);
    this.isLocal = routing === 'local';
    this.tier = tier;
    this.tree = tree;
    // Exact for the current placement.
    for (const terms of this.terms) {
      const { anchorsAtHome, residents } = terms;
      terms.byShare = this.isLocal && (anchorsAtHome < residents || anchorsAtHome === 0) ? 1 : 0;
      terms.ofResidents = anchorsAtHome === 0 ? 1 : 0;
    }
  }

  step(position: Int32Array, step: number): void {
    if (step > 0) this.tally(position);
    for (const terms of this.terms) {
      const { anchors, anchorShare, residents, residentShare, visitorShare } = terms;
      const others = Math.max(0, 1 - residents);
      const covered =
        anchors * (terms.ofResidents * residents + terms.ofVisitors * others) +
        (1 - terms.ofResidents) * residentShare +
        (1 - terms.ofVisitors) * visitorShare;
      const scale = Math.max(terms.anchorsAtHome, 1 / this.anchors.count) / STEEPEST;
      if (this.isLocal) terms.byShare = descend(terms.byShare, (anchorShare - covered) / scale, step);
      terms.ofResidents = descend(terms.ofResidents, anchors - residentShare / residents, step);
      terms.ofVisitors = descend(terms.ofVisitors, anchors - visitorShare / others, step);
      const rest = 1 - terms.byShare;
      terms.perAnchorShare = terms.byShare;
      terms.perAnchor = rest * (terms.ofResidents * residents + terms.ofVisitors * others);
      terms.perResidentShare = rest * (1 - terms.ofResidents);
      terms.perVisitorShare = rest * (1 - terms.ofVisitors);
      terms.anchors = terms.anchorShare = terms.residentShare = terms.visitorShare = 0;
    }
    this.findHighest();
  }

  /** Counts what the relaxed placement puts in each block. */
  private tally(position: Int32Array): void {
    const { anchors, members, terms, termsOf, tier } = this;
    const { home, tiers } = this.tree;
    const paidHighest = new BlockTerms(ELSEWHERE);
    const placeOf = (task: number, own: BlockTerms): BlockTerms => {
      const at = task * tiers.length;
      if (terms.length > MOST_OFFERS) return position[at] === home[at] ? own : paidHighest;
      return position[at + tier] === own.block ? own : (termsOf.get(position[at + tier]) ?? terms[0]);
    };
    for (let i = 0; i < anchors.count; i++) {
      const share = shareOf(anchors, anchors.first + i);
      const place = placeOf(anchors.first + i, this.anchorHomes[i]);
      place.anchors += Math.sign(share);
      place.anchorShare += share;
    }
    for (let i = 0; i < members.count; i++) {
      const share = shareOf(members, members.first + i);
      const place = placeOf(members.first + i, this.memberHomes[i]);
      if (place === this.memberHomes[i] && place !== terms[0]) place.residentShare += share;
      else place.visitorShare += share;
    }
    this.spread(paidHighest);
  }

  /** Shares out the tasks that were paid the highest multiplier among the blocks near it, so that these all step together. */
  private spread({ anchors, anchorShare, visitorShare }: BlockTerms): void {
    if (anchors > 0) {
      const total = sum(this.terms, (terms) => this.anchorAppeal(terms));
      for (const terms of this.terms) {
        const part = this.anchorAppeal(terms) / total || 0;
        terms.anchors += part * anchors;
        terms.anchorShare += part * anchorShare;
      }
    }
    if (visitorShare > 0) {
      const total = sum(this.terms, (terms) => this.visitorAppeal(terms));
      for (const terms of this.terms) terms.visitorShare += visitorShare * (this.visitorAppeal(terms) / total || 0);
    }
  }

  private anchorAppeal({ perAnchor, perAnchorShare }: BlockTerms): number {
    return Math.max(0, perAnchor + perAnchorShare / this.anchors.count - NEAR_HIGHEST * this.highest.meanAnchor);
  }

  private visitorAppeal({ perVisitorShare }: BlockTerms): number {
    return Math.max(0, perVisitorShare - NEAR_HIGHEST * this.highest.visitorShare);
  }
}

/**
 * A `fixed` flow keeps Σ x·y over the blocks, which is replaced by its tangent at the current placement. What the tangent
 * misses is at most the weight of the pairs that both move, counted again if they share a home. Each end earns half.
 */
export class FixedMultipliers extends FlowMultipliers {
  /** The largest share of each end that the budget lets move. */
  private readonly movable: { readonly anchors: number; readonly members: number };

  constructor({ from, to, weight }: Flow, tier: number, tree: BlockTree, budget: MigrationBudget) {
    super(from, to, weight, tier, tree);
    this.movable = { anchors: budget.mostMoved(from), members: budget.mostMoved(to) };
    for (const terms of this.terms) {
      terms.perAnchorShare = terms.residents;
      terms.perResidentShare = terms.perVisitorShare = terms.anchorsAtHome;
      this.overstated += this.weight * terms.anchorsAtHome * terms.residents;
    }
    this.findHighest();
  }

  step(): void {}

  override offer(task: number, earnings: Earnings): void {
    super.offer(task, earnings);
    const { anchors, members, movable } = this;
    const [sends, receives] = [shareOf(anchors, task), shareOf(members, task)];
    const half = this.weight / 2;
    if (sends > 0)
      earnings.ifMoved += half * sends * (movable.members + this.anchorHomes[task - anchors.first].residents);
    if (receives > 0)
      earnings.ifMoved += half * receives * (movable.anchors + this.memberHomes[task - members.first].anchorsAtHome);
  }
}
