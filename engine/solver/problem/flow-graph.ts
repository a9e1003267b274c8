import { sum } from 'd3-array';
import type { Routing } from '../../../schemas/traffic.ts';
import { CsrBuilder, type CsrMatrix, rowSums, weightedColumns } from '../../lib/csr-matrix.ts';
import { quantised } from '../../lib/sparse-table.ts';
import type { FlowEnd, Model } from '../../model/model.ts';
import { LEVEL_INDEX } from '../../model/network.ts';

export const FIXED = 0;
export const LOCAL = 1;
/** A sticky flow is `STICKY` plus a mask, with the bit `1 << level` for each level of its `within`. */
export const STICKY = 2;

/** The component flows of all snapshots, as a graph whose vertices are their distinct ends. */
export interface FlowGraph {
  readonly count: number;
  readonly ends: number;
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly weight: Float64Array;
  readonly routing: Uint8Array;
  /** By end: its flows, with their weights. */
  readonly ofEnd: CsrMatrix;
  /** `ofEnd.column`, for a draw by weight. */
  readonly drawnOfEnd: Int32Array;
  /** By entry of `ofEnd`: the flow's other end. */
  readonly opposite: Int32Array;
  /** By end: the weight of its flows, twice for one that it both sends and receives. */
  readonly weightOfEnd: Float64Array;
}

const ROUTINGS: Record<Routing, number> = { fixed: FIXED, local: LOCAL, sticky: STICKY };

/** Also gives, by task, its share of each end that it is in. */
export function flowGraphOf({ snapshots, tasks }: Model): { flows: FlowGraph; shares: CsrMatrix } {
  const ends: FlowEnd[] = [];
  const evenEnds = new Map<number, number>();
  const numberOf = (end: FlowEnd): number => {
    if (end.shares) return ends.push(end) - 1;
    const key = end.first * (tasks.count + 1) + end.count;
    const number = evenEnds.get(key) ?? ends.push(end) - 1;
    evenEnds.set(key, number);
    return number;
  };
  const merged = new Map<string, { from: number; to: number; routing: number; weight: number }>();
  for (const flow of snapshots.flatMap((snapshot) => snapshot.flows)) {
    if (!(flow.weight > 0)) continue;
    const [from, to] = [numberOf(flow.from), numberOf(flow.to)];
    const homes = flow.routing === 'sticky' ? sum(flow.within, (level) => 1 << LEVEL_INDEX[level]) : 0;
    const routing = ROUTINGS[flow.routing] + homes;
    const key = `${from} ${to} ${routing}`;
    merged.set(key, { from, to, routing, weight: (merged.get(key)?.weight ?? 0) + flow.weight / snapshots.length });
  }
  const list = [...merged.values()];
  const builder = new CsrBuilder(2 * list.length);
  list.forEach(({ from, to, weight }, flow) => {
    builder.add(from, flow, weight);
    builder.add(to, flow, weight);
  });
  const ofEnd = builder.build(ends.length, list.length);
  const opposite = new Int32Array(ofEnd.column.length);
  for (let end = 0; end < ends.length; end++)
    for (let entry = ofEnd.start[end]; entry < ofEnd.start[end + 1]; entry++)
      opposite[entry] = list[ofEnd.column[entry]].from + list[ofEnd.column[entry]].to - end;
  const flows = {
    count: list.length,
    ends: ends.length,
    from: Int32Array.from(list, (flow) => flow.from),
    to: Int32Array.from(list, (flow) => flow.to),
    weight: Float64Array.from(list, (flow) => flow.weight),
    routing: Uint8Array.from(list, (flow) => flow.routing),
    ofEnd,
    drawnOfEnd: weightedColumns(ofEnd),
    opposite,
    weightOfEnd: rowSums(ofEnd),
  };
  return { flows, shares: sharesOf(ends, tasks.count) };
}

function sharesOf(ends: readonly FlowEnd[], tasks: number): CsrMatrix {
  const builder = new CsrBuilder(sum(ends, (end) => end.count));
  ends.forEach(({ first, count, shares }, end) => {
    for (let i = 0; i < count; i++) {
      const share = shares ? shares[i] : 1 / count;
      if (share > 0) builder.add(first + i, end, quantised(share));
    }
  });
  return builder.build(tasks, ends.length);
}
