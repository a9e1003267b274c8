import type { Steps } from '../lib/steps.ts';
import type { Model, Placement } from '../model/model.ts';
import type { Solution } from '../objective/objective.ts';
import { disprove } from '../solver/infeasibility/disprove.ts';
import { placeWhatFits } from '../solver/partial/partial.ts';
import { solve } from '../solver/phases/solve.ts';
import { refusalOf } from '../solver/refuse/refuse.ts';
import { shapeWarnings } from '../solver/select/warnings.ts';
import type { Scheduler } from './contract/scheduler.ts';

export const auto: Scheduler = {
  id: 'auto',
  name: 'Berth',
  summary:
    'Chooses the workers and places the tasks at the least cost within every limit, rule and budget, starting from `current` if there is one.',
  citation: null,
  aspects: ['resourceAware', 'trafficAware', 'dynamic', 'heterogeneous', 'topologyAware', 'networkAware'],
  parameters: {},
  unsupported: { options: [], constraints: [] },
  run,
};

function* run(model: Model): Steps<Placement> {
  if (model.tasks.count === 0) return { slotOf: new Int32Array(0), workers: new Int32Array(0) };
  const best = mayNotFit(model) && disprove(model) ? null : yield* solveGently(model);
  if (best) return { slotOf: best.slotOf, workers: best.workers, warnings: shapeWarnings(model, best) };
  // Leaving tasks out mends anything but a floor that asks for more blocks than there are tasks.
  const isBeyondHelp = model.rules.some(
    (rule) => rule.kind === 'count' && !rule.soft && rule.atLeast > rule.tasks.count,
  );
  if (model.settings.partial && !isBeyondHelp) return yield* placeWhatFits(model);
  throw yield* refusalOf(model);
}

/**
 * A worker that houses a forced task restarts for free, so the least cost under `maxRestarts: 0` would scatter those
 * tasks and reshuffle every worker that they reach. A budget of zero moves no others, unless a hard limit needs it.
 */
function* solveGently(model: Model): Steps<Solution | null> {
  const { current, settings } = model;
  const isStandstill = settings.maxRestarts === 0 && settings.maxMoves > 0 && current?.forced.includes(1);
  const still = isStandstill ? yield* solve({ ...model, settings: { ...settings, maxMoves: 0 } }) : null;
  return still ?? (yield* solve(model));
}

const mayNotFit = ({ rules, resources, workerMemoryMb, slots }: Model): boolean =>
  rules.length > 0 || resources.length > 0 || workerMemoryMb < Infinity || slots.count === 0;
