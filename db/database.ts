import { getTableColumns, sql } from 'drizzle-orm';
import type { BaseSQLiteDatabase, SQLiteInsertValue, SQLiteTable } from 'drizzle-orm/sqlite-core';

/** A write that has not been made yet. Every Drizzle query builder is one. */
export interface Statement {
  toSQL(): { sql: string; params: unknown[] };
}

/** What the store needs of better-sqlite3 or D1. */
export interface Database {
  /** Without raw queries, whose rows the two drivers shape differently, or transactions, which D1 lacks. */
  readonly orm: Omit<BaseSQLiteDatabase<'async', unknown>, 'all' | 'get' | 'transaction'>;
  /** The most bytes of a document that go into one row. */
  readonly partBytes: number;
  /** Makes all of the writes durable, or none. */
  atomic(statements: readonly Statement[]): Promise<void>;
  gzip(bytes: Uint8Array): Promise<Uint8Array>;
  /** Undefined if the content is larger than `maxBytes`. Rejects when the gzip is damaged. */
  gunzip(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array | undefined>;
  /** Inflates little more than has been read. */
  gunzipParts(parts: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array>;
}

export const rawStatement = (text: string, ...params: unknown[]): Statement => ({
  toSQL: () => ({ sql: text, params }),
});

/** Builds a table's INSERT once: building it for each row would cost more than running it. */
export function inserter<Table extends SQLiteTable>(
  { orm }: Database,
  table: Table,
): (row: Table['$inferSelect']) => Statement {
  const columns = Object.entries(getTableColumns(table));
  const blanks = Object.fromEntries(columns.map(([field]) => [field, sql`?`])) as SQLiteInsertValue<Table>;
  const text = orm.insert(table).values(blanks).toSQL().sql;
  return (row: Record<string, unknown>) =>
    rawStatement(
      text,
      ...columns.map(([field, column]) => (row[field] === null ? null : column.mapToDriverValue(row[field]))),
    );
}
