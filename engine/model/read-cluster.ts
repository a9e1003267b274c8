import { mean } from 'd3-array';
import type { Cluster, Node } from '../../schemas/cluster.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import { pointerTo } from '../../schemas/refusal.ts';
import { exceeds } from '../lib/tolerance.ts';
import { figure, quote } from '../lib/words.ts';
import type { Findings } from './findings.ts';
import { type Model, NOWHERE, type Nodes, type Slots } from './model.ts';
import type { Drain } from './rule.ts';

/** The nodes and free slots of a request, and the way from an id to them. */
export interface CompiledCluster extends Pick<Model, 'nodes' | 'slots' | 'levelCosts' | 'drains'> {
  readonly nodeIndex: ReadonlyMap<string, number>;
}

const DEFAULT_DISTANCES = { sameNode: 1, sameRack: 3, otherRack: 6 } as const;

/** The entry under a user's own key, never one that every object inherits. */
export const entryOf = <T>(entries: Record<string, T> | undefined, key: string): T | undefined =>
  entries && Object.hasOwn(entries, key) ? entries[key] : undefined;

export function readCluster(request: PlanRequest, findings: Findings): CompiledCluster {
  const given = request.cluster.nodes;
  const nodeIndex = indexNodes(given, findings);
  checkCores(given, findings);
  given.forEach((node, index) => {
    checkBusy(node, index, findings);
  });
  const drains = readDrains(request, nodeIndex);
  const { slots, firstSlot } = freeSlots(given, new Set(drains.map(({ node }) => node)));
  const column = (read: (node: Node) => number): Float64Array => new Float64Array(given.map(read));
  const cores = column((node) => left(node.cores, node.busy?.cores));
  const nodes: Nodes = {
    count: given.length,
    ids: given.map((node) => node.id),
    ...readRacks(given),
    cores,
    memoryMb: column((node) => left(node.memoryMb, node.busy?.memoryMb)),
    weight: cores.map((free) => (free === Infinity ? 1 : free)),
    ghz: column((node) => node.ghz ?? NaN),
    networkMbps: column((node) => node.networkMbps ?? NaN),
    allCores: column((node) => node.cores ?? Infinity),
    othersCores: column((node) => node.busy?.observedCores ?? 0),
    othersSentMbps: column((node) => node.busy?.sentMbps ?? 0),
    othersReceivedMbps: column((node) => node.busy?.receivedMbps ?? 0),
    busy: new Uint8Array(given.map((node) => (isBusy(node) ? 1 : 0))),
    busyShare: column(busyShareOf),
    firstSlot,
  };
  return { nodes, slots, nodeIndex, drains, levelCosts: readLevelCosts(request.cluster, findings) };
}

/** The free slot with this number on the node, or NOWHERE. */
export function slotAt({ nodes, slots }: Pick<Model, 'nodes' | 'slots'>, node: number, number: number): number {
  let low = nodes.firstSlot[node];
  let high = nodes.firstSlot[node + 1] - 1;
  while (low <= high) {
    const middle = (low + high) >> 1;
    if (slots.number[middle] === number) return middle;
    if (slots.number[middle] < number) low = middle + 1;
    else high = middle - 1;
  }
  return NOWHERE;
}

export const left = (capacity = Infinity, taken = 0): number => Math.max(0, capacity - taken);

export const isBusy = ({ busy }: Node): boolean =>
  Boolean(busy?.slots?.length || busy?.cores || busy?.memoryMb || busy?.observedCores);

function busyShareOf({ slots = 1, cores, memoryMb, busy }: Node): number {
  if (!busy) return 0;
  const shareOf = (taken = 0, whole = 0): number[] => (whole > 0 ? [Math.min(1, taken / whole)] : []);
  const ofSlots = shareOf(new Set(busy.slots).size, slots);
  const ofCores = shareOf(Math.max(busy.cores ?? 0, busy.observedCores ?? 0), cores);
  return mean([...ofSlots, ...ofCores, ...shareOf(busy.memoryMb, memoryMb)]) ?? 0;
}

function indexNodes(given: readonly Node[], findings: Findings): Map<string, number> {
  const nodeIndex = new Map<string, number>();
  given.forEach(({ id }, index) => {
    if (!nodeIndex.has(id)) nodeIndex.set(id, index);
    else findings.fault(`/cluster/nodes/${index}/id`, `${quote(id)} is already the id of a node. Rename one.`);
  });
  return nodeIndex;
}

function checkCores(given: readonly Node[], findings: Findings): void {
  const example = given.find((node) => node.cores !== undefined);
  if (!example) return;
  given.forEach((node, index) => {
    if (node.cores !== undefined) return;
    findings.fault(
      `/cluster/nodes/${index}/cores`,
      `Node ${quote(node.id)} has no \`cores\`, but ${quote(example.id)} has. Give \`cores\` for all nodes or none.`,
    );
  });
}

function checkBusy(node: Node, index: number, findings: Findings): void {
  const { busy, slots = 1 } = node;
  if (!busy) return;
  const at = (...path: PropertyKey[]): string => pointerTo('cluster', 'nodes', index, 'busy', ...path);
  busy.slots?.forEach((number, i) => {
    if (number >= slots) findings.fault(at('slots', i), noSuchSlot(node, number));
  });
  const check = (path: string[], taken = 0, capacity = Infinity): void => {
    if (!exceeds(taken, capacity)) return;
    findings.fault(
      at(...path),
      `${figure(taken)} is busy, but node ${quote(node.id)} has only ${figure(capacity)}. Give the node's whole capacity, and in \`busy\` the part that other jobs hold.`,
    );
  };
  check(['cores'], busy.cores, node.cores);
  check(['memoryMb'], busy.memoryMb, node.memoryMb);
  for (const [name, taken] of Object.entries(busy.resources ?? {}))
    check(['resources', name], taken, entryOf(node.resources, name) ?? 0);
}

export function noSuchSlot({ id, slots = 1 }: Node, number: number): string {
  const fix = slots === 0 ? 'It has no slots.' : `Use a number from 0 to ${slots - 1}, or raise its \`slots\`.`;
  return `Node ${quote(id)} has no slot ${number}. ${fix}`;
}

function readDrains({ cluster, constraints = [] }: PlanRequest, nodeIndex: ReadonlyMap<string, number>): Drain[] {
  return constraints.flatMap((constraint, index) => {
    const node = constraint.type === 'drain' && !constraint.soft ? nodeIndex.get(constraint.node) : undefined;
    if (node === undefined) return [];
    const { id, slots = 1, busy } = cluster.nodes[node];
    return { index, label: `drain node ${quote(id)}`, node, slots: slots - new Set(busy?.slots).size };
  });
}

function freeSlots(given: readonly Node[], drained: ReadonlySet<number>): { slots: Slots; firstSlot: Int32Array } {
  const firstSlot = new Int32Array(given.length + 1);
  const node: number[] = [];
  const number: number[] = [];
  given.forEach(({ slots = 1, busy }, index) => {
    const taken = busy?.slots && new Set(busy.slots);
    for (let slot = 0; slot < slots && !drained.has(index); slot++) {
      if (taken?.has(slot)) continue;
      node.push(index);
      number.push(slot);
    }
    firstSlot[index + 1] = node.length;
  });
  return { slots: { count: node.length, node: new Int32Array(node), number: new Int32Array(number) }, firstSlot };
}

/** The rack that nodes without one share has the empty id, which no named rack can have. */
function readRacks(given: readonly Node[]): Pick<Nodes, 'rack' | 'rackIds'> {
  const rackIndex = new Map<string, number>();
  const rack = new Int32Array(given.length);
  given.forEach(({ rack: id = '' }, index) => {
    rack[index] = rackIndex.get(id) ?? rackIndex.size;
    rackIndex.set(id, rack[index]);
  });
  return { rack, rackIds: [...rackIndex.keys()] };
}

function readLevelCosts({ distances = {} }: Cluster, findings: Findings): Model['levelCosts'] {
  type Name = keyof typeof DEFAULT_DISTANCES;
  const value = (name: Name): number => distances[name] ?? DEFAULT_DISTANCES[name];
  const stated = (name: Name): string => `\`${name}\` (${value(name)}${name in distances ? '' : ', the default'})`;
  const increment = (near: Name, far: Name): number => {
    if (value(far) < value(near))
      findings.fault(
        `/cluster/distances/${far in distances ? far : near}`,
        `${stated(far)} is less than ${stated(near)}. Distances never decrease: raise the first or lower the second.`,
      );
    return value(far) - value(near);
  };
  return [value('sameNode'), increment('sameNode', 'sameRack'), increment('sameRack', 'otherRack')];
}
