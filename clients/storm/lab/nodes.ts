import { readFileSync } from 'node:fs';
import { sum } from 'd3-array';
import { execaSync } from 'execa';
import type { Command } from '../../testing/daemons.ts';

export interface LabNode {
  readonly id: string;
  readonly address: string;
  readonly slots: number;
  readonly memoryMb: number;
  /** The core of the machine that it is pinned to. */
  readonly core: number;
}

/** Slots and memory are those of the BSS study's two supervisors. */
export const NODES: readonly LabNode[] = [
  { id: 'a', address: '10.77.0.2', slots: 3, memoryMb: 10_600, core: 0 },
  { id: 'b', address: '10.77.0.3', slots: 4, memoryMb: 9_500, core: 1 },
];
export const NODE_CORES = 0.6;
/** The cores of each node. Both settings have the same in all. */
export const CORES = { equal: { a: NODE_CORES, b: NODE_CORES }, unequal: { a: 0.8, b: 0.4 } } as const;
export type NodeSetting = keyof typeof CORES;
export const NODE_SETTINGS = Object.keys(CORES) as NodeSetting[];
/** The study's 1 Gb/s, scaled by CPU: 0.6 cores of 2.45 GHz here, against an assumed 4 of 2.8 GHz there. */
export const LINK_MBPS = 130;
/** Where ZooKeeper, Nimbus and Berth listen. */
export const HUB_ADDRESS = '10.77.0.1';

const ip = (words: string) => execaSync('ip', words.split(' '));
const tc = (words: string) => execaSync('tc', words.split(' '));
const portOf = (node: LabNode): string => `to-${node.id}`;

/** Not `ip netns exec`, which hides the cgroups. */
export const onNode = (node: LabNode, command: Command): Command => [
  'nsenter',
  `--net=/run/netns/${node.id}`,
  ...command,
];

/** Joins a namespace for each node to a bridge in this one, by a link that is shaped in both directions. */
export function createNetwork(): void {
  const shaping = `root tbf rate ${LINK_MBPS}mbit burst 96k latency 50ms`;
  ip('link set lo up');
  ip('link add name hub type bridge');
  ip(`address add ${HUB_ADDRESS}/24 dev hub`);
  ip('link set dev hub up');
  for (const node of NODES) {
    ip(`netns add ${node.id}`);
    ip(`link add name ${portOf(node)} type veth peer name eth0 netns ${node.id}`);
    ip(`link set dev ${portOf(node)} master hub up`);
    ip(`-n ${node.id} address add ${node.address}/24 dev eth0`);
    ip(`-n ${node.id} link set dev eth0 up`);
    ip(`-n ${node.id} link set dev lo up`);
    tc(`qdisc add dev ${portOf(node)} ${shaping}`);
    tc(`-n ${node.id} qdisc add dev eth0 ${shaping}`);
  }
}

/** All that the nodes have sent over their links. */
export function linkBytes(): number {
  const counters = readFileSync('/proc/self/net/dev', 'utf8');
  return sum(NODES, (node) => {
    const counter = new RegExp(`${portOf(node)}:\\s*(\\d+)`).exec(counters);
    if (!counter) throw new Error(`The link ${portOf(node)} is gone.`);
    return Number(counter[1]);
  });
}
