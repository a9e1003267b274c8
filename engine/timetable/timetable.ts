import type { Timetable, TimetableRequest, Turn } from '../../schemas/timetable.ts';
import { runToEnd, type Steps } from '../lib/steps.ts';
import { auto } from './auto.ts';
import { checkTimetable } from './check/check.ts';
import { fifo, smeras } from './policies.ts';
import { compile, type TimetableProblem } from './problem.ts';
import type { Stay } from './simulation.ts';
import { tryOut } from './trial.ts';
import { warningsOf } from './warnings.ts';

/** Shares workers between jobs over time. Takes a request that its schema has passed, and may throw a `Refusal`. */
export const timetable = (request: TimetableRequest): Timetable => runToEnd(timetableSteps(request));

/** `timetable`, yielding its progress between stretches of work. `mostTurns` lowers the limit on its size. */
export function* timetableSteps(
  request: TimetableRequest,
  { mostTurns }: { mostTurns?: number } = {},
): Steps<Timetable> {
  const problem = compile(request, mostTurns);
  const policy = request.policy ?? 'auto';
  yield 0;
  const { trial, baselines } =
    policy === 'auto'
      ? yield* auto(problem)
      : { trial: tryOut(problem, policy === 'fifo' ? fifo : smeras(problem, problem.quantum)), baselines: undefined };
  yield 0.95;
  const answer: Timetable = {
    policy,
    strategy: { ...trial.rules.strategy },
    turns: trial.history.stays.map((stay) => turnOf(problem, stay)),
    jobs: trial.jobs,
    leases: trial.leases,
    metrics: trial.metrics,
    ...(baselines && { baselines }),
    warnings: warningsOf(problem, trial),
  };
  const [violation] = checkTimetable(request, answer);
  if (violation) throw new Error(`The ${policy} timetable failed its check: ${violation}`);
  return answer;
}

function turnOf({ workers }: TimetableProblem, stay: Stay): Turn {
  const places = stay.places.map(({ worker, slots }) => ({ worker: workers[worker].id, slots }));
  return { ...stay, job: stay.job.id, places };
}
