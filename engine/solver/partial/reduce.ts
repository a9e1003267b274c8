import { kindOf } from '../../constraints/kinds/registry.ts';
import { placedOnly } from '../../measure/placed.ts';
import { type FlowEnd, type Model, NOWHERE, type TaskRange, type Traffic } from '../../model/model.ts';

/** The model of the job without the tasks that the placement leaves NOWHERE. The others keep their order. */
export function reduced(whole: Model, slotOf: Int32Array): Model {
  const model = placedOnly(whole, slotOf);
  const { tasks, current } = model;
  /** By old task, and one past the last: the kept tasks before it. */
  const before = new Int32Array(tasks.count + 1);
  for (let task = 0; task < tasks.count; task++) before[task + 1] = before[task] + Number(slotOf[task] !== NOWHERE);
  const isKept = (_: unknown, task: number): boolean => slotOf[task] !== NOWHERE;
  const range = ({ first, count }: TaskRange): TaskRange => ({
    first: before[first],
    count: before[first + count] - before[first],
  });
  const end = (old: FlowEnd): FlowEnd => ({
    ...range(old),
    shares: old.shares?.filter((share, at) => isKept(share, old.first + at)) ?? null,
  });
  const snapshot = (old: Traffic): Traffic => ({
    ...old,
    pairs: {
      ...old.pairs,
      from: old.pairs.from.map((task) => before[task]),
      to: old.pairs.to.map((task) => before[task]),
    },
    flows: old.flows.map((flow) => ({ ...flow, from: end(flow.from), to: end(flow.to) })),
    load: old.load.filter(isKept),
    cpu: old.cpu?.filter(isKept) ?? null,
  });
  return {
    ...model,
    tasks: {
      count: before[tasks.count],
      ids: tasks.ids.filter(isKept),
      component: tasks.component.filter(isKept),
      cpu: tasks.cpu.filter(isKept),
      memoryMb: tasks.memoryMb.filter(isKept),
    },
    workerCount: Math.min(model.workerCount, before[tasks.count]),
    components: model.components.map((component) => ({ ...component, ...range(component) })),
    resources: model.resources.map((resource) => ({ ...resource, demand: resource.demand.filter(isKept) })),
    snapshots: model.snapshots.map(snapshot),
    rules: model.rules.map((rule) => kindOf(rule).restrict(rule, range)),
    current: current && {
      ...current,
      slotOf: current.slotOf.filter(isKept),
      forced: current.forced.filter(isKept),
      entries: current.entries.filter(isKept),
    },
  };
}

/** A placement of the reduced model, as one of the whole. */
export function restored(slotOf: Int32Array, ofReduced: Int32Array): Int32Array {
  let next = 0;
  return slotOf.map((slot) => (slot === NOWHERE ? NOWHERE : ofReduced[next++]));
}
