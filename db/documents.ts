import { groups, sum } from 'd3-array';
import { and, eq, inArray, type SQLWrapper, sql } from 'drizzle-orm';
import { type Database, inserter, rawStatement, type Statement } from './database.ts';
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

/** A stored document whose content has not been read yet. Either way of reading fails if it is deleted meanwhile. */
export interface OpenDocument {
  /** Of its content. */
  readonly length: number;
  read(): Promise<Uint8Array | undefined>;
  /** Holds one part at a time. */
  stream(): AsyncIterable<Uint8Array>;
}

const GZIP_LENGTH_BYTES = 4;

/** The length that a gzip's last four bytes state. It is the content's if the gzip is whole and has one member. */
export const statedLength = (gzip: Uint8Array): number =>
  gzip.subarray(-GZIP_LENGTH_BYTES).reduceRight((length, byte) => length * 256 + byte, 0);

class DeletedError extends Error {
  override readonly message = 'The document was deleted while it was being read.';
}

export async function unpack(database: Database, { encoding, bytes }: Packed): Promise<Uint8Array> {
  const content = encoding === 'gzip' ? await database.gunzip(bytes, statedLength(bytes)) : bytes;
  if (!content) throw new Error('A stored document is damaged: it is longer than it states.');
  return content;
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

  async function open({ id, tenant }: Owner, name: string): Promise<OpenDocument | undefined> {
    const first = await readPart.get({ id, tenant, name, part: 0 });
    if (!first) return undefined;
    const { parts, encoding, bytes: firstBytes } = first;

    /** A part at a time, since D1 needs many times a blob's size to hand it over. */
    async function* partsFrom(start: number): AsyncGenerator<Uint8Array> {
      for (let part = start; part < parts; part++) {
        const bytes = part === 0 ? firstBytes : (await readPart.get({ id, tenant, name, part }))?.bytes;
        if (!bytes) throw new DeletedError();
        yield bytes;
      }
    }

    async function joinedFrom(start: number): Promise<Uint8Array | undefined> {
      const chunks: Uint8Array[] = [];
      try {
        for await (const chunk of partsFrom(start)) chunks.push(chunk);
      } catch (error) {
        if (error instanceof DeletedError) return undefined;
        throw error;
      }
      return concatBytes(chunks);
    }

    // A gzip's length may straddle its last two parts.
    const isWhole = encoding !== 'gzip' || parts <= 2;
    const end = await joinedFrom(isWhole ? 0 : parts - 2);
    if (!end) return undefined;
    return {
      length: encoding === 'gzip' ? statedLength(end) : end.length,
      async read() {
        const bytes = isWhole ? end : await joinedFrom(0);
        return bytes && unpack(database, { encoding, bytes });
      },
      stream: () => (encoding === 'gzip' ? database.gunzipParts(partsFrom(0)) : partsFrom(0)),
    };
  }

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

    open,

    read: async (owner: Owner, name: string): Promise<Uint8Array | undefined> => (await open(owner, name))?.read(),

    /** The document of this name of each of these owners, in one query and in the order of their ids. For small ones. */
    async readEach(owners: SQLWrapper, name: string): Promise<Uint8Array[]> {
      const rows = await database.orm
        .select()
        .from(documents)
        .where(and(inArray(documents.ownerId, owners), eq(documents.name, name)))
        .orderBy(documents.ownerId, documents.part);
      const unpacked = groups(rows, ({ ownerId }) => ownerId).map(([, parts]) =>
        unpack(database, { encoding: parts[0].encoding, bytes: concatBytes(parts.map(({ bytes }) => bytes)) }),
      );
      return Promise.all(unpacked);
    },

    deleteOne: ({ id }: Owner, name: string): Statement =>
      rawStatement('DELETE FROM documents WHERE owner_id = ? AND name = ?', id, name),

    /** Deletes every document of the owner. */
    delete: ({ id, tenant }: Owner): Statement =>
      database.orm.delete(documents).where(and(eq(documents.ownerId, id), eq(documents.tenant, tenant))),
  };
}
export type DocumentStore = ReturnType<typeof documentStore>;
