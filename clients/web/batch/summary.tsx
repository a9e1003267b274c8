import type { VNode } from 'preact';
import type { BatchReport, WhatIf } from '../../../schemas/batch-report.ts';
import { Figure } from '../parts/layout.tsx';
import { Prose } from '../parts/prose.tsx';
import { counted, money, times, whole } from '../words.ts';
import { supposition } from './request.ts';

function sentence({ totals: { freed, monthlyPrice, monthlyPriceBefore }, ranking }: BatchReport): string {
  const count = (action: string) => ranking.filter((job) => job.action === action).length;
  const saved = (monthlyPriceBefore ?? 0) - (monthlyPrice ?? 0);
  const parts = [
    freed.length > 0 &&
      `${counted(freed.length, 'node')} can go${saved > 0 ? `, which saves ${money(saved)} a month` : ''}.`,
    count('apply') > 0 && `${whole(count('apply'))} of ${counted(ranking.length, 'job')} should change.`,
    count('place') > 0 && `It places ${counted(count('place'), 'new job')}.`,
    count('failed') > 0 && `There is no plan for ${counted(count('failed'), 'job')}.`,
  ];
  return parts.filter(Boolean).join(' ') || 'Every job should stay where it is.';
}

const RESOURCES = { cpu: 'the cores of', link: 'the link of', task: 'the task' };

export function Summary({
  report,
  names,
  whatIf,
}: {
  report: BatchReport;
  names: readonly string[];
  whatIf?: WhatIf;
}): VNode {
  const { totals, growth } = report;
  const givesWay = report.whatIf?.givesWay;
  return (
    <section class="card headline" aria-label="Result">
      {whatIf && (
        <div class={givesWay ? 'notice bad' : 'notice'}>
          <strong>
            With {supposition(whatIf) || 'nothing changed'},{' '}
            {givesWay ? `${names[givesWay.job]} gives way first.` : 'every job fits and keeps up.'}
          </strong>
          <p>
            <Prose text={givesWay?.detail} /> Every figure on this page is for that case, also those before the moves.
          </p>
        </div>
      )}
      <h2>{sentence(report)}</h2>
      <dl class="figures">
        <Figure
          name="Nodes in use"
          value={whole(totals.nodes)}
          note={totals.fewestNodes !== null && `No fewer than ${whole(totals.fewestNodes)} would do`}
        />
        {totals.monthlyPrice !== null && (
          <Figure
            name="Price a month"
            value={money(totals.monthlyPrice)}
            note={totals.monthlyPriceBefore !== null && `Before the moves: ${money(totals.monthlyPriceBefore)}`}
          />
        )}
        {growth && (
          <Figure
            name="Headroom"
            value={times(growth.factor)}
            note={`First to fill: ${RESOURCES[growth.resource]} ${growth.id} (job ${names[growth.job]})`}
          />
        )}
        <Figure name="Moves" value={whole(totals.moves)} note={counted(totals.workersRestarted, 'worker restart')} />
      </dl>
    </section>
  );
}
