// A placement in the order in which it is drawn: by rack, node, slot and task.
import { group } from 'd3-array';
import type { Node } from '../../../schemas/cluster.ts';
import type { Assignment } from '../../../schemas/plan-request.ts';
import type { Job } from './job.ts';

export interface Worker {
  node: string;
  slot: number;
  tasks: number[];
  /** Its load ÷ its share, when that is known. */
  load: number | null;
}

export interface Host {
  node: Node;
  rack: string;
  /** It holds tasks of `current`, and is no longer in the cluster. */
  gone: boolean;
  workers: Worker[];
}

export interface Arrangement {
  hosts: Host[];
  /** The placed tasks. */
  order: number[];
  /** By task: its position in `order`, or -1 if it has no slot. */
  positionOf: Int32Array;
  /** By position: a number that the tasks of one block share. */
  blocks: Record<'worker' | 'node' | 'rack', number[]>;
}

export interface Placement {
  assignments: readonly Assignment[];
  workers?: readonly { node: string; slot: number; load: number; share: number }[];
}

function hostsOf(job: Job, nodes: readonly Node[], { assignments, workers = [] }: Placement): Host[] {
  const hosts = new Map<string, Host>();
  for (const node of nodes) hosts.set(node.id, { node, rack: node.rack ?? '', gone: false, workers: [] });
  function workerAt(node: string, slot: number): Worker {
    const host: Host = hosts.get(node) ?? { node: { id: node }, rack: '', gone: true, workers: [] };
    hosts.set(node, host);
    const known = host.workers.find((worker) => worker.slot === slot);
    if (!known) host.workers.push({ node, slot, tasks: [], load: null });
    return known ?? host.workers[host.workers.length - 1];
  }
  for (const { node, slot, load, share } of workers) workerAt(node, slot).load = share > 0 ? load / share : null;
  for (const { task, node, slot } of assignments) {
    const span = job.spans.get(task);
    if (span && job.tasks[span.first] === task) workerAt(node, slot).tasks.push(span.first);
  }
  return [...hosts.values()];
}

export function arrange(job: Job, nodes: readonly Node[], placement: Placement): Arrangement {
  const racks = [...group(hostsOf(job, nodes, placement), (host) => host.rack).values()];
  const order: number[] = [];
  const positionOf = new Int32Array(job.tasks.length).fill(-1);
  const blocks: Arrangement['blocks'] = { worker: [], node: [], rack: [] };
  const hosts = racks.flat();
  const rackNumbers = new Map(racks.map(([{ rack }], index) => [rack, index]));
  for (const [node, host] of hosts.entries())
    for (const { tasks } of host.workers.sort((a, b) => a.slot - b.slot)) {
      const worker = order.length;
      for (const task of tasks.sort((a, b) => a - b)) {
        positionOf[task] = order.push(task) - 1;
        blocks.worker.push(worker);
        blocks.node.push(node);
        blocks.rack.push(rackNumbers.get(host.rack) ?? 0);
      }
    }
  return { hosts, order, positionOf, blocks };
}

export interface Stretch {
  block: number;
  start: number;
  end: number;
}

/** The positions that each block takes up. */
export function stretchesOf(blockAt: readonly number[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const [position, block] of blockAt.entries()) {
    const last = stretches.at(-1);
    if (last?.block === block) last.end++;
    else stretches.push({ block, start: position, end: position + 1 });
  }
  return stretches;
}
