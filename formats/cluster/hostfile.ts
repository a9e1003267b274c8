// An MPI hostfile: `host slots=4` for Open MPI, `host:4` for MPICH, or a host's name once for each of its slots.
import type { Cluster } from '../../schemas/cluster.ts';
import { LIMITS } from '../../schemas/limits.ts';
import { checkCount, quote, quoteSome, unreadable, unreadableAt } from '../input/refuse.ts';
import type { Source } from '../input/source.ts';

const LINE = /^(?:[\w.-]+@)?(\w[\w.-]*)(?::(\d+))?((?:\s+[\w-]+\s*=\s*[^\s=]+)*)$/;
const SLOTS = /\s(?:slots|cpu|count)\s*=\s*(\S+)/i;
const MOST_SLOTS = /\smax[-_]slots\s*=\s*(\S+)/i;

/** `host:4` could as well be a port, and a bare name a header, so those forms are read only when asked for. */
export const looksLikeHostfile = ({ text }: Source): boolean =>
  /^[ \t]*[\w.@-]+[ \t]+(max[-_])?slots[ \t]*=[ \t]*\d/im.test(text.slice(0, 8192));

export function readHostfile(source: Source): Cluster {
  const slots = new Map<string, number>();
  const uncounted = new Set<string>();
  for (const { number, text: whole } of source.lines()) {
    const text = whole.replace(/#.*/, '').trim();
    if (!text) continue;
    const [, id, afterColon, settings = ''] = LINE.exec(text) ?? [];
    if (id === undefined || id.length > LIMITS.idLength)
      throw unreadableAt(number, `${quote(text)} is not a host, as in node1 slots=4. Correct it, or start it with #.`);
    const count = afterColon ?? SLOTS.exec(settings)?.[1] ?? MOST_SLOTS.exec(settings)?.[1];
    if (count === undefined && !slots.has(id)) uncounted.add(id);
    else uncounted.delete(id);
    const total = (slots.get(id) ?? 0) + Number(count ?? 1);
    if (!/^\d+$/.test(count ?? '1') || total > LIMITS.slotsPerNode)
      throw unreadableAt(number, `The slots of ${quote(id)} must be a whole number up to ${LIMITS.slotsPerNode}.`);
    checkCount(slots.set(id, total).size, 'nodes');
  }
  if (slots.size === 0) throw unreadable('The file holds only comments.');
  const names = [...uncounted];
  if (names.length > 0)
    source.warn(
      'assumed-one-slot',
      `One slot was assumed for ${quoteSome(names)}, where Open MPI would count the cores. Add slots=N.`,
      names,
    );
  return { nodes: [...slots].map(([id, count]) => ({ id, slots: count })) };
}
