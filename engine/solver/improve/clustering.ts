import type { Random } from '../../lib/random.ts';
import { FIXED } from '../problem/flow-graph.ts';
import type { Clustering, Problem } from '../problem/problem.ts';

const LABEL_ROUNDS = 2;
/** Attractions are scaled at random by up to this much more, so that no two groupings are alike. */
const NOISE = 1;
const FAIR_PART = 0.1;
/** A slice of a `fixed` flow keeps little of its traffic, so those are sliced later. */
const FIXED_DISCOUNT = 4;

/**
 * Gathers units that belong together into groups of at most `mostSize`, where 1 fills the largest worker.
 * Only units of one cell are grouped. A negative cell, `-1 - worker`, will stand still, and is one group whatever its size.
 */
export function clusterUnits(problem: Problem, cellOf: Int32Array, mostSize: number, random: Random): Clustering {
  const groups = new Clusters(problem, mostSize);
  joinPartners(problem, cellOf, groups, random);
  sliceFlows(problem, cellOf, groups, random);
  return numbered(
    cellOf.map((cell, unit) => (cell < 0 ? problem.count - 1 - cell : groups.of(unit))),
    problem.count + problem.hierarchy.workers,
  );
}

/** One group for each distinct label, in order of first appearance. */
function numbered(labels: Int32Array, bound: number): Clustering {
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
  private readonly mergedInto: Int32Array;

  constructor({ count, demand, hierarchy }: Problem, mostSize: number) {
    this.label = new Int32Array(count).map((_, unit) => unit);
    this.mergedInto = this.label.slice();
    this.mostSize = mostSize;
    const width = hierarchy.dimensions.length;
    this.unitSize = new Float64Array(count).fill(width === 0 ? 1 / count : 0);
    hierarchy.dimensions.forEach(({ capacity }, d) => {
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
    let group = this.label[unit];
    while (this.mergedInto[group] !== group) group = this.mergedInto[group] = this.mergedInto[this.mergedInto[group]];
    return group;
  }

  merge(group: number, other: number): void {
    if (group === other || this.size[group] + this.size[other] > this.mostSize) return;
    this.mergedInto[other] = group;
    this.size[group] += this.size[other];
  }
}

/** Label propagation: each unit joins the group that it talks to most, if that is a fair part of its traffic. */
function joinPartners({ pairs, count, strength }: Problem, cellOf: Int32Array, groups: Clusters, random: Random): void {
  if (pairs.column.length === 0) return;
  const { label, size, unitSize } = groups;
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
        const group = label[pairs.column[entry]];
        if (pull[group] === 0) continue;
        const attraction = pull[group] * (1 + NOISE * random.fraction());
        pull[group] = 0;
        if (attraction <= most || size[group] + unitSize[unit] > groups.mostSize) continue;
        most = attraction;
        label[unit] = group;
      }
      size[label[unit]] += unitSize[unit];
    }
}

/** The groups that hold part of a flow's end, and how much each holds. */
type Holders = Map<number, number>;

/**
 * Cuts flows into slices that hold senders and receivers in proportion, the flows with most traffic per unit first.
 * Such a slice keeps its traffic wherever it goes, which none of its tasks does alone.
 */
function sliceFlows({ flows, unitsOfEnd }: Problem, cellOf: Int32Array, groups: Clusters, random: Random): void {
  const { start, column, value } = unitsOfEnd;
  const unitsIn = (end: number): number => start[end + 1] - start[end];
  const holdersByCell = (end: number): Map<number, Holders> => {
    const cells = new Map<number, Holders>();
    for (let entry = start[end]; entry < start[end + 1]; entry++) {
      if (cellOf[column[entry]] < 0) continue;
      const holders = cells.get(cellOf[column[entry]]) ?? new Map<number, number>();
      const group = groups.of(column[entry]);
      cells.set(cellOf[column[entry]], holders.set(group, (holders.get(group) ?? 0) + value[entry]));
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
      if (others) mergeInProportion(senders, others, groups);
    }
  }
}

/** Lays both sides along one line, and merges each group of the finer side into the one that its middle falls on. */
function mergeInProportion(senders: Holders, receivers: Holders, groups: Clusters): void {
  for (const [group, sent] of senders) {
    const matched = Math.min(sent, receivers.get(group) ?? 0);
    if (matched === 0) continue;
    for (const side of [senders, receivers]) {
      const rest = (side.get(group) ?? 0) - matched;
      if (rest > 1e-9) side.set(group, rest);
      else side.delete(group);
    }
  }
  const [coarser, finer] = senders.size < receivers.size ? [senders, receivers] : [receivers, senders];
  const line = finer.entries();
  let next = line.next();
  let ahead = 0;
  for (const [group, share] of coarser)
    for (ahead += share; !next.done && next.value[1] / 2 < ahead; next = line.next()) {
      groups.merge(group, next.value[0]);
      ahead -= next.value[1];
    }
}
