import type { SchedulerId, SchedulerInfo, SchedulerParameters } from '../../../schemas/scheduler.ts';
import type { Steps } from '../../lib/steps.ts';
import type { Model, Placement } from '../../model/model.ts';

/** Throws a `Refusal` for an option that it cannot honour, and when it finds no placement within the hard limits. */
export type Schedule = (model: Model) => Steps<Placement>;

export type Aspect = keyof SchedulerInfo['aspects'];

/** What the registry knows of a scheduler. It refuses a request that the entry does not cover before calling `run`. */
export interface Scheduler {
  readonly id: SchedulerId;
  readonly name: string;
  readonly summary: string;
  readonly citation: string | null;
  readonly aspects: readonly Aspect[];
  /** The parameters that it takes, with their defaults: null for one that depends on the request. */
  readonly parameters: { readonly [Name in keyof SchedulerParameters]: SchedulerParameters[Name] | null };
  readonly unsupported: Unsupported;
  readonly run: Schedule;
}

export interface Unsupported {
  readonly options: readonly ('maxMoves' | 'maxRestarts' | 'budgets' | 'placement' | 'goal')[];
  readonly constraints: readonly ('together' | 'maxLink' | 'failover')[];
}

/** What a scheduler that places one task at a time, from scratch, has no way to honour. */
export const BEYOND_GREEDY: Unsupported = {
  options: ['maxMoves', 'maxRestarts', 'budgets', 'placement', 'goal'],
  constraints: ['together', 'maxLink', 'failover'],
};
