import { max, range, sum } from 'd3-array';
import { exceeds } from '../../lib/tolerance.ts';
import type { Member } from '../state/member.ts';
import type { Occupancy } from '../state/occupancy.ts';
import { CORES, CPU, MEMORY } from '../state/site.ts';
import { totalOf } from '../state/workers.ts';
import { type Cover, coverOf } from './cover.ts';

/** What the jobs that may move need together, and what each node offers them beside the jobs that stay. */
export class PackingProblem {
  /** By node: whether it stays on whatever these jobs do. */
  readonly isFixed: readonly boolean[];
  /** By node: what keeping it on costs, which is its monthly price or 1. A fixed node costs nothing more. */
  readonly weights: readonly number[];
  /** Whether the weights are prices. */
  readonly isByPrice: boolean;
  /** In `weights`. */
  readonly cover: Cover;
  /** No placement without overload uses fewer nodes, the fixed ones included. */
  readonly fewestNodes: number;
  /** Nor does one weigh less. */
  readonly leastWeight: number;
  /** Slots, and then the dimensions whose sum does not depend on the placement. */
  private readonly demand: readonly number[];
  private readonly rooms: readonly (readonly number[])[];

  constructor(occupancy: Occupancy, jobs: ReadonlySet<Member>) {
    const { site } = occupancy;
    const dimensions = [CORES, ...range(CPU, site.dimensions)];
    const utilisation = max(jobs, ({ model }) => model.settings.maxUtilisation) ?? 1;
    const totals = new Map([...jobs].map((job) => [job, totalOf(site.dimensions, occupancy.workersOf(job))]));
    const staying = occupancy.workersOn.map((workers) => workers.filter(({ job }) => !jobs.has(job)));
    const slots = sum(totals, ([{ model }, total]) =>
      Math.max(1, Math.ceil(total[MEMORY] / model.workerMemoryMb - 1e-9)),
    );
    const domains = [...jobs].every(({ allowed }) => allowed)
      ? [...jobs].flatMap(({ allowed }) => [...new Set(allowed)])
      : null;
    this.isByPrice = [...jobs].some(({ model }) => model.settings.goal === 'price');
    this.isFixed = staying.map((workers, node) => workers.length > 0 || site.isHeld(node));
    this.weights = this.isFixed.map((isFixed, node) => (isFixed ? 0 : this.isByPrice ? site.monthlyPrice[node] : 1));
    this.demand = [slots, ...dimensions.map((at) => sum(totals.values(), (total) => total[at]))];
    this.rooms = staying.map((workers, node) => {
      const used = totalOf(site.dimensions, workers);
      const freeSlots = site.slots[node].length - workers.length;
      const isUsable = freeSlots > 0 && (domains?.some((domain) => domain[node]) ?? true);
      const room = [freeSlots, ...dimensions.map((at) => site.limit(node, at, utilisation) - used[at])];
      return room.map((amount) => (isUsable ? Math.max(0, amount) : 0));
    });
    this.cover = coverOf(this.rooms, this.weights, this.demand);
    const counted = this.isByPrice
      ? coverOf(
          this.rooms,
          this.isFixed.map((isFixed) => Number(!isFixed)),
          this.demand,
        )
      : this.cover;
    // A job of one worker cannot be split.
    const items = [...totals].flatMap(([job, total]) =>
      job.mostWorkers === 1
        ? [total]
        : occupancy.workersOf(job).flatMap(({ tasks }) => tasks.map(({ demand }) => demand)),
    );
    const fixed = sum(this.isFixed, Number);
    const large = dimensions.map((at, column) => {
      const half = (max(this.rooms, (room) => room[1 + column]) ?? 0) / 2;
      return sum(items, (demand) => Number(exceeds(demand[at], half)));
    });
    this.fewestNodes = Math.max(fixed + Math.ceil(counted.bound - 1e-6), ...large);
    const cheapest = this.weights.toSorted((a, b) => a - b).slice(0, this.fewestNodes);
    this.leastWeight = Math.max(sum(cheapest), this.isByPrice ? this.cover.bound : 0);
  }

  /** Whether these nodes have enough of everything in all. */
  couldHold(nodes: readonly number[]): boolean {
    return this.demand.every(
      (amount, at) =>
        !exceeds(
          amount,
          sum(nodes, (node) => this.rooms[node][at]),
        ),
    );
  }

  /** What the node holds for its weight. */
  efficiencyOf(node: number): number {
    return this.cover.sizes[node] && this.cover.sizes[node] / this.weights[node];
  }

  /** Equal for nodes that offer the same for the same. */
  kindOf(node: number): string {
    return [this.weights[node], ...this.rooms[node]].join();
  }
}
