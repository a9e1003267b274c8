import { sql } from 'drizzle-orm';
import { type Database, rawStatement } from './database.ts';
import { MIGRATIONS } from './migrations.generated.ts';

const CREATE_VERSIONS = `CREATE TABLE IF NOT EXISTS schema_versions (
  version integer PRIMARY KEY NOT NULL,
  applied_at integer NOT NULL
)`;

/** Tables that SQLite, D1 and Wrangler keep for themselves. */
const PLATFORM_TABLE = /^(sqlite_|_cf_|d1_)/;

/** The version that this release reads and writes. */
export const SCHEMA_VERSION = MIGRATIONS.length;

/** The database is not one that this release can use. It has not been changed. */
export class UnusableDatabaseError extends Error {
  override readonly name = 'UnusableDatabaseError';
}

/** 0 for a new database. Writes nothing. */
export async function schemaVersion({ orm }: Database): Promise<number> {
  const rows = await orm.select({ name: sql<string>`name` }).from(sql`sqlite_master`).where(sql`type = 'table'`);
  const tables = rows.map(({ name }) => name).filter((name) => !PLATFORM_TABLE.test(name));
  if (tables.length === 0) return 0;
  if (!tables.includes('schema_versions'))
    throw new UnusableDatabaseError(
      `The database is not Berth's: it has a table "${tables[0]}" and no schema version. ` +
        'Give Berth a database of its own. The database was not changed.',
    );
  const [row] = await orm.select({ version: sql<number | null>`max(version)` }).from(sql`schema_versions`);
  return row.version ?? 0;
}

/** The database's version, unless a newer release has migrated it. Writes nothing. */
export async function knownVersion(database: Database, latest = SCHEMA_VERSION): Promise<number> {
  const found = await schemaVersion(database);
  if (found <= latest) return found;
  throw new UnusableDatabaseError(
    `The database has schema version ${found}, and this release knows versions up to ${latest}. ` +
      'Upgrade Berth, or restore a backup. The database was not changed.',
  );
}

/** Applies each missing migration in a transaction of its own. Several processes may do so at once. */
export async function migrate(database: Database, migrations = MIGRATIONS): Promise<void> {
  const found = await knownVersion(database, migrations.length);
  for (let version = found + 1; version <= migrations.length; version++) {
    try {
      await database.atomic([
        rawStatement(CREATE_VERSIONS),
        rawStatement('INSERT INTO schema_versions VALUES (?, ?)', version, Date.now()),
        ...migrations[version - 1].map((text) => rawStatement(text)),
      ]);
    } catch (error) {
      const appliedByAnother = (await schemaVersion(database)) >= version;
      if (!appliedByAnother) throw error;
    }
  }
}
