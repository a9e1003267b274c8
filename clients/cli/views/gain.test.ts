import { expect, it } from 'vitest';
import type { Plan } from '../../typescript/index.ts';
import { gainView, ownBaseline } from './gain.ts';

const replanned = {
  metrics: { cost: 50, nodes: 2 },
  prediction: { throughput: 800, headroom: 1.6 },
  currentMetrics: { cost: 100, nodes: 2 },
  currentPrediction: { throughput: 1000, headroom: 2 },
  warnings: [],
} as unknown as Plan;

const shown = (plan: Plan): string => JSON.stringify(gainView(plan, 'auto', ownBaseline(plan)));

it('speaks of throughput and headroom before cost', () => {
  expect(shown(replanned)).toMatch(/1,000.*800.*Headroom.*throughput is 20% lower.*costs 50% less/);
});

it('claims no gain over a current placement that lacks tasks', () => {
  const text = shown({ ...replanned, warnings: [{ code: 'partial-current', detail: '', subjects: [] }] });
  expect(text).toContain('no gain is claimed');
  expect(text).not.toMatch(/50%|1,000|slip/);
});

it('warns of a slip when the current placement names what is gone', () => {
  const warnings = ['gone-node', 'partial-current'].map((code) => ({ code, detail: '', subjects: [] }));
  expect(shown({ ...replanned, warnings })).toContain('a slip in one');
});

it('says how the price changes, where it does', () => {
  const atPrices = (monthlyPrice: number): Plan => ({
    ...replanned,
    metrics: { ...replanned.metrics, monthlyPrice },
    currentMetrics: { ...replanned.metrics, monthlyPrice: 700 },
  });
  expect(shown(atPrices(500))).toContain('price a month is 200 lower');
  expect(shown(atPrices(900))).toContain('price a month is 200 higher');
  expect(shown(atPrices(700))).not.toContain('price a month is');
});
