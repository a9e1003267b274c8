import { and, eq, gt, inArray, lt, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import type { Database } from './database.ts';
import { firstIdAt } from './ids.ts';
import { changes } from './tables/access.ts';
import { documents } from './tables/documents.ts';
import { resources } from './tables/resources.ts';
import { runs } from './tables/runs.ts';

const PURGED_AT_ONCE = 200;

/** An orchestrator stores these once, and may name them by id for years. */
const KEPT_KINDS = ['cluster', 'topology'];

/** Goes by the id, so that the primary key serves and no row that is kept gets read. */
const madeBefore = (id: SQLiteColumn, prefix: string, time: number): SQL | undefined =>
  and(gt(id, `${prefix}_`), lt(id, firstIdAt(prefix, time)));

export function retentionStore({ orm, atomic }: Database) {
  async function* purge(table: typeof runs | typeof resources | typeof changes, expired: SQL | undefined) {
    const ids = () => orm.select({ id: table.id }).from(table).where(expired).orderBy(table.id).limit(PURGED_AT_ONCE);
    while (await ids().get()) {
      await atomic([
        orm.delete(documents).where(inArray(documents.ownerId, ids())),
        orm.delete(table).where(inArray(table.id, ids())),
      ]);
      yield;
    }
  }

  /** A kind starts each of its ids, and `~` sorts after the rest of them. */
  async function kindAfter(kind: string): Promise<string | undefined> {
    const later = kind ? gt(resources.id, `${kind}_~`) : sql`true`;
    const row = await orm
      .select({ kind: resources.kind })
      .from(resources)
      .where(later)
      .orderBy(resources.id)
      .limit(1)
      .get();
    return row?.kind;
  }

  return {
    /** Deletes the runs that ended before this time, and the results, snapshots and changes made before it. */
    async *purgeBefore(time: number): AsyncGenerator<void> {
      yield* purge(runs, and(madeBefore(runs.id, 'run', time), lt(runs.finishedAt, time)));
      yield* purge(runs, madeBefore(runs.id, 'batch', time));
      for (let kind = await kindAfter(''); kind; kind = await kindAfter(kind))
        if (!KEPT_KINDS.includes(kind))
          yield* purge(resources, and(madeBefore(resources.id, kind, time), eq(resources.kind, kind)));
      yield* purge(changes, madeBefore(changes.id, 'change', time));
    },
  };
}
