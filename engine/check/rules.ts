import type { Level } from '../../schemas/primitives.ts';
import { exceeds } from '../lib/tolerance.ts';
import { counted, figure, listed, quote, subjectsOf } from '../lib/words.ts';
import type { Layout } from '../measure/layout.ts';
import { linkMbps } from '../measure/traffic.ts';
import { type Model, NOWHERE, type TaskRange } from '../model/model.ts';
import { blockId, blockName } from '../model/names.ts';
import { LEVEL_INDEX } from '../model/network.ts';
import type { AllowRule, CountRule, GroupRule, HeapRule, LinkRule, Rule } from '../model/rule.ts';
import { strandedTask } from './failover.ts';

interface CheckedPlacement {
  readonly model: Model;
  readonly slotOf: Int32Array;
  readonly layout: Layout;
  /** By snapshot, once a rule has needed them: a request may cap each node's link with a rule of its own. */
  links?: ReturnType<typeof linkMbps>[];
}

interface Breach {
  /** A clause, to follow the rule's name. */
  readonly detail: string;
  readonly subjects: string[];
}

/** The checker's own reading of each kind of rule. A kind without a case here does not compile. */
export function breachOf(rule: Rule, placed: CheckedPlacement): Breach | null {
  switch (rule.kind) {
    case 'allow':
      return allowBreach(rule, placed);
    case 'together':
      return togetherBreach(rule, placed);
    case 'apart':
      return apartBreach(rule, placed);
    case 'count':
      return countBreach(rule, placed);
    case 'heap':
      return heapBreach(rule, placed);
    case 'link':
      return linkBreach(rule, placed);
    case 'failover':
      return failoverBreach(placed);
    default:
      return rule satisfies never;
  }
}

function allowBreach(rule: AllowRule, { model, slotOf }: CheckedPlacement): Breach | null {
  const misplaced: string[] = [];
  for (let task = rule.tasks.first; task < rule.tasks.first + rule.tasks.count; task++) {
    const slot = slotOf[task];
    if (slot === NOWHERE) continue;
    if (!rule.nodes[model.slots.node[slot]] || (rule.slot !== null && rule.slot !== slot))
      misplaced.push(model.tasks.ids[task]);
  }
  if (misplaced.length === 0) return null;
  return { detail: `it does not allow the place of ${listed(misplaced)}`, subjects: subjectsOf(misplaced) };
}

/** How many of the tasks each block holds. */
function tasksByBlock(ranges: readonly TaskRange[], level: Level, { layout }: CheckedPlacement): Map<number, number> {
  const blockOf = layout.blockOf[LEVEL_INDEX[level]];
  const counts = new Map<number, number>();
  for (const { first, count } of ranges)
    for (const block of blockOf.subarray(first, first + count)) counts.set(block, (counts.get(block) ?? 0) + 1);
  counts.delete(layout.unplacedBlock);
  return counts;
}

const blockIds = (blocks: Iterable<number>, level: Level, { model }: CheckedPlacement): string[] =>
  subjectsOf([...blocks].map((block) => blockId(model, level, block)));

function togetherBreach({ groups, level }: GroupRule, placed: CheckedPlacement): Breach | null {
  const blocks = tasksByBlock(groups, level, placed);
  if (blocks.size <= 1) return null;
  return {
    detail: `the tasks are in ${counted(blocks.size, level)}`,
    subjects: blockIds(blocks.keys(), level, placed),
  };
}

function apartBreach({ groups, level }: GroupRule, placed: CheckedPlacement): Breach | null {
  const taken = new Set<number>();
  const shared = new Set<number>();
  for (const group of groups)
    for (const block of tasksByBlock([group], level, placed).keys()) (taken.has(block) ? shared : taken).add(block);
  if (shared.size === 0) return null;
  const [first] = shared;
  return {
    detail: `${blockName(placed.model, level, first)} holds tasks of more than one of them`,
    subjects: blockIds(shared, level, placed),
  };
}

function countBreach({ tasks, level, max, atLeast }: CountRule, placed: CheckedPlacement): Breach | null {
  const blocks = tasksByBlock([tasks], level, placed);
  const crowded = [...blocks.keys()].filter((block) => (blocks.get(block) ?? 0) > max);
  if (crowded.length > 0)
    return {
      detail: `${blockName(placed.model, level, crowded[0])} holds ${blocks.get(crowded[0])}`,
      subjects: blockIds(crowded, level, placed),
    };
  // Each task left out could still open a block of its own.
  const unplaced = placed.slotOf.subarray(tasks.first, tasks.first + tasks.count).filter((slot) => slot === NOWHERE);
  if (blocks.size + unplaced.length >= atLeast) return null;
  return {
    detail: `the tasks are in ${counted(blocks.size, level)}`,
    subjects: blockIds(blocks.keys(), level, placed),
  };
}

function heapBreach({ groups, workerMb, leftOutMb }: HeapRule, placed: CheckedPlacement): Breach | null {
  const heapMb = new Map<number, number>();
  // Each task left out could still join a worker that is short.
  let spareMb = leftOutMb;
  for (const group of groups) {
    spareMb += group.count * group.mb;
    for (const [worker, tasks] of tasksByBlock([group], 'worker', placed)) {
      heapMb.set(worker, (heapMb.get(worker) ?? 0) + tasks * group.mb);
      spareMb -= tasks * group.mb;
    }
  }
  const short = [...heapMb].filter(([, mb]) => mb < workerMb);
  if (short.reduce((lack, [, mb]) => lack + workerMb - mb, 0) <= spareMb) return null;
  const [[worker, mb]] = short;
  return {
    detail: `${blockName(placed.model, 'worker', worker)} has ${figure(mb)} MB`,
    subjects: blockIds(new Map(short).keys(), 'worker', placed),
  };
}

function linkBreach({ mbps }: LinkRule, placed: CheckedPlacement): Breach | null {
  const { model, slotOf } = placed;
  placed.links ??= model.snapshots.map((snapshot) => linkMbps(model, slotOf, snapshot));
  for (const { sent, received } of placed.links) {
    const over = [...mbps].filter(([node, cap]) => exceeds(Math.max(sent[node], received[node]), cap));
    if (over.length === 0) continue;
    const [[node, cap]] = over;
    const use = sent[node] >= received[node] ? `sends ${figure(sent[node])}` : `receives ${figure(received[node])}`;
    return {
      detail: `${blockName(model, 'node', node)} ${use} Mb/s, and may ${figure(cap)}`,
      subjects: blockIds(new Map(over).keys(), 'node', placed),
    };
  }
  return null;
}

function failoverBreach({ model, slotOf }: CheckedPlacement): Breach | null {
  const task = strandedTask(model, slotOf);
  if (task === null) return null;
  const node = model.nodes.ids[model.slots.node[slotOf[task]]];
  const detail = `if node ${quote(node)} were lost, no other would have room for ${quote(model.tasks.ids[task])}`;
  return { detail, subjects: [node] };
}
