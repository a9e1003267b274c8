import { sum } from 'd3-array';
import { checkInput } from '../../engine/index.ts';
import * as formats from '../../formats/index.ts';
import type { Cluster } from '../../schemas/cluster.ts';
import type { ClusterFileOptions, TopologyFileOptions, TrafficFileOptions } from '../../schemas/files.ts';
import { Refusal } from '../../schemas/refusal.ts';
import {
  type ClusterItem,
  NewCluster,
  NewSnapshot,
  NewTopology,
  type SnapshotItem,
  type TopologyItem,
} from '../../schemas/resource.ts';
import type { Topology } from '../../schemas/topology.ts';
import type { Snapshot } from '../../schemas/traffic.ts';
import { encodeJson } from '../http/json.ts';
import type { Context } from './compute.ts';
import { type Received, receive, type Upload } from './files.ts';
import type { NewResource } from './new-resource.ts';

export type ReadInput = NewResource & Pick<Received<unknown>, 'reading'>;

/** The engine points into a run's request, and here the input is the whole body. */
function checkAlone(input: Parameters<typeof checkInput>[0]): void {
  try {
    checkInput(input);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const faults = error.faults.map(({ pointer, detail }) => ({ pointer: pointer.replace(/^\/[^/]*/, ''), detail }));
    throw new Refusal(error.kind, faults);
  }
}

function summariseCluster({ nodes }: Cluster): ClusterItem['summary'] {
  const racks = new Set(nodes.map((node) => node.rack)).size;
  return { nodes: nodes.length, racks, slots: sum(nodes, (node) => node.slots ?? 1) };
}

function summariseTopology({ components, streams = [] }: Topology): TopologyItem['summary'] {
  const tasks = sum(components, ({ parallelism, tasks }) => parallelism ?? tasks?.length ?? 1);
  return { components: components.length, tasks, streams: streams.length };
}

export function summariseSnapshot({ flows = [], matrix }: Snapshot): SnapshotItem['summary'] {
  const rows = matrix?.rates ?? [];
  return {
    flows: flows.length + sum(rows, (row) => row.filter((rate) => rate > 0).length),
    rate: sum(flows, (flow) => flow.rate) + sum(rows, (row) => sum(row)),
  };
}

export async function readCluster(upload: Upload<ClusterFileOptions>, { limits }: Context): Promise<ReadInput> {
  const { value, reading } = await receive(NewCluster, formats.readCluster, upload, limits);
  const { name, job, ...cluster } = value;
  checkAlone({ cluster });
  return { name, job, summary: summariseCluster(cluster), content: encodeJson(cluster), reading };
}

export async function readTopology(upload: Upload<TopologyFileOptions>, { limits }: Context): Promise<ReadInput> {
  const { value, reading } = await receive(NewTopology, formats.readTopology, upload, limits);
  const { name, job, ...topology } = value;
  checkAlone({ topology });
  return { name, job, summary: summariseTopology(topology), content: encodeJson(topology), reading };
}

export async function readSnapshot(upload: Upload<TrafficFileOptions>, { limits }: Context): Promise<ReadInput> {
  const { value, reading } = await receive(NewSnapshot, formats.readTraffic, upload, limits);
  const { name, job, ...traffic } = value;
  checkAlone({ traffic });
  return { name, job, summary: summariseSnapshot(traffic), content: encodeJson(traffic), reading };
}
