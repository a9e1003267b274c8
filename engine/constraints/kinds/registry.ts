import type { Level } from '../../../schemas/primitives.ts';
import type { TaskRange } from '../../model/model.ts';
import type { Rule } from '../../model/rule.ts';
import type { ConstraintKind } from '../kind.ts';
import { allow } from './allow.ts';
import { apart } from './apart.ts';
import { count } from './count.ts';
import { failover } from './failover.ts';
import { heap } from './heap.ts';
import { link } from './link.ts';
import { together } from './together.ts';

/** Every kind of `Rule` must be here, or this does not compile. Infeasibility proofs are tried in this order. */
const KINDS: { readonly [Kind in Rule['kind']]: ConstraintKind<Extract<Rule, { kind: Kind }>> } = {
  allow,
  count,
  apart,
  together,
  heap,
  link,
  failover,
};

export const kindOf = (rule: Rule): ConstraintKind<Rule> => KINDS[rule.kind] as ConstraintKind<Rule>;

export const scopeOf = (rule: Rule): readonly TaskRange[] => kindOf(rule).scope(rule);

export const levelOf = (rule: Rule): Level => kindOf(rule).level(rule);

/** Whether the rule can be kept while tasks are placed one by one. See `CountTracking`. */
export const isCounted = (rule: Rule): boolean => kindOf(rule).tracking.by === 'counts';

/** The rules in a list for each kind that has any, in the registry's order. */
export const byKind = (rules: readonly Rule[]): Rule[][] =>
  Object.keys(KINDS)
    .map((kind) => rules.filter((rule) => rule.kind === kind))
    .filter((ofKind) => ofKind.length > 0);
