import type { Warning } from '../../schemas/plan.ts';

const NAMES_SHOWN = 5;

export function someOf(names: readonly string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  return names.slice(0, NAMES_SHOWN).join(', ') + more;
}

/** One warning for all the subjects, or none if there are none. */
export function warningOn(code: string, subjects: Iterable<string>, words: (names: string) => string): Warning[] {
  const distinct = [...new Set(subjects)];
  return distinct.length > 0 ? [{ code, detail: words(someOf(distinct)), subjects: distinct }] : [];
}
