import type { Level } from '../../schemas/primitives.ts';
import { quote } from '../lib/words.ts';
import type { Model } from './model.ts';

/** A slot as the user knows it. */
export const placeOf = ({ nodes, slots }: Model, slot: number): { node: string; slot: number } => ({
  node: nodes.ids[slots.node[slot]],
  slot: slots.number[slot],
});

/** A worker, node or rack as the subject of a warning. A worker is `node/slot`. */
export function blockId({ nodes, slots }: Model, level: Level, block: number): string {
  if (level === 'worker') return `${nodes.ids[slots.node[block]]}/${slots.number[block]}`;
  return level === 'node' ? nodes.ids[block] : nodes.rackIds[block];
}

/** The same inside a sentence. */
export function blockName(model: Model, level: Level, block: number): string {
  const id = blockId(model, level, block);
  return id === '' ? 'the unnamed rack' : `${level} ${quote(id)}`;
}
