import { and, count, eq } from 'drizzle-orm';
import type { Page, PageQuery } from '../schemas/page.ts';
import { type Database, inserter, type Statement } from './database.ts';
import type { Owner } from './documents.ts';
import { readPage } from './paging.ts';
import { webhooks } from './tables/webhooks.ts';

export type WebhookRow = typeof webhooks.$inferSelect;

export function webhookStore(database: Database) {
  const { orm } = database;
  const is = ({ id, tenant }: Owner) => and(eq(webhooks.id, id), eq(webhooks.tenant, tenant));

  return {
    insert: inserter(database, webhooks),

    find: async (owner: Owner): Promise<WebhookRow | undefined> => orm.select().from(webhooks).where(is(owner)).get(),

    list: (tenant: string, query: PageQuery): Promise<Page<WebhookRow>> => readPage(database, webhooks, tenant, query),

    async count(tenant: string): Promise<number> {
      return (await orm.select({ all: count() }).from(webhooks).where(eq(webhooks.tenant, tenant)).get())?.all ?? 0;
    },

    /** It stays listed, and listens to nothing. */
    disable: (owner: Owner): Statement => orm.update(webhooks).set({ events: [] }).where(is(owner)),

    delete: (owner: Owner): Statement => orm.delete(webhooks).where(is(owner)),
  };
}
