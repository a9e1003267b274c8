import type { VNode } from 'preact';
import type { Plan } from '../../../schemas/plan.ts';
import { Badge, Figure } from '../parts/layout.tsx';
import { Prose } from '../parts/prose.tsx';
import { percent, perSecond, short } from '../words.ts';
import type { Sides } from './sides.ts';

function sentence(cost: number, before: number | undefined, rival: string): string {
  if (before === undefined) return `This plan costs ${short(cost)}`;
  if (Math.abs(cost - before) <= 0.0005 * before) return `This plan costs the same as ${rival}`;
  if (before === 0) return `This plan costs more than ${rival}`;
  return `This plan costs ${percent(Math.abs(cost / before - 1))} ${cost < before ? 'less' : 'more'} than ${rival}`;
}

/** Empty unless both throughputs are known. */
function speedSentence(throughput: number | null, before: number | null | undefined, rival: string): string {
  if (!throughput || !before) return '';
  const change = throughput / before - 1;
  if (Math.abs(change) < 0.005) return `Predicted throughput is the same as under ${rival}. `;
  return `Predicted throughput is ${percent(Math.abs(change))} ${change > 0 ? 'higher' : 'lower'} than under ${rival}. `;
}

const times = (factor: number): string => `${short(factor)}×`;

export function Headline({ plan, sides: { before, baseline, job } }: { plan: Plan; sides: Sides }): VNode {
  const { metrics, prediction, verdict } = plan;
  const name = before?.name ?? 'Round robin';
  const rival = name === 'Current' ? 'the current placement' : 'round robin';
  const held = before?.arrangement.order.length ?? plan.assignments.length;
  // A placement that lacks tasks lacks their traffic too, so its cost is no yardstick.
  const lacksTasks = Boolean(plan.unplaced?.length) || plan.warnings.some(({ code }) => code === 'partial-current');
  const isPartial =
    name === 'Current' ? lacksTasks || held < plan.assignments.length : held !== plan.assignments.length;
  const figures = [
    ['Predicted throughput', perSecond, prediction.throughput, baseline.prediction?.throughput],
    ['Headroom', times, prediction.headroom, baseline.prediction?.headroom],
    ['Cost', short, metrics.cost, baseline.metrics?.cost],
    ['Over the network', perSecond, metrics.interNodeRate, baseline.metrics?.interNodeRate],
    ['Between workers', perSecond, metrics.interWorkerRate, baseline.metrics?.interWorkerRate],
    ['Imbalance', percent, metrics.imbalance, baseline.metrics?.imbalance],
  ] as const;
  const [violation] = baseline.violations ?? [];
  return (
    <section class="card headline" aria-label="Result">
      <div>
        <h2>
          {speedSentence(prediction.throughput, baseline.prediction?.throughput, rival)}
          {sentence(metrics.cost, isPartial ? undefined : baseline.metrics?.cost, rival)}
        </h2>
        <p class="muted">
          Cost is traffic times the distance that it travels. No placement on these workers, within these limits, costs
          less than {short(metrics.lowerBound)}.
          {isPartial &&
            held !== job.tasks.length &&
            ` ${name === 'Current' ? 'The current placement' : name} holds ${held} of ${job.tasks.length} tasks.`}
          {violation && <Prose text={` ${name} breaks a hard limit: ${violation.detail}`} />}
          {!baseline.metrics && <Prose text={` ${name} could not be measured: ${baseline.gap}`} />}
        </p>
      </div>
      {verdict && (
        <p>
          <Badge word={verdict.action} /> <Prose text={verdict.reason} />
        </p>
      )}
      <dl class="figures">
        {figures.map(
          ([title, format, now, then]) =>
            now !== null && (
              <Figure key={title} name={title} value={format(now)} note={then != null && `${name}: ${format(then)}`} />
            ),
        )}
      </dl>
    </section>
  );
}
