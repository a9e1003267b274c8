import { range } from 'd3-array';
import type { Level } from '../../schemas/primitives.ts';
import type { Fault } from '../../schemas/refusal.ts';
import { figure, quote } from '../lib/words.ts';
import type { Model, Resource } from '../model/model.ts';
import { type BlocksByLevel, blockCountOf } from '../model/network.ts';
import type { Rule } from '../model/rule.ts';
import type { ConfinedTasks } from './confined.ts';
import type { Domains } from './domains.ts';

/** Says why no placement meets the model's hard limits, or null when it cannot tell. It never guesses. */
export type Prover = (model: Model) => Fault | null;

/** What the proofs read. */
export interface ProofContext {
  readonly model: Model;
  /** The hard ones. */
  readonly rules: readonly Rule[];
  readonly domains: Domains;
  readonly confined: readonly ConfinedTasks[];
  readonly blocks: BlocksByLevel;
}

export function amountOf({ name }: Pick<Resource, 'name'>, amount: number): string {
  if (name === 'cpu') return `${figure(amount)} ${amount === 1 ? 'core' : 'cores'} of cpu`;
  return name === 'memoryMb' ? `${figure(amount)} MB of memory` : `${figure(amount)} of ${quote(name)}`;
}

export const MEMORY = { name: 'memoryMb' };

export function firstOf<Item>(items: Iterable<Item>, prove: (item: Item) => Fault | null): Fault | null {
  for (const item of items) {
    const proof = prove(item);
    if (proof) return proof;
  }
  return null;
}

/** The most blocks that the tasks could be in at once. */
export function usableBlocks({ model, domains }: ProofContext, tasks: readonly number[], level: Level): number {
  const open = new Uint8Array(model.nodes.count);
  const pinned = new Set<number>();
  for (const { nodes, slot } of new Set(tasks.map((task) => domains.of(task)))) {
    if (slot !== null && level === 'worker') pinned.add(slot);
    else for (let node = 0; node < nodes.length; node++) open[node] |= nodes[node];
  }
  const nodes = range(open.length).filter((node) => open[node]);
  const pinnedElsewhere = [...pinned].filter((slot) => !open[model.slots.node[slot]]).length;
  return Math.min(blockCountOf(model, nodes, level) + pinnedElsewhere, model.workerCount);
}
