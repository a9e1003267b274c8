import { eq, lt, sql } from 'drizzle-orm';
import type { JobEvent, JobPoint } from '../schemas/job.ts';
import type { Page, PageQuery } from '../schemas/page.ts';
import { type Database, inserter, rawStatement, type Statement } from './database.ts';
import type { Owner } from './documents.ts';
import { readPage } from './paging.ts';
import { jobEvents } from './tables/jobs.ts';

export type JobEventRow = typeof jobEvents.$inferSelect;

/** A job keeps its newest events, and apart from those the newest that were no decision to wait. */
export const EVENTS_KEPT = { all: 300, notable: 200 };
const PURGED_AT_ONCE = 2000;

const DROP_OLD_WAITS = 'DELETE FROM job_events WHERE job_id = ? AND id <= ? AND is_wait';
const DROP_OLD_OTHERS = `DELETE FROM job_events WHERE job_id = ? AND NOT is_wait AND id <= (
  SELECT id FROM job_events WHERE job_id = ? AND NOT is_wait ORDER BY id DESC LIMIT 1 OFFSET ${EVENTS_KEPT.notable})`;

const idOf = (sequence: number): string => `event_${String(Math.max(sequence, 0)).padStart(26, '0')}`;

export function jobEventStore(database: Database) {
  const { orm } = database;
  const insert = inserter(database, jobEvents);

  return {
    /** The point goes with the first event. */
    append: ({ id: jobId, tenant }: Owner, events: readonly JobEvent[], point: JobPoint | null): Statement[] =>
      events.flatMap((event, index) => {
        const isWait = event.action === 'wait';
        const id = idOf(event.sequence);
        return [
          insert({ jobId, id, tenant, createdAt: Date.now(), isWait, event, point: index === 0 ? point : null }),
          rawStatement(DROP_OLD_WAITS, jobId, idOf(event.sequence - EVENTS_KEPT.all)),
          ...(isWait ? [] : [rawStatement(DROP_OLD_OTHERS, jobId, jobId)]),
        ];
      }),

    list: (job: Owner, query: PageQuery): Promise<Page<JobEventRow>> =>
      readPage(database, jobEvents, job.tenant, query, eq(jobEvents.jobId, job.id)),

    /** Oldest first. */
    all: async (job: Owner): Promise<JobEventRow[]> =>
      orm.select().from(jobEvents).where(eq(jobEvents.jobId, job.id)).orderBy(jobEvents.id),

    /** Deletes some of the events that were stored before this time. False when none was left. */
    async purgeBefore(time: number): Promise<boolean> {
      const expired = () =>
        orm.select({ row: sql`rowid` }).from(jobEvents).where(lt(jobEvents.createdAt, time)).limit(PURGED_AT_ONCE);
      if (!(await expired().get())) return false;
      await database.atomic([orm.delete(jobEvents).where(sql`rowid in ${expired()}`)]);
      return true;
    },
  };
}
