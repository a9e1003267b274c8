import { sum } from 'd3-array';
import { CsrBuilder, type CsrMatrix } from '../../lib/csr-matrix.ts';
import type { Flow, Model } from '../../model/model.ts';
import { shareOf, tasksIn } from '../../model/task-range.ts';

/** The pairs of all snapshots, and the `expanded` flows pair by pair. Each edge is listed under both of its tasks. */
export function pairGraph({ snapshots, tasks }: Model, expanded: readonly Flow[] = []): CsrMatrix {
  const edges = sum(snapshots, ({ pairs }) => pairs.count) + sum(expanded, ({ from, to }) => from.count * to.count);
  const builder = new CsrBuilder(2 * edges);
  const add = (task: number, other: number, weight: number): void => {
    if (task !== other && weight > 0) builder.add(task, other, weight);
  };
  for (const { count, from, to, weight } of snapshots.map(({ pairs }) => pairs)) {
    for (let pair = 0; pair < count; pair++) add(from[pair], to[pair], weight[pair]);
    for (let pair = 0; pair < count; pair++) add(to[pair], from[pair], weight[pair]);
  }
  for (const { from, to, weight } of expanded)
    for (const sender of tasksIn(from))
      for (const receiver of tasksIn(to)) {
        const part = weight * shareOf(from, sender) * shareOf(to, receiver);
        add(sender, receiver, part);
        add(receiver, sender, part);
      }
  return builder.build(tasks.count, tasks.count);
}
