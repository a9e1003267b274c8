import { sum } from 'd3-array';
import { and, eq, sql } from 'drizzle-orm';
import { type Database, inserter, type Statement } from './database.ts';
import { documents } from './tables/documents.ts';

/** Below this, compressing would save a few pages and delay the answer. */
const COMPRESS_FROM_BYTES = 32 * 1024;

/** A document as it is stored. */
export interface Packed {
  readonly encoding: 'identity' | 'gzip';
  readonly bytes: Uint8Array;
}

export interface Owner {
  readonly id: string;
  readonly tenant: string;
}

export function concatBytes(chunks: readonly Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0];
  const whole = new Uint8Array(sum(chunks, (chunk) => chunk.length));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

export function documentStore(database: Database) {
  const { partBytes } = database;
  const insert = inserter(database, documents);
  const readPart = database.orm
    .select({ parts: documents.parts, encoding: documents.encoding, bytes: documents.bytes })
    .from(documents)
    .where(
      and(
        eq(documents.ownerId, sql.placeholder('id')),
        eq(documents.name, sql.placeholder('name')),
        eq(documents.part, sql.placeholder('part')),
        eq(documents.tenant, sql.placeholder('tenant')),
      ),
    )
    .prepare();

  return {
    async pack(bytes: Uint8Array): Promise<Packed> {
      if (bytes.length < COMPRESS_FROM_BYTES) return { encoding: 'identity', bytes };
      return { encoding: 'gzip', bytes: await database.gzip(bytes) };
    },

    insert({ id, tenant }: Owner, name: string, { encoding, bytes }: Packed): Statement[] {
      const parts = Math.max(1, Math.ceil(bytes.length / partBytes));
      return Array.from({ length: parts }, (_, part) => {
        const slice = bytes.subarray(part * partBytes, (part + 1) * partBytes);
        return insert({ ownerId: id, name, part, parts, tenant, encoding, bytes: slice });
      });
    },

    /** Reads a part at a time, since D1 needs many times a blob's size to hand it over. */
    async read({ id, tenant }: Owner, name: string): Promise<Uint8Array | undefined> {
      const chunks: Uint8Array[] = [];
      for (let part = 0; ; part++) {
        const row = await readPart.get({ id, tenant, name, part });
        if (!row) return undefined;
        chunks.push(row.bytes);
        if (chunks.length < row.parts) continue;
        return row.encoding === 'gzip' ? database.gunzip(concatBytes(chunks)) : concatBytes(chunks);
      }
    },

    /** Deletes every document of the owner. */
    delete: ({ id, tenant }: Owner): Statement =>
      database.orm.delete(documents).where(and(eq(documents.ownerId, id), eq(documents.tenant, tenant))),
  };
}
export type DocumentStore = ReturnType<typeof documentStore>;
