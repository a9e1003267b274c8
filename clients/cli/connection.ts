// Which Berth a command talks to: the one at --url, or one inside this process.
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { type Client, createClient } from '../typescript/index.ts';
import { CommandError } from './failure.ts';
import { numberFlag } from './flags.ts';
import { showProgress } from './progress.ts';

/** What the entry point lends to commands, which may not import the service themselves. */
export interface Host {
  openEmbedded(
    databasePath: string | undefined,
    onProgress: (fraction: number) => void,
  ): Promise<{ fetch: typeof fetch; close(): Promise<void> }>;
}

export interface ConnectionFlags {
  url?: string;
  apiKey?: string;
  db?: string;
  timeout?: number;
}

export interface Connection {
  readonly berth: Client;
  /** Where what it stores ends up. */
  readonly place: 'server' | 'file' | 'memory';
}

export const withConnectionOptions = (command: Command, withoutDatabase = 'keep nothing'): Command =>
  command
    .optionsGroup('Connection:')
    .option('--url <address>', 'a running Berth (default: $BERTH_URL, or one inside this command)')
    .option('--api-key <key>', 'its key (default: $BERTH_API_KEY, which other users cannot see)')
    .option('--timeout <seconds>', 'how long to wait for each of its answers (default: 90)', numberFlag)
    .option('--db <file>', `the SQLite file of the Berth inside this command (default: ${withoutDatabase})`);

/** A flag wins over the environment. */
export function urlOf({ url, db }: ConnectionFlags): string | undefined {
  if (url !== undefined && db !== undefined) throw new CommandError('Give --url or --db, not both.');
  return db === undefined ? (url ?? (process.env.BERTH_URL || undefined)) : undefined;
}

function remoteClient(url: string, { apiKey, timeout }: ConnectionFlags): Client {
  if (!/^https?:\/\/[^/@?#]+(\/[^?#]*)?$/i.test(url) || !URL.canParse(url))
    throw new CommandError('--url or BERTH_URL must be an address like http://localhost:8787, with no password in it.');
  const key = (apiKey ?? process.env.BERTH_API_KEY)?.trim();
  if (key && !/^[!-~]+$/.test(key)) throw new CommandError('The API key has a space or a stray character in it.');
  if (timeout !== undefined && timeout <= 0) throw new CommandError('--timeout must be above 0.');
  return createClient({ url, key, timeoutMs: timeout && timeout * 1000 });
}

export async function withBerth<Result>(
  host: Host,
  flags: ConnectionFlags,
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  const url = urlOf(flags);
  if (url !== undefined) return work({ berth: remoteClient(url, flags), place: 'server' });
  const embedded = await host.openEmbedded(flags.db, showProgress).catch((error) => {
    throw error.name === 'SqliteError' ? new CommandError(`Cannot open ${flags.db}: ${error.message}.`) : error;
  });
  const berth = createClient({ url: 'http://localhost', fetch: embedded.fetch, timeoutMs: Infinity, retries: 0 });
  try {
    return await work({ berth, place: flags.db ? 'file' : 'memory' });
  } finally {
    await embedded.close();
  }
}

export const withStoreOptions = (command: Command): Command => withConnectionOptions(command, '$BERTH_DB, or berth.db');

/** A database in memory would hold nothing, so the default is the file that `berth serve` uses. */
export function withStore(
  host: Host,
  flags: ConnectionFlags,
  work: (connection: Connection) => Promise<void>,
): Promise<void> {
  if (urlOf(flags) !== undefined) return withBerth(host, flags, work);
  const db = flags.db ?? (process.env.BERTH_DB || 'berth.db');
  if (existsSync(db)) return withBerth(host, { db }, work);
  throw new CommandError([
    `There is no database at ${db}. Give --url for a running Berth, or --db for its file.`,
    '`berth plan` keeps its run only when given one of them.',
  ]);
}
