import { sum } from 'd3-array';
import type { Layout } from '../measure/layout.ts';
import type { Model, TaskRange } from '../model/model.ts';
import { LEVEL_INDEX, NODE, WORKER } from '../model/network.ts';
import type { AllowRule, Rule } from '../model/rule.ts';
import { overlap } from '../model/task-range.ts';

const PROBED_KINDS = ['allow', 'together', 'apart', 'count'] as const;

/** Whether a move is tested against the rule here. A rule of any other kind is only ever named as a possible cause. */
export const isProbed = (rule: Rule): rule is Rule & { kind: (typeof PROBED_KINDS)[number] } =>
  PROBED_KINDS.some((kind) => kind === rule.kind);

const covers = (outer: TaskRange, inner: TaskRange): boolean =>
  outer.first <= inner.first && inner.first + inner.count <= outer.first + outer.count;

/** A rule that the placement keeps and that would be broken were the two ends to share a worker, wherever it is. */
export function ruleBetween(model: Model, layout: Layout, from: TaskRange, to: TaskRange): Rule | undefined {
  const forbidding = model.rules.find((rule) => {
    if (rule.kind !== 'apart' && rule.kind !== 'count') return false;
    const blockOf = layout.blockOf[LEVEL_INDEX[rule.level]];
    if (blockOf[from.first] === blockOf[to.first] && from.first !== to.first) return false;
    if (rule.kind === 'count') return rule.max === 1 && covers(rule.tasks, from) && covers(rule.tasks, to);
    const [one, other] = [from, to].map((end) => rule.groups.findIndex((group) => covers(group, end)));
    return one >= 0 && other >= 0 && one !== other;
  });
  return forbidding ?? lastOfDisjoint(model, from, to);
}

/** The rule that leaves the two ends no slot that both may use. */
function lastOfDisjoint({ rules, nodes }: Model, from: TaskRange, to: TaskRange): Rule | undefined {
  const binding = rules.filter(
    (rule): rule is AllowRule => rule.kind === 'allow' && (covers(rule.tasks, from) || covers(rule.tasks, to)),
  );
  if (binding.length < 2) return undefined;
  let open: Uint8Array = new Uint8Array(nodes.count).fill(1);
  let slot: number | null = null;
  return binding.find((rule) => {
    open = open.map((allowed, node) => allowed & rule.nodes[node]);
    slot ??= rule.slot;
    return !open.includes(1) || (rule.slot !== null && rule.slot !== slot);
  });
}

/** A rule that would be broken by moving the task into its partner's worker. */
export function ruleAgainstMove(model: Model, layout: Layout, task: number, partner: number): Rule | undefined {
  const mover = { first: task, count: 1 };
  return model.rules.find((rule) => {
    if (!isProbed(rule)) return false;
    if (rule.kind === 'allow') {
      const elsewhere = rule.slot !== null && rule.slot !== layout.blockOf[WORKER][partner];
      return covers(rule.tasks, mover) && (elsewhere || !rule.nodes[layout.blockOf[NODE][partner]]);
    }
    const groups = rule.kind === 'count' ? [rule.tasks] : rule.groups;
    const blockOf = layout.blockOf[LEVEL_INDEX[rule.level]];
    if (blockOf[task] === blockOf[partner] || !groups.some((group) => overlap(group, mover))) return false;
    const blocks = ({ first, count }: TaskRange): Int32Array => blockOf.subarray(first, first + count);
    if (rule.kind === 'count') return breaksCount(blocks(rule.tasks), blockOf[task], blockOf[partner], rule);
    if (rule.kind === 'together') return groups.length > 1 || groups[0].count > 1;
    return groups.some((group) => !overlap(group, mover) && blocks(group).includes(blockOf[partner]));
  });
}

function breaksCount(blocks: Int32Array, from: number, to: number, rule: { max: number; atLeast: number }): boolean {
  const held = (block: number): number => sum(blocks, (other) => Number(other === block));
  return held(to) >= rule.max || (held(from) === 1 && held(to) > 0 && new Set(blocks).size <= rule.atLeast);
}
