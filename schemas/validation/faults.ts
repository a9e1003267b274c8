// Finds what is wrong with a value, if anything. Zod's own issues stop at a union, do not know which
// field a misspelt one was meant to be, and number a million when a million flows are wrong. This walk is lazy.

import { z } from 'zod';
import { isObject } from '../is-object.ts';
import { ENTRY_SCHEMAS } from '../primitives.ts';
import { type Fault, pointerTo } from '../refusal.ts';
import { describeIssue, describeValue, notOneOf, subjectOf, typeName, unknownField } from './wording.ts';

type Schema = z.core.$ZodType;
type Path = readonly PropertyKey[];

const SHORT_LIST = 50;

const compiled = new WeakMap<Schema, Schema>();

/** Checks without copying. Where code may be generated, it is many times faster. */
export function accepts(schema: Schema, value: unknown): boolean {
  // `compile` tries `new Function` even under `jitless`, which breaches the dashboard's security policy.
  if (!compiled.has(schema) && !z.config().jitless) compiled.set(schema, z.compile(schema));
  return z.validate(compiled.get(schema) ?? schema, value);
}

const faultAt = (path: Path, detail: string): Fault => ({ pointer: pointerTo(...path), detail });

const hasFixedFields = ({ def }: z.ZodObject): boolean => !def.catchall || def.catchall instanceof z.ZodNever;

function* inObject(schema: z.ZodObject, value: Record<string, unknown>, path: Path): Generator<Fault> {
  const known = Object.keys(schema.shape);
  if (schema.def.catchall instanceof z.ZodNever)
    for (const field in value) if (!known.includes(field)) yield faultAt([...path, field], unknownField(field, known));
  for (const field of known) yield* faultsIn(schema.shape[field], value[field], [...path, field]);
}

function* inArray(schema: z.ZodArray, items: unknown[], path: Path): Generator<Fault> {
  // The items of a long list are small, and quick to try whole. Those of a short one may each hold a million faults.
  const isLong = items.length > SHORT_LIST;
  for (let index = 0; index < items.length; index++)
    if (!(isLong && accepts(schema.element, items[index])))
      yield* faultsIn(schema.element, items[index], [...path, index]);
}

function* inDictionary(entry: Schema, value: Record<string, unknown>, path: Path): Generator<Fault> {
  for (const key of Object.keys(value)) yield* faultsIn(entry, value[key], [...path, key]);
}

function* inTaggedUnion(schema: z.ZodDiscriminatedUnion, value: Record<string, unknown>, path: Path): Generator<Fault> {
  const tag = schema.def.discriminator;
  const tagsOf = (option: Schema): unknown[] => [...(option._zod.propValues?.[tag] ?? [])];
  const chosen = schema.options.find((option) => tagsOf(option).includes(value[tag]));
  if (chosen) yield* faultsIn(chosen, value, path);
  else yield faultAt([...path, tag], notOneOf(subjectOf([tag]), value[tag], schema.options.flatMap(tagsOf)));
}

function jsonTypeOf(schema: Schema): string {
  const { type } = schema._zod.def;
  return type === 'enum' || type === 'literal' ? 'string' : type;
}

/** The sender meant the branch that has the value's type. */
function* inUnion(schema: z.ZodUnion, value: unknown, path: Path): Generator<Fault> {
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  const meant = schema.options.filter((option) => jsonTypeOf(option) === type);
  if (meant.length !== 1 && accepts(schema, value)) return;
  if (meant.length > 0) return yield* faultsIn(meant[0], value, path);
  const types = new Set(schema.options.map((option) => typeName(jsonTypeOf(option))));
  yield faultAt(path, `${subjectOf(path)} must be ${[...types].join(' or ')}, not ${describeValue(value)}.`);
}

/** The faults of a value's parts. Undefined when the schema must judge it whole. */
function inParts(schema: Schema, value: unknown, path: Path): Iterable<Fault> | undefined {
  if (schema instanceof z.ZodOptional && value === null)
    return [faultAt(path, `${subjectOf(path)} cannot be null. Give it a value, or leave it out.`)];
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return faultsIn(schema.unwrap(), value, path);
  if (schema instanceof z.ZodObject && isObject(value) && hasFixedFields(schema)) return inObject(schema, value, path);
  if (schema instanceof z.ZodArray && Array.isArray(value)) return inArray(schema, value, path);
  const entry = ENTRY_SCHEMAS.get(schema);
  if (entry && isObject(value)) return inDictionary(entry, value, path);
  if (schema instanceof z.ZodDiscriminatedUnion)
    return isObject(value) ? inTaggedUnion(schema, value, path) : undefined;
  return schema instanceof z.ZodUnion ? inUnion(schema, value, path) : undefined;
}

function* inWhole(schema: Schema, value: unknown, path: Path): Generator<Fault> {
  if (accepts(schema, value)) return;
  for (const issue of z.safeParse(schema, value, { reportInput: true }).error?.issues ?? []) {
    const place = [...path, ...issue.path];
    yield faultAt(place, describeIssue(subjectOf(place), issue));
  }
}

export function* faultsIn(schema: Schema, value: unknown, path: Path = []): Generator<Fault> {
  const hasParts = typeof value === 'object' && value !== null;
  if (!hasParts && accepts(schema, value)) return;
  if (value === undefined) return yield faultAt(path, `${subjectOf(path)} is required. Add it.`);
  const parts = inParts(schema, value, path);
  let partsAreSound = true;
  for (const fault of parts ?? []) {
    partsAreSound = false;
    yield fault;
  }
  const hasOwnChecks = (schema._zod.def.checks?.length ?? 0) > 0 && !ENTRY_SCHEMAS.has(schema);
  if (partsAreSound && (!parts || hasOwnChecks)) yield* inWhole(schema, value, path);
}

const MOST_FAULTS = 20;

export function firstFaults(schema: z.ZodType, value: unknown): Fault[] {
  const faults: Fault[] = [];
  for (const fault of faultsIn(schema, value)) if (faults.push(fault) === MOST_FAULTS) break;
  return faults;
}
