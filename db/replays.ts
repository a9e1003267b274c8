import { and, eq, gte, inArray, lt, type SQL, sql } from 'drizzle-orm';
import { type Database, inserter, type Statement } from './database.ts';
import { firstIdAt } from './ids.ts';
import { documents } from './tables/documents.ts';
import { replays } from './tables/replays.ts';

export type ReplayRow = typeof replays.$inferSelect;

const KEPT_MS = 24 * 60 * 60 * 1000;
const PURGED_AT_ONCE = 500;

const oldestKeptId = (): string => firstIdAt('replay', Date.now() - KEPT_MS);

export function replayStore(database: Database) {
  const { orm } = database;
  const insert = inserter(database, replays);
  const find = orm
    .select()
    .from(replays)
    .where(
      and(
        eq(replays.tenant, sql.placeholder('tenant')),
        eq(replays.key, sql.placeholder('key')),
        gte(replays.id, sql.placeholder('oldest')),
      ),
    )
    .prepare();

  const idsWhere = (condition: SQL | undefined) =>
    orm.select({ id: replays.id }).from(replays).where(condition).orderBy(replays.id).limit(PURGED_AT_ONCE);
  const deleteWhere = (condition: SQL | undefined): Statement[] => [
    orm.delete(documents).where(inArray(documents.ownerId, idsWhere(condition))),
    orm.delete(replays).where(inArray(replays.id, idsWhere(condition))),
  ];

  return {
    find: async (tenant: string, key: string): Promise<ReplayRow | undefined> =>
      find.get({ tenant, key, oldest: oldestKeptId() }),

    /** Conflicts with an answer that is still kept, and replaces one that has expired. */
    insert: (row: ReplayRow): Statement[] => [
      ...deleteWhere(and(eq(replays.tenant, row.tenant), eq(replays.key, row.key), lt(replays.id, oldestKeptId()))),
      insert(row),
    ],

    delete: ({ id }: ReplayRow): Statement[] => deleteWhere(eq(replays.id, id)),

    /** Deletes some of the expired answers. False when none was left. */
    async purge(): Promise<boolean> {
      const expired = lt(replays.id, oldestKeptId());
      if (!(await idsWhere(expired).get())) return false;
      await database.atomic(deleteWhere(expired));
      return true;
    },
  };
}
