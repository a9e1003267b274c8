import { type FlowEnd, type Model, NOWHERE } from '../model/model.ts';
import { byLevel, NODE, RACK, WORKER } from '../model/network.ts';

/** Where a placement puts each task at each level, with scratch arrays to sum one flow's shares by block. */
export interface Layout {
  /** By level, then by task: its block. Tasks without a slot are all in `unplacedBlock`, where nothing is kept. */
  readonly blockOf: readonly Int32Array[];
  readonly unplacedBlock: number;
  /** By block. Whoever writes to them clears them again. */
  readonly senders: Float64Array;
  readonly receivers: Float64Array;
}

export function layoutOf({ nodes, slots }: Model, slotOf: Int32Array): Layout {
  const unplacedBlock = Math.max(slots.count, nodes.count);
  const blockOf = byLevel(() => new Int32Array(slotOf.length).fill(unplacedBlock));
  const [worker, node, rack] = [blockOf[WORKER], blockOf[NODE], blockOf[RACK]];
  for (let task = 0; task < slotOf.length; task++) {
    if (slotOf[task] === NOWHERE) continue;
    worker[task] = slotOf[task];
    node[task] = slots.node[slotOf[task]];
    rack[task] = nodes.rack[node[task]];
  }
  return {
    blockOf,
    unplacedBlock,
    senders: new Float64Array(unplacedBlock + 1),
    receivers: new Float64Array(unplacedBlock + 1),
  };
}

/** Adds each task's share, times its entry in `scale` if there is one, to its block. `unplacedBlock`, the last, stays 0. */
export function sumShares(sums: Float64Array, blockOf: Int32Array, end: FlowEnd, scale?: Float64Array): void {
  const { first, count, shares } = end;
  const equal = 1 / count;
  for (let i = 0; i < count; i++) sums[blockOf[first + i]] += (shares ? shares[i] : equal) * (scale ? scale[i] : 1);
  sums[sums.length - 1] = 0;
}

export function clearShares(sums: Float64Array, blockOf: Int32Array, { first, count }: FlowEnd): void {
  for (let task = first; task < first + count; task++) sums[blockOf[task]] = 0;
}
