// `current` may name what is gone, so a slip in a name is no fault. These warnings are all that tells the two apart.
import type { Node } from '../../schemas/cluster.ts';
import type { Assignment } from '../../schemas/plan-request.ts';
import { counted, listed, quote } from '../lib/words.ts';
import type { Findings } from './findings.ts';
import { nearestName } from './nearest-name.ts';

const MOST_SUGGESTIONS = 3;

/** Empty when no known name is close to any of the first few. */
function suggestions(names: readonly string[], known: readonly string[]): string {
  const pairs = names.slice(0, MOST_SUGGESTIONS).flatMap((name) => {
    const nearest = nearestName(name, known);
    return nearest === null ? [] : `${quote(nearest)} for ${quote(name)}`;
  });
  return pairs.length > 0 ? ` Did you mean ${pairs.join(', ')}?` : '';
}

/** `absent` are the tasks that `current` lacks: only one of those can have been meant. */
export function warnOfGoneTasks(gone: readonly Assignment[], absent: readonly string[], findings: Findings): void {
  const ids = gone.map(({ task }) => task);
  const detail = `\`current\` names ${counted(ids.length, 'task')} that the job does not have (${listed(ids)}), taken to be gone.`;
  findings.warn('gone-task', detail + suggestions(ids, absent), ids);
}

export function warnOfGonePlaces(entries: readonly Assignment[], nodes: readonly Node[], findings: Findings): void {
  const slotsOf = new Map(nodes.map(({ id, slots = 1 }) => [id, slots]));
  const unknown = [...new Set(entries.map(({ node }) => node))].filter((node) => !slotsOf.has(node));
  if (unknown.length > 0) {
    const known = [...slotsOf.keys()];
    const advice = entries.some(({ node }) => slotsOf.has(node))
      ? suggestions(unknown, known)
      : ` None of its nodes is in the cluster, which has ${listed(known)}. Give the cluster that it runs on.`;
    const detail = `\`current\` names ${counted(unknown.length, 'node')} that the cluster does not have (${listed(unknown)}), taken to be gone, so every task there must move.`;
    findings.warn('gone-node', detail + advice, unknown);
  }
  const beyond = entries.filter(({ node, slot }) => slot >= (slotsOf.get(node) ?? Infinity));
  if (beyond.length > 0) {
    const ids = [...new Set(beyond.map(({ node, slot }) => `${node}/${slot}`))];
    const [{ node }] = beyond;
    const advice = entries.some(({ slot }) => slot === 0)
      ? `Node ${quote(node)} has ${counted(slotsOf.get(node) ?? 0, 'slot')}; raise its \`slots\` if it has more.`
      : 'Slots are numbered from 0, and `current` uses no slot 0. If it counts from 1, subtract 1.';
    const detail = `\`current\` names ${counted(ids.length, 'slot')} that the cluster does not have (${listed(ids)}), taken to be gone, so every task there must move.`;
    findings.warn('gone-slot', `${detail} ${advice}`, ids);
  }
}
