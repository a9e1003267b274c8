import { expect, test } from 'vitest';
import { report } from './report.ts';

function trial(topology: string, scheduler: string, throughput: number, round = 1, rest = {}) {
  const phase = { throughput, latencyMs: 5, failed: 0, linkBytesPerSecond: 1e6, nodeCpu: { a: 0.6 }, backgroundCpu: 0 };
  return { topology, scheduler, round, nodes: 'equal', heap: 'fixed', assignments: [], saturated: phase, ...rest };
}

test('the report gives each figure with its spread, and leaves a gap where nothing was measured', () => {
  const text = report(
    [
      trial('sol', 'default', 9000),
      trial('sol', 'auto', 18_000),
      trial('sol', 'default', 11_000, 2),
      trial('sol', 'auto', 88_000, 2),
      trial('sol', 'default', 1000, 1, { heap: 'default' }),
      trial('sol', 'auto', 3000, 1, { heap: 'default' }),
      trial('word-count', 'default', 1000),
      trial('word-count', 'auto', 1000),
      trial('word-count', 'default', 3000, 2),
      trial('word-count', 'auto', 3000, 2),
      trial('sparse', 'default', 1000),
      trial('sparse', 'one-per-node', 2000),
      trial('sparse', 'auto', 9000),
    ],
    [
      { topology: 'sol', ratios: [0.99, 0.97] },
      { topology: 'word-count', ratios: [2, 0.5] },
      { topology: 'word-count', ratios: [0.81, 0.81] },
    ],
  );
  expect(text).toContain('| sol | equal | 10.0 ± 1.4 | 53.0 ± 49.5 | – |');
  expect(text).toContain('| sol | equal | 1.00 | 4.00 ± 2.77 | – |');
  expect(text).toContain('| sol | equal | 3.00 |');
  expect(text).toContain('| sparse | equal | 2.00 | 9.00 | – |');
  expect(text).toContain("| **The study's 2** | equal | 1.00 | 2.00 ± 0.69 | – |");
  expect(text).toContain('| sol | 2.0% ± 1.0 | 2.0% | 2 |');
  expect(text).toContain('| word-count | 10.0% ± 28.9 | 0.0%, 19.0% | 4 |');
});

test("a prediction is scored at the speed that the machine had in the observed placement's turns", () => {
  const review = { prediction: { throughput: 1500, sourceRate: 1000 } };
  const text = report([trial('sol', 'first', 2000, 1, { review }), trial('sol', 'auto', 2500)], []);
  expect(text).toContain('| sol | 20% | 20% to 20% |');
});
