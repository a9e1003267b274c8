// What both of Prometheus's formats come to.
import type { unreadable } from '../../input/refuse.ts';

export type Sample = readonly [seconds: number, value: number];

export interface Series {
  /** Empty after `rate` or `sum`, which drop it. */
  readonly metric: string;
  readonly labels: ReadonlyMap<string, string>;
  /** By its type or its name. */
  readonly isCounter: boolean;
  readonly samples: Sample[];
  /** A refusal that says where in the file it stands. */
  refuse(detail: string): ReturnType<typeof unreadable>;
}

/** Recording rules, whose names have colons, hold rates even when they keep a counter's name. */
export const hasCounterName = (metric: string): boolean => /^[^:]*_(total|count|sum)$/.test(metric);

export function parseValue(text: string): number | undefined {
  if (/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text)) return Number(text);
  if (/^nan$/i.test(text)) return NaN;
  return /^[+-]?inf(inity)?$/i.test(text) ? Infinity : undefined;
}
