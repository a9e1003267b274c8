import { sum } from 'd3-array';
import type { JobGain } from '../../schemas/batch-report.ts';
import { rounded } from '../predict/caveats.ts';
import { predictionOf } from './limits.ts';
import type { BatchOutcome } from './outcome.ts';
import { predictBefore } from './repredict.ts';
import type { Member } from './state/member.ts';
import type { Occupancy } from './state/occupancy.ts';
import { TRANSFER } from './state/site.ts';

/**
 * The jobs that should change come first, by the sum of two shares: of their throughput that they gain, and of their
 * price that they save. Traffic cost breaks ties.
 */
export function rankingOf(
  before: Occupancy,
  after: Occupancy,
  jobs: readonly Member[],
  outcomes: readonly BatchOutcome[],
): JobGain[] {
  const rows = jobs.map((job) => {
    const gain = gainOf(before, after, job, outcomes[job.index]);
    const price = priceOf(before, job, () => true);
    return { gain, worth: (gain.throughputGain ?? 0) + (price > 0 ? (gain.monthlySaving ?? 0) / price : 0) };
  });
  const groupOf = ({ action }: JobGain): number => ['apply', 'keep', 'place', 'failed'].indexOf(action);
  rows.sort(
    (a, b) => groupOf(a.gain) - groupOf(b.gain) || b.worth - a.worth || (b.gain.costGain ?? 0) - (a.gain.costGain ?? 0),
  );
  return rows.map(({ gain }) => gain);
}

/** The job's bytes between racks, and its share of each of these nodes, by workers. */
function priceOf(occupancy: Occupancy, job: Member, counts: (node: number) => boolean): number {
  return sum(occupancy.workersOf(job), ({ node, demand }) => {
    const share = counts(node) ? occupancy.site.monthlyPrice[node] / occupancy.workersOn[node].length : 0;
    return demand[TRANSFER] + share;
  });
}

function gainOf(before: Occupancy, after: Occupancy, job: Member, outcome: BatchOutcome): JobGain {
  const { plan } = outcome;
  const action = plan ? (plan.verdict?.action ?? 'place') : 'failed';
  const [was, is] = [predictBefore(before, job), predictionOf(outcome)];
  const figure = (['headroom', 'throughput'] as const).find((name) => was?.[name] && is?.[name]);
  const isWhole = sum(before.workersOf(job), ({ tasks }) => tasks.length) === job.model.tasks.count;
  const cost = action === 'apply' && isWhole ? plan?.currentMetrics?.cost : undefined;
  // Money is saved only on nodes that go, and spent only on nodes that come on.
  const saving =
    priceOf(before, job, (node) => !after.isInUse(node)) - priceOf(after, job, (node) => !before.isInUse(node));
  return {
    job: job.index,
    action,
    throughputBefore: was?.throughput ?? null,
    throughput: is?.throughput ?? null,
    throughputGain: figure ? rounded((is?.[figure] ?? 0) / (was?.[figure] ?? 1) - 1) : null,
    monthlySaving: after.site.isPriced ? rounded(saving, 9) : null,
    costGain: plan && cost ? rounded(1 - plan.metrics.cost / cost) : null,
    moves: action === 'apply' ? (plan?.metrics.moves ?? 0) : 0,
    workersRestarted: action === 'apply' ? (plan?.metrics.workersRestarted ?? 0) : 0,
  };
}
