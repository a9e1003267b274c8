// A shared machine's speed drifts by a third within seconds. Topologies that take short turns on it meet the same drift.
import { sum } from 'd3-array';
import { type Measurement, measure } from './measure.ts';
import { NODES } from './nodes.ts';
import type { Panel } from './panel.ts';
import { cgroupOf } from './sandbox.ts';
import { mean } from './statistics.ts';

const TURNS = 16;
const TURN_SECONDS = 0.4;

/** A tuple's latency would include the time for which its workers were stopped. */
export type Saturation = Omit<Measurement, 'latencyMs' | 'p99Ms'>;

/** A saturated topology whose workers are stopped, with their queues full. */
export interface Paused {
  readonly panel: Panel;
  readonly workers: readonly number[];
}

export const allWorkers = (): number[] => NODES.flatMap((node) => cgroupOf(node.id).members);

export function signal({ workers }: Paused, name: 'SIGSTOP' | 'SIGCONT'): void {
  for (const worker of workers) process.kill(worker, name);
}

/** Runs one topology at a time, and gives each one's mean over its turns. */
export async function takeTurns(topologies: readonly Paused[]): Promise<Saturation[]> {
  const turns = topologies.map((): Measurement[] => []);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [index, topology] of topologies.entries()) {
      signal(topology, 'SIGCONT');
      turns[index].push(await measure(topology.panel, TURN_SECONDS));
      signal(topology, 'SIGSTOP');
    }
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
