// The seed and the length of every property test. By default a run is quick, and sees the same cases each time.
import fc from 'fast-check';

function wholeNumberIn(variable: string, least: number, fallback: number): number {
  const text = process.env[variable];
  if (!text) return fallback;
  // fast-check keeps 32 bits of a seed.
  const most = 2 ** 31 - 1;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Error(`${variable} is "${text}". It must be a whole number from ${least} to ${most}.`);
}

export const TEST_SEED = wholeNumberIn('TEST_SEED', 0, 20);
/** Multiplies each test's number of cases, and the time-outs. */
export const TEST_RUNS = wholeNumberIn('TEST_RUNS', 1, 1);

/** The second argument of `fc.assert` or `fc.sample`. */
export const seeded = (numRuns = 100) => ({ seed: TEST_SEED, numRuns: numRuns * TEST_RUNS });

/** A seed for each case of a test that generates its cases without fast-check. */
export const seeds = (count: number): number[] => fc.sample(fc.noBias(fc.nat()), seeded(count));
