import type { Level } from '../../schemas/primitives.ts';
import { exceeds } from '../lib/tolerance.ts';
import { counted, figure, listed, quote, subjectsOf } from '../lib/words.ts';
import type { Layout } from '../measure/layout.ts';
import { linkMbps } from '../measure/traffic.ts';
import { type Model, NOWHERE, type TaskRange } from '../model/model.ts';
import { blockId, blockName } from '../model/names.ts';
import { LEVELS } from '../model/network.ts';
import type { AllowRule, CountRule, GroupRule, LinkRule, Rule } from '../model/rule.ts';
import { strandedTask } from './failover.ts';

interface Scene {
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

export function breachOf(rule: Rule, scene: Scene): Breach | null {
  switch (rule.kind) {
    case 'allow':
      return allowBreach(rule, scene);
    case 'together':
      return togetherBreach(rule, scene);
    case 'apart':
      return apartBreach(rule, scene);
    case 'count':
      return countBreach(rule, scene);
    case 'link':
      return linkBreach(rule, scene);
    case 'failover':
      return failoverBreach(scene);
  }
}

function allowBreach(rule: AllowRule, { model, slotOf }: Scene): Breach | null {
  const strays: string[] = [];
  for (let task = rule.tasks.first; task < rule.tasks.first + rule.tasks.count; task++) {
    const slot = slotOf[task];
    if (slot === NOWHERE) continue;
    if (!rule.nodes[model.slots.node[slot]] || (rule.slot !== null && rule.slot !== slot))
      strays.push(model.tasks.ids[task]);
  }
  if (strays.length === 0) return null;
  return { detail: `it does not allow the place of ${listed(strays)}`, subjects: subjectsOf(strays) };
}

/** How many of the tasks each block holds. */
function census(ranges: readonly TaskRange[], level: Level, { layout }: Scene): Map<number, number> {
  const blockOf = layout.blockOf[LEVELS.indexOf(level)];
  const counts = new Map<number, number>();
  for (const { first, count } of ranges)
    for (const block of blockOf.subarray(first, first + count)) counts.set(block, (counts.get(block) ?? 0) + 1);
  counts.delete(layout.limbo);
  return counts;
}

const blockIds = (blocks: Iterable<number>, level: Level, { model }: Scene): string[] =>
  subjectsOf([...blocks].map((block) => blockId(model, level, block)));

function togetherBreach({ groups, level }: GroupRule, scene: Scene): Breach | null {
  const blocks = census(groups, level, scene);
  if (blocks.size <= 1) return null;
  return { detail: `the tasks are in ${counted(blocks.size, level)}`, subjects: blockIds(blocks.keys(), level, scene) };
}

function apartBreach({ groups, level }: GroupRule, scene: Scene): Breach | null {
  const taken = new Set<number>();
  const shared = new Set<number>();
  for (const group of groups)
    for (const block of census([group], level, scene).keys()) (taken.has(block) ? shared : taken).add(block);
  if (shared.size === 0) return null;
  const [first] = shared;
  return {
    detail: `${blockName(scene.model, level, first)} holds tasks of more than one of them`,
    subjects: blockIds(shared, level, scene),
  };
}

function countBreach({ tasks, level, max, atLeast }: CountRule, scene: Scene): Breach | null {
  const blocks = census([tasks], level, scene);
  const crowded = [...blocks.keys()].filter((block) => (blocks.get(block) ?? 0) > max);
  if (crowded.length > 0)
    return {
      detail: `${blockName(scene.model, level, crowded[0])} holds ${blocks.get(crowded[0])}`,
      subjects: blockIds(crowded, level, scene),
    };
  // Each task left out could still open a block of its own.
  const unplaced = scene.slotOf.subarray(tasks.first, tasks.first + tasks.count).filter((slot) => slot === NOWHERE);
  if (blocks.size + unplaced.length >= atLeast) return null;
  return { detail: `the tasks are in ${counted(blocks.size, level)}`, subjects: blockIds(blocks.keys(), level, scene) };
}

function linkBreach({ mbps }: LinkRule, scene: Scene): Breach | null {
  const { model, slotOf } = scene;
  scene.links ??= model.snapshots.map((snapshot) => linkMbps(model, slotOf, snapshot));
  for (const { sent, received } of scene.links) {
    const over = [...mbps.keys()].filter((node) => exceeds(Math.max(sent[node], received[node]), mbps[node]));
    if (over.length === 0) continue;
    const [node] = over;
    const use = sent[node] >= received[node] ? `sends ${figure(sent[node])}` : `receives ${figure(received[node])}`;
    return {
      detail: `${blockName(model, 'node', node)} ${use} Mb/s, and may ${figure(mbps[node])}`,
      subjects: blockIds(over, 'node', scene),
    };
  }
  return null;
}

function failoverBreach({ model, slotOf }: Scene): Breach | null {
  const task = strandedTask(model, slotOf);
  if (task === null) return null;
  const node = model.nodes.ids[model.slots.node[slotOf[task]]];
  const detail = `if node ${quote(node)} were lost, no other would have room for ${quote(model.tasks.ids[task])}`;
  return { detail, subjects: [node] };
}
