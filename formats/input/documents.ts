// A file of several JSON or YAML documents in a row, as commands print them and as `>>` joins them.
import { parseDocument } from './document.ts';
import { lineAt } from './refuse.ts';
import type { Source } from './source.ts';

type Span = readonly [start: number, end: number];

/** Each top-level object or array. The last takes the rest of the text, so that the parser finds what is wrong there. */
function jsonSpans(text: string): Span[] {
  const spans: Span[] = [];
  let [start, depth] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') for (at++; at < text.length && text[at] !== '"'; at++) at += text[at] === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) {
      spans.push([start, at + 1]);
      start = at + 1;
    }
  }
  return [...spans, [start, text.length]];
}

/** A document ends at `---`, or where its first key comes again. */
function yamlSpans(text: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  let firstKey: string | undefined;
  for (const { 0: found, index } of text.matchAll(/^(---(?=\s|$)|\w+:)/gm)) {
    if (found === '---' || found === firstKey) {
      spans.push([start, index]);
      start = found === '---' ? index + found.length : index;
    }
    firstKey = found === '---' ? undefined : (firstKey ?? found);
  }
  return [...spans, [start, text.length]];
}

/** `chatter` matches what the command prints between documents. */
export function parseDocuments(source: Source, chatter: RegExp): unknown[] {
  const { maxBytes } = source;
  const text = source.text.replace(chatter, (lines) => lines.replace(/[^\n]+/g, ''));
  const isJson = /^\s*[[{]/.test(text) && !/^---/m.test(text);
  const parse = (part: string): unknown =>
    parseDocument({ text: part, maxBytes, extension: isJson ? source.extension : 'yaml' }).value;
  return (isJson ? jsonSpans(text) : yamlSpans(text)).flatMap(([start, end]) => {
    const part = text.slice(start, end);
    if (!/^[ \t]*[^\s#]/m.test(part)) return [];
    try {
      return [parse(part)];
    } catch {
      // Once more at its place in the file, so that the refusal gives the right line.
      return [parse('\n'.repeat(lineAt(text, start) - 1) + part)];
    }
  });
}
