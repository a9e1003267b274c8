import type { Model } from '../../model/model.ts';
import type { BlocksByLevel } from '../../model/network.ts';
import type { Rule } from '../../model/rule.ts';
import type { Watch } from '../kind.ts';
import { AllowWatch } from './allow.ts';
import { ApartWatch } from './apart.ts';
import { CountWatch } from './count.ts';
import { TogetherWatch } from './together.ts';

/** Null for the rules that a watch cannot follow: links and failover. */
export function watchOf(rule: Rule, model: Model, blocks: BlocksByLevel): Watch | null {
  switch (rule.kind) {
    case 'allow':
      return new AllowWatch(rule, model);
    case 'count':
      return new CountWatch(rule, blocks[rule.level]);
    case 'together':
      return new TogetherWatch(rule, blocks[rule.level]);
    case 'apart':
      return new ApartWatch(rule, blocks[rule.level]);
    default:
      return null;
  }
}

export const isHardAllow = (rule: Rule): boolean => rule.kind === 'allow' && !rule.soft;
