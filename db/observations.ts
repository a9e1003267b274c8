import { and, desc, eq } from 'drizzle-orm';
import type { Calibration } from '../schemas/calibration.ts';
import type { Sample } from '../schemas/observation.ts';
import type { Page, PageQuery } from '../schemas/page.ts';
import { type Database, inserter, type Statement } from './database.ts';
import type { Owner } from './documents.ts';
import { readPage } from './paging.ts';
import { observations } from './tables/observations.ts';

export type ObservationRow = typeof observations.$inferSelect;

export function observationStore(database: Database) {
  const { orm } = database;
  const ofJob = (tenant: string, job: string) => and(eq(observations.tenant, tenant), eq(observations.job, job));

  return {
    insert: inserter(database, observations),

    list: (run: Owner, query: PageQuery): Promise<Page<ObservationRow>> =>
      readPage(database, observations, run.tenant, query, eq(observations.run, run.id)),

    /** The job's newest, oldest first. */
    async samples(tenant: string, job: string, limit: number): Promise<Sample[]> {
      const { items } = await readPage(database, observations, tenant, { limit }, eq(observations.job, job));
      return items.map(({ sample }) => sample).reverse();
    },

    async calibration(tenant: string, job: string): Promise<Calibration | null> {
      const newest = await orm
        .select({ calibration: observations.calibration })
        .from(observations)
        .where(ofJob(tenant, job))
        .orderBy(desc(observations.id))
        .limit(1)
        .get();
      return newest?.calibration ?? null;
    },

    forgetRun: ({ id, tenant }: Owner): Statement =>
      orm.delete(observations).where(and(eq(observations.tenant, tenant), eq(observations.run, id))),

    forget: (tenant: string, job: string): Statement => orm.delete(observations).where(ofJob(tenant, job)),
  };
}
