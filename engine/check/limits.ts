import { sum } from 'd3-array';
import type { Violation } from '../../schemas/plan.ts';
import { pointerTo } from '../../schemas/refusal.ts';
import { exceeds } from '../lib/tolerance.ts';
import { counted, figure, listed, quote, subjectsOf } from '../lib/words.ts';
import { changesOf } from '../measure/changes.ts';
import { sumByNode, sumBySlot } from '../measure/traffic.ts';
import { type Model, NOWHERE, type Resource } from '../model/model.ts';
import { blockId, blockName } from '../model/names.ts';

type LimitCheck = (model: Model, slotOf: Int32Array) => Violation[];

/** Every hard limit other than the rules. */
export const limitViolations: LimitCheck = (model, slotOf) =>
  [unplacedTasks, extraWorkers, overfullNodes, overfullWorkers, overspentBudgets].flatMap((find) =>
    find(model, slotOf),
  );

const unplacedTasks: LimitCheck = ({ tasks, settings }, slotOf) => {
  if (settings.partial || !slotOf.includes(NOWHERE)) return [];
  const ids = tasks.ids.filter((_, task) => slotOf[task] === NOWHERE);
  const detail = `There is no slot for ${counted(ids.length, 'task')}: ${listed(ids)}.`;
  return [{ code: 'unplaced', pointer: '/assignments', detail, subjects: subjectsOf(ids) }];
};

const extraWorkers: LimitCheck = ({ slots, workerCount }, slotOf) => {
  const used = new Uint8Array(slots.count);
  for (let task = 0; task < slotOf.length; task++) if (slotOf[task] !== NOWHERE) used[slotOf[task]] = 1;
  const count = sum(used);
  if (count <= workerCount) return [];
  const detail = `It uses ${count} workers, and the job may have ${workerCount}.`;
  return [{ code: 'workers', pointer: '/topology/workers', detail, subjects: [] }];
};

const overfullNodes: LimitCheck = (model, slotOf) =>
  model.resources.flatMap((resource) => {
    const { name, demand, capacity } = resource;
    const used = sumByNode(model, slotOf, demand);
    return model.nodes.ids.flatMap((id, node) => {
      if (!exceeds(used[node], capacity[node])) return [];
      const detail = `Tasks on node ${quote(id)} reserve ${figure(used[node])} of \`${name}\`, and it has ${figure(capacity[node])} free.`;
      return { code: 'capacity', pointer: capacityPointer(resource, node), detail, subjects: [id] };
    });
  });

function capacityPointer({ name }: Resource, node: number): string {
  const field = name === 'cpu' ? ['cores'] : name === 'memoryMb' ? [name] : ['resources', name];
  return pointerTo('cluster', 'nodes', node, ...field);
}

const overfullWorkers: LimitCheck = (model, slotOf) => {
  const limit = model.workerMemoryMb;
  if (limit === Infinity) return [];
  return [...sumBySlot(model, slotOf, model.tasks.memoryMb)].flatMap((used, slot) => {
    if (!exceeds(used, limit)) return [];
    return {
      code: 'worker-memory',
      pointer: '/topology/workerMemoryMb',
      detail: `Tasks in ${blockName(model, 'worker', slot)} reserve ${figure(used)} MB, and a worker has ${figure(limit)}.`,
      subjects: [blockId(model, 'worker', slot)],
    };
  });
};

const overspentBudgets: LimitCheck = (model, slotOf) => {
  const { current, settings } = model;
  if (!current || (settings.maxMoves === Infinity && settings.maxRestarts === Infinity)) return [];
  const { movesSpent, restartsSpent } = changesOf(model, current, slotOf);
  const budgets = [
    { name: 'maxMoves', spent: movesSpent },
    { name: 'maxRestarts', spent: restartsSpent },
  ] as const;
  return budgets
    .filter(({ name, spent }) => exceeds(spent, settings[name]))
    .map(({ name, spent }) => ({
      code: 'budget',
      pointer: `/options/${name}`,
      detail: `It spends ${figure(spent)} of \`${name}\`, which is ${settings[name]}.`,
      subjects: [],
    }));
};
