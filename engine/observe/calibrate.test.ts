import { expect, it } from 'vitest';
import { Calibration } from '../../schemas/calibration.ts';
import { type Observation, Sample } from '../../schemas/observation.ts';
import { calibrate, evaluate, observe } from '../index.ts';
import { DEFAULT_COSTS } from '../predict/costs.ts';
import { clusterOf } from '../testing/requests.ts';

const tasks = ['s', 't', 'u', 'v', 'w'];
/** A chain of five tasks. Bit i of `code` puts task i on the second node. */
const runOf = (code: number) => ({
  cluster: clusterOf(2, { cores: 1 }),
  traffic: {
    flows: tasks.slice(1).map((to, i) => ({ from: tasks[i], to, rate: 5000 })),
    cpu: Object.fromEntries(tasks.map((task) => [task, 0.02])),
  },
  assignments: tasks.map((task, i) => ({ task, node: 'ab'[(code >> i) & 1], slot: 0 })),
});

const fit = { observations: 0, spread: 1, pastError: null };
const { workerHopCpuUs, workerHopMs } = DEFAULT_COSTS;
const costs = { ...DEFAULT_COSTS, workScale: 1.3, workerHopCpuUs: 3 * workerHopCpuUs, workerHopMs: 3 * workerHopMs };
const predicted = (code: number, calibration: Calibration | null) => {
  const { throughput, latencyMs, ...rest } = evaluate(runOf(code), { calibration }).prediction;
  return { ...rest, throughput: throughput as number, latencyMs: latencyMs as number };
};
const truthOf = (code: number) => predicted(code, { costs, throughput: fit, latency: fit });

const measured = (code: number): [number, Observation][] => [
  [code, { throughput: truthOf(code).throughput, saturated: true }],
  [code, { throughput: 5000, latencyMs: truthOf(code).latencyMs }],
];

function historyOf(observations: [number, Observation][]): Sample[] {
  const history: Sample[] = [];
  for (const [code, observation] of observations)
    history.push(Sample.parse(JSON.parse(JSON.stringify(observe(runOf(code), observation, history)))));
  return history;
}

const errorOf = (code: number, calibration: Calibration | null, figure: 'throughput' | 'latencyMs') =>
  Math.abs(predicted(code, calibration)[figure] / truthOf(code)[figure] - 1);

const seen = [0, 3, 10, 6, 1, 13].flatMap(measured);
const UNSEEN = 18;

it('learns costs that predict a placement it has not seen, within its interval', () => {
  const calibration = Calibration.parse(calibrate(historyOf(seen)));
  for (const figure of ['throughput', 'latencyMs'] as const) {
    expect(errorOf(UNSEEN, null, figure)).toBeGreaterThan(0.3);
    expect(errorOf(UNSEEN, calibration, figure)).toBeLessThan(0.08);
    expect(predicted(UNSEEN, calibration).intervals[figure]?.low).toBeLessThan(truthOf(UNSEEN)[figure]);
    expect(predicted(UNSEEN, calibration).intervals[figure]?.high).toBeGreaterThan(truthOf(UNSEEN)[figure]);
  }
  expect(calibration.throughput).toMatchObject({ observations: 6, pastError: { observations: 6 } });
});

it('is not dragged far by one wild measurement', () => {
  const calibration = calibrate(historyOf([...seen, [7, { throughput: 1, saturated: true }]]));
  expect(errorOf(UNSEEN, calibration, 'throughput')).toBeLessThan(0.15);
});

it('follows a single measurement most of the way, and leaves what it says nothing of', () => {
  const calibration = calibrate(historyOf(measured(10).slice(0, 1)));
  expect(errorOf(10, calibration, 'throughput')).toBeLessThan(0.05);
  expect(calibration?.costs).toMatchObject({ workerHopMs, linkScale: DEFAULT_COSTS.linkScale });
  expect(predicted(10, calibration).intervals.latencyMs).toBeNull();
});

it('takes an unsaturated rate only as a floor', () => {
  const limit = predicted(3, null).throughput;
  expect(calibrate(historyOf([[3, { throughput: limit / 2 }]]))).toBeNull();
  expect(predicted(3, calibrate(historyOf([[3, { throughput: limit * 2 }]]))).throughput).toBeGreaterThan(limit * 1.8);
});

it('learns capacity from CPU, without the job ever being saturated', () => {
  const cores = (code: number) => truthOf(code).utilisation.reduce((sum, { cpu }) => sum + (cpu ?? 0), 0);
  const history = historyOf([0, 3, 10, 6].map((code) => [code, { throughput: 5000, cores: cores(code) }]));
  expect(errorOf(UNSEEN, calibrate(history), 'throughput')).toBeLessThan(0.15);
});

it('never scores itself on a placement that it has seen', () => {
  const [saturated] = measured(10);
  const history = historyOf([saturated, saturated, saturated]);
  expect(history[2].predicted.throughput).toBe(predicted(10, null).throughput);
  expect(calibrate(history)?.throughput.pastError?.median).toBeCloseTo(errorOf(10, null, 'throughput'), 2);
});

it('keeps an observation of a run that supports no prediction, and learns nothing from it', () => {
  const run = runOf(3);
  const sample = observe({ ...run, traffic: { flows: run.traffic.flows } }, { throughput: 9, saturated: true }, []);
  expect(sample).toMatchObject({ features: null, predicted: { throughput: null, latencyMs: null } });
  expect(calibrate([sample])).toBeNull();
});
