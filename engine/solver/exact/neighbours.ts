import { groupedBy } from '../../lib/collections.ts';
import type { Model } from '../../model/model.ts';
import { nodesWithSlots, workersByNode } from '../../model/network.ts';
import type { Symmetry } from '../symmetry.ts';

const MOST_SLOTS = 200;

/** The swap neighbourhood: one worker moves to a node that has none. One node stands for all like it in its rack. */
export function neighboursOf(model: Model, symmetry: Symmetry, workers: Int32Array): Int32Array[] {
  const { rack } = model.nodes;
  const taken = workersByNode(model, workers);
  const racks = new Set([...taken.keys()].map((node) => rack[node]));
  const offered = nodesWithSlots(model)
    .filter((node) => !taken.has(node))
    .sort((a, b) => Number(racks.has(rack[b])) - Number(racks.has(rack[a])))
    .flatMap((node) => {
      const { special, plain } = symmetry.slotsOf(node);
      if (special.length > 0) return special.map((slot) => ({ slot, key: `${slot}` }));
      return { slot: plain[0], key: `${symmetry.classOf(node)}/${rack[node]}` };
    });
  return groupedBy(offered, ({ key }) => key)
    .slice(0, MOST_SLOTS)
    .flatMap(([{ slot }]) => Array.from(workers, (_, at) => workers.with(at, slot).sort()));
}
