import { figuresOf, type TimetableFigures } from './figures.ts';
import type { QueuePolicy } from './policies.ts';
import type { TimetableProblem } from './problem.ts';
import { type History, simulate } from './simulation.ts';

/** A policy played out and measured. */
export interface Trial extends TimetableFigures {
  readonly rules: QueuePolicy;
  readonly history: History;
}

export function tryOut(problem: TimetableProblem, rules: QueuePolicy): Trial {
  const history = simulate(problem, rules);
  return { rules, history, ...figuresOf(problem, history) };
}
