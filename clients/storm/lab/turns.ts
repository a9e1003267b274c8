// A shared machine's speed drifts by a third within seconds. Topologies that take short turns on it meet the same drift.
import { sum } from 'd3-array';
import { type Copy, whileRunning } from './copies.ts';
import { limitNodes, type Measurement, measure } from './measure.ts';
import { CORES, NODES, type NodeSetting } from './nodes.ts';
import { mean } from './statistics.ts';

const TURN_SECONDS = 0.4;

/** A tuple's latency would include the time for which its workers were stopped. */
export type Saturation = Omit<Measurement, 'latencyMs' | 'p99Ms'>;

/** A saturated copy on one setting of the nodes. It takes part in one turn of each `every`. */
export interface Runner {
  readonly copy: Copy;
  readonly nodes: NodeSetting;
  readonly every: number;
}

/** Runs one at a time, and gives each one's mean over its turns. */
export async function takeTurns(runners: readonly Runner[], count: number): Promise<Saturation[]> {
  const turns = runners.map((): Measurement[] => []);
  for (let turn = 0; turn < count; turn++)
    for (const [index, { copy, nodes, every }] of runners.entries()) {
      if ((turn + index) % every !== 0) continue;
      limitNodes(CORES[nodes]);
      turns[index].push(await whileRunning(copy, () => measure(copy.panel, TURN_SECONDS)));
    }
  return turns.map(combined);
}

function combined(turns: readonly Measurement[]): Saturation {
  const meanOf = (figure: (turn: Measurement) => number): number => mean(turns.map(figure));
  return {
    throughput: meanOf((turn) => turn.throughput),
    failed: sum(turns, (turn) => turn.failed),
    linkBytesPerSecond: meanOf((turn) => turn.linkBytesPerSecond),
    nodeCpu: Object.fromEntries(NODES.map(({ id }) => [id, meanOf((turn) => turn.nodeCpu[id])])),
    backgroundCpu: meanOf((turn) => turn.backgroundCpu),
  };
}
