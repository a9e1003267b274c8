import { sum } from 'd3-array';
import type { TaskManager } from '../answers.ts';
import type { Vertex } from '../observe/rates.ts';

/** Each subtask is its TaskManager, and the messages a second that it takes in and sends on. */
export function vertex(id: string, subtasks: [string, number, number][], more: Partial<Vertex> = {}): Vertex {
  return {
    id,
    flinkId: `flink-${id}`,
    group: 'group-1',
    maxParallelism: 12,
    inputs: [],
    subtasks: subtasks.map(([taskManager, inRate, outRate]) => ({
      taskManager,
      inRate,
      outRate,
      busy: 0.25,
      backPressured: 0,
    })),
    rate: sum(subtasks.map(([, inRate, outRate]) => (more.inputs ? inRate : outRate))),
    ...{ skew: 1, bytesPerMessageIn: 10, backlog: null, backlogGrowth: null, stateBytes: null },
    ...more,
  };
}

export const input = (from: string, shipStrategy: string) => ({ inputs: [{ from, shipStrategy }] });

export const manager = (id: string, slotsNumber: number, freeSlots: number): TaskManager => ({
  ...{ id, slotsNumber, freeSlots, totalResource: { cpuCores: 2 } },
  path: `pekko.tcp://flink@host-${id}:6122/user/rpc/taskmanager_0`,
});
