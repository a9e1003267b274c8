import { max, min, range, sum } from 'd3-array';
import type { Node } from '../../../schemas/cluster.ts';
import type { Assignment, PlanRequest } from '../../../schemas/plan-request.ts';
import { exceeds, excessOver, withMargin } from '../../lib/tolerance.ts';
import { DEFAULT_UTILISATION } from '../../model/model.ts';
import { busyOf, withOthers } from './busy.ts';
import type { Member } from './member.ts';
import { onNodes } from './restrict.ts';
import { CORES, CPU, LOADS, type Site, TRANSFER } from './site.ts';
import { type TaskGroup, totalOf, type Worker, workersOf } from './workers.ts';

/** The workers of every job, and what they take of each node. Changes can be taken back. */
export class Occupancy {
  readonly site: Site;
  /** By node. */
  readonly workersOn: (readonly Worker[])[];
  readonly used: Float64Array[];
  /** By node: the strictest `maxUtilisation` of its jobs. Infinity while it has none. */
  private readonly strictest: Float64Array;
  /** By node: the most cores, beyond its own reservation, that a worker there needs to be left unreserved. */
  private readonly unreserved: Float64Array;
  private readonly ofJob = new Map<Member, readonly Worker[]>();
  private readonly journal: { worker: Worker; isAdded: boolean }[] = [];

  constructor(site: Site, workers: Iterable<Worker> = []) {
    this.site = site;
    this.workersOn = site.nodes.map(() => []);
    this.used = site.nodes.map(() => new Float64Array(site.dimensions));
    this.strictest = new Float64Array(site.nodes.length).fill(Infinity);
    this.unreserved = new Float64Array(site.nodes.length);
    for (const worker of workers) this.change(worker, true);
  }

  copy(): Occupancy {
    return new Occupancy(this.site, this.workersOn.flat());
  }

  workersOf(job: Member): readonly Worker[] {
    return this.ofJob.get(job) ?? [];
  }

  nodesOf(job: Member): number[] {
    return [...new Set(this.workersOf(job).map(({ node }) => node))];
  }

  add(worker: Worker): void {
    this.journal.push({ worker, isAdded: true });
    this.change(worker, true);
  }

  remove(worker: Worker): void {
    this.journal.push({ worker, isAdded: false });
    this.change(worker, false);
  }

  replace(job: Member, workers: readonly Worker[]): void {
    for (const worker of this.workersOf(job)) this.remove(worker);
    for (const worker of workers) this.add(worker);
  }

  /** Puts the job there, less any entry whose slot is gone or is another's. */
  place(job: Member, assignments: readonly Assignment[]): void {
    const isOpen = ({ node: id, slot }: Assignment): boolean => {
      const node = this.site.indexOf.get(id);
      return (
        node !== undefined && this.site.slots[node].includes(slot) && (this.holderOf(node, slot)?.job ?? job) === job
      );
    };
    this.replace(job, workersOf(this.site, job, assignments.filter(isOpen)));
  }

  /** A point to roll back to. */
  mark(): number {
    return this.journal.length;
  }

  rollBack(mark: number): void {
    for (const { worker, isAdded } of this.journal.splice(mark).reverse()) this.change(worker, !isAdded);
  }

  /** The workers that were added or removed since. */
  changedSince(mark: number): Worker[] {
    return this.journal.slice(mark).map(({ worker }) => worker);
  }

  /** Whether any other job has left a place since. */
  hasFreedSince(mark: number, job: Member): boolean {
    return this.journal.slice(mark).some(({ worker, isAdded }) => {
      const successor = this.holderOf(worker.node, worker.slot);
      return (
        !isAdded &&
        worker.job !== job &&
        (successor?.job !== worker.job || successor.tasks.length !== worker.tasks.length)
      );
    });
  }

  holderOf(node: number, slot: number): Worker | undefined {
    return this.workersOn[node].find((worker) => worker.slot === slot);
  }

  freeSlotsOn(node: number): number {
    return this.site.slots[node].length - this.workersOn[node].length;
  }

  isInUse(node: number): boolean {
    return this.workersOn[node].length > 0 || this.site.isHeld(node);
  }

  nodesInUse(): number[] {
    return range(this.site.nodes.length).filter((node) => this.isInUse(node));
  }

  /** Of the nodes in use, and of the bytes between racks. */
  monthlyPrice(): number {
    return sum(this.nodesInUse(), (node) => this.site.monthlyPrice[node] + this.used[node][TRANSFER]);
  }

  /** The share of the node that observed load should stay within. */
  maxUtilisationOf(node: number): number {
    return this.strictest[node] < Infinity ? this.strictest[node] : DEFAULT_UTILISATION;
  }

  /** How far the node's cores and link are above that share, summed. */
  overloadOf(node: number): number {
    const limit = this.maxUtilisationOf(node);
    return sum(LOADS, (load) => excessOver(this.site.utilisation(node, load, this.used[node][load]) ?? 0, limit));
  }

  /**
   * Whether the tasks fit on the node once `leaving` have gone, slots aside, and without overloading it or any of its
   * jobs. `utilisation` stands in for the jobs' own `maxUtilisation`.
   */
  hasRoom(node: number, group: TaskGroup, leaving: readonly Worker[], utilisation?: number): boolean {
    const { site } = this;
    const { demand, job } = group;
    const used = this.used[node];
    const share = utilisation ?? Math.min(this.strictest[node], job.model.settings.maxUtilisation);
    const unreserved = utilisation ? 0 : Math.max(demand[CPU] > 0 ? this.unreserved[node] : 0, unreservedBy(group));
    for (let dimension = 0; dimension < demand.length; dimension++) {
      const wanted = demand[dimension] + (dimension === CPU ? unreserved : 0);
      if (wanted === 0) continue;
      let total = used[dimension] + wanted;
      for (let at = 0; at < leaving.length; at++) total -= leaving[at].demand[dimension];
      if (total > withMargin(site.limit(node, dimension, share))) return false;
    }
    return true;
  }

  /** Whether its reservations pass a capacity that this worker draws on. */
  isOvercommitted({ node, demand }: Worker): boolean {
    return this.used[node].some((used, at) => at >= CPU && demand[at] > 0 && exceeds(used, this.site.free[node][at]));
  }

  /** The job's request on these nodes, with all the other jobs as `busy`. */
  requestFor(job: Member, nodes: Iterable<number>): PlanRequest {
    const ordered = [...new Set(nodes)].sort((a, b) => a - b);
    return onNodes(
      job.request,
      ordered.map((node) => this.nodeFor(job, node)),
    );
  }

  /** The node as the job finds it. */
  nodeFor(job: Member, index: number): Node {
    const node = this.site.nodes[index];
    const others = this.workersOn[index].filter((worker) => worker.job !== job);
    return others.length > 0 ? withOthers(node, busyOf(this.site, others), job.model.settings.maxUtilisation) : node;
  }

  private change(worker: Worker, isAdded: boolean): void {
    const { node, job } = worker;
    const changed = (list: readonly Worker[]) => (isAdded ? [...list, worker] : list.filter((each) => each !== worker));
    const workers = changed(this.workersOn[node]);
    this.ofJob.set(job, changed(this.workersOf(job)));
    this.workersOn[node] = workers;
    this.used[node] = totalOf(this.site.dimensions, workers);
    this.strictest[node] = min(workers, (each) => each.job.model.settings.maxUtilisation) ?? Infinity;
    this.unreserved[node] = max(workers, unreservedBy) ?? 0;
  }
}

/** A job's overload is judged against the cores that others leave unreserved. */
const unreservedBy = ({ job, demand }: TaskGroup): number =>
  Math.max(0, demand[CORES] / job.model.settings.maxUtilisation - demand[CPU]);
