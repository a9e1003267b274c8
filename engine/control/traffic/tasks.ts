import type { Topology } from '../../../schemas/topology.ts';
import { Findings } from '../../model/findings.ts';
import { readJob } from '../../model/read-job.ts';

/** The ids of each component's tasks, in order. */
export type TaskLists = ReadonlyMap<string, readonly string[]>;

/** The topology must have been checked. */
export function taskListsOf(topology: Topology): TaskLists {
  const { components, tasks } = readJob({ cluster: { nodes: [] }, topology }, new Findings());
  return new Map(components.map(({ id, first, count }) => [id, tasks.ids.slice(first, first + count)]));
}
