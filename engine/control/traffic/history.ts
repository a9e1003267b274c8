// A job's traffic with the noise taken out. Messages and CPU are smoothed apart, since one may shift without the other.
import type { Topology } from '../../../schemas/topology.ts';
import type { Snapshot } from '../../../schemas/traffic.ts';
import { CPU, type Cpu, cpuEntries, cpuOf } from './cpu.ts';
import { RATES, type Rates, ratesOf } from './rates.ts';
import { resizeCpu, resizeRates } from './resize.ts';
import {
  estimateOf,
  mapSmoothed,
  type Sampled,
  type Smoothed,
  smooth,
  standardErrorOf,
  startSmoothing,
} from './smoothing.ts';
import { taskListsOf } from './tasks.ts';

export interface TrafficHistory {
  readonly rates: Smoothed<Rates>;
  /** Null until a snapshot has had any. */
  readonly cpu: Smoothed<Cpu> | null;
}

export interface TrafficEstimate {
  readonly rates: Rates;
  readonly cpu: Cpu;
}

/** Traffic has changed when it is this far from what it was, and this many standard errors. */
const LEAST_CHANGE = 0.25;
const CHANGE_ERRORS = 4;
/** Traffic this near to what it was would get the same verdict. */
const CLOSE = 0.03;

export function addSnapshot(
  history: TrafficHistory | null,
  sample: Sampled<Snapshot>,
  topology: Topology,
  confirmSeconds: number,
): { history: TrafficHistory; shifted: boolean } {
  const rateSample = { ...sample, value: ratesOf(sample.value) };
  const cpuSample = { ...sample, value: cpuOf(sample.value, taskListsOf(topology)) };
  const hasCpu = cpuSample.value.length > 0;
  const rates = history && smooth(RATES, history.rates, rateSample, confirmSeconds);
  const cpu = history?.cpu && hasCpu ? smooth(CPU, history.cpu, cpuSample, confirmSeconds) : null;
  const otherCpu = hasCpu ? startSmoothing(cpuSample) : history?.cpu && { ...history.cpu, shift: null };
  return {
    history: { rates: rates?.smoothed ?? startSmoothing(rateSample), cpu: cpu?.smoothed ?? otherCpu ?? null },
    shifted: Boolean(rates?.shifted || cpu?.shifted),
  };
}

export const trafficEstimateOf = ({ rates, cpu }: TrafficHistory): TrafficEstimate => ({
  rates: estimateOf(rates),
  cpu: cpu ? estimateOf(cpu) : [],
});

export const snapshotOf = ({ rates, cpu }: TrafficEstimate, topology: Topology): Snapshot => ({
  ...rates,
  flows: [...rates.flows],
  cpu: cpuEntries(cpu, taskListsOf(topology)),
});

/** The standard errors of the message rates and of the tasks' load, as shares. */
export function uncertaintyOf(history: TrafficHistory | null): { rates: number; load: number } {
  const rates = history ? standardErrorOf(history.rates) : 0;
  return { rates, load: history?.cpu ? standardErrorOf(history.cpu) : rates };
}

/** Whether the estimate rests on more than one snapshot. */
export const isCorroborated = (history: TrafficHistory | null): boolean => (history?.rates.samples ?? 0) > 0;

export const isShifting = ({ rates, cpu }: TrafficHistory): boolean => Boolean(rates.shift || cpu?.shift);

export function isCloseTo(history: TrafficHistory, earlier: TrafficEstimate): boolean {
  const { rates, cpu } = trafficEstimateOf(history);
  return Math.max(RATES.distance(earlier.rates, rates), CPU.distance(earlier.cpu, cpu)) < CLOSE;
}

export function differsFrom(history: TrafficHistory, earlier: TrafficEstimate): boolean {
  const [now, errors] = [trafficEstimateOf(history), uncertaintyOf(history)];
  return (
    RATES.distance(earlier.rates, now.rates) > Math.max(LEAST_CHANGE, CHANGE_ERRORS * errors.rates) ||
    CPU.distance(earlier.cpu, now.cpu) > Math.max(LEAST_CHANGE, CHANGE_ERRORS * errors.load)
  );
}

/** Forgets what has been seen since `earlier` was the estimate. */
export const revertTo = ({ rates, cpu }: TrafficHistory, earlier: TrafficEstimate): TrafficHistory => ({
  rates: mapSmoothed(rates, () => earlier.rates),
  cpu: cpu && mapSmoothed(cpu, () => earlier.cpu),
});

export function resizeHistory({ rates, cpu }: TrafficHistory, from: Topology, to: Topology): TrafficHistory {
  const [before, after] = [taskListsOf(from), taskListsOf(to)];
  return {
    rates: mapSmoothed(rates, (value) => resizeRates(value, before, after)),
    cpu: cpu && mapSmoothed(cpu, (value) => resizeCpu(value, after)),
  };
}
