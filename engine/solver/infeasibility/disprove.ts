import { type Fault, Refusal } from '../../../schemas/refusal.ts';
import { confinedTasksOf } from '../../constraints/confined.ts';
import { Domains } from '../../constraints/domains.ts';
import { byKind, kindOf } from '../../constraints/kinds/registry.ts';
import { firstOf, type Prover } from '../../constraints/proof.ts';
import { quote } from '../../lib/words.ts';
import type { Model } from '../../model/model.ts';
import { blocksOf } from '../../model/network.ts';
import { withoutBudgets } from '../variants.ts';
import { proveByCapacity } from './capacity.ts';
import { proveByColocation } from './colocation.ts';
import { conflictOf } from './conflict.ts';

/** For a scheduler that found no placement: `impossible` if that can be proved, else `none-found` with the fallback. */
export function refusalFor(model: Model, fallback: readonly Fault[], prove: Prover = disprove): Refusal {
  const unbudgeted = withoutBudgets(model);
  const proof = prove(unbudgeted);
  return proof ? new Refusal('impossible', conflictOf(unbudgeted, prove, proof)) : new Refusal('none-found', fallback);
}

/** The proofs of infeasibility that take no search: counting and pigeonhole arguments. They ignore the budgets. */
export const disprove: Prover = (model) => {
  if (model.tasks.count > 0 && model.slots.count === 0)
    return { pointer: '/cluster/nodes', detail: 'The cluster has no free slot. Add a node, or free a slot.' };
  const domains = new Domains(model);
  const task = domains.indexOf.findIndex((index) => domains.distinct[index].size === 0);
  if (task >= 0)
    return {
      pointer: '/constraints',
      detail: `No free slot is left on which task ${quote(model.tasks.ids[task])} may run.`,
    };
  const rules = model.rules.filter((rule) => !rule.soft);
  const context = { model, rules, domains, confined: confinedTasksOf(model, domains), blocks: blocksOf(model) };
  return (
    firstOf(context.confined, (confined) => proveByCapacity(context, confined)) ??
    firstOf(byKind(rules), (ofKind) => kindOf(ofKind[0]).disprove(ofKind, context)) ??
    proveByColocation(context)
  );
};
