import { and, count, eq, inArray, lte, min, notInArray, sql } from 'drizzle-orm';
import { type Database, inserter, type Statement } from './database.ts';
import type { Owner } from './documents.ts';
import type { RunRow } from './runs.ts';
import { runEndings, runs } from './tables/runs.ts';

export type Ending = Pick<RunRow, 'status'> & Partial<Pick<RunRow, 'summary' | 'error' | 'progress' | 'engine'>>;

/** Unfinished runs. Whoever claims one holds a lease on it, and another may claim it once that has run out. */
export function queueStore(database: Database) {
  const { orm } = database;
  const insertEnding = inserter(database, runEndings);
  const leased = (run: RunRow) => and(eq(runs.id, run.id), eq(runs.attempts, run.attempts), eq(runs.status, 'running'));

  return {
    async depth(tenant: string): Promise<number> {
      const unfinished = and(eq(runs.tenant, tenant), inArray(runs.status, ['queued', 'running']));
      return (await orm.select({ runs: count() }).from(runs).where(unfinished).get())?.runs ?? 0;
    },

    /** The ids of runs that may be claimed, longest waiting first. */
    async due(limit: number, by = Date.now()): Promise<string[]> {
      const rows = await orm
        .select({ id: runs.id })
        .from(runs)
        .where(lte(runs.dueAt, by))
        .orderBy(runs.dueAt)
        .limit(limit);
      return rows.map(({ id }) => id);
    },

    /** Each tenant's longest waiting run. Tenants with the fewest runs running come first, then those with fewest waiting. */
    firstDue: async (except: string[] = []): Promise<Owner[]> =>
      orm
        // Beside `min`, SQLite takes the other columns from the row that has the minimum.
        .select({ id: runs.id, tenant: runs.tenant, dueAt: min(runs.dueAt) })
        .from(runs)
        .where(and(lte(runs.dueAt, Date.now()), notInArray(runs.id, except)))
        // The `+` keeps SQLite from walking every run by the tenants' index.
        .groupBy(sql`+${runs.tenant}`)
        .orderBy(
          sql`(select count(*) from runs as other where other.tenant = runs.tenant and other.status = 'running')`,
          count(),
        ),

    /** When the run may next be claimed. Null if it has ended or is gone. */
    async dueAt(id: string): Promise<number | null> {
      return (await orm.select({ dueAt: runs.dueAt }).from(runs).where(eq(runs.id, id)).get())?.dueAt ?? null;
    },

    /** Undefined if the run has ended, is gone, or is held by another. */
    async claim(id: string, leaseMs: number): Promise<RunRow | undefined> {
      const now = Date.now();
      const [run] = await orm
        .update(runs)
        .set({ status: 'running', startedAt: now, progress: 0, dueAt: now + leaseMs, attempts: sql`attempts + 1` })
        .where(and(eq(runs.id, id), sql`(status = 'queued' or due_at <= ${now})`))
        .returning();
      return run;
    },

    renew: (run: RunRow, progress: number, leaseMs: number): Statement =>
      orm
        .update(runs)
        .set({ progress, dueAt: Date.now() + leaseMs })
        .where(leased(run)),

    /** Gives a run back, without counting the attempt against it. By default it keeps its place in the queue. */
    release: (run: RunRow, dueAt = run.createdAt): Statement =>
      orm
        .update(runs)
        .set({ status: 'queued', startedAt: null, progress: 0, dueAt, attempts: run.attempts - 1 })
        .where(leased(run)),

    /** Conflicts if the run has already ended or is gone. */
    end: ({ id, tenant }: Owner, ending: Ending, finishedAt = Date.now()): Statement[] => [
      insertEnding({ runId: id, tenant }),
      orm
        .update(runs)
        .set({ ...ending, finishedAt, dueAt: null })
        .where(eq(runs.id, id)),
    ],
  };
}
