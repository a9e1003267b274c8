import { expect, test } from 'vitest';
import { comparisonsOf, keyOf } from './matrix.ts';
import { report } from './report.ts';
import { WORKLOADS } from './workloads.ts';

function trial(topology: string, scheduler: string, throughput: number, round = 1) {
  const phase = { throughput, latencyMs: 5, failed: 0, linkBytesPerSecond: 1e6, nodeCpu: { a: 0.6 }, backgroundCpu: 0 };
  return {
    topology,
    scheduler,
    round,
    locality: true,
    assignments: [],
    pacedRate: 100,
    saturated: phase,
    paced: phase,
  };
}

test('the report gives each figure with its spread, and leaves a gap where nothing was measured', () => {
  const text = report(
    [
      trial('sol', 'default', 9000),
      trial('sol', 'auto', 18_000),
      trial('sol', 'default', 11_000, 2),
      trial('sol', 'auto', 88_000, 2),
      trial('word-count', 'default', 1000),
      trial('word-count', 'auto', 1000),
      trial('word-count', 'default', 3000, 2),
      trial('word-count', 'auto', 3000, 2),
      trial('sparse', 'default', 1000),
      trial('sparse', 'auto', 9000),
    ],
    [
      { topology: 'sol', ratios: [0.99, 0.97] },
      { topology: 'word-count', ratios: [2, 0.5] },
      { topology: 'word-count', ratios: [0.81, 0.81] },
    ],
  );
  expect(text).toContain('| sol | on | 10.0 ± 1.4 | – | – | – | – | 53.0 ± 49.5 |');
  expect(text).toContain('| sol | on | – | – | – | – | 4.00 ± 2.77 |');
  expect(text).toContain('| word-count | on | – | – | – | – | 1.00 ± 0.00 |');
  expect(text).toContain('| sparse | on | – | – | – | – | 9.00 |');
  expect(text).toContain("| Geometric mean of the study's 2 | on | – | – | – | – | 2.00 ± 0.69 |");
  expect(text).toContain('| sol | 2.0% ± 1.0 | 2.0% | 2 |');
  expect(text).toContain('| word-count | 10.0% ± 28.9 | 0.0%, 19.0% | 4 |');
});

test("every round has the same trials, Storm's default first and the rest in another order", () => {
  const [one, two] = [1, 2].map((round) =>
    comparisonsOf(round, WORKLOADS[0])
      .flat()
      .map((cell) => keyOf({ ...cell, round: 0 })),
  );
  expect(one).toHaveLength(13);
  expect(two.toSorted()).toEqual(one.toSorted());
  expect(two).not.toEqual(one);
  expect(two[0]).toBe('sol default locality-on round-0');
});
