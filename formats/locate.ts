// Berth points at a fault in the request. Its sender wants the file and the line that it came from.
import type { Fault } from '../schemas/refusal.ts';
import { isDocument } from './input/is-document.ts';
import { type FileOptions, Source } from './input/source.ts';

/** A file, and the part of a request that it was read into. */
export interface Origin extends FileOptions {
  /** What to call it. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Empty for a whole request. */
  readonly pointer: string;
}

const pathOf = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));

const valueAt = (root: unknown, path: readonly string[]): unknown =>
  path.reduce((value, step) => (value as Record<string, unknown> | null | undefined)?.[step], root);

/** The first line on which the name stands whole. */
function lineOfName(source: Source, name: string): number | undefined {
  const escaped = name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const whole = new RegExp(`(^|[\\s,;|"'=])${escaped}($|[\\s,;|"'])`);
  for (const { number, text } of source.lines()) if (!text.startsWith('#') && whole.test(text)) return number;
  return undefined;
}

/** `path` is the fault's in the request, of which the file holds what follows the first `depth` steps. */
function lineOf(source: Source, path: readonly string[], depth: number, value: unknown): number | undefined {
  if (isDocument(source)) {
    // The file may be a whole request, the part, the part under its field's name, or the part's one list.
    const { document } = source;
    const own = path.slice(depth);
    const found = [path, own, [path[0], ...own], own.slice(1)].find((each) => valueAt(document.value, each) === value);
    if (found && value !== undefined) return document.lineOf(found);
  }
  return typeof value === 'string' ? lineOfName(source, value) : undefined;
}

/** The faults, each with its file and, where that can be told, its line. */
export async function locateFaults(
  faults: readonly Fault[],
  request: unknown,
  origins: readonly Origin[],
): Promise<Fault[]> {
  const sources = new Map<Origin, Source>();
  const innermostFirst = origins.toSorted((a, b) => b.pointer.length - a.pointer.length);
  const located: Fault[] = [];
  for (const { pointer, detail } of faults) {
    const path = pathOf(pointer);
    const origin = innermostFirst.find((each) => `${pointer}/`.startsWith(`${each.pointer}/`));
    if (!origin || !pointer) {
      located.push({ pointer, detail });
      continue;
    }
    const source = sources.get(origin) ?? (await Source.open(origin.bytes, origin));
    sources.set(origin, source);
    const line = lineOf(source, path, pathOf(origin.pointer).length, valueAt(request, path));
    located.push({ pointer, detail: `${origin.name}: ${line ? `Line ${line}: ` : ''}${detail}` });
  }
  return located;
}
