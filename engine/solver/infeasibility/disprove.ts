import { type Fault, Refusal } from '../../../schemas/refusal.ts';
import { Domains } from '../../constraints/domains.ts';
import { firstOf, type ProofContext, type Prover } from '../../constraints/proof.ts';
import { quote } from '../../lib/words.ts';
import type { Model } from '../../model/model.ts';
import { blocksOf } from '../../model/network.ts';
import { confinedTasksOf, proveByCapacity } from './capacity.ts';
import { proveByTogether } from './colocation.ts';
import { conflictOf } from './conflict.ts';
import { proveByFailover } from './failover.ts';
import { proveByCapInPen, proveByCounting } from './pigeonholes.ts';

/** For a scheduler that found no placement: `impossible` if that can be proved, else `none-found` with the fallback. */
export function refusalFor(model: Model, fallback: readonly Fault[], prove: Prover = disprove): Refusal {
  const unbudgeted = withoutBudgets(model);
  const proof = prove(unbudgeted);
  return proof ? new Refusal('impossible', conflictOf(unbudgeted, prove, proof)) : new Refusal('none-found', fallback);
}

/** The model as if nothing ran yet. */
export const withoutBudgets = (model: Model): Model => ({
  ...model,
  current: null,
  settings: { ...model.settings, maxMoves: Infinity, maxRestarts: Infinity },
});

/** The proofs that take no search. They leave the budgets aside. */
export const disprove: Prover = (model) => {
  if (model.tasks.count > 0 && model.slots.count === 0)
    return { pointer: '/cluster/nodes', detail: 'The cluster has no free slot. Add a node, or free a slot.' };
  const rules = model.rules.filter((rule) => !rule.soft);
  const context: ProofContext = { model, rules, domains: new Domains(model), blocks: blocksOf(model) };
  const homeless = proveByReach(context);
  if (homeless) return homeless;
  const pens = confinedTasksOf(context);
  return (
    firstOf(pens, (pen) => proveByCapacity(context, pen)) ??
    proveByCounting(context) ??
    firstOf(pens.slice(1), (pen) => proveByCapInPen(context, pen)) ??
    proveByTogether(context) ??
    proveByFailover(context)
  );
};

function proveByReach({ model, domains }: ProofContext): Fault | null {
  const task = domains.indexOf.findIndex((range) => domains.distinct[range].size === 0);
  if (task < 0) return null;
  return {
    pointer: '/constraints',
    detail: `No free slot is left on which task ${quote(model.tasks.ids[task])} may run.`,
  };
}
