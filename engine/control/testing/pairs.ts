// A job of four tasks on two of three nodes, whose best placement is plain: the tasks that talk belong together.
import type { JobDescription } from '../../../schemas/job.ts';
import type { Assignment } from '../../../schemas/plan-request.ts';
import type { Snapshot } from '../../../schemas/traffic.ts';

export const nodes = (...ids: string[]): JobDescription['cluster'] => ({ nodes: ids.map((id) => ({ id, cores: 4 })) });

export const PAIRS: JobDescription = {
  cluster: nodes('x', 'y', 'z'),
  topology: { workers: 2, components: ['a', 'b', 'c', 'd'].map((id) => ({ id })) },
};

/** `talk('ab', 'cd')`: a sends to b, and c to d. */
export const talk = (...pairs: string[]): Snapshot => ({
  flows: pairs.map(([from, to]) => ({ from, to, rate: 1000 })),
  cpu: { a: 0.3, b: 0.3, c: 0.3, d: 0.3 },
});

/** `placed({ x: 'ab', y: 'cd' })`. */
export const placed = (byNode: Record<string, string>): Assignment[] =>
  Object.entries(byNode).flatMap(([node, tasks]) => [...tasks].map((task) => ({ task: `${task}:0`, node, slot: 0 })));

export const START = placed({ x: 'ab', y: 'cd' });

/** The components on each node in use, as in `['ab', 'cd']`. */
export function groupsOf(assignments: readonly Assignment[]): string[] {
  const on = (node: string) => assignments.filter((place) => place.node === node).map(({ task }) => task[0]);
  return [...new Set(assignments.map(({ node }) => node))].map((node) => on(node).sort().join('')).sort();
}
