// Pieces of schemas for other programs' JSON and YAML, which quote their numbers as often as not.
import { z } from 'zod';

export const numeric = <T>(schema: z.ZodType<T>): z.ZodType<T> =>
  z.preprocess((value) => (typeof value === 'string' && /^\s*-?\.?\d/.test(value) ? Number(value) : value), schema);

/** Absent and null are the same. */
export const perhaps = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> =>
  schema.nullish().transform((value) => value ?? undefined);

/** Without the fields that are undefined, as JSON would have it. */
export const defined = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
