// What is done on a connection itself, on whichever thread holds it.
import type Sqlite from 'better-sqlite3';

const PREPARED_STATEMENTS = 200;

export interface Query {
  readonly sql: string;
  readonly params: unknown[];
}

/** Queries that take effect together or not at all. */
export type Write = readonly Query[];

/** The rows that a write's last query returned, or its error, which would lose its code between threads. */
export type Written = { rows: unknown[] } | { error: { name: string; message: string; code?: string } };

export function statementCache(connection: Sqlite.Database): (sql: string) => Sqlite.Statement {
  const prepared = new Map<string, Sqlite.Statement>();
  return (sql) => {
    if (prepared.size > PREPARED_STATEMENTS) prepared.clear();
    const statement = prepared.get(sql) ?? connection.prepare(sql);
    prepared.set(sql, statement);
    return statement.reader ? statement.raw() : statement;
  };
}

/** Makes a group of writes in one transaction, and so with one wait for the disk. */
export function committer(connection: Sqlite.Database): (group: readonly Write[]) => Written[] {
  // In WAL mode the default is NORMAL, which can lose an acknowledged write when the power fails.
  connection.pragma('synchronous = FULL');
  const prepare = statementCache(connection);

  function execute({ sql, params }: Query): unknown[] {
    const statement = prepare(sql);
    if (statement.reader) return statement.all(params);
    statement.run(params);
    return [];
  }

  const transaction = connection.transaction((group: readonly Write[]) =>
    group.map((write) => ({ rows: write.map(execute).at(-1) ?? [] })),
  );

  return function commit(group): Written[] {
    try {
      return transaction.immediate(group);
    } catch (error) {
      const { name, message, code } = error as NodeJS.ErrnoException;
      // One request's conflict must not fail the others. But each would wait again, in turn, for the same lock.
      if (group.length > 1 && code !== 'SQLITE_BUSY') return group.flatMap((write) => commit([write]));
      return group.map(() => ({ error: { name, message, code } }));
    }
  };
}
