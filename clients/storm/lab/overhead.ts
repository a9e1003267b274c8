import { STARTING_CORES } from './copies.ts';
import { daemons } from './daemons.ts';
import { STORM_DEFAULT } from './matrix.ts';
import { limitNodes, measure, waitForTuples } from './measure.ts';
import { NODE_CORES } from './nodes.ts';
import type { Panel } from './panel.ts';
import type { Lab } from './review.ts';
import { FIXED_HEAP, type Workload } from './workloads.ts';

const BLOCKS = 50;
const SLICE_SECONDS = 0.1;
const WARM_SECONDS = 14;

export interface Overhead {
  readonly topology: string;
  /** Of each block of slices, the throughput with the hook over that without. */
  readonly ratios: readonly number[];
}

/**
 * Switches the hook off and on in a running worker, with the optimising compiler and the usual report period. One
 * worker is the hook's worst case: it counts the same tuples, and none is serialised.
 */
export async function measureOverhead({ storm }: Lab, workload: Workload): Promise<Overhead> {
  const name = `overhead_${workload.id}_${Date.now().toString(36)}`;
  limitNodes(STARTING_CORES);
  const panel = await storm.submit(name, workload, {
    ...STORM_DEFAULT,
    'topology.workers': 1,
    // Fewer tuples in flight, so that a switch shows in the acks before its slice begins.
    'topology.max.spout.pending': workload.pending / 2,
    'topology.worker.childopts': FIXED_HEAP,
    'topology.auto.task.hooks': ['berth.storm.TrafficHook', 'berth.lab.HookSwitch'],
  });
  try {
    // The compiler must see both states while it works, or each switch would make it start again.
    panel.setRate(2000);
    await waitForTuples(panel, workload);
    for (const end = Date.now() + WARM_SECONDS * 1000; Date.now() < end; ) await block(panel);
    limitNodes(NODE_CORES);
    await block(panel);
    const ratios: number[] = [];
    while (ratios.length < BLOCKS) ratios.push(await block(panel));
    return { topology: workload.id, ratios };
  } finally {
    await storm.clear(name);
  }
}

/** On, off, off, on: a steady drift cancels. */
async function block(panel: Panel): Promise<number> {
  const total = { on: 0, off: 0 };
  for (const state of ['on', 'off', 'off', 'on'] as const) {
    panel.setRate(Number.POSITIVE_INFINITY, { hooksOff: state === 'off' });
    await daemons().sleep(40);
    total[state] += (await measure(panel, SLICE_SECONDS)).throughput;
  }
  return total.on / total.off;
}
