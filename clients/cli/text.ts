// Text for a terminal. Style travels beside the words and never in them, so that all words can be made harmless.
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
export type Style = keyof typeof STYLES;

export type Span = string | { readonly text: string; readonly style: Style };
export type Line = Span | readonly Span[];

export const styled = (style: Style, text: string): Span => ({ text, style });
export const spansOf = (line: Line): readonly Span[] => (Array.isArray(line) ? line : [line as Span]);
export const textOf = (span: Span): string => (typeof span === 'string' ? span : span.text);

/** What a terminal would obey or reorder text by: control characters, line separators and direction marks. */
const ACTIVE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Shows each such character as JSON writes it, so JSON keeps its meaning too. */
export const harmless = (text: string): string =>
  text.replace(ACTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** The columns that a line takes once printed. */
export const widthOf = (line: Line): number => stringWidth(harmless(spansOf(line).map(textOf).join('')));

export function render(line: Line, inColour: boolean): string {
  const renderSpan = (span: Span): string =>
    typeof span === 'string' || !inColour
      ? harmless(textOf(span))
      : `\u001b[${STYLES[span.style]}m${harmless(span.text)}\u001b[0m`;
  return spansOf(line).map(renderSpan).join('').trimEnd();
}

/** Breaks at spaces. A word that is wider than the room stays whole. */
export function wrap(text: string, room: number): string[] {
  // wrap-ansi also trims and normalises, which would shift a chart's leading blanks and respell a name in a pipe.
  if (room === Infinity || widthOf(text) <= room) return [text];
  return wrapAnsi(harmless(text), room).split('\n');
}
