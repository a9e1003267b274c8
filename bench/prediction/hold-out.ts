import { calibrateFrom } from '../../engine/observe/calibrate.ts';
import { fitCosts } from '../../engine/observe/fit.ts';
import { forecastOf } from '../../engine/observe/observe.ts';
import type { Calibration, Costs } from '../../schemas/calibration.ts';
import type { Sample } from '../../schemas/observation.ts';
import type { Outcome } from './score.ts';
import type { Trial } from './trials.ts';

/** Round numbers chosen before anything was measured. The engine's defaults have seen the trials, so they are not used. */
const FIRST_GUESS: Costs = {
  workScale: 1,
  workerHopCpuUs: 5,
  byteCpuNs: 5,
  nodeHopCpuUs: 1,
  workerCores: 0.02,
  idleCores: 0.01,
  flushCores: 0.1,
  linkScale: 1.1,
  handOffMs: 0.5,
  workerHopMs: 1,
  nodeHopMs: 0.2,
  rackHopMs: 0.2,
  turnMs: 0.5,
  variability: 1,
};

export interface Outcomes {
  readonly throughput: Outcome[];
  readonly latency: Outcome[];
}

const samplesOf = (trials: readonly Trial[]): Sample[] =>
  trials.flatMap(({ saturated, paced }) => (paced ? [saturated, paced] : [saturated]));

/** One set of costs for all the trials. Observed CPU is taken as it is. */
export const pooledCosts = (trials: readonly Trial[]): Costs =>
  fitCosts(samplesOf(trials), FIRST_GUESS, { workScale: 0 });

/** The calibration that the API would hold had it been told of these trials in turn. */
function replayed(trials: readonly Trial[], prior: Costs): Calibration | null {
  const history: Sample[] = [];
  for (const trial of trials) {
    const others = history.filter(({ placement }) => placement !== trial.saturated.placement);
    const costs = calibrateFrom(prior, others)?.costs ?? prior;
    for (const sample of samplesOf([trial]))
      history.push({ ...sample, predicted: forecastOf(sample.features, costs, sample.observation) });
  }
  return calibrateFrom(prior, history);
}

/**
 * Predicts every trial with costs fitted, as the defaults are, to `teachers` of the other topologies alone. When
 * `calibrated`, those are then fitted to the trials of the same job that have neither its scheduler nor its placement.
 */
export function holdOut(trials: readonly Trial[], teachers: readonly Trial[], calibrated: boolean): Outcomes {
  const outcomes: Outcomes = { throughput: [], latency: [] };
  for (const job of new Set(trials.map((trial) => trial.job))) {
    const own = trials.filter((trial) => trial.job === job);
    const prior = pooledCosts(teachers.filter(({ topology }) => topology !== own[0].topology));
    for (const scheduler of new Set(own.filter((trial) => !trial.profiled).map((trial) => trial.scheduler))) {
      const held = own.filter((trial) => trial.scheduler === scheduler);
      const hidden = new Set(held.map((trial) => trial.saturated.placement));
      const taught = own.filter((trial) => !hidden.has(trial.saturated.placement));
      const calibration = calibrated ? replayed(taught, prior) : null;
      for (const trial of held) addOutcomes(outcomes, trial, calibration?.costs ?? prior, calibration);
    }
  }
  return outcomes;
}

function addOutcomes(outcomes: Outcomes, trial: Trial, costs: Costs, calibration: Calibration | null): void {
  const { job, scheduler, saturated, paced } = trial;
  // A figure that could not be predicted counts as wholly wrong.
  outcomes.throughput.push({
    job,
    scheduler,
    predicted: forecastOf(saturated.features, costs, saturated.observation).throughput ?? 0,
    measured: saturated.observation.throughput,
    spread: calibration?.throughput.spread ?? null,
  });
  if (!paced) return;
  outcomes.latency.push({
    job,
    scheduler,
    predicted: forecastOf(paced.features, costs, paced.observation).latencyMs ?? 0,
    measured: paced.observation.latencyMs ?? 0,
    spread: calibration?.latency.spread ?? null,
  });
}
