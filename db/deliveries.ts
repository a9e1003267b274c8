import { and, eq, isNotNull, isNull, lte, notInArray, or, sql } from 'drizzle-orm';
import type { JobWebhookEvent } from '../schemas/webhook.ts';
import type { Database, Statement } from './database.ts';
import type { RunRow } from './runs.ts';
import { runs } from './tables/runs.ts';
import { deliveries, webhooks } from './tables/webhooks.ts';

export type DeliveryRow = typeof deliveries.$inferSelect;

export function deliveryStore({ orm }: Database) {
  const isAttempt = ({ webhookId, runId, attempts }: DeliveryRow) =>
    and(eq(deliveries.webhookId, webhookId), eq(deliveries.runId, runId), eq(deliveries.attempts, attempts));

  return {
    /** One delivery for each webhook that listens to the run. Made with the run's ending, so that none is lost. */
    insertFor: ({ id, tenant, job }: RunRow, jobEvent?: JobWebhookEvent): Statement =>
      orm
        .insert(deliveries)
        .select(
          sql`select id, ${id}, tenant, 'pending', 0, ${Date.now()}, null, ${jobEvent ? JSON.stringify(jobEvent) : null} from ${webhooks} where ${and(
            eq(webhooks.tenant, tenant),
            sql`${jobEvent?.type ?? 'run.ended'} in (select value from json_each(${webhooks.events}))`,
            or(isNull(webhooks.job), job === null ? undefined : eq(webhooks.job, job)),
          )}`,
        ),

    ofRun: async (runId: string): Promise<DeliveryRow[]> =>
      orm.select().from(deliveries).where(eq(deliveries.runId, runId)),

    /** The runs of a batch that have a delivery pending. */
    async pendingInBatch(batch: string): Promise<string[]> {
      const rows = await orm
        .selectDistinct({ runId: deliveries.runId })
        .from(deliveries)
        .innerJoin(runs, eq(runs.id, deliveries.runId))
        // The `+` has SQLite start from the pending deliveries, and not walk every run.
        .where(and(isNotNull(deliveries.dueAt), sql`+${runs.batch} = ${batch}`));
      return rows.map(({ runId }) => runId);
    },

    due: async (
      limit: number,
      by = Date.now(),
      exceptWebhooks: string[] = [],
      exceptTenants: string[] = [],
    ): Promise<DeliveryRow[]> =>
      orm
        .select()
        .from(deliveries)
        .where(
          and(
            lte(deliveries.dueAt, by),
            notInArray(deliveries.webhookId, exceptWebhooks),
            notInArray(deliveries.tenant, exceptTenants),
          ),
        )
        .orderBy(deliveries.dueAt)
        .limit(limit),

    /** Counts an attempt before it is made, and holds the delivery meanwhile. Undefined if another came first. */
    async claim(delivery: DeliveryRow, until: number): Promise<DeliveryRow | undefined> {
      const [claimed] = await orm
        .update(deliveries)
        .set({ attempts: delivery.attempts + 1, dueAt: until })
        .where(isAttempt(delivery))
        .returning();
      return claimed;
    },

    /** Gives a claimed delivery back, without counting the attempt. */
    release: (delivery: DeliveryRow): Statement =>
      orm
        .update(deliveries)
        .set({ attempts: delivery.attempts - 1, dueAt: Date.now() })
        .where(isAttempt(delivery)),

    postponeAll: (webhookId: string, until: number): Statement =>
      orm
        .update(deliveries)
        .set({ dueAt: until })
        .where(and(eq(deliveries.webhookId, webhookId), lte(deliveries.dueAt, until))),

    giveUpAll: (webhookId: string, lastResult: string): Statement =>
      orm
        .update(deliveries)
        .set({ status: 'failed', dueAt: null, lastResult })
        .where(and(eq(deliveries.webhookId, webhookId), eq(deliveries.status, 'pending'))),

    settle: (delivery: DeliveryRow, result: Pick<DeliveryRow, 'status' | 'dueAt' | 'lastResult'>): Statement =>
      orm.update(deliveries).set(result).where(isAttempt(delivery)),
  };
}
