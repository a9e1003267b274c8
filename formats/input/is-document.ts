import { startsAsJson } from './document.ts';
import type { Source } from './source.ts';

/** Whether a file is JSON or YAML, rather than a table or another format of lines. */
export function isDocument(source: Source): boolean {
  const { text, extension, firstLine } = source;
  if (startsAsJson(text) || startsAsJson(firstLine) || /^(json|ya?ml)$/.test(extension)) return true;
  if (/^(csv|tsv)$/.test(extension)) return false;
  // A table's title may look like a field too, but then its other lines do not.
  const lines = text.slice(0, 8192).match(/^[^\s#].*/gm) ?? [];
  const isYaml = (line: string): boolean =>
    /^(---(\s|$)|\.\.\.|%YAML|- |-$|[{}\]]|["']?[\w.-]+["']? *:(\s|$))/.test(line);
  return lines.length > 0 && lines.slice(0, Math.max(1, lines.length - 1)).every(isYaml);
}
