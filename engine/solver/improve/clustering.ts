import { DisjointSets } from '../../lib/disjoint-sets.ts';
import type { Random } from '../../lib/random.ts';
import { FIXED } from '../problem/flow-graph.ts';
import type { Clustering, Problem } from '../problem/problem.ts';

const LABEL_ROUNDS = 2;
/** Attractions are scaled at random by up to this much more, so that no two clusterings are alike. */
const NOISE = 1;
const FAIR_PART = 0.1;
/** A slice of a `fixed` flow keeps little of its traffic, so those are sliced later. */
const FIXED_DISCOUNT = 4;

/**
 * Coarsening, as in a multilevel partitioner: gathers units that belong together into clusters of at most `mostSize`,
 * where 1 fills the largest worker. Only units of one cell are clustered. The cell `-1 - worker` is for units that must
 * stay on that worker, and is one cluster whatever its size.
 */
export function clusterUnits(problem: Problem, cellOf: Int32Array, mostSize: number, random: Random): Clustering {
  const clusters = new Clusters(problem, mostSize);
  joinPartners(problem, cellOf, clusters, random);
  sliceFlows(problem, cellOf, clusters, random);
  return clusteringByLabel(
    cellOf.map((cell, unit) => (cell < 0 ? problem.count - 1 - cell : clusters.of(unit))),
    problem.count + problem.hierarchy.workers,
  );
}

/** One cluster for each distinct label, in order of first appearance. */
export function clusteringByLabel(labels: Int32Array, bound: number): Clustering {
  const numberOf = new Int32Array(bound).fill(-1);
  let count = 0;
  const clusterOf = labels.map((label) => {
    if (numberOf[label] < 0) numberOf[label] = count++;
    return numberOf[label];
  });
  return { clusterOf, count };
}

class Clusters {
  readonly label: Int32Array;
  readonly unitSize: Float64Array;
  /** By label. */
  readonly size: Float64Array;
  readonly mostSize: number;
  private readonly merged: DisjointSets;

  constructor({ count, demand, dimensions, hierarchy }: Problem, mostSize: number) {
    this.label = new Int32Array(count).map((_, unit) => unit);
    this.merged = new DisjointSets(count);
    this.mostSize = mostSize;
    const width = dimensions.length;
    this.unitSize = new Float64Array(count).fill(width === 0 ? 1 / count : 0);
    dimensions.forEach(({ capacity }, d) => {
      const largest = capacity.reduce(
        (most, amount, block) => Math.max(most, amount / hierarchy.workersIn[block].length),
        0,
      );
      for (let unit = 0; unit < count && largest > 0; unit++)
        this.unitSize[unit] = Math.max(this.unitSize[unit], demand[unit * width + d] / largest);
    });
    this.size = this.unitSize.slice();
  }

  of(unit: number): number {
    return this.merged.find(this.label[unit]);
  }

  merge(cluster: number, other: number): void {
    if (cluster === other || this.size[cluster] + this.size[other] > this.mostSize) return;
    this.merged.join(cluster, other);
    this.size[cluster] += this.size[other];
  }
}

/**
 * Size-constrained label propagation (Meyerhenke, Sanders and Schulz): each unit joins the cluster that it has most
 * traffic with, if that is a fair part of all its traffic.
 */
function joinPartners(
  { pairs, count, strength }: Problem,
  cellOf: Int32Array,
  clusters: Clusters,
  random: Random,
): void {
  if (pairs.column.length === 0) return;
  const { label, size, unitSize } = clusters;
  const pull = new Float64Array(count);
  const order = random.permutation(count);
  for (let round = 0; round < LABEL_ROUNDS; round++)
    for (const unit of order) {
      if (cellOf[unit] < 0) continue;
      const first = pairs.start[unit];
      const end = pairs.start[unit + 1];
      for (let entry = first; entry < end; entry++)
        if (cellOf[pairs.column[entry]] === cellOf[unit]) pull[label[pairs.column[entry]]] += pairs.value[entry];
      size[label[unit]] -= unitSize[unit];
      let most = strength[unit] * FAIR_PART;
      for (let entry = first; entry < end; entry++) {
        const cluster = label[pairs.column[entry]];
        if (pull[cluster] === 0) continue;
        const attraction = pull[cluster] * (1 + NOISE * random.fraction());
        pull[cluster] = 0;
        if (attraction <= most || size[cluster] + unitSize[unit] > clusters.mostSize) continue;
        most = attraction;
        label[unit] = cluster;
      }
      size[label[unit]] += unitSize[unit];
    }
}

/** The clusters that hold part of a flow's end, and how much each holds. */
type Holders = Map<number, number>;

/**
 * Cuts flows into slices that hold senders and receivers in proportion, the flows with most traffic per unit first.
 * Such a slice keeps its traffic wherever it goes, which none of its tasks does alone.
 */
function sliceFlows({ flows, unitsOfEnd }: Problem, cellOf: Int32Array, clusters: Clusters, random: Random): void {
  const { start, column, value } = unitsOfEnd;
  const unitsIn = (end: number): number => start[end + 1] - start[end];
  const holdersByCell = (end: number): Map<number, Holders> => {
    const cells = new Map<number, Holders>();
    for (let entry = start[end]; entry < start[end + 1]; entry++) {
      if (cellOf[column[entry]] < 0) continue;
      const holders = cells.get(cellOf[column[entry]]) ?? new Map<number, number>();
      const cluster = clusters.of(column[entry]);
      cells.set(cellOf[column[entry]], holders.set(cluster, (holders.get(cluster) ?? 0) + value[entry]));
    }
    return cells;
  };
  const density = flows.weight.map((weight, flow) => {
    const [senders, receivers] = [unitsIn(flows.from[flow]), unitsIn(flows.to[flow])];
    const noise = 1 + NOISE * random.fraction();
    return (
      (noise * noise * weight) /
      (flows.routing[flow] === FIXED ? (senders + receivers) * FIXED_DISCOUNT : senders + receivers)
    );
  });
  const order = Array.from(density.keys()).sort((a, b) => density[b] - density[a] || a - b);
  for (const flow of order) {
    const receivers = holdersByCell(flows.to[flow]);
    for (const [cell, senders] of holdersByCell(flows.from[flow])) {
      const others = receivers.get(cell);
      if (others) mergeInProportion(senders, others, clusters);
    }
  }
}

/** Lays both sides along one line, and merges each cluster of the finer side into the one that its middle falls on. */
function mergeInProportion(senders: Holders, receivers: Holders, clusters: Clusters): void {
  for (const [cluster, sent] of senders) {
    const matched = Math.min(sent, receivers.get(cluster) ?? 0);
    if (matched === 0) continue;
    for (const side of [senders, receivers]) {
      const rest = (side.get(cluster) ?? 0) - matched;
      if (rest > 1e-9) side.set(cluster, rest);
      else side.delete(cluster);
    }
  }
  const [coarser, finer] = senders.size < receivers.size ? [senders, receivers] : [receivers, senders];
  const line = finer.entries();
  let next = line.next();
  let ahead = 0;
  for (const [cluster, share] of coarser)
    for (ahead += share; !next.done && next.value[1] / 2 < ahead; next = line.next()) {
      clusters.merge(cluster, next.value[0]);
      ahead -= next.value[1];
    }
}
