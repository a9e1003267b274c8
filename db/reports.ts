import { and, eq, inArray, lt, lte, sql } from 'drizzle-orm';
import { LONGEST_WINDOW_SECONDS } from '../schemas/report.ts';
import { type Database, inserter } from './database.ts';
import { unpack } from './documents.ts';
import { firstIdAt } from './ids.ts';
import { reports } from './tables/reports.ts';

/** Once compressed. A report is one row, so that a window takes few queries, and D1 allows 2 MB in a row. */
export const LARGEST_REPORT_BYTES = 512 * 1024;
const KEPT_MS = 2 * 1000 * LONGEST_WINDOW_SECONDS;
const READ_AT_ONCE = 50;
const PURGED_AT_ONCE = 2000;

export interface ReportRange {
  readonly job: string;
  readonly since: number;
  readonly until: number;
}

export function reportStore(database: Database) {
  const { orm } = database;
  const page = (tenant: string, { job, until }: ReportRange, after: { endedAt: number; id: string }) =>
    orm
      .select()
      .from(reports)
      .where(
        and(
          eq(reports.tenant, tenant),
          eq(reports.job, job),
          sql`(${reports.endedAt}, ${reports.id}) > (${after.endedAt}, ${after.id})`,
          lte(reports.endedAt, until),
        ),
      )
      .orderBy(reports.endedAt, reports.id)
      .limit(READ_AT_ONCE);

  return {
    insert: inserter(database, reports),

    /** The JSON of the reports that ended in the range, earliest first. Undefined if they pass `mostBytes`. */
    async read(tenant: string, range: ReportRange, mostBytes: number): Promise<Uint8Array[] | undefined> {
      const found: Uint8Array[] = [];
      let size = 0;
      for (let after = { endedAt: range.since, id: '' }; ; ) {
        const rows = await page(tenant, range, after);
        for (const row of rows) {
          const json = await unpack(database, row);
          size += json.length;
          if (size > mostBytes) return undefined;
          found.push(json);
          after = row;
        }
        if (rows.length < READ_AT_ONCE) return found;
      }
    },

    /** Deletes some of the expired reports. False when none was left. */
    async purge(): Promise<boolean> {
      const expired = () =>
        orm
          .select({ id: reports.id })
          .from(reports)
          .where(lt(reports.id, firstIdAt('report', Date.now() - KEPT_MS)))
          .limit(PURGED_AT_ONCE);
      if (!(await expired().get())) return false;
      await database.atomic([orm.delete(reports).where(inArray(reports.id, expired()))]);
      return true;
    },
  };
}
