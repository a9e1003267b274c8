import type { D1Database } from '@cloudflare/workers-types';
import { drizzle } from 'drizzle-orm/d1';
import type { Database } from '../../db/database.ts';
import { gunzip } from '../../formats/input/gzip.ts';
import { gunzipParts, gzip } from './gzip.ts';

export function openD1(binding: D1Database): Database {
  return {
    orm: drizzle(binding),
    // An export spells a row out in hexadecimal, and D1 imports no statement of more than 100,000 bytes.
    partBytes: 48_000,
    async atomic(statements) {
      const queries = statements.map((statement) => statement.toSQL());
      await binding.batch(queries.map(({ sql, params }) => binding.prepare(sql).bind(...params)));
    },
    gzip,
    gunzip,
    gunzipParts,
  };
}
