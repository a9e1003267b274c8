import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CLUSTER, RUN } from '../routes/examples.ts';
import { TestService } from '../testing/service.ts';
import { backUp, restore } from './backup.ts';

const berth = new TestService('node');
const pathOf = (name: string): string => join(berth.folder, name);
const [live, backup] = [pathOf('berth.db'), pathOf('backups/first.db')];
const command = (...args: string[]) =>
  execa(process.execPath, ['dist/berth.js', ...args], { env: { BERTH_DB: live }, extendEnv: false });

function query(path: string, sql: string): unknown[] {
  const connection = new Sqlite(path);
  const values = connection.prepare(sql).pluck().all();
  connection.close();
  return values;
}

/** Gives the ids of the clusters that were stored while the work went on. */
async function whileWriting(work: Promise<unknown>): Promise<string[]> {
  const ids = [];
  let isOver = false;
  const over = work.finally(() => {
    isOver = true;
  });
  while (!isOver && ids.length < 100) ids.push((await berth.post('/v1/clusters', CLUSTER)).body.id);
  await over;
  return ids;
}

let run: { id: string };
beforeAll(async () => {
  run = (await (await berth.start()).post('/v1/runs', RUN)).body;
  expect(await whileWriting(command('backup', backup))).not.toContain(undefined);
});
afterAll(() => berth.dispose());

test('a backup under load is one private file, with no write half in it', () => {
  expect(readdirSync(pathOf('backups'))).toEqual(['first.db']);
  for (const path of [backup, live, `${live}-wal`]) expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(query(backup, 'SELECT id FROM runs UNION SELECT id FROM resources ORDER BY 1')).toEqual(
    query(backup, 'SELECT DISTINCT owner_id FROM documents ORDER BY 1'),
  );
});

test('a restore under a running server brings back what was deleted, and keeps what it replaced', async () => {
  await berth.delete(`/v1/runs/${run.id}`);
  const later = (await berth.post('/v1/runs', RUN)).body;
  await expect(command('restore', backup)).rejects.toThrow('Add --replace');
  const restoring = command('restore', backup, '--replace');
  expect(await whileWriting(restoring)).not.toContain(undefined);
  expect((await berth.get(`/v1/runs/${run.id}`)).body).toEqual(run);
  expect((await berth.get(`/v1/runs/${later.id}`)).status).toBe(404);
  expect((await berth.post('/v1/runs', RUN)).status).toBe(201);
  const [, kept] = (await restoring).stdout.match(/replaced is in (.+)\.$/m) ?? [];
  expect(query(kept, 'SELECT id FROM runs')).toEqual([later.id]);
});

test('a restore waits for a writer that holds the lock', async () => {
  const path = pathOf('locked.db');
  await restore(backup, path, { replace: false });
  const writer = new Sqlite(path).exec('BEGIN IMMEDIATE; DELETE FROM runs');
  setTimeout(() => writer.exec('COMMIT').close(), 300);
  await restore(backup, path, { replace: true });
  expect([writer.open, query(path, 'SELECT id FROM runs')]).toEqual([false, [run.id]]);
});

test('a damaged database is moved aside', async () => {
  const path = pathOf('damaged.db');
  writeFileSync(path, 'ruined'.repeat(1000));
  const { kept = '', wasDamaged } = await restore(backup, path, { replace: true });
  expect([wasDamaged, readFileSync(kept, 'utf8').slice(0, 6)]).toEqual([true, 'ruined']);
  expect(query(path, 'SELECT id FROM runs')).toEqual([run.id]);
});

test.each([
  ['cut short', (bytes: Buffer) => bytes.subarray(0, bytes.length / 2), /malformed/],
  ['empty', () => '', /is empty/],
  ['no database', () => '{"runs":[]}'.repeat(100), /not a database/],
])('a backup that is %s is refused, and nothing changes', async (_, spoil, reason) => {
  writeFileSync(pathOf('spoilt'), spoil(readFileSync(backup)));
  const before = readdirSync(berth.folder);
  await expect(restore(pathOf('spoilt'), live, { replace: true })).rejects.toThrow(reason);
  expect(readdirSync(berth.folder)).toEqual(before);
  expect((await berth.get('/readyz')).status).toBe(200);
});

test("a newer release's backup is refused", async () => {
  await backUp(backup, pathOf('newer.db'));
  query(pathOf('newer.db'), 'INSERT INTO schema_versions VALUES (999, 0) RETURNING version');
  await expect(restore(pathOf('newer.db'), pathOf('new.db'), { replace: false })).rejects.toThrow('version 999');
  expect(existsSync(pathOf('new.db'))).toBe(false);
});

test('a backup overwrites nothing, and makes no database where there is none', async () => {
  await expect(backUp(live, backup)).rejects.toThrow('exists');
  await expect(backUp(pathOf('typo.db'), pathOf('copy.db'))).rejects.toThrow('There is no database');
  expect(existsSync(pathOf('typo.db'))).toBe(false);
});
