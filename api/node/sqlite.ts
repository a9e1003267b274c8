import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { type AsyncRemoteCallback, drizzle } from 'drizzle-orm/sqlite-proxy';
import { Piscina } from 'piscina';
import type { Database } from '../../db/database.ts';
import { knownVersion, migrate } from '../../db/migrate.ts';
import { committer, statementCache } from './connection.ts';
import { WRITER_FILE } from './files.ts';
import { GroupCommit } from './group-commit.ts';
import { gunzip, gunzipParts, gzip } from './zlib.ts';

export interface SqliteDatabase extends Database {
  readonly connection: Sqlite.Database;
}

function writesOn(connection: Sqlite.Database): GroupCommit {
  const commit = committer(connection);
  return new GroupCommit(async (group) => commit(group));
}

/** Reads on the connection. Every write goes through `writes`, even one that the store awaits for its rows. */
function wrap(connection: Sqlite.Database, writes = writesOn(connection)): SqliteDatabase {
  const prepare = statementCache(connection);
  const execute: AsyncRemoteCallback = async (sql, params, method) => {
    const statement = prepare(sql);
    if (statement.readonly) return { rows: (method === 'get' ? statement.get(params) : statement.all(params)) as [] };
    const rows = await writes.write([{ sql, params }]);
    return { rows: (method === 'get' ? rows[0] : rows) as [] };
  };
  return {
    connection,
    orm: drizzle(execute),
    partBytes: 512 * 1024,
    atomic: async (statements) => void (await writes.write(statements.map((statement) => statement.toSQL()))),
    gzip,
    gunzip,
    gunzipParts,
  };
}

/** The schema version of a file that this release can use. Changes not a byte of it. */
export async function inspect(path: string): Promise<number> {
  // Closing a writable connection folds the journal into the file, and a read-only one leaves a new journal behind.
  const connection = new Sqlite(path, { fileMustExist: true, readonly: existsSync(`${path}-wal`) });
  try {
    return await knownVersion(wrap(connection));
  } finally {
    connection.close();
  }
}

/** Opens the file, or `:memory:`, and brings it up to date. */
export async function openSqlite(path: string): Promise<SqliteDatabase> {
  mkdirSync(dirname(path), { recursive: true });
  if (existsSync(path)) await inspect(path);
  // It will hold webhooks' secrets. SQLite gives its journals the same mode.
  else if (path !== ':memory:') writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  const connection = new Sqlite(path);
  try {
    const database = wrap(connection);
    await migrate(database);
    // Only now, since it writes to the file, and a newer database must be left untouched.
    connection.pragma('journal_mode = WAL');
    return database;
  } catch (error) {
    connection.close();
    throw error;
  }
}

export interface ServedDatabase extends SqliteDatabase {
  close(): Promise<void>;
}

/** For a server: writes are made on a thread of their own, so that no read waits for the disk or for the write lock. */
export async function openServedSqlite(path: string): Promise<ServedDatabase> {
  const database = await openSqlite(path);
  const { connection } = database;
  // No other connection can reach it, and it has no disk to wait for.
  if (connection.memory) return { ...database, close: async () => void connection.close() };
  const writer = new Piscina({
    filename: WRITER_FILE.href,
    minThreads: 1,
    maxThreads: 1,
    recordTiming: false,
    workerData: path,
  });
  const writes = new GroupCommit((group, transferList) => writer.run(group, { transferList }));
  return {
    ...wrap(connection, writes),
    async close() {
      await writes.settled();
      connection.close();
      await writer.run(undefined, { name: 'close' }).finally(() => writer.destroy());
    },
  };
}
