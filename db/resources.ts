import { and, eq } from 'drizzle-orm';
import type { Page } from '../schemas/page.ts';
import type { ListQuery } from '../schemas/resource.ts';
import { type Database, inserter, type Statement } from './database.ts';
import type { DocumentStore, Owner } from './documents.ts';
import { containing, madeWithin, matching, readPage } from './paging.ts';
import { resources } from './tables/resources.ts';

export type ResourceRow = typeof resources.$inferSelect;

/** A resource's kind, such as `cluster`, is also the prefix of its id. */
export function resourceStore(database: Database, documents: DocumentStore) {
  const { orm } = database;
  const is = ({ id, tenant }: Owner) => and(eq(resources.id, id), eq(resources.tenant, tenant));

  return {
    insert: inserter(database, resources),

    find: async (kind: string, owner: Owner): Promise<ResourceRow | undefined> =>
      orm
        .select()
        .from(resources)
        .where(and(is(owner), eq(resources.kind, kind)))
        .get(),

    list: (kind: string, tenant: string, query: ListQuery): Promise<Page<ResourceRow>> =>
      readPage(
        database,
        resources,
        tenant,
        query,
        eq(resources.kind, kind),
        matching(resources.name, query.name),
        matching(resources.job, query.job),
        containing(resources, query.search),
        madeWithin(resources.id, kind, query),
      ),

    delete: (owner: Owner): Statement[] => [documents.delete(owner), orm.delete(resources).where(is(owner))],
  };
}
