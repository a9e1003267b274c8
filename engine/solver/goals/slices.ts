import { descending } from '../../lib/collections.ts';
import type { Model } from '../../model/model.ts';
import { workersByNode } from '../../model/network.ts';
import { tasksIn } from '../../model/task-range.ts';

/**
 * Gives each worker a slice of every component: one task if there are enough, and the rest by its share of the cores
 * (Sainte-Laguë). Where senders keep to their own worker, that crosses the least, and the receivers' work follows the
 * senders'. The search for least traffic can miss it, since it takes each task's load as fixed. Undefined when most components are
 * too small to slice, or other jobs leave the workers no cores.
 */
export function slicesOn(model: Model, workers: Int32Array): Int32Array | undefined {
  const { nodes, slots, components, snapshots } = model;
  if (workers.length < 2 || components.length * workers.length > 2 * model.tasks.count) return undefined;
  const sharing = workersByNode(model, workers);
  const weightOf = (slot: number): number => nodes.weight[slots.node[slot]] / (sharing.get(slots.node[slot]) ?? 1);
  const total = workers.reduce((sum, slot) => sum + weightOf(slot), 0);
  if (total === 0) return undefined;
  const slotOf = new Int32Array(model.tasks.count);
  for (const component of components) {
    const seats = [...workers].flatMap((slot) =>
      Array.from({ length: 1 + Math.ceil((component.count * weightOf(slot)) / total) }, (_, held) => ({ slot, held })),
    );
    const byClaim = descending(seats, ({ slot, held }) => weightOf(slot) / (2 * held + 1));
    const inTurn = [...byClaim.filter(({ held }) => held === 0), ...byClaim.filter(({ held }) => held > 0)];
    for (const [at, task] of descending(tasksIn(component), (each) => snapshots[0].load[each]).entries())
      slotOf[task] = inTurn[at].slot;
  }
  return slotOf;
}
