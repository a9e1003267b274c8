import { range, sum } from 'd3-array';
import type { Level } from '../../../schemas/primitives.ts';
import type { Fault } from '../../../schemas/refusal.ts';
import { colocatedTasksOf } from '../../constraints/colocated.ts';
import { amountOf, firstOf, MEMORY, type ProofContext } from '../../constraints/proof.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { counted, figure, listed } from '../../lib/words.ts';
import { LEVEL_INDEX, LEVELS, slotCountOf } from '../../model/network.ts';
import type { Rule } from '../../model/rule.ts';
import { isIn, listsByTask } from '../../model/task-range.ts';

/** Finds tasks that must share a block and cannot. */
export function proveByTogether(context: ProofContext): Fault | null {
  const rulesOf = listsByTask(context.model.tasks.count, context.rules, (rule) =>
    rule.kind === 'apart' ? rule.groups : rule.kind === 'count' ? [rule.tasks] : [],
  );
  return firstOf(LEVELS, (level) =>
    firstOf(colocatedTasksOf(context.model, level), (unit) => {
      const rules = [...new Set(unit.flatMap((task) => rulesOf[task]))];
      const why = whyNot({ ...context, rules }, unit, level);
      if (why === null) return null;
      const names = listed(unit.map((task) => context.model.tasks.ids[task]));
      return { pointer: '/constraints', detail: `Tasks ${names} must share a ${level}, but ${why}.` };
    }),
  );
}

function whyNot(context: ProofContext, unit: readonly number[], level: Level): string | null {
  const { model } = context;
  const homes = homesOf(context, unit, level);
  if (homes.length === 0) return `no ${level} is open to them all`;
  const memory = sum(unit, (task) => model.tasks.memoryMb[task]);
  if (level === 'worker' && exceeds(memory, model.workerMemoryMb))
    return `they reserve ${amountOf(MEMORY, memory)}, ${figure(memory - model.workerMemoryMb)} more than \`workerMemoryMb\``;
  for (const resource of model.resources) {
    const needed = sum(unit, (task) => resource.demand[task]);
    const most = largest(homes, (nodes) => sum(nodes, (node) => resource.capacity[node]));
    if (exceeds(needed, most))
      return `they reserve ${amountOf(resource, needed)}, ${figure(needed - most)} more than any ${level} open to them has`;
  }
  const inside = {
    worker: level === 'worker' ? 1 : largest(homes, (nodes) => sum(nodes, (node) => slotCountOf(model, node))),
    node: largest(homes, (nodes) => nodes.length),
    rack: 1,
  };
  for (const rule of context.rules) {
    const why = whyRuleForbids(rule, unit, level, inside);
    if (why !== null) return why;
  }
  return null;
}

/** `inside` is the most blocks of each level that the unit can span. */
function whyRuleForbids(
  rule: Rule,
  unit: readonly number[],
  level: Level,
  inside: Record<Level, number>,
): string | null {
  if (rule.kind !== 'apart' && rule.kind !== 'count') return null;
  const span = inside[rule.level];
  const room =
    LEVEL_INDEX[rule.level] < LEVEL_INDEX[level] ? `, and no ${level} open to them has more than ${span}` : '';
  if (rule.kind === 'apart') {
    const groups = rule.groups.filter((group) => unit.some((task) => isIn(group, task))).length;
    return groups > span ? `they must also be in ${groups} separate ${rule.level}s${room}` : null;
  }
  if (rule.kind !== 'count') return null;
  const held = sum(unit, (task) => Number(isIn(rule.tasks, task)));
  const needed = Math.max(Math.ceil(held / rule.max), rule.atLeast - (rule.tasks.count - held));
  return held > 0 && needed > span ? `they must also be spread over ${counted(needed, rule.level)}${room}` : null;
}

/** The blocks in which every task of the unit may run, each as its nodes. */
function homesOf({ model, domains }: ProofContext, unit: readonly number[], level: Level): number[][] {
  const ranges = [...new Set(unit.map((task) => domains.of(task)))];
  if (level === 'worker' && new Set(ranges.flatMap(({ slot }) => slot ?? [])).size > 1) return [];
  const nodes = range(model.nodes.count);
  if (level !== 'rack') return nodes.filter((node) => ranges.every((range) => range.nodes[node])).map((node) => [node]);
  const racks = model.nodes.rackIds.map((): number[] => []);
  for (const node of nodes) if (ranges.some((range) => range.nodes[node])) racks[model.nodes.rack[node]].push(node);
  return racks.filter((rack) => ranges.every((range) => rack.some((node) => range.nodes[node])));
}

const largest = (homes: readonly number[][], sizeOf: (nodes: number[]) => number): number =>
  homes.reduce((most, nodes) => Math.max(most, sizeOf(nodes)), 0);
