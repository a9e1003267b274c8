import { index, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Calibration } from '../../schemas/calibration.ts';
import type { Sample } from '../../schemas/observation.ts';
import { owned } from './columns.ts';

/** What was measured under a run's plan. A row outlives its run, since its job goes on learning from it. */
export const observations = sqliteTable(
  'observations',
  {
    ...owned(),
    run: text('run').notNull(),
    job: text('job'),
    sample: text('sample', { mode: 'json' }).$type<Sample>().notNull(),
    /** The job's, once this was learned from. Planning reads the newest and fits nothing. */
    calibration: text('calibration', { mode: 'json' }).$type<Calibration>(),
  },
  (table) => [
    index('observations_by_run').on(table.tenant, table.run, table.id),
    index('observations_by_job').on(table.tenant, table.job, table.id),
  ],
);
