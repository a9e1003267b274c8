// Plans for a job's smoothed traffic. The planner's verdict alone says what is better. This widens the verdict's margins,
// so that a gain must be more than noise and must pay for the restarts.
import type { Assignment, PlanRequest } from '../../schemas/plan-request.ts';
import { evaluate } from '../evaluate.ts';
import type { Steps } from '../lib/steps.ts';
import { counted, figure, percent } from '../lib/words.ts';
import { compile } from '../model/compile.ts';
import type { Settings } from '../model/model.ts';
import { amount } from '../observe/flows.ts';
import type { Decision, PlannedRun } from './decision.ts';
import type { Obstacle } from './obstacles.ts';
import type { Policy } from './policy.ts';
import { planRun, requestOf, smoothedTraffic, withOptions, withoutBudgets } from './requests.ts';
import { uncertaintyOf } from './traffic/history.ts';

/** How many standard errors of the estimate widen `slack`, and the balance limit in `improved`. */
const ERRORS = { slack: 0.5, imbalance: 2 };
/** A gain is beyond doubt if it passes margins that are wider by this many more, up to `MOST_DOUBT`. */
const DOUBT_ERRORS = { minGain: 3, slack: 1 };
const MOST_DOUBT = 0.3;

const least = (a: number | undefined, b: number | undefined): number | undefined =>
  a === undefined || b === undefined ? (a ?? b) : Math.min(a, b);

export const takesBudgets = ({ description }: Decision): boolean => (description.scheduler ?? 'auto') === 'auto';

/** Throws a `Refusal` if the traffic lacks what the job's goal needs. */
function requestFor(decision: Decision, current: Assignment[], isChangingAnyway: boolean): PlanRequest {
  const { description, policy, state } = decision;
  const request = requestOf(description, smoothedTraffic(decision), current);
  const { minGain, slack, imbalance } = compile(request).settings;
  const { load } = uncertaintyOf(state.traffic);
  const leeway = isChangingAnyway ? Math.min(ERRORS.imbalance * load, slack / 2) : 0;
  return withOptions(request, {
    minGain,
    slack: amount(slack + ERRORS.slack * load - leeway),
    ...(imbalance !== null && leeway > 0 && { imbalance: amount(imbalance + leeway) }),
    ...(takesBudgets(decision) && {
      maxMoves: least(request.options?.maxMoves, policy.maxMoves),
      maxRestarts: least(request.options?.maxRestarts, policy.maxRestarts),
    }),
  });
}

export function* propose(decision: Decision, current: Assignment[]): Steps<PlannedRun> {
  return yield* planRun(decision, requestFor(decision, current, false), decision.state.setbacks);
}

/** The run's plan, judged against another placement than the one that it started from. */
export function against({ request, plan }: PlannedRun, current: Assignment[]): PlannedRun {
  const compared = { ...withoutBudgets(request), current };
  return { request: compared, plan: evaluate({ ...compared, assignments: plan.assignments }) };
}

type Margins = Pick<Settings, 'minGain' | 'slack'>;

/** Whether a verdict of `apply` would stand under wider margins. */
function passes({ request, plan }: PlannedRun, widen: (margins: Margins) => Margins): boolean {
  const { minGain = 0, slack = 0 } = request.options ?? {};
  const wider = widen({ minGain, slack });
  if (wider.minGain === minGain && wider.slack === slack) return true;
  return (
    against({ request: withOptions(request, wider), plan }, request.current ?? []).plan.verdict?.action === 'apply'
  );
}

/** A planner finds the errors of an estimate, and takes them for gains. This says that the gain is too large for that. */
export function isBeyondDoubt({ state }: Decision, run: PlannedRun): boolean {
  const { rates, load } = uncertaintyOf(state.traffic);
  return passes(run, ({ minGain, slack }) => ({
    minGain: minGain + Math.min(DOUBT_ERRORS.minGain * Math.max(rates, load), MOST_DOUBT),
    slack: slack + Math.min(DOUBT_ERRORS.slack * load, MOST_DOUBT),
  }));
}

function excessOf({ plan: { metrics } }: PlannedRun, { maxMoves, maxRestarts }: Policy): string | null {
  const moves = metrics.moves - (metrics.forcedMoves ?? 0);
  const restarts = metrics.workersRestarted - (metrics.forcedRestarts ?? 0);
  if (moves > (maxMoves ?? Infinity)) return `It takes ${counted(moves, 'move')}, and \`maxMoves\` allows ${maxMoves}.`;
  if (restarts > (maxRestarts ?? Infinity))
    return `It restarts ${counted(restarts, 'worker')}, and \`maxRestarts\` allows ${maxRestarts}.`;
  return null;
}

/** The restarts lose a share of the work that is done within the payback time. No smaller gain is worth them. */
function shortfallOf(run: PlannedRun, { restartSeconds, paybackSeconds }: Policy): string | null {
  const { plan } = run;
  const restarted = plan.metrics.workersRestarted;
  const loss = (restarted / (plan.currentMetrics?.workers || 1)) * (restartSeconds / paybackSeconds);
  if (passes(run, ({ minGain, slack }) => ({ minGain: Math.max(minGain, loss), slack: Math.max(slack, loss) })))
    return null;
  const restarts = `restarting ${counted(restarted, 'worker')}`;
  return `That does not pay for ${restarts}, which loses ${percent(loss)} of ${figure(paybackSeconds)} s of work.`;
}

/** Why the plan is not worth its gain. */
export function lackOfGain(run: PlannedRun, policy: Policy): Obstacle | null {
  const { action, reason = '' } = run.plan.verdict ?? {};
  if (action !== 'apply') return ['no-gain', reason];
  const shortfall = shortfallOf(run, policy);
  return shortfall ? ['no-gain', `${reason} ${shortfall}`] : null;
}

export function objectionTo(run: PlannedRun, policy: Policy): Obstacle | null {
  const excess = run.plan.verdict?.action === 'apply' && excessOf(run, policy);
  return excess ? ['budget', `${run.plan.verdict?.reason} ${excess}`] : lackOfGain(run, policy);
}

/**
 * While workers restart anyway: a plan that is clearly better than the one in hand, with its verdict over that one. It
 * may pass the balance limit by what the estimate cannot resolve, since it would otherwise come as a change of its own
 * once the estimate had drifted.
 */
export function* improved(
  decision: Decision,
  current: Assignment[],
  inHand: PlannedRun,
): Steps<{ run: PlannedRun; reason: string } | null> {
  const run = yield* planRun(decision, requestFor(decision, current, true), decision.state.setbacks);
  if (objectionTo(run, decision.policy)) return null;
  const compared = against(run, inHand.plan.assignments);
  return lackOfGain(compared, decision.policy) ? null : { run, reason: compared.plan.verdict?.reason ?? '' };
}
