import { range, sum } from 'd3-array';
import { colocatedTasksOf } from '../../constraints/colocated.ts';
import type { Domains } from '../../constraints/domains.ts';
import type { Model } from '../../model/model.ts';
import { blocksOf } from '../../model/network.ts';
import { tasksIn } from '../../model/task-range.ts';

/** By task: the largest share that it takes of a worker's memory, or of any resource of the mean node that has some. */
export function sizesOf(model: Model): Float64Array {
  const sizes = model.tasks.memoryMb.map((memory) => memory / model.workerMemoryMb);
  for (const { demand, capacity } of model.resources) {
    const finite = capacity.filter((amount) => amount > 0 && amount < Infinity);
    if (finite.length === 0) continue;
    const mean = sum(finite) / finite.length;
    for (let task = 0; task < sizes.length; task++) sizes[task] = Math.max(sizes[task], demand[task] / mean);
  }
  return sizes;
}

/** The tasks in bundles that must share a rack or less, the most constrained first. Most bundles are one task. */
export function hardestFirst(model: Model, domains: Domains): number[][] {
  const sizes = sizesOf(model);
  const confinement = confinementOf(model, domains);
  const { load } = model.snapshots[0];
  const units = colocatedTasksOf(model, 'rack');
  const bundled = new Set(units.flat());
  const singles = range(model.tasks.count).filter((task) => !bundled.has(task));
  const hardness = (task: number): number => confinement[task] + sizes[task];
  return [...units.map((unit) => unit.sort((a, b) => hardness(b) - hardness(a))), ...singles.map((task) => [task])]
    .map((tasks) => ({ tasks, hardness: confinement[tasks[0]] + sum(tasks, (task) => sizes[task]) }))
    .sort((a, b) => b.hardness - a.hardness || load[b.tasks[0]] - load[a.tasks[0]])
    .map(({ tasks }) => tasks);
}

/** By task: roughly the share of the cluster that rules and rare resources close to it, and more for a pin. */
function confinementOf(model: Model, domains: Domains): Float64Array {
  const widest = Math.max(1, domains.distinct[0].size);
  const ofDomain = domains.distinct.map(({ size, slot }) =>
    slot !== null ? 8 : size === 1 && widest > 1 ? 4 : 1 - size / widest,
  );
  const confinement = Float64Array.from(domains.indexOf, (domain) => ofDomain[domain]);
  const blocks = blocksOf(model);
  for (const rule of model.rules) {
    if (rule.kind !== 'count' || rule.soft) continue;
    const needed = Math.max(rule.atLeast, rule.tasks.count / rule.max);
    const tightness = needed / Math.max(1, Math.min(blocks[rule.level].count, model.workerCount));
    for (const task of tasksIn(rule.tasks)) confinement[task] += tightness;
  }
  for (const { demand, capacity } of model.resources) {
    const lacking = sum(capacity, (amount) => Number(amount === 0)) / capacity.length;
    for (let task = 0; task < demand.length; task++) if (demand[task] > 0) confinement[task] += lacking;
  }
  return confinement;
}
