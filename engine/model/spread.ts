import { sum } from 'd3-array';
import { type Model, NOWHERE } from './model.ts';
import { slotCountOf, slotsOf } from './network.ts';

/**
 * The W slots that are the workers under `spread`, ascending: on as many nodes as possible, in proportion to their
 * cores as far as slots allow. Wherever that leaves a choice, it goes to `held`: slots in any order, where repeats and
 * NOWHERE are ignored, so that `current.slotOf` will do. A slot that is repeated more often is kept first.
 */
export function spreadWorkers(model: Model, held: Int32Array = new Int32Array(0)): Int32Array {
  const uses = usesOf(model, held);
  return pickSlots(model, apportion(model, uses, false), uses);
}

/** The workers of a placement made elsewhere: the slots that it uses, topped up to W under `spread`. */
export function workersOf(model: Model, slotOf: Int32Array): Int32Array {
  const uses = usesOf(model, slotOf);
  const counts = model.settings.placement === 'spread' ? apportion(model, uses, true) : slotsInUse(model, uses);
  return pickSlots(model, counts, uses);
}

function usesOf({ slots }: Model, held: Int32Array): Int32Array {
  const uses = new Int32Array(slots.count);
  for (let i = 0; i < held.length; i++) if (held[i] !== NOWHERE) uses[held[i]]++;
  return uses;
}

function slotsInUse({ nodes, slots }: Model, uses: Int32Array): Int32Array {
  const inUse = new Int32Array(nodes.count);
  for (let slot = 0; slot < slots.count; slot++) if (uses[slot] > 0) inUse[slots.node[slot]]++;
  return inUse;
}

/** One more worker that a node could have. */
interface ExtraWorker {
  readonly node: number;
  /** 0 for a node's first worker, 1 for its others, 2 where it has no free cores. */
  readonly round: number;
  /** Sainte-Laguë's quotient: the node's weight ÷ (2 × the workers that it has already + 1). */
  readonly quotient: number;
  /** 1 when it would be in a slot that is held. */
  readonly held: number;
}

/**
 * By node: its number of workers. This is Sainte-Laguë apportionment (highest averages), changed so that every node gets
 * one worker before any gets two, and none gets more than its free slots. With `keepAll`, each held slot is a worker.
 */
function apportion(model: Model, uses: Int32Array, keepAll: boolean): Int32Array {
  const { nodes, slots, workerCount } = model;
  if (workerCount === slots.count) return new Int32Array(nodes.count).map((_, node) => slotCountOf(model, node));
  const inUse = slotsInUse(model, uses);
  const counts = keepAll ? inUse.slice() : new Int32Array(nodes.count);
  const wanted = workerCount - sum(counts);
  if (wanted <= 0) return counts;
  const extras: ExtraWorker[] = [];
  for (let node = 0; node < nodes.count; node++) {
    const weight = nodes.weight[node];
    for (let had = counts[node]; had < Math.min(slotCountOf(model, node), counts[node] + wanted); had++) {
      const round = weight === 0 ? 2 : Math.min(had, 1);
      extras.push({
        node,
        round,
        quotient: weight > 0 ? weight / (2 * had + 1) : -had,
        held: had < inUse[node] ? 1 : 0,
      });
    }
  }
  const rackRank = rankRacks(model, inUse);
  extras.sort(
    (a, b) =>
      a.round - b.round ||
      (a.round === 0 ? b.held - a.held : 0) ||
      b.quotient - a.quotient ||
      b.held - a.held ||
      (a.round === 0 ? 0 : nodes.busyShare[a.node] - nodes.busyShare[b.node]) ||
      rackRank[nodes.rack[a.node]] - rackRank[nodes.rack[b.node]] ||
      nodes.busyShare[a.node] - nodes.busyShare[b.node] ||
      a.node - b.node,
  );
  for (const { node } of extras.slice(0, wanted)) counts[node]++;
  return counts;
}

/** Among equal nodes, those of a rack already in use come first, then those of the largest: few racks cost less. */
function rankRacks({ nodes }: Model, inUse: Int32Array): Int32Array {
  const racks = nodes.rackIds.map((_, rack) => ({ rack, held: 0, size: 0 }));
  for (let node = 0; node < nodes.count; node++) {
    racks[nodes.rack[node]].held += inUse[node];
    if (slotCountOf({ nodes }, node) > 0) racks[nodes.rack[node]].size++;
  }
  racks.sort((a, b) => b.held - a.held || b.size - a.size || a.rack - b.rack);
  const rank = new Int32Array(racks.length);
  for (let position = 0; position < racks.length; position++) rank[racks[position].rack] = position;
  return rank;
}

function pickSlots({ nodes }: Model, counts: Int32Array, uses: Int32Array): Int32Array {
  const workers: number[] = [];
  for (let node = 0; node < nodes.count; node++) {
    if (counts[node] === 0) continue;
    const own = slotsOf({ nodes }, node);
    if (counts[node] < own.length) own.sort((a, b) => uses[b] - uses[a] || a - b);
    workers.push(...own.slice(0, counts[node]));
  }
  return new Int32Array(workers).sort();
}
