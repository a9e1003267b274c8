import type { VNode } from 'preact';
import type { JobItem, JobStatus } from '../../../schemas/job.ts';
import { Badge } from '../parts/layout.tsx';
import { List } from '../parts/list.tsx';
import { Prose } from '../parts/prose.tsx';
import type { Column } from '../parts/table.tsx';
import { linkTo, type Query } from '../routes.ts';
import { moment, perSecond, times, whole } from '../words.ts';
import { fallsBehind, REFRESH_MS, STATUSES, silenceOf } from './status.ts';

const headroomOf = ({ latest }: JobItem): VNode => (
  <span class={fallsBehind(latest) ? 'alarming' : undefined}>{times(latest?.headroom)}</span>
);

const statusOf = ({ status, latest }: JobItem): VNode => (
  <>
    <Badge word={status} />
    <p class="muted">{silenceOf(latest)}</p>
  </>
);

const COLUMNS: readonly Column<JobItem>[] = [
  ['Job', ({ id, name }) => <a href={linkTo('jobs', id)}>{name ?? id}</a>],
  ['Status', statusOf],
  ['Cluster', ({ clusterName }) => clusterName ?? '–'],
  ['Nodes', ({ nodes }) => whole(nodes), 'number'],
  ['Traffic', ({ latest }) => perSecond(latest?.rate), 'number'],
  ['Headroom', headroomOf, 'number'],
  ['Measured', ({ latest }) => perSecond(latest?.measuredThroughput), 'number'],
  ['Last decision', ({ at, reason }) => <Prose text={`${moment(at)}: ${reason}`} />, 'prose'],
];

export const JobList = ({ query }: { query: Query }): VNode => (
  <List<JobItem>
    section="jobs"
    title="Jobs"
    about="The running jobs that Berth watches, and replans when that pays."
    query={query}
    filters={[
      ['search', 'Part of a name', 'search'],
      ['cluster', 'Cluster', 'search'],
      ['status', 'Status', Object.keys(STATUSES)],
    ]}
    columns={COLUMNS}
    list={(client, page, signal) => {
      const wanted = {
        search: query.search,
        clusterName: query.cluster,
        status: query.status as JobStatus | undefined,
      };
      return client.listJobs({ query: { ...wanted, ...page }, signal });
    }}
    refreshMs={() => REFRESH_MS}
    hint={
      <>
        An orchestrator registers one with <code>PUT /v1/jobs/NAME</code>.
      </>
    }
  />
);
