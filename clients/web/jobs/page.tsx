import type { VNode } from 'preact';
import type { Job, JobEvent } from '../../../schemas/job.ts';
import type { Client } from '../../typescript/index.ts';
import { type DraftStore, openInEditor } from '../compose/store.ts';
import { Button } from '../parts/controls.tsx';
import { Failure, Pending } from '../parts/failure.tsx';
import { Badge, Card, Figure, Heading } from '../parts/layout.tsx';
import { Prose } from '../parts/prose.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { linkTo } from '../routes.ts';
import { GOALS, ruleInWords } from '../rule-words.ts';
import { counted, milliseconds, moment, percent, perSecond, times, whole } from '../words.ts';
import { useAction, useLoad } from '../work.ts';
import { History } from './history.tsx';
import { fallsBehind, REFRESH_MS, STATUSES, silenceOf } from './status.ts';

function versionOf({ action, version, run }: JobEvent): VNode | string {
  // The run of a piece of advice is not the version that it was given under.
  const name = action === 'advise' ? 'advice' : `v${version}`;
  return run ? <a href={linkTo('runs', run)}>{name}</a> : name;
}

const CHANGE_COLUMNS: readonly Column<JobEvent>[] = [
  ['Time', ({ at }) => <time dateTime={at}>{moment(at)}</time>],
  ['Version', versionOf],
  ['What', ({ action }) => <Badge word={action} />],
  ['Moves', ({ moves }) => whole(moves), 'number'],
  ['Restarts', ({ workersRestarted }) => whole(workersRestarted), 'number'],
  ['Why', ({ reason }) => <Prose text={reason} />, 'prose'],
];

function State({ job: { status, reason, at, latest, advice } }: { job: Job }): VNode {
  const figures = [
    ['Traffic', latest?.rate, perSecond],
    ['Headroom', latest?.headroom, times],
    ['Measured throughput', latest?.measuredThroughput, perSecond],
    ['Most, as predicted', latest?.predictedThroughput, perSecond],
    ['Measured latency', latest?.measuredLatencyMs, milliseconds],
    ['Imbalance', latest?.imbalance, percent],
  ] as const;
  const silence = silenceOf(latest);
  return (
    <section class="card headline" aria-label="State">
      <div>
        <h2>{STATUSES[status]}</h2>
        <p class="muted">
          The last decision, {moment(at)}: <Prose text={reason} />{' '}
          {advice && <a href={linkTo('runs', advice)}>See the plan that Berth advises.</a>}
        </p>
      </div>
      <dl class="figures">
        {figures.map(
          ([name, value, format]) => value != null && <Figure key={name} name={name} value={format(value)} />,
        )}
      </dl>
      {latest && silence && (
        <p class="notice warn">
          {silence}. The figures are those of {moment(latest.at)}.
        </p>
      )}
      {fallsBehind(latest) && <p class="notice bad">Its headroom is below 1, so it is predicted to fall behind.</p>}
    </section>
  );
}

function Terms({ job: { description } }: { job: Job }): VNode {
  const { options, constraints = [], policy = {} } = description;
  const settings = Object.entries(policy).map(([name, value]) => `\`${name}\` ${value}`);
  const about = `The goal: ${GOALS[options?.goal ?? 'traffic'].toLowerCase()}. The policy: ${settings.join(', ') || 'the defaults'}.`;
  return (
    <Card title="Goal and rules" about={<Prose text={about} />}>
      {constraints.length > 0 && (
        <Table
          noun="rules"
          rows={constraints}
          columns={[
            ['Rule', ruleInWords],
            ['Kind', ({ soft }) => (soft ? 'soft' : 'hard')],
          ]}
        />
      )}
    </Card>
  );
}

function about({ status, tasks, workers, nodes, appliedVersion, clusterName }: Job): VNode {
  return (
    <>
      <Badge word={status} /> {counted(tasks, 'task')} in {counted(workers, 'worker')} on {counted(nodes, 'node')}
      {appliedVersion > 0 && ` · version ${appliedVersion} runs`}
      {clusterName && (
        <>
          {' · cluster '}
          <a href={linkTo('jobs', '', { cluster: clusterName })}>{clusterName}</a>
        </>
      )}
    </>
  );
}

const loadJob = (client: Client, id: string, signal: AbortSignal) =>
  Promise.all([client.getJob({ id, signal }), client.getJobSeries({ id, signal })]);

export function JobPage({ id, drafts }: { id: string; drafts: DraftStore }): VNode {
  const { value, ...loading } = useLoad(
    (client, signal) => loadJob(client, id, signal),
    [id],
    () => REFRESH_MS,
  );
  const opening = useAction();
  if (!value) return <Pending {...loading} />;
  const [job, series] = value;
  const edit = () =>
    opening.start(async (client, signal) => openInEditor(drafts, await client.getJobRequest({ id, signal }), id));
  const actions = (
    <>
      <a class="button" href={linkTo('runs', '', { job: id })}>
        Its runs
      </a>
      <Button onClick={edit}>Try a change on a copy</Button>
    </>
  );
  return (
    <>
      <Heading title={job.name ?? id} about={about(job)} actions={actions} />
      <Failure {...loading} />
      <Failure error={opening.error} />
      <State job={job} />
      {series.points.length > 0 && <History series={series} />}
      <Card title="Changes" about="Newest first. A version leads to the run that planned it.">
        <Table noun="changes" rows={series.changes.toReversed()} columns={CHANGE_COLUMNS} />
      </Card>
      <Terms job={job} />
    </>
  );
}
