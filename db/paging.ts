import { and, desc, eq, gte, lt, or, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import type { Page } from '../schemas/page.ts';
import type { ListQuery } from '../schemas/resource.ts';
import type { Database } from './database.ts';
import { firstIdAt } from './ids.ts';

const DEFAULT_PAGE_SIZE = 50;

export const matching = (column: SQLiteColumn, value: string | undefined): SQL | undefined =>
  value === undefined ? undefined : eq(column, value);

/** Not LIKE, whose pattern D1 limits to 50 bytes. No index serves this: rows are read until the page is full. */
export const containing = (table: Record<'name' | 'job', SQLiteColumn>, text: string | undefined): SQL | undefined =>
  text === undefined
    ? undefined
    : or(...[table.name, table.job].map((column) => sql`instr(lower(${column}), lower(${text})) > 0`));

/** Filters by time through the id, so that the index that orders the page serves them too. */
export function madeWithin(id: SQLiteColumn, prefix: string, { since, before }: ListQuery): SQL | undefined {
  return and(
    since === undefined ? undefined : gte(id, firstIdAt(prefix, Date.parse(since))),
    before === undefined ? undefined : lt(id, firstIdAt(prefix, Date.parse(before))),
  );
}

/** One page of a tenant's rows, newest first. The cursor is the last id seen, so a page costs the same at any depth. */
export async function readPage<Table extends SQLiteTable & { id: SQLiteColumn; tenant: SQLiteColumn }>(
  { orm }: Database,
  table: Table,
  tenant: string,
  { limit = DEFAULT_PAGE_SIZE, cursor }: ListQuery,
  ...filters: (SQL | undefined)[]
): Promise<Page<Table['$inferSelect']>> {
  const rows = (await orm
    .select()
    .from(table)
    .where(and(eq(table.tenant, tenant), cursor ? lt(table.id, cursor) : undefined, ...filters))
    .orderBy(desc(table.id))
    .limit(limit + 1)) as (Table['$inferSelect'] & { id: string })[];
  return { items: rows.slice(0, limit), nextCursor: rows.length > limit ? rows[limit - 1].id : null };
}
