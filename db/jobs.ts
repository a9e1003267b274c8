// Writes to a job are optimistic: each conflicts if the job has changed since it was read. A guarded UPDATE cannot abort
// a D1 batch, but a key can, so a guard inserts a copy of the row if that is no longer as it was read.
import { and, count, eq, sql } from 'drizzle-orm';
import type { JobListQuery, JobStatus } from '../schemas/job.ts';
import type { Page } from '../schemas/page.ts';
import { type Database, inserter, rawStatement, type Statement } from './database.ts';
import type { DocumentStore, Owner, Packed } from './documents.ts';
import { containing, matching, readPage } from './paging.ts';
import { type JobDocument, jobs, sharedClusters } from './tables/jobs.ts';

export type JobRow = typeof jobs.$inferSelect;
export type { JobDocument };

const UPDATE = `UPDATE jobs SET name = ?, cluster_name = ?, revision = ?, documents = ?, status = ?, summary = ?,
  reports_due_at = ?, runs = ? WHERE id = ?`;

export function jobStore(database: Database, documents: DocumentStore) {
  const { orm } = database;
  const insert = inserter(database, jobs);
  const byName = orm
    .select()
    .from(jobs)
    .where(and(eq(jobs.tenant, sql.placeholder('tenant')), eq(jobs.job, sql.placeholder('job'))))
    .prepare();
  const find = async (tenant: string, job: string): Promise<JobRow | undefined> => byName.get({ tenant, job });
  const nameOf = (row: JobRow, document: JobDocument): string => `${document}.${row.documents[document]}`;
  const unchanged = ({ id, revision }: JobRow): Statement =>
    rawStatement('INSERT INTO jobs SELECT * FROM jobs WHERE id = ? AND revision <> ?', id, revision);

  /** The row with documents of the same moment. A write in between takes a document away, and it is read again. */
  async function load<Content>(
    get: (owner: Owner, name: string) => Promise<Content | undefined>,
    tenant: string,
    job: string,
    wanted: readonly JobDocument[],
  ): Promise<{ row: JobRow; contents: Content[] } | undefined> {
    for (let missedAt = -1; ; ) {
      const row = await find(tenant, job);
      if (!row) return undefined;
      const contents = await Promise.all(wanted.map((document) => get(row, nameOf(row, document))));
      if (!contents.includes(undefined)) return { row, contents: contents as Content[] };
      if (missedAt === row.revision) throw new Error(`A document of ${row.id} is missing.`);
      missedAt = row.revision;
    }
  }

  return {
    find,

    read: (tenant: string, job: string, ...wanted: JobDocument[]) => load(documents.read, tenant, job, wanted),

    open: (tenant: string, job: string, ...wanted: JobDocument[]) => load(documents.open, tenant, job, wanted),

    list: (tenant: string, query: JobListQuery): Promise<Page<JobRow>> =>
      readPage(
        database,
        jobs,
        tenant,
        query,
        containing(jobs, query.search),
        matching(jobs.clusterName, query.clusterName),
        query.status && sql`+${jobs.status} = ${query.status}`,
      ),

    async count(tenant: string): Promise<number> {
      return (await orm.select({ all: count() }).from(jobs).where(eq(jobs.tenant, tenant)).get())?.all ?? 0;
    },

    /** Over all tenants. */
    countByStatus: async (): Promise<{ status: JobStatus; jobs: number }[]> =>
      orm.select({ status: jobs.status, jobs: count() }).from(jobs).groupBy(jobs.status),

    /** `contents` are the documents that `next` is the first to name. If the job is deleted, its events conflict. */
    write(last: JobRow | undefined, next: JobRow, contents: ReadonlyMap<JobDocument, Packed>): Statement[] {
      const { name, clusterName, revision, status, reportsDueAt, id } = next;
      const [named, summary, runs] = [next.documents, next.summary, next.runs].map((value) => JSON.stringify(value));
      const update = rawStatement(UPDATE, name, clusterName, revision, named, status, summary, reportsDueAt, runs, id);
      return [
        ...(last ? [unchanged(last), update] : [insert(next)]),
        ...[...contents].flatMap(([document, packed]) => [
          ...(last ? [documents.deleteOne(last, nameOf(last, document))] : []),
          ...documents.insert(next, nameOf(next, document), packed),
        ]),
      ];
    },

    delete: (row: JobRow): Statement[] => [
      unchanged(row),
      documents.delete(row),
      orm.delete(jobs).where(eq(jobs.id, row.id)),
    ],
  };
}

/** Keeps two jobs of one cluster from each deciding on what the other is about to change. */
export function sharedClusterStore({ orm }: Database, documents: DocumentStore) {
  const ownerOf = (tenant: string, name: string) => ({ id: `shared_${JSON.stringify([tenant, name])}`, tenant });
  const jobsOf = (tenant: string, name: string) =>
    orm
      .select({ id: jobs.id })
      .from(jobs)
      .where(and(eq(jobs.tenant, tenant), eq(jobs.clusterName, name)));
  const is = (tenant: string, name: string) => and(eq(sharedClusters.tenant, tenant), eq(sharedClusters.name, name));

  return {
    /** To be read before the cluster's jobs are. Empty while it has none. */
    async stamp(tenant: string, name: string): Promise<string> {
      return (await orm.select().from(sharedClusters).where(is(tenant, name)).get())?.stamp ?? '';
    },

    /** The nodes that hold for all its jobs, and each job's claim on them. Undefined while it has no job. */
    async read(tenant: string, name: string): Promise<{ nodes: Uint8Array; claims: Uint8Array[] } | undefined> {
      const nodes = await documents.read(ownerOf(tenant, name), 'nodes');
      return nodes && { nodes, claims: await documents.readEach(jobsOf(tenant, name), 'claim') };
    },

    writeNodes: (tenant: string, name: string, nodes: Packed): Statement[] => [
      documents.delete(ownerOf(tenant, name)),
      ...documents.insert(ownerOf(tenant, name), 'nodes', nodes),
    ],

    writeClaim: (job: JobRow, claim: Packed): Statement[] => [
      documents.deleteOne(job, 'claim'),
      ...documents.insert(job, 'claim', claim),
    ],

    /** Conflicts if the stamp is no longer the one that was read. */
    unchanged: (tenant: string, name: string, stamp: string): Statement =>
      rawStatement(
        'INSERT INTO shared_clusters SELECT * FROM shared_clusters WHERE tenant = ? AND name = ? AND stamp <> ?',
        tenant,
        name,
        stamp,
      ),

    /** To follow the job's own write, since the row goes with the cluster's last job. */
    touch: (tenant: string, name: string): Statement[] => [
      orm.delete(sharedClusters).where(is(tenant, name)),
      rawStatement(
        'DELETE FROM documents WHERE owner_id = ? AND NOT EXISTS (SELECT 1 FROM jobs WHERE tenant = ? AND cluster_name = ?)',
        ownerOf(tenant, name).id,
        tenant,
        name,
      ),
      rawStatement(
        'INSERT INTO shared_clusters SELECT tenant, cluster_name, ? FROM jobs WHERE tenant = ? AND cluster_name = ? LIMIT 1',
        crypto.randomUUID(),
        tenant,
        name,
      ),
    ],
  };
}
