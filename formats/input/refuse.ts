import { LIMITS } from '../../schemas/limits.ts';
import { Refusal } from '../../schemas/refusal.ts';

/** A piece of a user's file inside a message. */
export const quote = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);

export function quoteSome(texts: readonly string[], most = 8): string {
  const shown = texts.slice(0, most).map(quote).join(', ');
  return texts.length > most ? `${shown} and ${texts.length - most} more` : shown;
}

export const unreadable = (detail: string, pointer = ''): Refusal =>
  new Refusal('invalid-request', [{ pointer, detail }]);

export const unreadableAt = (line: number, detail: string): Refusal => unreadable(`Line ${line}: ${detail}`);

export const tooLarge = (detail: string): Refusal => new Refusal('too-large', [{ pointer: '', detail }]);

export function checkCount(count: number, what: 'tasks' | 'flows' | 'nodes'): void {
  if (count > LIMITS[what]) throw tooLarge(`The file has more than ${LIMITS[what]} ${what}, which is the limit.`);
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
