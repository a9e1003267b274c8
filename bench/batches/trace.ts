// Alibaba's GPU cluster trace of 2023 (github.com/alibaba/clusterdata, cluster-trace-gpu-v2023) as a batch.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groups } from 'd3-array';
import type { BatchJob, BatchRequest } from '../../engine/index.ts';
import { Random } from '../../engine/lib/random.ts';
import type { Node } from '../../schemas/cluster.ts';
import type { Component } from '../../schemas/topology.ts';

/** Its files have no quoted fields. */
function rowsOf(path: string): Record<string, string>[] {
  const [header, ...lines] = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.trim().split(','));
  return lines.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at]])));
}

function sampleOf<Item>(items: readonly Item[], count: number, random: Random): Item[] {
  return Array.from(random.permutation(items.length).subarray(0, Math.min(count, items.length)), (at) => items[at]);
}

export interface TraceSample {
  readonly pods: number;
  readonly nodes: number;
  readonly jobs: number;
  readonly seed: number;
}

/**
 * A sample of its pods, dealt out to jobs, each running on a random node of a sample of its nodes. A pod that finds none
 * is left out. A node's GPUs count as one pool, so that shares of a GPU add up across them.
 */
export function traceBatch(folder: string, { pods, nodes: count, jobs, seed }: TraceSample): BatchRequest {
  const random = new Random(seed);
  const nodes = sampleOf(rowsOf(join(folder, 'openb_node_list_all_node.csv')), count, random).map(
    (row): Node => ({
      id: row.sn,
      slots: 110,
      cores: +row.cpu_milli / 1000,
      memoryMb: +row.memory_mib,
      resources: { gpu: +row.gpu },
    }),
  );
  const rooms = nodes.map(({ cores = 0, memoryMb = 0, resources }) => [cores, memoryMb, resources?.gpu ?? 0, 110]);
  const placed = sampleOf(rowsOf(join(folder, 'openb_pod_list_default.csv')), pods, random).flatMap((row) => {
    const need = [+row.cpu_milli / 1000, +row.memory_mib, (+row.num_gpu * +row.gpu_milli) / 1000, 1];
    const node = random.permutation(nodes.length).find((at) => rooms[at].every((room, each) => room >= need[each]));
    if (node === undefined) return [];
    rooms[node] = rooms[node].map((room, each) => room - need[each]);
    const component: Component = { id: row.name, cpu: need[0], memoryMb: need[1], resources: { gpu: need[2] } };
    return { component, entry: { task: `${row.name}:0`, node: nodes[node].id, slot: rooms[node][3] } };
  });
  const dealt = groups(placed.entries(), ([at]) => at % jobs).map(([, own]) => own.map(([, pod]) => pod));
  const jobOf = (own: typeof placed): BatchJob => ({
    topology: { components: own.map(({ component }) => component) },
    current: own.map(({ entry }) => entry),
  });
  return { cluster: { nodes }, jobs: dealt.map(jobOf), options: { placement: 'pack' } };
}
