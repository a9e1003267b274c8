// Berth's own JSON, or the same in YAML.
import type { z } from 'zod';
import { Labels } from '../schemas/resource.ts';
import { conform, isRecord } from './input/document.ts';
import { defined } from './input/foreign.ts';
import type { Source } from './input/source.ts';

/** What the API adds to a stored input, so that one that was downloaded can be read again. */
const LABELS = new Set(['name', 'job']);
const STORED = new Set([...LABELS, 'id', 'createdAt', 'createdBy', 'summary']);

/** Reads the whole file or, where that is a run's request, its `field`. A bare list stands for the field `list`. */
export function readOwn<T>(source: Source, schema: z.ZodType<T>, field: string, list: string): T {
  const { document } = source;
  const { value } = document;
  if (Array.isArray(value))
    return conform(schema, { ...document, lineOf: (path) => document.lineOf(path.slice(1)) }, { [list]: value });
  if (!isRecord(value)) return conform(schema, document, value);
  if (isRecord(value[field])) return conform(schema, document, value[field], [field]);
  source.labels = conform(Labels, document, defined({ name: value.name ?? undefined, job: value.job ?? undefined }));
  const added = 'createdAt' in value ? STORED : LABELS;
  return conform(schema, document, Object.fromEntries(Object.entries(value).filter(([key]) => !added.has(key))));
}
