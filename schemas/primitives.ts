import { z } from 'zod';
import { isObject } from './is-object.ts';
import { LIMITS } from './limits.ts';

export const Id = z.string().min(1).max(LIMITS.idLength);
export const Amount = z.number().min(0).max(LIMITS.magnitude);
export const PositiveAmount = z.number().positive({ abort: true }).min(LIMITS.leastMagnitude).max(LIMITS.magnitude);
export const Count = z.int().min(0).max(1e9);
export const SlotNumber = z.int().min(0);
export const Level = z.enum(['worker', 'node', 'rack']);
export type Level = z.infer<typeof Level>;

/** The schema of each dictionary's entries, so that its faults can be found one by one. */
export const ENTRY_SCHEMAS = new WeakMap<z.core.$ZodType, z.ZodType>();

/** An object keyed by users' names. `z.record` would silently drop the key `__proto__`. */
export function dictionary<T>(
  entry: z.ZodType<T>,
  description: string,
): z.ZodType<Record<string, T>, Record<string, T>> {
  const { $schema: _, ...additionalProperties } = z.toJSONSchema(entry);
  const schema = z
    .custom<Record<string, T>>()
    .superRefine((input, context) => {
      if (!isObject(input)) return context.addIssue({ code: 'invalid_type', expected: 'object', input });
      // Only the first wrong entry: there may be a million.
      const key = Object.keys(input).find((name) => !z.validate(entry, input[name]));
      if (key === undefined) return;
      for (const issue of entry.safeParse(input[key]).error?.issues ?? [])
        context.addIssue({ ...issue, input: input[key], path: [key, ...issue.path] } as z.core.$ZodSuperRefineIssue);
    })
    .meta({ type: 'object', additionalProperties, description });
  ENTRY_SCHEMAS.set(schema, entry);
  return schema;
}
