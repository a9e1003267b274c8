import { mean, sum } from 'd3-array';
import type { Snapshot } from '../../../schemas/traffic.ts';
import { amount } from '../../observe/flows.ts';
import type { Space } from './smoothing.ts';
import type { TaskLists } from './tasks.ts';

/** For each component that was observed, its id and the cores of each of its tasks. */
export type Cpu = readonly (readonly [component: string, cores: readonly number[]])[];

/** A task that was not observed is taken to behave like the others of its component. */
export function cpuOf({ cpu = {} }: Snapshot, components: TaskLists): Cpu {
  const given = new Map(Object.entries(cpu));
  return [...components].flatMap(([component, tasks]): Cpu => {
    const usual = given.get(component) ?? mean(tasks, (task) => given.get(task));
    return usual === undefined || tasks.length === 0
      ? []
      : [[component, tasks.map((task) => given.get(task) ?? usual)]];
  });
}

/** As a snapshot gives it. */
export function cpuEntries(cpu: Cpu, components: TaskLists): Snapshot['cpu'] {
  const entries = cpu.flatMap(([component, cores]): [string, number][] =>
    cores.every((each) => each === cores[0])
      ? [[component, cores[0]]]
      : (components.get(component) ?? []).map((task, index) => [task, cores[index]]),
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A component that only one side observed says nothing about the other. */
export const CPU: Space<Cpu> = {
  blend(older, newer, weight) {
    const blended = new Map(older);
    for (const [component, cores] of newer) {
      const before = blended.get(component) ?? cores;
      blended.set(
        component,
        cores.map((each, task) => amount(before[task] + weight * (each - before[task]))),
      );
    }
    return [...blended];
  },

  distance(a, b) {
    const others = new Map(b);
    const pairs = a.flatMap(
      ([component, cores]) => others.get(component)?.map((each, task) => [each, cores[task]]) ?? [],
    );
    const total = sum(pairs, ([one, other]) => one + other);
    return total > 0 ? (2 * sum(pairs, ([one, other]) => Math.abs(one - other))) / total : 0;
  },
};
