import { Refusal } from '../../../schemas/refusal.ts';
import { runToEnd } from '../../lib/steps.ts';
import type { Model, Placement } from '../../model/model.ts';
import { auto } from '../../schedulers/auto.ts';

export function outcomeOf(model: Model): Placement | Refusal {
  try {
    return runToEnd(auto.run(model));
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
