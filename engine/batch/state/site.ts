import { max } from 'd3-array';
import type { Cluster, Node } from '../../../schemas/cluster.ts';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { Refusal } from '../../../schemas/refusal.ts';
import { HOURS_A_MONTH } from '../../measure/price.ts';
import { entryOf, isBusy, left } from '../../model/read-cluster.ts';

// What a task takes of its node is a vector. Observed load comes first: cores, and Mb/s in each direction.
export const CORES = 0;
export const SENT = 1;
export const RECEIVED = 2;
export const LOADS = [CORES, SENT, RECEIVED] as const;
/** The monthly price of what it sends to other racks. Nothing limits it. */
export const TRANSFER = 3;
/** From here on come reservations, which are hard limits. The named resources follow these two. */
export const CPU = 4;
export const MEMORY = 5;

const MOST_NAMED_RESOURCES = 64;

/** The cluster as the jobs of a batch find it: with what is outside the batch, and none of them. */
export class Site {
  readonly cluster: Cluster;
  readonly nodes: readonly Node[];
  readonly indexOf: ReadonlyMap<string, number>;
  /** By dimension from `CPU` on. */
  readonly resources: readonly string[];
  readonly dimensions: number;
  /** By node, then by dimension: its capacity less what others reserve. */
  readonly free: readonly Float64Array[];
  /** By node: the numbers of the slots that others do not hold. */
  readonly slots: readonly (readonly number[])[];
  readonly monthlyPrice: readonly number[];
  readonly isPriced: boolean;
  /** Whether bytes between nodes fill a link of known speed, or have a price. */
  readonly countsBytes: boolean;
  /** By node, then by kind of load: its whole capacity, and what others are seen to use. */
  private readonly whole: readonly (readonly number[])[];
  private readonly others: readonly (readonly number[])[];

  constructor(cluster: Cluster, jobs: readonly Omit<PlanRequest, 'cluster'>[]) {
    const { nodes } = cluster;
    const named = namedResourcesOf(jobs);
    this.cluster = cluster;
    this.nodes = nodes;
    this.indexOf = new Map(nodes.map(({ id }, node) => [id, node]));
    this.resources = ['cpu', 'memoryMb', ...named];
    this.dimensions = CPU + this.resources.length;
    this.whole = nodes.map(({ cores = Infinity, networkMbps = Infinity }) => [cores, networkMbps, networkMbps]);
    this.others = nodes.map(({ busy }) => [busy?.observedCores ?? 0, busy?.sentMbps ?? 0, busy?.receivedMbps ?? 0]);
    this.free = nodes.map(({ cores, memoryMb, networkMbps = Infinity, resources, busy }) =>
      Float64Array.of(
        ...[left(cores, busy?.cores), networkMbps, networkMbps, Infinity],
        ...[left(cores, busy?.cores), left(memoryMb, busy?.memoryMb)],
        ...named.map((name) => left(entryOf(resources, name) ?? 0, entryOf(busy?.resources, name))),
      ),
    );
    this.slots = nodes.map(({ slots = 1, busy }) => {
      const taken = new Set(busy?.slots);
      return [...Array(slots).keys()].filter((slot) => !taken.has(slot));
    });
    this.monthlyPrice = nodes.map(({ pricePerHour = 0 }) => pricePerHour * HOURS_A_MONTH);
    this.countsBytes = Boolean(cluster.pricePerGb) || nodes.some((node) => node.networkMbps);
    this.isPriced = cluster.pricePerGb !== undefined || nodes[0].pricePerHour !== undefined;
  }

  /** What the batch's jobs may take of the node together, if observed load is to stay within this share. */
  limit(node: number, dimension: number, utilisation: number): number {
    const free = this.free[node][dimension];
    if (dimension >= TRANSFER) return free;
    const besideOthers = utilisation * this.whole[node][dimension] - this.others[node][dimension];
    return Math.max(0, Math.min(utilisation * free, besideOthers));
  }

  /** The least share whose `limit` holds this load. Null when the node's capacity is not given. */
  utilisation(node: number, dimension: number, load: number): number | null {
    const [free, whole] = [this.free[node][dimension], this.whole[node][dimension]];
    if (whole === Infinity) return null;
    // Load on a node whose every core is reserved comes on top of a full node.
    const ofFree = load > 0 ? (free > 0 ? load / free : 1 + load / whole) : 0;
    return Math.max(ofFree, (load + this.others[node][dimension]) / whole);
  }

  /** The highest `utilisation` of the cores and the link. */
  peak(node: number, used: Float64Array): number {
    return max(LOADS, (dimension) => this.utilisation(node, dimension, used[dimension])) ?? 0;
  }

  /** Whether something outside the batch keeps the node on. */
  isHeld(node: number): boolean {
    return isBusy(this.nodes[node]);
  }
}

function namedResourcesOf(jobs: readonly Omit<PlanRequest, 'cluster'>[]): string[] {
  const components = jobs.flatMap(({ topology }) => topology?.components ?? []);
  const names = new Set(components.flatMap(({ resources = {} }) => Object.keys(resources)));
  if (names.size <= MOST_NAMED_RESOURCES) return [...names];
  const detail = `The jobs reserve ${names.size} named resources; the limit is ${MOST_NAMED_RESOURCES}. Split the batch.`;
  throw new Refusal('too-large', [{ pointer: '/jobs', detail }]);
}
