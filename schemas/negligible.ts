import { LIMITS } from './limits.ts';

/** Whether JSON text may spell a negligible number. It is far quicker than looking through the parsed value. */
export const mayHoldNegligible = (json: string): boolean => /\d[eE]-0*[1-9]\d|\.0{20}/.test(json);

/** The value with 0 for each number that is too small to divide by. Parts that hold none are shared, not copied. */
export function withoutNegligible<Value>(value: Value): Value {
  if (typeof value === 'number') return (Math.abs(value) < LIMITS.leastMagnitude && value !== 0 ? 0 : value) as Value;
  if (typeof value !== 'object' || value === null) return value;
  let result = value;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const part: unknown = value[key as keyof Value];
    const changed = withoutNegligible(part);
    if (Object.is(changed, part)) continue;
    if (result === value) result = (Array.isArray(value) ? [...value] : { ...value }) as typeof value;
    // The copy already has the key as its own, so even `__proto__` is an ordinary field.
    Reflect.set(result, key, changed);
  }
  return result;
}
