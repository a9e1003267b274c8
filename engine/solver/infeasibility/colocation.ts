import { range, sum } from 'd3-array';
import type { Level } from '../../../schemas/primitives.ts';
import type { Fault } from '../../../schemas/refusal.ts';
import { colocatedTasksOf } from '../../constraints/colocated.ts';
import { kindOf, levelOf, scopeOf } from '../../constraints/kinds/registry.ts';
import { amountOf, firstOf, MEMORY, type ProofContext } from '../../constraints/proof.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { counted, figure, listed } from '../../lib/words.ts';
import { blockCountOf, LEVEL_INDEX, LEVELS } from '../../model/network.ts';
import { listsByTask } from '../../model/task-range.ts';

/** Finds tasks that must share a block and cannot. */
export function proveByColocation(context: ProofContext): Fault | null {
  const rulesOf = listsByTask(context.model.tasks.count, context.rules, scopeOf);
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
  const open = openBlocksOf(context, unit, level);
  if (open.length === 0) return `no ${level} is open to them all`;
  const memory = sum(unit, (task) => model.tasks.memoryMb[task]);
  if (level === 'worker' && exceeds(memory, model.workerMemoryMb))
    return `they reserve ${amountOf(MEMORY, memory)}, ${figure(memory - model.workerMemoryMb)} more than \`workerMemoryMb\``;
  for (const resource of model.resources) {
    const needed = sum(unit, (task) => resource.demand[task]);
    const most = largest(open, (nodes) => sum(nodes, (node) => resource.capacity[node]));
    if (exceeds(needed, most))
      return `they reserve ${amountOf(resource, needed)}, ${figure(needed - most)} more than any ${level} open to them has`;
  }
  for (const rule of context.rules) {
    const inner = levelOf(rule);
    const isSmaller = LEVEL_INDEX[inner] < LEVEL_INDEX[level];
    const span = isSmaller ? largest(open, (nodes) => blockCountOf(model, nodes, inner)) : 1;
    const needed = kindOf(rule).leastBlocks(rule, unit);
    const room = isSmaller ? `, and no ${level} open to them has more than ${span}` : '';
    if (needed > span) return `they must also be spread over ${counted(needed, inner)}${room}`;
  }
  return null;
}

/** The blocks in which every task of the unit may run, each as its nodes. */
function openBlocksOf({ model, domains }: ProofContext, unit: readonly number[], level: Level): number[][] {
  const own = [...new Set(unit.map((task) => domains.of(task)))];
  if (level === 'worker' && new Set(own.flatMap(({ slot }) => slot ?? [])).size > 1) return [];
  const nodes = range(model.nodes.count);
  if (level !== 'rack') return nodes.filter((node) => own.every((domain) => domain.nodes[node])).map((node) => [node]);
  const racks = model.nodes.rackIds.map((): number[] => []);
  for (const node of nodes) if (own.some((domain) => domain.nodes[node])) racks[model.nodes.rack[node]].push(node);
  return racks.filter((rack) => own.every((domain) => rack.some((node) => domain.nodes[node])));
}

const largest = (open: readonly number[][], sizeOf: (nodes: number[]) => number): number =>
  open.reduce((most, nodes) => Math.max(most, sizeOf(nodes)), 0);
