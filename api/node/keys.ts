// Keys managed straight in the database, without a running service.
import { existsSync } from 'node:fs';
import type { Statement } from '../../db/database.ts';
import { createStore, type Store } from '../../db/store.ts';
import { type CreatedKey, type Key, NewKey } from '../../schemas/key.ts';
import { faultsIn } from '../../schemas/validation/faults.ts';
import { DEFAULT_TENANT } from '../access/authenticate.ts';
import { newKey, presentKey } from '../access/keys.ts';
import { ConfigError } from '../runtime/config.ts';
import { openSqlite } from './sqlite.ts';

export interface KeyOrder {
  name: string;
  scopes: string[];
  tenant?: string;
}

async function withStore<T>(path: string, use: (store: Store) => Promise<T>): Promise<T> {
  const database = await openSqlite(path);
  try {
    return await use(createStore(database));
  } finally {
    database.connection.close();
  }
}

function existing(path: string): string {
  if (!existsSync(path)) throw new ConfigError(`There is no database at ${path}. Give --db, or set BERTH_DB.`);
  return path;
}

function checkOrder({ tenant = DEFAULT_TENANT, ...order }: KeyOrder): void {
  const [fault] = faultsIn(NewKey, order);
  if (fault) throw new ConfigError(fault.detail);
  if (!/^[\w.-]{1,64}$/.test(tenant)) throw new ConfigError('A tenant is 1 to 64 letters, digits, dots, - or _.');
}

async function prepareKey(store: Store, { tenant = DEFAULT_TENANT, ...order }: KeyOrder) {
  const actor = { tenant, keyId: null };
  const { row, secret } = await newKey(actor, order as NewKey);
  const writes = [store.keys.insert(row), store.changes.record(actor, 'createKey', row.id)];
  return { key: { ...presentKey(row), secret }, writes };
}

export async function createKey(path: string, order: KeyOrder): Promise<CreatedKey> {
  checkOrder(order);
  return withStore(path, async (store) => {
    const { key, writes } = await prepareKey(store, order);
    await store.atomic(writes);
    return key;
  });
}

function withLiterals(statement: Statement): string {
  const { sql, params } = statement.toSQL();
  const literals = params.map((value) => (typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : `${value}`));
  return `${sql.replaceAll('?', () => literals.shift() ?? '?')};`;
}

/** For D1, which only Wrangler can reach: a key, and the SQL that stores its hash. */
export const createKeyAsSql = (order: KeyOrder): Promise<{ key: CreatedKey; sql: string }> =>
  withStore(':memory:', async (store) => {
    checkOrder(order);
    const { key, writes } = await prepareKey(store, order);
    return { key, sql: writes.map(withLiterals).join('\n') };
  });

export const listKeys = (path: string): Promise<Key[]> =>
  withStore(existing(path), async (store) => (await store.keys.listAllTenants()).map(presentKey));

export const revokeKey = (path: string, id: string): Promise<void> =>
  withStore(existing(path), async (store) => {
    const key = await store.keys.findInAnyTenant(id);
    if (!key) throw new ConfigError(`There is no key with the id ${id}. \`berth keys list\` shows the ids.`);
    await store.atomic([store.keys.revoke(id), store.changes.record({ ...key, keyId: null }, 'revokeKey', id)]);
  });
