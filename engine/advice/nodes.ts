import { sum } from 'd3-array';
import type { Cluster, Node } from '../../schemas/cluster.ts';
import { LIMITS } from '../../schemas/limits.ts';
import type { Component } from '../../schemas/topology.ts';
import { descending } from '../lib/collections.ts';
import { entryOf, left } from '../model/read-cluster.ts';
import type { Resized } from './resized.ts';

export interface NodeNeeds {
  readonly nodes: number;
  readonly toAdd: number;
  /** The cluster with the nodes that it lacks. Undefined if that would be past the limit on nodes. */
  readonly cluster: Cluster | undefined;
}

/** Something that the nodes must offer between them. */
interface Need {
  readonly amount: number;
  readonly roomOn: (node: Node) => number;
}

const freeSlots = ({ slots = 1, busy }: Node): number => slots - new Set(busy?.slots).size;
const freeCores = ({ cores = Infinity, busy }: Node): number => left(cores, busy?.cores);
const freeMemory = ({ memoryMb = Infinity, busy }: Node): number => left(memoryMb, busy?.memoryMb);

function needsOf({ topology: { workers, components }, observedCores }: Resized, maxUtilisation: number): Need[] {
  /** A node holds only whole tasks, so the largest ones may need more nodes than the sum suggests. */
  const reserved = (demandOf: (component: Component) => number | undefined, roomOn: Need['roomOn']): Need[] => {
    const demands = components.map((each) => ({ demand: demandOf(each) ?? 0, tasks: each.parallelism ?? 1 }));
    const largest = demands.reduce((most, { demand }) => Math.max(most, demand), 0);
    if (largest === 0) return [];
    return [
      { amount: sum(demands.map(({ demand, tasks }) => demand * tasks)), roomOn },
      {
        amount: sum(demands.map(({ demand, tasks }) => (demand === largest ? tasks : 0))),
        roomOn: (node) => Math.floor(roomOn(node) / largest + 1e-9),
      },
    ];
  };
  const names = new Set(components.flatMap((each) => Object.keys(each.resources ?? {})));
  const needs: Need[] = [
    { amount: workers, roomOn: freeSlots },
    {
      amount: observedCores,
      roomOn: (node) =>
        Math.min(
          freeCores(node) * maxUtilisation,
          left((node.cores ?? Infinity) * maxUtilisation, node.busy?.observedCores),
        ),
    },
    ...reserved((each) => each.cpu, freeCores),
    ...reserved((each) => each.memoryMb, freeMemory),
    ...[...names].flatMap((name) =>
      reserved(
        (each) => entryOf(each.resources, name),
        (node) => left(entryOf(node.resources, name) ?? 0, entryOf(node.busy?.resources, name)),
      ),
    ),
  ];
  return needs.filter(({ amount }) => amount > 0);
}

/** Takes the roomiest nodes until the sums suffice, then copies of the largest. Undefined if no copy would do. */
export function nodesFor(cluster: Cluster, job: Resized, maxUtilisation: number): NodeNeeds | undefined {
  const needs = needsOf(job, maxUtilisation);
  /** The share of its scarcest need that a node meets. */
  const worth = (node: Node): number => Math.min(...needs.map(({ amount, roomOn }) => roomOn(node) / amount));
  const ranked = (nodes: Node[]): Node[] =>
    descending(
      nodes.filter((node) => freeSlots(node) > 0),
      worth,
    );
  const usable = ranked(cluster.nodes);
  const isMet = (lack: number, kind: number): boolean => lack <= needs[kind].amount * 1e-9;
  let lacks = needs.map(({ amount }) => amount);
  for (const [index, node] of usable.entries()) {
    lacks = lacks.map((lack, kind) => lack - needs[kind].roomOn(node));
    if (lacks.every(isMet)) return { nodes: index + 1, toAdd: 0, cluster };
  }
  const [largest] = ranked(cluster.nodes.map(({ busy: _, ...node }) => node));
  if (!largest) return undefined;
  const copies = Math.max(...lacks.map((lack, kind) => (isMet(lack, kind) ? 0 : lack / needs[kind].roomOn(largest))));
  if (copies === Infinity) return undefined;
  const toAdd = Math.min(Number.MAX_SAFE_INTEGER - LIMITS.nodes, Math.max(1, Math.ceil(copies - 1e-9)));
  const fits = cluster.nodes.length + toAdd <= LIMITS.nodes;
  return { nodes: usable.length + toAdd, toAdd, cluster: fits ? enlarged(cluster, largest, toAdd) : undefined };
}

function enlarged(cluster: Cluster, model: Node, count: number): Cluster {
  const taken = new Set(cluster.nodes.map((node) => node.id));
  const nodes = [...cluster.nodes];
  for (let number = 1; nodes.length < cluster.nodes.length + count; number++)
    if (!taken.has(`new-${number}`)) nodes.push({ ...model, id: `new-${number}` });
  return { ...cluster, nodes };
}
