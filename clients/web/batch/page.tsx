// A batch, shown as a review of the cluster that its jobs share.
import type { VNode } from 'preact';
import type { BatchRequest } from '../../../schemas/batch.ts';
import type { BatchReport, JobGain } from '../../../schemas/batch-report.ts';
import type { Warning } from '../../../schemas/plan.ts';
import { ProblemError, type Schemas } from '../../typescript/index.ts';
import { Button } from '../parts/controls.tsx';
import { Failure, Pending, Warnings } from '../parts/failure.tsx';
import { Badge, Card, Heading } from '../parts/layout.tsx';
import { isGoing, Progress, useFollowed } from '../parts/progress.tsx';
import { Prose } from '../parts/prose.tsx';
import { jsonFile, save } from '../parts/save.ts';
import { type Column, known, Table } from '../parts/table.tsx';
import { linkTo } from '../routes.ts';
import { counted, listed, moment, money, percent, perSecond, whole } from '../words.ts';
import { orNone, useLoad } from '../work.ts';
import { LoadCard } from './load.tsx';
import { Summary } from './summary.tsx';
import { WhatIfCard } from './what-if.tsx';

type Batch = Schemas['StoredBatch'];

interface ReportProps {
  report: BatchReport;
  names: readonly string[];
}

/** The least change in throughput that shows in the table. */
const LEAST_SHOWN = 0.0005;

/** A job that stays still gains or loses by what the others do. */
function causeOf({ action, throughputGain }: JobGain): string {
  if (action !== 'keep' || throughputGain === null || Math.abs(throughputGain) < LEAST_SHOWN) return '–';
  return throughputGain < 0
    ? 'It stays, and other jobs move onto its nodes.'
    : 'It stays, and other jobs leave its nodes.';
}

function Gains({ report: { ranking, order }, names, runIds }: ReportProps & Pick<Batch, 'runIds'>): VNode {
  const stepsOf = (job: number) =>
    order.flatMap((step, at) => (step.job === job ? `${step.action === 'stop' ? 'stop at ' : ''}${at + 1}` : []));
  const columns: Column<JobGain>[] = [
    ['Job', ({ job }) => <a href={linkTo('runs', runIds[job])}>{names[job]}</a>],
    ['Verdict', ({ action }) => <Badge word={action} />],
    ['Throughput before', ({ throughputBefore }) => perSecond(throughputBefore), 'number'],
    ['Planned', ({ throughput }) => perSecond(throughput), 'number'],
    ['Gain', ({ throughputGain }) => percent(throughputGain), 'number'],
    ['Saves a month', ({ monthlySaving }) => money(monthlySaving), 'number'],
    ['Traffic cost saved', ({ costGain }) => percent(costGain), 'number'],
    ['Restarts', ({ workersRestarted }) => whole(workersRestarted), 'number'],
    ['Step', ({ job }) => stepsOf(job).join(', ') || '–', 'number'],
    ['Note', causeOf, 'prose'],
  ];
  return (
    <Card
      title="Who would gain"
      about="Throughput is predicted. Make the changes one job at a time, in the order of the steps."
    >
      <Table noun="jobs" rows={ranking} columns={known(columns, ranking)} />
    </Card>
  );
}

function Freed({ report: { totals }, names }: ReportProps): VNode {
  const { freed, unused, fewestNodes } = totals;
  const idle = unused.filter((node) => !freed.some((each) => each.node === node));
  const none =
    fewestNodes === null
      ? 'No job asks to be packed. To see what that would free, choose an aim under What if.'
      : 'No node that is in use could be emptied.';
  const columns: Column<(typeof freed)[number]>[] = [
    ['Node', ({ node }) => node],
    ['Saves a month', ({ monthlySaving }) => money(monthlySaving), 'number'],
    ['Restarts', ({ restarts }) => whole(restarts), 'number'],
    ['Of the jobs', ({ jobs }) => listed(jobs.map((job) => names[job]))],
  ];
  return (
    <Card
      title="Nodes that could go"
      about={`${freed.length > 0 ? '' : none} ${idle.length > 0 ? `Empty already: ${listed(idle, 12)}.` : ''}`}
    >
      {freed.length > 0 && <Table noun="nodes to free" rows={freed} columns={known(columns, freed)} />}
    </Card>
  );
}

const Racks = ({ report: { racks } }: Pick<ReportProps, 'report'>): VNode => (
  <Card title="If a rack is lost" about="From the planned placement, with the freed nodes still there as room.">
    <Table
      noun="racks"
      rows={racks}
      columns={[
        ['Rack', ({ rack }) => rack],
        ['Outcome', ({ status }) => <Badge word={status} />],
        ['Why', ({ detail }) => <Prose text={detail} />, 'prose'],
      ]}
    />
  </Card>
);

/** A batch's warnings point at a job by its position. */
const withNames = (warning: Warning, names: readonly string[]): Warning => ({
  ...warning,
  detail: warning.detail.replace(/"\/jobs\/(\d+)"/g, (_, job) => JSON.stringify(names[Number(job)])),
});

function Review({ batch, request }: { batch: Batch; request?: BatchRequest }): VNode {
  const { runIds, totals, load } = batch;
  const names = runIds.map((_, job) => batch.names?.[job] ?? `job ${job}`);
  if (!totals)
    return (
      <p class="notice">
        <a href={linkTo('runs', '', { batch: batch.id })}>
          An earlier release planned this batch, and kept only its runs.
        </a>
      </p>
    );
  const common = { report: batch as BatchReport, names };
  return (
    <>
      <Summary {...common} whatIf={request?.whatIf} />
      <Warnings warnings={totals.warnings.map((warning) => withNames(warning, names))} />
      {load && <LoadCard load={load} totals={totals} names={names} />}
      <Gains {...common} runIds={runIds} />
      <Freed {...common} />
      {common.report.racks.length > 0 && <Racks {...common} />}
      {request && <WhatIfCard request={request} />}
    </>
  );
}

export function BatchPage({ id }: { id: string }): VNode {
  const { value: batch, ...loading } = useFollowed(id, (client) => client.getBatch);
  const isPlanned = batch?.status === 'succeeded';
  // The figures mean nothing without what they suppose, so they wait for the request.
  const { value: asked, ...asking } = useLoad(
    async (client, signal) => isPlanned && { request: await client.getBatchRequest({ id, signal }).catch(orNone) },
    [id, isPlanned],
  );
  if (!batch) return <Pending {...loading} />;
  const request = asked ? asked.request : undefined;
  return (
    <>
      <Heading
        title={batch.name ?? id}
        about={`${isPlanned ? `${counted(batch.runIds.length, 'job')} on one cluster · ` : ''}${moment(batch.createdAt)}`}
        actions={request && <Button onClick={() => save(jsonFile(`${id}.request`, request))}>Save the request</Button>}
      />
      <Failure {...loading} />
      {isGoing(batch) && <Progress work={batch} cancel={(client) => client.cancelBatch({ id })} />}
      {batch.error && <Failure error={new ProblemError(batch.error)} />}
      {batch.status === 'cancelled' && <p class="notice">This review was cancelled.</p>}
      {isPlanned && (asked ? <Review batch={batch} request={request} /> : <Pending {...asking} />)}
    </>
  );
}
