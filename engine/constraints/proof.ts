import type { Fault } from '../../schemas/refusal.ts';
import { figure, quote } from '../lib/words.ts';
import type { Model, Resource } from '../model/model.ts';
import type { BlocksByLevel } from '../model/network.ts';
import type { Rule } from '../model/rule.ts';
import type { Domains } from './domains.ts';

/** Says why no placement meets the model's hard limits, or null when it cannot tell. It never guesses. */
export type Prover = (model: Model) => Fault | null;

/** What the proofs read. */
export interface ProofContext {
  readonly model: Model;
  readonly rules: readonly Rule[];
  readonly domains: Domains;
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
