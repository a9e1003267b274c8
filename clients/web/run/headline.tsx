import type { VNode } from 'preact';
import type { Goal } from '../../../schemas/options.ts';
import type { Plan } from '../../../schemas/plan.ts';
import { Badge, Figure } from '../parts/layout.tsx';
import { Prose } from '../parts/prose.tsx';
import { balanceLimitOf } from '../rule-words.ts';
import { money, percent, perSecond, short, times } from '../words.ts';
import { type Baseline, lacksTasks, mayTellOfSlip, type Sides } from './sides.ts';

type Figures = Pick<Baseline, 'metrics' | 'prediction'>;

interface Measure {
  title: string;
  of(side: Figures): number | null | undefined;
  format(value: number): string;
}

const OF_GOAL: Record<Goal, Measure> = {
  throughput: { title: 'Predicted throughput', of: ({ prediction }) => prediction?.throughput, format: perSecond },
  price: { title: 'Price a month', of: ({ metrics }) => metrics?.monthlyPrice, format: money },
  traffic: { title: 'Traffic cost', of: ({ metrics }) => metrics?.cost, format: short },
};

const OTHERS: readonly Measure[] = [
  { title: 'Headroom', of: ({ prediction }) => prediction?.headroom, format: times },
  { title: 'Over the network', of: ({ metrics }) => metrics?.interNodeRate, format: perSecond },
  { title: 'Between workers', of: ({ metrics }) => metrics?.interWorkerRate, format: perSecond },
  { title: 'Imbalance', of: ({ metrics }) => metrics?.imbalance, format: percent },
];

/** What an operator asks first: money if that is the goal, and otherwise speed. */
const leading = (goal: Goal | undefined): Measure[] =>
  goal === 'price'
    ? [OF_GOAL.price, OF_GOAL.throughput, OF_GOAL.traffic]
    : [OF_GOAL.throughput, OF_GOAL.price, OF_GOAL.traffic];

function sentence({ title, of, format }: Measure, plan: Figures, baseline: Figures, rival: string): string[] {
  const [now, then] = [of(plan), of(baseline)];
  if (now == null) return [];
  if (then == null) return [`${title} is ${format(now)}.`];
  if (Math.abs(now - then) <= 0.0005 * then) return [`${title} is the same as under ${rival}.`];
  const by = then > 0 ? `${percent(Math.abs(now / then - 1))} ` : '';
  return [`${title} is ${by}${now > then ? 'higher' : 'lower'} than under ${rival}.`];
}

/** Why the other placement's figures may look better than they are. The verdict may have said so already. */
function caveat(name: string, { metrics, violations = [], gap }: Baseline, plan: Plan, mostImbalance: number | null) {
  if (!metrics) return `${name} could not be measured: ${gap}`;
  const [violation] = violations;
  if (violation)
    return plan.verdict?.reason.includes(violation.detail) ? '' : `${name} breaks a hard limit: ${violation.detail}`;
  const isUneven = metrics.imbalance > Math.max(mostImbalance ?? Infinity, plan.metrics.imbalance) + 1e-9;
  return isUneven ? `${name} is past the balance limit of ${percent(mostImbalance)}.` : '';
}

export function Headline({ plan, sides: { before, baseline, request } }: { plan: Plan; sides: Sides }): VNode {
  const { metrics, verdict } = plan;
  const name = before?.name ?? 'Round robin';
  const rival = name === 'Current' ? 'the current placement' : 'round robin';
  const isPartial =
    name === 'Current'
      ? lacksTasks(plan)
      : before !== undefined && before.arrangement.order.length !== plan.assignments.length;
  const yardstick = isPartial ? {} : baseline;
  const measures = leading(request.options?.goal);
  const [lead, ...rest] = measures.flatMap((measure) => sentence(measure, plan, yardstick, rival));
  const mayBeSlip = isPartial && plan.warnings.some(mayTellOfSlip);
  return (
    <section class="card headline" aria-label="Result">
      <div>
        <h2>{lead}</h2>
        <p>{rest.join(' ')}</p>
        <p class="muted">
          Traffic cost is {request.options?.objective ?? 'messages'} times the distance that they travel.
          {metrics.lowerBound > 0 &&
            ` No placement on these workers, within these limits, costs less than ${short(metrics.lowerBound)}.`}{' '}
          {isPartial ? (
            `The plan or ${rival} lacks tasks, and with them their traffic, so no gain is claimed.`
          ) : (
            <Prose text={caveat(name, baseline, plan, balanceLimitOf(request.options))} />
          )}
        </p>
      </div>
      {mayBeSlip && (
        <p class="notice warn">
          The current placement names what the request does not have. Check the warnings below before you follow this
          plan: if that is a slip, its moves are needless.
        </p>
      )}
      {verdict && (
        <p>
          <Badge word={verdict.action} /> <Prose text={verdict.reason} />
        </p>
      )}
      <dl class="figures">
        {[...measures, ...OTHERS].map(({ title, of, format }) => {
          const [now, then] = [of(plan), of(yardstick)];
          const note = then != null && `${name}: ${format(then)}`;
          return now != null && <Figure key={title} name={title} value={format(now)} note={note} />;
        })}
      </dl>
    </section>
  );
}
