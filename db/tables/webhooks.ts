import { sql } from 'drizzle-orm';
import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { JobWebhookEvent, WebhookTopic } from '../../schemas/webhook.ts';
import { owned } from './columns.ts';
import { runs } from './runs.ts';

export const webhooks = sqliteTable(
  'webhooks',
  {
    ...owned(),
    url: text('url').notNull(),
    job: text('job'),
    secret: text('secret').notNull(),
    events: text('events', { mode: 'json' }).$type<WebhookTopic[]>().notNull().default(['run.ended']),
  },
  (table) => [index('webhooks_by_tenant').on(table.tenant, table.id)],
);

/** The news of one run, for one webhook. */
export const deliveries = sqliteTable(
  'deliveries',
  {
    webhookId: text('webhook_id')
      .notNull()
      .references(() => webhooks.id, { onDelete: 'cascade' }),
    runId: text('run_id')
      .notNull()
      .references(() => runs.id, { onDelete: 'cascade' }),
    tenant: text('tenant').notNull(),
    status: text('status', { enum: ['pending', 'delivered', 'failed'] }).notNull(),
    attempts: integer('attempts').notNull(),
    /** When to try next. Null once it is delivered or given up. */
    dueAt: integer('due_at'),
    lastResult: text('last_result'),
    /** The job's decision that made the run. Null for a run that was queued. */
    jobEvent: text('job_event', { mode: 'json' }).$type<JobWebhookEvent>(),
  },
  (table) => [
    primaryKey({ columns: [table.webhookId, table.runId] }),
    index('deliveries_by_run').on(table.runId),
    index('deliveries_due').on(table.dueAt).where(sql`due_at is not null`),
  ],
);
