import { expect, it } from 'vitest';
import type { Schemas } from '../../typescript/index.ts';
import { comparisonView } from './comparison.ts';

const row = (rank: number, scheduler: string, metrics: object, warnings: object[] = []) =>
  ({ rank, scheduler, metrics, warnings, violations: [], balanced: true }) as unknown as Schemas['ComparisonRow'];

it('shows the price that ranks a row first, and that the row cannot keep up', () => {
  const rows = [
    row(1, 'auto', { cost: 90, monthlyPrice: 146 }, [{ code: 'too-slow', detail: 'It sustains 40%.' }]),
    row(2, 'even', { cost: 60, monthlyPrice: 730 }),
  ];
  expect(JSON.stringify(comparisonView({ rows }))).toMatch(/Price a month.*146.*730.*sustains 40%.*584 lower/);
});
