import type { Warning } from '../../schemas/plan.ts';

/** A user's id inside a message. */
export const quote = (id: string): string => JSON.stringify(id);

/** A number for people to read: six significant digits at most. */
export const figure = (value: number): string => String(Number(value.toPrecision(6)));

export const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`;

/** `1 task`, `2 tasks`. */
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** The first few ids, quoted, and how many more there are. */
export function listed(ids: readonly string[], most = 3): string {
  const shown = ids.slice(0, most).map(quote).join(', ');
  return ids.length > most ? `${shown} and ${ids.length - most} more` : shown;
}

export const MOST_SUBJECTS = 50;

/** The subjects of a warning: enough to act on, and never a whole large job. */
export const subjectsOf = (ids: readonly string[]): string[] => ids.slice(0, MOST_SUBJECTS);

export const warning = (code: string, detail: string, ids: readonly string[]): Warning => ({
  code,
  detail,
  subjects: subjectsOf(ids),
});
