import { afterEach, expect, test, vi } from 'vitest';

function loadWith(seed: string, runs: string) {
  vi.stubEnv('TEST_SEED', seed).stubEnv('TEST_RUNS', runs).resetModules();
  return import('./seeds.ts');
}

// Test files share their modules, and the next must not find these settings.
afterEach(() => void vi.unstubAllEnvs().resetModules());

test('TEST_SEED changes the cases, and TEST_RUNS adds to them', async () => {
  const [usual, longer, other] = [await loadWith('', ''), await loadWith('', '3'), await loadWith('7', '3')];
  expect(usual.seeded(5)).toEqual({ seed: 20, numRuns: 5 });
  expect(other.seeded(5)).toEqual({ seed: 7, numRuns: 15 });
  expect(longer.seeds(5)).toHaveLength(15);
  expect(longer.seeds(5).slice(0, 5)).toEqual(usual.seeds(5));
  expect(other.seeds(5)).not.toEqual(longer.seeds(5));
});

test.each(['0', '0.5', 'many'])('TEST_RUNS=%s is refused, or tests would pass on no cases', async (runs) => {
  await expect(loadWith('', runs)).rejects.toThrow('must be a whole number from 1');
});
