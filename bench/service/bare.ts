// The yardstick: the least that a Hono route can do and still store a request durably.
import { serve } from '@hono/node-server';
import Sqlite from 'better-sqlite3';
import { Hono } from 'hono';

const database = new Sqlite(process.argv[2]);
database.pragma('journal_mode = WAL');
database.pragma('synchronous = FULL');
database.exec('CREATE TABLE requests (id integer PRIMARY KEY, body text NOT NULL)');
const insert = database.prepare('INSERT INTO requests (body) VALUES (?)');

const app = new Hono().post('/', async (context) => {
  const { lastInsertRowid } = insert.run(await context.req.text());
  return context.json({ id: Number(lastInsertRowid) }, 201);
});

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) =>
  console.log(`listening on http://127.0.0.1:${port}`),
);
