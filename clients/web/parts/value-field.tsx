// Fields for values that are not text. An empty field is a value that is left out.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Field, type FieldProps } from './controls.tsx';

/** How a value is written in a field. */
export interface Notation<Value> {
  attributes: Partial<FieldProps>;
  print(value: Value): string;
  parse(text: string): Value;
  /** Why the text would be misread, if it would. */
  faultIn?(text: string): string | undefined;
}

const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

/** One to a line, or between commas as Kubernetes writes them. */
const entriesOf = (text: string): string[] => linesOf(text.replace(/,(?=[^,=\n]+=)/g, '\n'));

const expecting = (form: RegExp, words: string) => (text: string) => {
  const odd = entriesOf(text).find((entry) => !form.test(entry));
  return odd && `Write "${odd}" as ${words}.`;
};

function pairsOf(text: string): [string, string][] {
  return entriesOf(text).map((line) => {
    const [key, ...rest] = line.split('=');
    return [key.trim(), rest.join('=').trim()];
  });
}

const printPairs = (pairs: Record<string, string | number | string[]>): string =>
  Object.entries(pairs)
    .flatMap(([key, values]) => [values].flat().map((value) => `${key}=${value}`))
    .join('\n');

const rounded = (value: number): number => Number(value.toPrecision(12));

export const TEXT: Notation<string> = { attributes: {}, print: String, parse: String };
/** For a name that may be longer than its field, and must show whole. */
export const WRAPPED_TEXT: Notation<string> = {
  attributes: { type: 'lines' },
  print: String,
  parse: (text) => linesOf(text).join(''),
};
export const WHOLE: Notation<number> = { attributes: { type: 'number', min: 0 }, print: String, parse: Number };
export const AMOUNT: Notation<number> = { ...WHOLE, attributes: { ...WHOLE.attributes, step: 'any' } };

export const PERCENT: Notation<number> = {
  ...AMOUNT,
  print: (share) => String(rounded(100 * share)),
  parse: (text) => rounded(Number(text) / 100),
};

export const WHOLES: Notation<number[]> = {
  attributes: {},
  print: (numbers) => numbers.join(', '),
  parse: (text) => (text.match(/[^\s,]+/g) ?? []).map(Number),
  faultIn: expecting(/^[\d\s,]+$/, 'whole numbers, between commas'),
};

export const NAMES: Notation<string[]> = {
  attributes: { type: 'lines', placeholder: 'One a line' },
  print: (names) => names.join('\n'),
  parse: linesOf,
};

export const LABELS: Notation<Record<string, string>> = {
  attributes: { type: 'lines', placeholder: 'key=value' },
  print: printPairs,
  parse: (text) => Object.fromEntries(pairsOf(text)),
  faultIn: expecting(/^[^=]*[^=!]=(?!=)/, 'key=value'),
};

/** A key that is given on several lines matches any of their values. */
export const SELECTOR: Notation<Record<string, string | string[]>> = {
  ...LABELS,
  print: printPairs,
  parse(text) {
    const pairs = pairsOf(text);
    const valuesOf = (wanted: string) => pairs.flatMap(([key, value]) => (key === wanted ? value : []));
    return Object.fromEntries(pairs.map(([key, value]) => [key, valuesOf(key).length > 1 ? valuesOf(key) : value]));
  },
};

export const AMOUNTS_BY_NAME: Notation<Record<string, number>> = {
  attributes: { type: 'lines', placeholder: 'name=512' },
  print: printPairs,
  parse: (text) => Object.fromEntries(pairsOf(text).map(([key, value]) => [key, Number(value)])),
  faultIn: expecting(/^[^=]+=\s*\d+$/, 'name=512'),
};

type ValueFieldProps<Value> = Omit<FieldProps, 'value' | 'onChange'> & {
  notation: Notation<Value>;
  value: NoInfer<Value> | undefined;
  onChange(value: NoInfer<Value> | undefined): void;
};

export function ValueField<Value>({ notation, value, onChange, ...rest }: ValueFieldProps<Value>): VNode {
  const print = (each: Value | undefined) => (each === undefined ? '' : notation.print(each));
  const parse = (text: string) => (text.trim() === '' ? undefined : notation.parse(text));
  const [typed, setTyped] = useState('');
  // What is half typed, such as "0.", stays while it means the value.
  const text = print(parse(typed)) === print(value) ? typed : print(value);
  function type(next: string): void {
    setTyped(next);
    onChange(parse(next));
  }
  return <Field {...notation.attributes} {...rest} value={text} fault={notation.faultIn?.(text)} onChange={type} />;
}
