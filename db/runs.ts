import { and, eq, gt, type SQL, sql } from 'drizzle-orm';
import type { Page } from '../schemas/page.ts';
import type { RunListQuery } from '../schemas/run.ts';
import { type Database, inserter, type Statement } from './database.ts';
import type { DocumentStore, Owner } from './documents.ts';
import { containing, madeWithin, readPage } from './paging.ts';
import { runs } from './tables/runs.ts';

export type RunRow = typeof runs.$inferSelect;

/** A queued batch has a row among the runs, under its own id. */
export const isBatch = ({ id }: Pick<Owner, 'id'>): boolean => id.startsWith('batch_');

/** Only the filter that is likely to match fewest runs may use its index: a `+` hides the others from SQLite's planner. */
function filtersOf({ batch, name, job, status, scheduler }: RunListQuery): SQL[] {
  const [rareStatus, usualStatus] = status === 'succeeded' ? [undefined, status] : [status, undefined];
  const fewestFirst = [
    [runs.batch, batch],
    [runs.status, rareStatus],
    [runs.name, name],
    [runs.job, job],
    [runs.scheduler, scheduler],
    [runs.status, usualStatus],
  ] as const;
  return fewestFirst
    .filter(([, value]) => value !== undefined)
    .map(([column, value], rank) => (rank === 0 ? sql`${column} = ${value}` : sql`+${column} = ${value}`));
}

export function runStore(database: Database, documents: DocumentStore) {
  const { orm } = database;
  const find = orm
    .select()
    .from(runs)
    .where(and(eq(runs.id, sql.placeholder('id')), eq(runs.tenant, sql.placeholder('tenant'))))
    .prepare();

  return {
    insert: inserter(database, runs),

    find: async ({ id, tenant }: Owner): Promise<RunRow | undefined> =>
      isBatch({ id }) ? undefined : find.get({ id, tenant }),

    /** The row of a run or of a queued batch. */
    findQueued: async ({ id, tenant }: Owner): Promise<RunRow | undefined> => find.get({ id, tenant }),

    list: (tenant: string, query: RunListQuery): Promise<Page<RunRow>> =>
      readPage(
        database,
        runs,
        tenant,
        query,
        gt(runs.id, 'run_'),
        ...filtersOf(query),
        containing(runs, query.search),
        madeWithin(runs.id, 'run', query),
      ),

    delete: (run: Owner): Statement[] => [
      documents.delete(run),
      orm.delete(runs).where(and(eq(runs.id, run.id), eq(runs.tenant, run.tenant))),
    ],
  };
}
