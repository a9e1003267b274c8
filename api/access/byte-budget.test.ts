import { afterEach, expect, test, vi } from 'vitest';
import { ByteBudget } from './byte-budget.ts';

const MB = 2 ** 20;
afterEach(() => void vi.useRealTimers());

/** How many requests of this size get in before one is refused. They are never released. */
function fill(budget: ByteBudget, tenant: string, bytes: number): number {
  for (let admitted = 0; ; admitted++)
    try {
      budget.open(tenant).take(bytes);
    } catch (error) {
      expect(error).toMatchObject({ kind: 'queue-full' });
      return admitted;
    }
}

test('each tenant gets about half of what is free, and its small requests somewhat more', () => {
  vi.useFakeTimers();
  const budget = new ByteBudget(256 * MB);
  expect(['a', 'b', 'c'].map((tenant) => fill(budget, tenant, MB))).toEqual([128, 64, 32]);
  expect(fill(budget, 'c', MB / 16)).toBeGreaterThan(0);
  expect(fill(budget, 'd', MB)).toBe(6);
});

test('a request that is alone, or has begun to write, is not refused', () => {
  const budget = new ByteBudget(MB);
  const [alone, writing] = [budget.open('a'), budget.open('a')];
  alone.take(2 * MB);
  writing.commit();
  writing.take(MB);
  expect(budget.inHand).toBe(3 * MB);
  for (const allowance of [alone, writing]) allowance.release();
  writing.take(MB);
  expect(budget.inHand).toBe(0);
});

test('the bytes of requests that were dropped come back, and those of live ones do not', () => {
  vi.useFakeTimers();
  const budget = new ByteBudget(8 * MB);
  expect(fill(budget, 'a', MB)).toBe(4);
  vi.advanceTimersByTime(60_000);
  expect(fill(budget, 'a', MB)).toBe(0);
  const droppedAt = Date.now();
  vi.clearAllTimers();
  vi.setSystemTime(droppedAt + 5000);
  expect(fill(budget, 'a', MB)).toBe(4);
});
