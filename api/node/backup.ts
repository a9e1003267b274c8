import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { UnusableDatabaseError } from '../../db/migrate.ts';
import { ConfigError } from '../runtime/config.ts';
import { inspect, openSqlite } from './sqlite.ts';

const JOURNALS = ['-wal', '-shm', '-journal'];
const ALL_PAGES = 2 ** 31 - 1;
const LOCK_WAIT_MS = 30_000;

const isDamage = (error: unknown): boolean =>
  error instanceof Sqlite.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code);

function withConnection<Result>(path: string, use: (connection: Sqlite.Database) => Result): Result {
  const connection = new Sqlite(path, { fileMustExist: true });
  try {
    return use(connection);
  } finally {
    connection.close();
  }
}

function flush(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function renameDurably(from: string, to: string): void {
  flush(from);
  renameSync(from, to);
  if (process.platform !== 'win32') flush(dirname(to));
}

/** A checked copy of `source` as of one instant, beside `neighbour`. It is removed unless `use` renames it. */
async function withCopy<Result>(source: string, neighbour: string, use: (copy: string) => Promise<Result>) {
  const copy = `${neighbour}.${process.pid}.partial`;
  mkdirSync(dirname(copy), { recursive: true });
  // It holds webhooks' secrets, so only its owner may read it.
  closeSync(openSync(copy, 'w', 0o600));
  try {
    // One read transaction, which blocks no writer. SQLite's backup API would start again after every write.
    withConnection(source, (connection) => connection.prepare('VACUUM INTO ?').run(copy));
    const verdict = withConnection(copy, (connection) => connection.pragma('integrity_check(1)', { simple: true }));
    if (verdict !== 'ok') throw new Sqlite.SqliteError(`${source} is damaged: ${verdict}`, 'SQLITE_CORRUPT');
    return await use(copy);
  } finally {
    for (const suffix of ['', ...JOURNALS]) rmSync(copy + suffix, { force: true });
  }
}

/** Copies a database, which may be in use, into one new file. The file appears whole or not at all. */
export async function backUp(database: string, file: string): Promise<void> {
  if (!existsSync(database)) throw new ConfigError(`There is no database at ${database}. Set --db or BERTH_DB.`);
  if (existsSync(file)) throw new ConfigError(`${file} exists, and a backup overwrites nothing. Name a new file.`);
  await withCopy(database, file, async (copy) => renameDurably(copy, file));
}

async function requireBackup(file: string): Promise<void> {
  if (!existsSync(file)) throw new ConfigError(`There is no backup at ${file}.`);
  if ((await inspect(file)) === 0) throw new UnusableDatabaseError(`${file} is empty, and is no backup of Berth's.`);
}

/** In one transaction, so that a server with the database open sees either all of the old or all of the new. */
async function overwrite(database: string, copy: string): Promise<void> {
  const source = new Sqlite(copy);
  try {
    // While another process writes, the driver copies nothing, and reports that as a finished copy of no pages.
    const attempt = async () => (await source.backup(database, { progress: () => ALL_PAGES })).totalPages > 0;
    for (const deadline = Date.now() + LOCK_WAIT_MS; !(await attempt()); await sleep(3))
      if (Date.now() > deadline) throw new ConfigError(`${database} stays locked. Stop Berth, and restore again.`);
  } finally {
    source.close();
  }
  withConnection(database, (connection) => connection.pragma('wal_checkpoint(TRUNCATE)'));
}

/** A journal that was left behind would be replayed into the restored file. */
function moveAside(database: string, kept: string): void {
  for (const suffix of ['', ...JOURNALS])
    if (existsSync(database + suffix)) renameSync(database + suffix, kept + suffix);
}

export interface Restored {
  /** Where the database that was replaced is kept. */
  readonly kept?: string;
  /** It could not be read, so it was moved. A server that has it open still uses it. */
  readonly wasDamaged?: boolean;
}

async function install(copy: string, database: string): Promise<Restored> {
  const kept = `${database}.replaced-${new Date().toISOString().replaceAll(/[-:.]/g, '')}`;
  const exists = existsSync(database);
  try {
    if (exists) {
      await backUp(database, kept);
      await overwrite(database, copy);
      return { kept };
    }
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
  moveAside(database, kept);
  renameDurably(copy, database);
  return exists ? { kept, wasDamaged: true } : {};
}

/** Makes the database what the backup holds, brought up to this release's schema. The backup is not changed. */
export async function restore(file: string, database: string, { replace }: { replace: boolean }): Promise<Restored> {
  await requireBackup(file);
  if (existsSync(database) && !replace)
    throw new ConfigError(`${database} exists. Add --replace to replace it: a copy of it is kept beside it.`);
  return withCopy(file, database, async (copy) => {
    (await openSqlite(copy)).connection.close();
    return install(copy, database);
  });
}
