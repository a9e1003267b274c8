// The answer of /api/v1/query or /api/v1/query_range, or the part of it that `jq` or `promtool` prints.
import { z } from 'zod';
import { conform, isRecord, type Path, wrongAt } from '../../input/document.ts';
import { numeric } from '../../input/foreign.ts';
import { quote, unreadable } from '../../input/refuse.ts';
import type { Source } from '../../input/source.ts';
import { hasCounterName, parseValue, type Series } from './series.ts';

const Value = z
  .union([z.string(), z.number()])
  .refine((value) => parseValue(String(value)) !== undefined, 'This is not a number')
  .transform((value) => parseValue(String(value)) ?? NaN);
const Sample = z.tuple([numeric(z.number()), Value]);
const Results = z.array(
  z
    .object({ metric: z.record(z.string(), z.string()), value: Sample.optional(), values: z.array(Sample).optional() })
    .refine(({ value, values }) => value ?? values, 'It has no `value`. Query a rate, not a histogram'),
);

function findResults(source: Source): { results: unknown; path: Path } {
  const { value } = source.document;
  if (!isRecord(value)) return { results: value, path: [] };
  if (value.status === 'error') throw unreadable(`Prometheus answered with an error: ${quote(String(value.error))}.`);
  if (Array.isArray(value.warnings) && value.warnings.length > 0)
    source.warn('prometheus-warning', `Prometheus warned: ${quote(String(value.warnings[0]))}.`);
  const [data, path] = isRecord(value.data) ? [value.data, ['data', 'result']] : [value, ['result']];
  if (data.resultType === 'scalar' || data.resultType === 'string')
    throw unreadable('The query gave a single value. Ask for a series for each sender and receiver.');
  return { results: data.result, path };
}

export function parseQueryResult(source: Source): Series[] {
  const { document } = source;
  const { results, path } = findResults(source);
  return conform(Results, document, results, path).map(({ metric: labels, value, values = [] }, at) => {
    const metric = labels.__name__ ?? '';
    return {
      metric,
      labels: new Map(Object.entries(labels)),
      isCounter: hasCounterName(metric),
      samples: value ? [value] : values,
      refuse: (detail) => wrongAt(document, [...path, at], detail),
    };
  });
}
