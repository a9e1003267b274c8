import * as d3 from 'd3-array';

/** Not a number if any value is not one. d3 would skip it, and hide a trial that measured nothing. */
export const mean = (values: readonly number[]): number =>
  values.some(Number.isNaN) ? Number.NaN : (d3.mean(values) ?? Number.NaN);

/** Of a sample. Not a number when there is only one value. */
export const standardDeviation = (values: readonly number[]): number =>
  values.some(Number.isNaN) ? Number.NaN : (d3.deviation(values) ?? Number.NaN);

export const standardError = (values: readonly number[]): number =>
  standardDeviation(values) / Math.sqrt(values.length);
