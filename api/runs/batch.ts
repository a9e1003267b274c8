// A queued batch waits in the queue of runs, as a row with the batch's own id. Once it is planned, its runs take that
// row's place. A batch that fails or is cancelled keeps the row, which says so.
import type { Statement } from '../../db/database.ts';
import { newOwned, type Owned } from '../../db/ids.ts';
import type { ResourceRow } from '../../db/resources.ts';
import type { RunRow } from '../../db/runs.ts';
import type { Store } from '../../db/store.ts';
import type { BatchRun, PlannedBatch } from '../compute/batches.ts';
import { encodeJson } from '../http/json.ts';
import { newRun } from './create.ts';

/** The document that can be sent again. A queued batch's `request` is in the planner's own form. */
export const PLANNED_REQUEST = 'planned-request';

export interface StoredBatch {
  readonly row: ResourceRow;
  readonly content: Uint8Array;
  readonly runs: readonly RunRow[];
  readonly writes: Statement[];
}

export const batchRow = (
  { id, tenant, createdAt, createdBy }: Owned,
  name?: string,
  runs: readonly BatchRun[] = [],
): ResourceRow => {
  const failed = runs.filter((run) => run.error).length;
  const summary = { succeeded: runs.length - failed, failed };
  return { id, tenant, createdAt, createdBy, kind: 'batch', name: name ?? null, job: null, summary };
};

function runRow({ id, tenant, createdAt, createdBy }: Owned, run: BatchRun): RunRow {
  const row = { ...newRun(newOwned('run', { tenant, keyId: createdBy }, createdAt), run), batch: id };
  if (!run.error) return row;
  return { ...row, status: 'failed', error: run.error, startedAt: createdAt, finishedAt: Date.now(), dueAt: null };
}

export async function storedBatch(
  store: Store,
  owned: Owned,
  { name, runs, report, request: inline }: PlannedBatch,
): Promise<StoredBatch> {
  const { documents } = store;
  const row = batchRow(owned, name, runs);
  const rows = runs.map((run) => runRow(owned, run));
  const names = runs.map((run) => run.name ?? run.job ?? null);
  const content = encodeJson({ runIds: rows.map(({ id }) => id), names, ...report });
  const writes = [
    store.resources.insert(row),
    ...documents.insert(row, 'content', await documents.pack(content)),
    ...documents.insert(row, PLANNED_REQUEST, await documents.pack(inline)),
    ...rows.map(store.runs.insert),
  ];
  for (const [index, { request, planned }] of runs.entries()) {
    writes.push(...documents.insert(rows[index], 'request', await documents.pack(request)));
    if (planned) writes.push(...documents.insert(rows[index], 'plan', await documents.pack(planned.plan)));
  }
  return { row, content, runs: rows, writes };
}

/** Replaces a queued batch with its result, and tells the webhooks of each run. The writes conflict if it has ended. */
export async function batchEndingWrites(store: Store, queued: RunRow, planned: PlannedBatch): Promise<Statement[]> {
  const { runs, writes } = await storedBatch(store, queued, planned);
  return [
    ...store.queue.end(queued, { status: 'succeeded' }),
    ...store.runs.delete(queued),
    ...store.resources.delete(queued),
    ...writes,
    ...runs.map((run) => store.deliveries.insertFor(run)),
  ];
}
