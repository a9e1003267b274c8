// Berth's own JSON, or the same in YAML.
import type { z } from 'zod';
import { Labels } from '../schemas/resource.ts';
import { conform, isRecord } from './input/document.ts';
import { defined } from './input/foreign.ts';
import { quoteSome, unreadable } from './input/refuse.ts';
import type { Source } from './input/source.ts';

/** What the API adds to a stored input, so that one that was downloaded can be read again. */
const LABELS = new Set(['name', 'job']);
const STORED = new Set([...LABELS, 'id', 'createdAt', 'createdBy', 'summary']);

/** A file with several fields and none of Berth's is another program's, and a list of its faults would not help. */
function refuseStranger(fields: readonly string[], known: readonly string[], field: string, list: string): void {
  const others = fields.filter((name) => !STORED.has(name));
  if (others.length < 2 || others.some((name) => known.includes(name))) return;
  throw unreadable(
    `The file is in no format that Berth reads as ${field}: its fields are ${quoteSome(fields)}, and Berth's own has ` +
      `\`${list}\`. Export it as a table, or in one of the documented formats.`,
  );
}

/** Reads the whole file or, where that is a run's request, its `field`. A bare list stands for the field `list`. */
export function readOwn<T>(source: Source, schema: z.ZodType<T> & { shape: object }, field: string, list: string): T {
  const { document } = source;
  const { value } = document;
  if (Array.isArray(value))
    return conform(schema, { ...document, lineOf: (path) => document.lineOf(path.slice(1)) }, { [list]: value });
  if (!isRecord(value)) return conform(schema, document, value);
  if (isRecord(value[field])) return conform(schema, document, value[field], [field]);
  refuseStranger(Object.keys(value), Object.keys(schema.shape), field, list);
  source.labels = conform(Labels, document, defined({ name: value.name ?? undefined, job: value.job ?? undefined }));
  const added = 'createdAt' in value ? STORED : LABELS;
  return conform(schema, document, Object.fromEntries(Object.entries(value).filter(([key]) => !added.has(key))));
}
