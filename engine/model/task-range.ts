import { range } from 'd3-array';
import type { FlowEnd, TaskRange } from './model.ts';

export const isIn = ({ first, count }: TaskRange, task: number): boolean => task >= first && task < first + count;

export const overlap = (a: TaskRange, b: TaskRange): boolean =>
  a.first < b.first + b.count && b.first < a.first + a.count;

export const tasksIn = ({ first, count }: TaskRange): number[] => range(first, first + count);

/** The task's share of a flow's end; 0 for a task that is not at that end. */
export function shareOf(end: FlowEnd, task: number): number {
  if (!isIn(end, task)) return 0;
  return end.shares ? end.shares[task - end.first] : 1 / end.count;
}

const NONE: readonly never[] = [];

/** By task: the items whose ranges hold it. Neighbours with the same items share one list. */
export function listsByTask<Item>(
  taskCount: number,
  items: readonly Item[],
  rangesOf: (item: Item) => readonly TaskRange[],
): (readonly Item[])[] {
  const startsList = new Uint8Array(taskCount + 1);
  const ranges = items.map(rangesOf);
  for (const { first, count } of ranges.flat()) startsList[first] = startsList[first + count] = 1;
  const ends = new Int32Array(taskCount);
  for (let task = taskCount - 1; task >= 0; task--)
    ends[task] = task === taskCount - 1 || startsList[task + 1] ? task + 1 : ends[task + 1];

  const own = new Map<number, Item[]>();
  items.forEach((item, index) => {
    for (const { first, count } of ranges[index])
      for (let task = first; task < first + count; task = ends[task]) {
        const list = own.get(task) ?? [];
        if (list.at(-1) !== item) list.push(item);
        own.set(task, list);
      }
  });
  const lists: (readonly Item[])[] = [];
  for (let task = 0; task < taskCount; task++)
    lists.push(task === 0 || startsList[task] ? (own.get(task) ?? NONE) : lists[task - 1]);
  return lists;
}
