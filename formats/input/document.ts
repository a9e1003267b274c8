// JSON and YAML files, with the line of whatever is wrong in them.
import { isNode, isPair, isScalar, parseAllDocuments, visit, type Document as Yaml } from 'yaml';
import type { z } from 'zod';
import { pointerTo, Refusal } from '../../schemas/refusal.ts';
import { inWords, PARSING } from './issues.ts';
import { lineAt, quote, tooLarge, unreadable, unreadableAt } from './refuse.ts';

export type Path = readonly PropertyKey[];

export interface Document {
  readonly syntax: 'json' | 'yaml';
  readonly value: unknown;
  /** The line of a value, or of the nearest one around it. */
  lineOf(path: Path): number | undefined;
}

interface Text {
  readonly text: string;
  readonly extension: string;
  readonly maxBytes: number;
}

/** Parsing YAML takes many times the memory that other formats do, so it gets this share of the size limit. */
const YAML_SHARE = 1 / 32;
/** Slips that YAML allows, and for which the JSON parser gives no position. */
const NOT_JSON = /,\s*[\]}]|:\s*-?[A-Z']/;
const MOST_NESTING = 64;
const MOST_FAULTS = 20;
/** Fields that hold names, where `01`, `1.10` and `true` are text. */
const NAME_FIELDS = new Set(['id', 'rack', 'from', 'to', 'task', 'node', 'component', 'name', 'job']);
const NAME_LISTS = new Set(['labels', 'tasks']);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A table's title may start with a bracket too, but not with what follows one in JSON. */
export const startsAsJson = (text: string): boolean => /^\s*(\{\s*["'}/]|\[\s*[[{"\]])/.test(text);

function keepNamesAsText(yaml: Yaml): void {
  visit(yaml, {
    Scalar(key, node, ancestors) {
      if (typeof node.value === 'string' || node.value === null || node.source === undefined) return;
      const fields = ancestors.filter(isPair).map((pair) => (isScalar(pair.key) ? String(pair.key.value) : ''));
      const [own, outer] = [fields.at(-1) ?? '', fields.at(-2) ?? ''];
      const isField = NAME_FIELDS.has(own) && outer !== 'cpu' && outer !== 'resources';
      const isName = key === 'value' ? isField || outer === 'labels' : key === 'key' || NAME_LISTS.has(own);
      if (isName && typeof node.value !== 'symbol') node.value = node.source;
    },
  });
}

/** The parser's own check compares every pair of keys. */
function checkKeys(yaml: Yaml, text: string): void {
  visit(yaml, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items)
        if (isScalar(key) && seen.size === seen.add(key.value).size)
          throw unreadableAt(
            lineAt(text, key.range?.[0] ?? 0),
            `${quote(String(key.value))} is given twice. Keep one.`,
          );
    },
  });
}

function lineIn(yaml: Yaml | undefined, text: string, path: Path): number | undefined {
  for (let length = path.length; length > 0; length--) {
    const node = yaml?.getIn(path.slice(0, length), true);
    if (isNode(node) && node.range) return lineAt(text, node.range[0]);
  }
  return undefined;
}

const yamlDocuments = (text: string): Yaml.Parsed[] =>
  parseAllDocuments(text, { merge: true, prettyErrors: false, uniqueKeys: false, logLevel: 'error' });

/**
 * Programs such as Flux fill in `${name}` before they parse, so it may stand inside brackets, where YAML allows no
 * braces. There the braces are swapped for private-use characters, which keeps every position, and then put back.
 */
function withPlaceholders(text: string): Yaml.Parsed[] {
  const plain = yamlDocuments(text);
  if (!text.includes('${') || plain.every(({ errors }) => errors.length === 0)) return plain;
  const all = yamlDocuments(text.replace(/\$\{([\w.:-]+)\}/g, '$$\ue000$1\ue001'));
  for (const yaml of all)
    visit(yaml, {
      Scalar(_, node) {
        if (typeof node.value === 'string') node.value = node.value.replaceAll('\ue000', '{').replaceAll('\ue001', '}');
      },
    });
  return all;
}

function parseYaml({ text, maxBytes }: Text): Document {
  const most = Math.floor(maxBytes * YAML_SHARE);
  if (text.length > most) throw tooLarge(`The YAML is larger than ${most} bytes, which is the limit. Use JSON or CSV.`);
  const all = withPlaceholders(text);
  const [error] = all.flatMap(({ errors }) => errors);
  if (error) throw unreadableAt(lineAt(text, error.pos[0]), `This is not valid YAML: ${error.message}.`);
  const [yaml, second] = all.filter(({ contents }) => contents && !(isScalar(contents) && contents.value === null));
  if (!yaml) throw unreadable('The file holds only comments.');
  if (second) throw unreadableAt(lineAt(text, second.range[0]), 'A second YAML document starts here. Keep one.');
  keepNamesAsText(yaml);
  checkKeys(yaml, text);
  try {
    return { syntax: 'yaml', value: yaml.toJS({ maxAliasCount: 10_000 }), lineOf: (path) => lineIn(yaml, text, path) };
  } catch (cause) {
    throw unreadable(`This is not valid YAML: ${(cause as Error).message}.`);
  }
}

/** Refuses what would cost the parser far more memory than its text suggests. */
function checkShape({ text, maxBytes }: Text): void {
  let [depth, containers] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') for (at++; at < text.length && text[at] !== '"'; at++) at += text[at] === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{') {
      if (++depth > MOST_NESTING) throw unreadableAt(lineAt(text, at), `It nests over ${MOST_NESTING} levels deep.`);
      if (++containers > maxBytes / 16) throw tooLarge('The file has too many values to read. Send fewer.');
    }
  }
}

function parseJson(source: Text): Document {
  const { text, maxBytes } = source;
  checkShape(source);
  // JSON is YAML, whose parser knows where each value stands.
  const asYaml = (): Yaml.Parsed | undefined =>
    text.length < maxBytes * YAML_SHARE ? yamlDocuments(text)[0] : undefined;
  let located: Yaml.Parsed | undefined;
  const lineOf = (path: Path): number | undefined => {
    located ??= asYaml();
    return lineIn(located, text, path);
  };
  try {
    return { syntax: 'json', value: JSON.parse(text), lineOf };
  } catch (error) {
    const { message } = error as SyntaxError;
    const offset = /position (\d+)/.exec(message)?.[1] ?? asYaml()?.errors[0]?.pos[0] ?? text.search(NOT_JSON);
    const detail = `This is not valid JSON: ${message.replace(/\s+/g, ' ')}.`;
    throw Number(offset) < 0 ? unreadable(detail) : unreadableAt(lineAt(text, Number(offset)), detail);
  }
}

export function parseDocument(source: Text): Document {
  const isJson = startsAsJson(source.text) ? !/^ya?ml$/.test(source.extension) : source.extension === 'json';
  return isJson ? parseJson(source) : parseYaml(source);
}

function faultAt(document: Document, path: Path, detail: string) {
  const line = document.lineOf(path);
  return { pointer: pointerTo(...path), detail: line ? `Line ${line}: ${detail}` : detail };
}

export const wrongAt = (document: Document, path: Path, detail: string): Refusal =>
  new Refusal('invalid-request', [faultAt(document, path, detail)]);

/** `value`, which stands at `base` in the document, as the schema reads it. */
export function conform<T>(schema: z.ZodType<T>, document: Document, value: unknown, base: Path = []): T {
  const result = schema.safeParse(value, PARSING);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, MOST_FAULTS).map((issue) => faultAt(document, ...inWords(issue, base)));
  throw new Refusal('invalid-request', faults);
}
