// A page that browses what is stored, newest first. Its filters and its place in the list are in the address.
import type { ComponentChildren, VNode } from 'preact';
import type { Page } from '../../../schemas/page.ts';
import type { Client } from '../../typescript/index.ts';
import { goTo, linkTo, type Query, replaceQuery, type Section } from '../routes.ts';
import { useLoad } from '../work.ts';
import { Button, Field, plain, Select } from './controls.tsx';
import { Failure } from './failure.tsx';
import { Heading, Waiting } from './layout.tsx';
import { type Column, Table } from './table.tsx';

const PAGE_SIZE = 25;

/** A list of words is a choice among them. */
export type Filter = readonly [parameter: string, label: string, kind: 'search' | 'date' | readonly string[]];

export interface ListProps<Item> {
  section: Section;
  title: string;
  about?: string;
  noun?: string;
  query: Query;
  filters: readonly Filter[];
  columns: readonly Column<Item>[];
  list(client: Client, page: { limit: number; cursor?: string }, signal: AbortSignal): Promise<Page<Item>>;
  refreshMs?(items: readonly Item[]): number | null;
  /** What to do when there is nothing yet. */
  hint?: ComponentChildren;
  /** Shown above the filters. */
  children?: ComponentChildren;
}

function Filters({ section, query, filters }: Pick<ListProps<unknown>, 'section' | 'query' | 'filters'>): VNode {
  return (
    <div class="fields filters">
      {filters.map(([parameter, label, kind]) => {
        const onChange = (value: string) => replaceQuery(section, { ...query, [parameter]: value, pages: '' });
        const common = { label, value: query[parameter] ?? '', onChange };
        return typeof kind === 'string' ? (
          <Field key={parameter} {...common} type={kind} max={kind === 'date' ? '9999-12-31' : undefined} />
        ) : (
          <Select key={parameter} {...common} choices={[['', 'any'], ...plain(kind)]} />
        );
      })}
    </div>
  );
}

export function List<Item>(props: ListProps<Item>): VNode {
  const { section, title, about, noun = section, query, filters, columns, list, refreshMs, children } = props;
  const { hint = <a href={linkTo('')}>Start from files or an example.</a> } = props;
  // The API's cursors lead only onwards, so the address keeps those of the pages on the way.
  const cursors = query.pages?.split('.') ?? [];
  const cursor = cursors.at(-1);
  const { value: page, ...loading } = useLoad(
    (client, signal) => list(client, { limit: PAGE_SIZE, cursor }, signal),
    [linkTo(section, '', query)],
    ({ items }) => refreshMs?.(items) ?? null,
  );
  const next = page?.nextCursor;
  const turnTo = (pages: readonly string[]) => goTo(section, '', { ...query, pages: pages.join('.') });
  const isFiltered = filters.some(([parameter]) => query[parameter]);
  return (
    <>
      <Heading title={title} about={about} />
      {children}
      <Filters section={section} query={query} filters={filters} />
      <Failure {...loading} />
      {!page && !loading.error && <Waiting />}
      {page && (
        <div class="card">
          {page.items.length > 0 ? (
            <Table noun={noun} rows={page.items} columns={columns} pageSize={PAGE_SIZE} />
          ) : (
            <p class="empty">
              No {noun} {isFiltered ? 'match.' : <>yet. {hint}</>}
            </p>
          )}
          {(cursor || next) && (
            <div class="pager row">
              {cursor && <Button onClick={() => turnTo(cursors.slice(0, -1))}>Newer</Button>}
              {next && <Button onClick={() => next !== cursor && turnTo([...cursors, next])}>Older</Button>}
            </div>
          )}
        </div>
      )}
    </>
  );
}
