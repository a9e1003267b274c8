// Carries what was observed of one topology over to the next. A component is taken to do the same work in all, however
// many tasks share it.
import { sum } from 'd3-array';
import type { Flow } from '../../../schemas/traffic.ts';
import { amount } from '../../observe/flows.ts';
import type { Cpu } from './cpu.ts';
import { addFlows, keyOf, type Rates } from './rates.ts';
import type { TaskLists } from './tasks.ts';

export function resizeCpu(cpu: Cpu, after: TaskLists): Cpu {
  return cpu.flatMap(([component, cores]): Cpu => {
    const count = after.get(component)?.length ?? 0;
    if (count === 0) return [];
    return [[component, count === cores.length ? cores : new Array<number>(count).fill(amount(sum(cores) / count))]];
  });
}

/** The traffic of a task that is gone passes to its component. That of a component that is gone is dropped. */
export function resizeRates({ flows, sourceRate, localAcker }: Rates, before: TaskLists, after: TaskLists): Rates {
  const componentOf = new Map([...before].flatMap(([component, tasks]) => tasks.map((task) => [task, component])));
  const tasksLeft = new Set([...after.values()].flat());
  function endOf(name: string, shares: number[] | undefined): [name: string, shares?: number[]] | undefined {
    if (componentOf.has(name) && tasksLeft.has(name)) return [name];
    const component = componentOf.get(name) ?? name;
    const count = after.get(component)?.length;
    return count ? [component, name === component && shares?.length === count ? shares : undefined] : undefined;
  }
  const kept: Flow[] = [];
  const inherited = new Map<string, Flow>();
  for (const flow of flows) {
    const [from, to] = [endOf(flow.from, flow.fromShares), endOf(flow.to, flow.toShares)];
    if (!from || !to) continue;
    const resized = { ...flow, from: from[0], fromShares: from[1], to: to[0], toShares: to[1] };
    const key = keyOf(resized);
    const alike = inherited.get(key);
    if (key === keyOf(flow)) kept.push(resized);
    else inherited.set(key, alike ? addFlows(alike, resized) : resized);
  }
  const hasAcker = localAcker !== undefined && Boolean(after.get(localAcker)?.length);
  return { flows: [...kept, ...inherited.values()], sourceRate, ...(hasAcker && { localAcker }) };
}
