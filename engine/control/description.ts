// Which differences between two descriptions of a job matter, and for what.
import type { Node } from '../../schemas/cluster.ts';
import { isObject } from '../../schemas/is-object.ts';
import type { JobDescription } from '../../schemas/job.ts';

const byCodeUnit = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Equal for values that differ only in the order of their keys. */
const canonical = (value: unknown): string =>
  JSON.stringify(value ?? null, (_, part) =>
    isObject(part)
      ? Object.entries(part)
          .filter(([, entry]) => entry !== undefined)
          .sort(([a], [b]) => byCodeUnit(a, b))
      : part,
  );

export const differ = (a: unknown, b: unknown): boolean => canonical(a) !== canonical(b);

const inOrder = (nodes: Node[]): Node[] => nodes.sort((a, b) => byCodeUnit(a.id, b.id));

/** The nodes as the hard limits see them: without what others are only observed to use, which changes all the time. */
export const roomOf = (nodes: readonly Node[]): Node[] =>
  inOrder(
    nodes.map(({ busy: { slots = [], cores = 0, memoryMb = 0, resources = {} } = {}, ...node }) => ({
      ...node,
      busy: { slots, cores, memoryMb, resources },
    })),
  );

const withNodes = (description: JobDescription, nodes: Node[]): JobDescription => ({
  ...description,
  cluster: { ...description.cluster, nodes },
});

export const withoutObserved = (description: JobDescription): JobDescription =>
  withNodes(description, roomOf(description.cluster.nodes));

/** What other jobs hold makes this no other job. */
export const withoutBusy = (description: JobDescription): JobDescription =>
  withNodes(description, inOrder(description.cluster.nodes.map(({ busy: _, ...node }) => node)));

/** What its plans depend on, apart from other jobs. */
export function essenceOf(description: JobDescription): unknown[] {
  const { cluster, topology, constraints, scheduler, options } = withoutBusy(description);
  return [cluster, topology, constraints, scheduler, options];
}

/** An orchestrator may set these from what it has just seen, such as a rollback. They give a failed change no new chance. */
export const withoutTuning = (description: JobDescription): JobDescription => ({
  ...description,
  options: { ...description.options, seed: undefined, maxUtilisation: undefined },
});
