import { check } from '../../check/check.ts';
import { changesOf } from '../../measure/changes.ts';
import { costOf } from '../../measure/cost.ts';
import { layoutOf } from '../../measure/layout.ts';
import { skewsOf } from '../../measure/routes.ts';
import { sumByNode, sumBySlot } from '../../measure/traffic.ts';
import { type Model, NOWHERE, type Placement } from '../../model/model.ts';
import { loadShares } from '../../model/shares.ts';
import { precedes } from '../../objective/objective.ts';
import { UsableNodes } from '../../objective/usable-nodes.ts';

const sum = (values: Iterable<number>) => [...values].reduce((a, b) => a + b, 0);
const over = (amount: number, limit: number) => (amount > limit * (1 + 1e-9) ? amount - limit : 0);

export function skewExcessOf(model: Model, slotOf: Int32Array): number {
  const layout = layoutOf(model, slotOf);
  const sticky = model.snapshots.flatMap(({ flows }) => flows.filter(({ routing }) => routing === 'sticky'));
  return sum(sticky.flatMap((flow) => [...skewsOf(layout, flow)].map((skew) => over(skew, model.settings.maxSkew))));
}

/** A placement's rank by the checker and the measures, which share nothing with `auto`. */
export function plainRank(model: Model, usable: UsableNodes, { slotOf, workers }: Placement): number[] {
  const { settings, current, snapshots, nodes } = model;
  const overloads = snapshots.flatMap(({ cpu }) =>
    cpu && usable.weighsUtilisation
      ? [...sumByNode(model, slotOf, cpu)].map((used, node) => over(used, settings.maxUtilisation * nodes.cores[node]))
      : [],
  );
  const excesses = snapshots.flatMap((snapshot) => {
    const loads = sumBySlot(model, slotOf, snapshot.load);
    const mean = sum(snapshot.load) / workers.length || 1;
    return [...loadShares(model, workers, snapshot)].map((share, at) =>
      settings.imbalance === null ? 0 : over(loads[workers[at]], share * (1 + settings.imbalance)) / mean,
    );
  });
  const changes = current && changesOf(model, current, slotOf);
  return [
    ...usable.shortfallOf(workers),
    sum(overloads),
    settings.placement === 'pack' ? new Set([...workers].map((slot) => model.slots.node[slot])).size : 0,
    sum(excesses) + skewExcessOf(model, slotOf),
    check(model, slotOf).brokenSoftRules.length,
    Number(costOf(model, slotOf).toFixed(7)),
    changes?.restarts ?? 0,
    changes?.movesSpent ?? 0,
  ];
}

/** Every way to give each task one of these slots. The array is reused. */
export function* everyPlacement(
  tasks: number,
  slots: readonly number[],
  slotOf = new Int32Array(tasks),
  task = 0,
): Generator<Int32Array> {
  if (task === tasks) yield slotOf;
  else
    for (const slot of slots) {
      slotOf[task] = slot;
      yield* everyPlacement(tasks, slots, slotOf, task + 1);
    }
}

export const slotsOf = (model: Model) => Array.from({ length: model.slots.count }, (_, slot) => slot);

export const isValid = (model: Model, slotOf: Int32Array) => check(model, slotOf).violations.length === 0;

export function canBePlaced(model: Model): boolean {
  for (const slotOf of everyPlacement(model.tasks.count, slotsOf(model))) if (isValid(model, slotOf)) return true;
  return false;
}

/** The most tasks that any valid placement holds. */
export function mostPlaceable(model: Model): number {
  let most = 0;
  for (const slotOf of everyPlacement(model.tasks.count, [...slotsOf(model), NOWHERE])) {
    const placed = slotOf.filter((slot) => slot !== NOWHERE).length;
    if (placed > most && isValid(model, slotOf)) most = placed;
  }
  return most;
}

function* supersets(chosen: number[], others: number[], size: number): Generator<number[]> {
  if (chosen.length === size) yield chosen;
  else for (const [at, slot] of others.entries()) yield* supersets([...chosen, slot], others.slice(at + 1), size);
}

/** The best rank of any valid placement on any workers, or undefined when there is none. */
export function bestRankOf(model: Model): number[] | undefined {
  const usable = new UsableNodes(model);
  let best: number[] | undefined;
  for (const slotOf of everyPlacement(model.tasks.count, slotsOf(model))) {
    const used = [...new Set(slotOf)];
    if (used.length > model.workerCount || !isValid(model, slotOf)) continue;
    const size = model.settings.placement === 'pack' ? used.length : model.workerCount;
    const unused = slotsOf(model).filter((slot) => !used.includes(slot));
    for (const workers of supersets(used, unused, size)) {
      const rank = plainRank(model, usable, { slotOf, workers: Int32Array.from(workers).sort() });
      if (precedes(rank, best)) best = rank;
    }
  }
  return best;
}
