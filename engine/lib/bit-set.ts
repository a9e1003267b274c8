// A set of tasks is a number whose bit t stands for task t. An array "by set" has an entry for every such number.

export const setOf = ({ first, count }: { first: number; count: number }): number => ((1 << count) - 1) << first;

export function setWhere(taskCount: number, isMember: (task: number) => boolean): number {
  let set = 0;
  for (let task = 0; task < taskCount; task++) if (isMember(task)) set |= 1 << task;
  return set;
}

export function sizeOf(set: number): number {
  let size = 0;
  for (let rest = set; rest !== 0; rest &= rest - 1) size++;
  return size;
}

/** By set: the sum of its tasks' amounts. */
export function sumsOf(amounts: Float64Array): Float64Array {
  const sums = new Float64Array(1 << amounts.length);
  for (let task = 0; task < amounts.length; task++) {
    const bit = 1 << task;
    for (let set = 0; set < bit; set++) sums[set | bit] = sums[set] + amounts[task];
  }
  return sums;
}
