import { quoteSome } from './refuse.ts';
import type { Source } from './source.ts';

const fold = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s|\.(?=\/|$)/g, '');

/** Names are opaque, so two spellings are two things. That is seldom what the file's author meant. */
export function warnOfLookAlikes(source: Source, names: ReadonlySet<string>, what: 'tasks' | 'racks'): void {
  const spellings = new Map<string, string>();
  for (const name of names) {
    const other = spellings.get(fold(name));
    if (other === undefined) {
      spellings.set(fold(name), name);
      continue;
    }
    const pair = [other, name];
    source.warn('similar-names', `${quoteSome(pair)} are two ${what}. If they are one, spell them alike.`, pair);
    return;
  }
}
