import { range } from 'd3-array';
import { descending } from '../../../lib/collections.ts';
import type { Steps } from '../../../lib/steps.ts';
import { TournamentTree } from '../../../lib/tournament-tree.ts';
import { Attraction } from '../traffic/attraction.ts';
import { type End, type TrafficGraph, totalsOf } from '../traffic/traffic-graph.ts';
import type { CappedPlacement } from './capped-placement.ts';

/** How many tasks may be turned away, over all blocks, before a block counts as full without asking the rest. */
const REFUSALS = 2_000_000;

/** A task's priority, given its traffic with the tasks that are in the block already. */
export type Priority = (task: number, attraction: number) => number;

/** A worker or a node, as it is being filled. */
export interface Block {
  /** Where in the block the task can go, or NOWHERE. */
  slotFor(task: number): number;
  /** Whether no other task of its class need be tried once this one has been refused. */
  barsClass(task: number): boolean;
  isFull(): boolean;
}

/**
 * Greedy graph growing: fills one block after another, each time with the task of the highest priority. So that flows
 * stay factored, the candidates are the tasks with a link into the block, and the next task of each component.
 */
export class Grower {
  private readonly placement: CappedPlacement;
  private readonly priority: Priority;
  private readonly attraction: Attraction;
  private readonly patience: number;
  private readonly candidates: TournamentTree;
  /** The tasks by component, and within one by descending priority in an empty block, and then by traffic. */
  private readonly queue: number[];
  /** By component: where in the queue its first unplaced task is, and its first that this block has not refused. */
  private readonly firstLeft: Int32Array;
  private readonly head: Int32Array;
  private readonly refusedBy: Int32Array;
  private readonly touched = new Set<number>();
  private block = 0;

  constructor(placement: CappedPlacement, traffic: TrafficGraph, priority: Priority, blocks: number) {
    const { components, tasks } = placement.model;
    this.placement = placement;
    this.priority = priority;
    this.attraction = new Attraction(traffic, blocks);
    this.patience = Math.max(64, REFUSALS / blocks);
    this.candidates = new TournamentTree(tasks.count);
    const totals = totalsOf(traffic);
    this.queue = components.flatMap(({ first, count }) =>
      descending(
        descending(range(first, first + count), (task) => totals[task]),
        (task) => priority(task, 0),
      ),
    );
    this.firstLeft = Int32Array.from(components, ({ first }) => first);
    this.head = this.firstLeft.slice();
    this.refusedBy = new Int32Array(tasks.count).fill(-1);
    for (let component = 0; component < components.length; component++) this.offerHead(component);
    this.touched.clear();
  }

  *fill(block: Block): Steps<void> {
    const { placement, candidates } = this;
    for (let refusals = 0; refusals < this.patience && !block.isFull(); ) {
      const task = candidates.best();
      if (task < 0) break;
      candidates.remove(task);
      if (placement.tryPut(task, block.slotFor(task))) this.join(task);
      else {
        refusals++;
        this.refuse(task, block);
      }
      this.offerHead(placement.model.tasks.component[task]);
      if (placement.isDue(16)) yield placement.progress;
    }
    this.nextBlock();
  }

  private join(task: number): void {
    const { component } = this.placement.model.tasks;
    const offerEnd = ({ items }: End): void =>
      items.length === 1 ? this.offer(items[0]) : this.offerHead(component[items[0]]);
    this.attraction.count(task, this.block, 1);
    this.attraction.forPartners(task, (other) => this.offer(other), offerEnd);
  }

  private refuse(task: number, block: Block): void {
    const { model } = this.placement;
    const component = model.tasks.component[task];
    this.refusedBy[task] = this.block;
    this.touched.add(task);
    if (!this.placement.hasOwnRules(component) && block.barsClass(task)) this.head[component] = this.endOf(component);
  }

  private offer(task: number): void {
    if (this.placement.isPlaced(task) || this.refusedBy[task] === this.block) return;
    this.touched.add(task);
    this.candidates.set(task, this.priority(task, this.attraction.to(task, this.block)));
  }

  private offerHead(component: number): void {
    const { placement, queue, firstLeft, head } = this;
    const end = this.endOf(component);
    while (firstLeft[component] < end && placement.isPlaced(queue[firstLeft[component]])) firstLeft[component]++;
    let at = Math.max(head[component], firstLeft[component]);
    while (at < end && (placement.isPlaced(queue[at]) || this.refusedBy[queue[at]] === this.block)) at++;
    head[component] = at;
    if (at < end) this.offer(queue[at]);
  }

  private endOf(component: number): number {
    const { first, count } = this.placement.model.components[component];
    return first + count;
  }

  private nextBlock(): void {
    const components = new Set<number>();
    for (const task of this.touched) {
      this.candidates.remove(task);
      components.add(this.placement.model.tasks.component[task]);
    }
    this.block++;
    for (const component of components) {
      this.head[component] = 0;
      this.offerHead(component);
    }
    this.touched.clear();
  }
}
