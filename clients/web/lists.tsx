// The lists of what is stored once and never changes.
import type { VNode } from 'preact';
import type { Page } from '../../schemas/page.ts';
import type { ListQuery, Stored } from '../../schemas/resource.ts';
import type { RunItem, RunStatus } from '../../schemas/run.ts';
import type { ComparisonItem } from '../../schemas/stored-comparison.ts';
import type { TimetableItem } from '../../schemas/stored-timetable.ts';
import type { Client } from '../typescript/index.ts';
import { Badge } from './parts/layout.tsx';
import { type Filter, List, type ListProps } from './parts/list.tsx';
import { isGoing } from './parts/progress.tsx';
import type { Column } from './parts/table.tsx';
import { linkTo, type Query } from './routes.ts';
import { duration, moment, percent, short, whole } from './words.ts';

const REFRESH_MS = 2000;

/** The start of a day in the user's time zone. */
function midnight(day: string | undefined, daysLater = 0): string | undefined {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return day && !Number.isNaN(time.getTime()) ? time.toISOString() : undefined;
}

type StoredListProps<Item> = Omit<ListProps<Item>, 'list' | 'filters'> & {
  list(client: Client, query: ListQuery, signal: AbortSignal): Promise<Page<Item>>;
  filters?: readonly Filter[];
  /** Left out for what belongs to no one job. */
  hasJob?: boolean;
};

export function StoredList<Item extends Stored>(props: StoredListProps<Item>): VNode {
  const { section, query, list, columns, filters = [], hasJob = true } = props;
  const { search, name, job, from, to } = query;
  const wanted = { search, name, job, since: midnight(from), before: midnight(to, 1) };
  const jobColumn: Column<Item> = ['Job', (item) => item.job ?? '–'];
  return (
    <List<Item>
      {...props}
      list={(client, page, signal) => list(client, { ...wanted, ...page }, signal)}
      filters={[
        ['search', 'Part of a name', 'search'],
        ['name', 'Whole name', 'search'],
        ...(hasJob ? [['job', 'Job', 'search'] as const] : []),
        ['from', 'From', 'date'],
        ['to', 'To', 'date'],
        ...filters,
      ]}
      columns={[
        ['Name', (item) => <a href={linkTo(section, item.id)}>{item.name ?? item.job ?? item.id}</a>],
        ...columns,
        ...(hasJob ? [jobColumn] : []),
        ['Made', (item) => moment(item.createdAt), 'number'],
      ]}
    />
  );
}

const STATUSES: readonly RunStatus[] = ['queued', 'running', 'succeeded', 'failed', 'cancelled'];

export const RunList = ({ query }: { query: Query }): VNode => (
  <StoredList<RunItem>
    section="runs"
    title="Runs"
    query={query}
    filters={[['status', 'Status', STATUSES]]}
    list={(client, wanted, signal) =>
      client.listRuns({
        query: { ...wanted, batch: query.batch, status: query.status as RunStatus | undefined },
        signal,
      })
    }
    refreshMs={(runs) => (runs.some(isGoing) ? REFRESH_MS : null)}
    columns={[
      ['Status', (run) => <Badge word={run.status} />],
      ['Scheduler', (run) => run.scheduler],
      ['Tasks', (run) => whole(run.summary?.tasks), 'number'],
      ['Nodes', (run) => whole(run.summary?.nodes), 'number'],
      ['Cost', (run) => short(run.summary?.cost), 'number'],
      ['Imbalance', (run) => percent(run.summary?.imbalance), 'number'],
      ['Verdict', (run) => run.summary?.verdict ?? '–'],
    ]}
  />
);

export const ComparisonList = ({ query }: { query: Query }): VNode => (
  <StoredList<ComparisonItem>
    section="comparisons"
    title="Comparisons"
    query={query}
    list={(client, wanted, signal) => client.listComparisons({ query: wanted, signal })}
    columns={[
      ['Best', ({ summary }) => summary.best.join(', '), 'prose'],
      ['Compared', ({ summary }) => summary.rows, 'number'],
      ['Failed', ({ summary }) => summary.failed, 'number'],
    ]}
  />
);

export const TimetableList = ({ query }: { query: Query }): VNode => (
  <StoredList<TimetableItem>
    section="timetables"
    title="Timetables"
    query={query}
    list={(client, wanted, signal) => client.listTimetables({ query: wanted, signal })}
    columns={[
      ['Policy', ({ summary }) => summary.policy],
      ['Jobs', ({ summary }) => whole(summary.jobs), 'number'],
      ['Turns', ({ summary }) => whole(summary.turns), 'number'],
      ['Length', ({ summary }) => duration(summary.makespanSeconds), 'number'],
    ]}
  />
);
