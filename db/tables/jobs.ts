import { sql } from 'drizzle-orm';
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { JobEvent, JobPoint, JobStatus, JobSummary } from '../../schemas/job.ts';
import { owned } from './columns.ts';

export type JobDocument = 'description' | 'state' | 'assignment';

/** A job under Berth's control. Its description, its state and its assignment are documents. */
export const jobs = sqliteTable(
  'jobs',
  {
    ...owned(),
    /** The name in its path. The id is Berth's own, so a job that is deleted and made again is another. */
    job: text('job').notNull(),
    name: text('name'),
    clusterName: text('cluster_name'),
    /** Counts its writes. */
    revision: integer('revision').notNull(),
    /** The revision that wrote each document, which is part of the document's name. */
    documents: text('documents', { mode: 'json' }).$type<Record<JobDocument, number>>().notNull(),
    status: text('status').$type<JobStatus>().notNull(),
    summary: text('summary', { mode: 'json' }).$type<JobSummary>().notNull(),
    /** No worker's report that ends before this can complete a snapshot. */
    reportsDueAt: integer('reports_due_at').notNull(),
    /** The runs of its last decisions, oldest first. */
    runs: text('runs', { mode: 'json' }).$type<string[]>().notNull(),
  },
  (table) => [
    uniqueIndex('jobs_by_name').on(table.tenant, table.job),
    index('jobs_by_tenant').on(table.tenant, table.id),
    index('jobs_by_cluster').on(table.tenant, table.clusterName, table.id).where(sql`cluster_name is not null`),
    index('jobs_by_status').on(table.status),
  ],
);

export const jobEvents = sqliteTable(
  'job_events',
  {
    jobId: text('job_id')
      .notNull()
      .references(() => jobs.id, { onDelete: 'cascade' }),
    /** Made from the event's sequence number, so that it serves as a page's cursor. */
    id: text('id').notNull(),
    tenant: text('tenant').notNull(),
    createdAt: integer('created_at').notNull(),
    /** Decisions to wait are many, and are kept apart from the others so that they push none out. */
    isWait: integer('is_wait', { mode: 'boolean' }).notNull(),
    event: text('event', { mode: 'json' }).$type<JobEvent>().notNull(),
    /** Of the snapshot that set it off. */
    point: text('point', { mode: 'json' }).$type<JobPoint>(),
  },
  (table) => [primaryKey({ columns: [table.jobId, table.id] }), index('job_events_by_age').on(table.createdAt)],
);

/** One row for each `clusterName` in use. Its stamp changes with what any of its jobs is, or where that runs. */
export const sharedClusters = sqliteTable(
  'shared_clusters',
  { tenant: text('tenant').notNull(), name: text('name').notNull(), stamp: text('stamp').notNull() },
  (table) => [primaryKey({ columns: [table.tenant, table.name] })],
);
