// Jobs for a new thread to plan before it serves. V8 compiles code for the shapes of object that it has seen,
// so they vary in which optional fields they have, as real requests do.
import { range } from 'd3-array';
import type { Cluster } from '../../schemas/cluster.ts';
import type { RunRequest } from '../../schemas/run.ts';
import type { Flow } from '../../schemas/traffic.ts';
import { encodeJson } from '../http/json.ts';

const scatter = (value: number, below: number): number => (Math.imul(value + 1, 0x9e3779b1) >>> 8) % below;

function cluster(nodes: number, round: number): Cluster {
  return {
    nodes: range(nodes).map((node) => ({
      id: `node-${node}`,
      ...(round % 4 > 0 && { rack: `rack-${node % 3}` }),
      slots: 1 + (round % 4),
      ...(round % 3 > 0 && { cores: 16 + 8 * (node % (round % 3)) }),
      ...(round % 3 > 1 && { memoryMb: 65_536 }),
    })),
  };
}

/** Traffic between single tasks: mostly between neighbours, and some between any two. */
function pairFlows(tasks: number, nameOf: (task: number) => string, round: number): Flow[] {
  const degree = 4 + 4 * (round % 3);
  return range(tasks * degree).map((flow) => {
    const from = Math.floor(flow / degree);
    const step = 1 + scatter(flow + round, flow % 5 === 0 ? tasks - 1 : 12);
    const rate = (1 + scatter(flow, 5000)) / (round % 5 < 2 ? 1 : 7);
    return { from: nameOf(from), to: nameOf((from + step) % tasks), rate, ...(round % 7 === 3 && { bytes: 200 }) };
  });
}

function pairJob(round: number): RunRequest {
  const parallelism = 30 + 20 * (round % 5);
  const flows = pairFlows(4 * parallelism, (task) => `stage-${task % 4}:${task >> 2}`, round);
  const components = range(4).map((stage) => ({ id: `stage-${stage}`, parallelism }));
  return {
    cluster: cluster(6 + 3 * (round % 3), round),
    ...(round % 2 === 0 && { topology: { components } }),
    traffic: { flows },
  };
}

function componentJob(round: number): RunRequest {
  const components = range(8).map((stage) => ({
    id: `stage-${stage}`,
    parallelism: 4 + scatter(stage + round, 50),
    ...(round % 3 > 1 && { cpu: 0.1, memoryMb: 64 }),
  }));
  const flows = components.slice(1).map(({ id, parallelism }, stage): Flow => {
    const flow = { from: `stage-${scatter(round + stage, stage + 1)}`, to: id, rate: 1000.5 * (stage + 1) };
    if (stage % 3 === 0) return { ...flow, routing: 'local' };
    return stage % 3 === 1 ? { ...flow, toShares: range(parallelism).map((task) => 1 + 1 / (task + 1)) } : flow;
  });
  const cpu = Object.fromEntries(components.map(({ id }, stage) => [id, 0.02 * (stage + 1)]));
  return { cluster: cluster(9, round), topology: { components }, traffic: { flows, ...(round % 2 === 0 && { cpu }) } };
}

/** An endless series of request bodies. */
export function* sampleRequests(): Generator<Uint8Array> {
  for (let round = 0; ; round++)
    for (const job of [pairJob(round), componentJob(round)]) {
      // `fast` gets through the most shapes, but hardly reaches the search that follows the first partition.
      const effort = round % 5 === 0 ? 'default' : 'fast';
      yield encodeJson({ ...job, scheduler: 'auto', options: { imbalance: 0.1, effort } });
    }
}
