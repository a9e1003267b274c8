import { concatBytes } from '../../db/documents.ts';
import { newOwned } from '../../db/ids.ts';
import type { RunRow } from '../../db/runs.ts';
import { Batch, BatchItem, BatchRequest, StoredBatch } from '../../schemas/batch.ts';
import type { BatchRun } from '../compute/batches.ts';
import { type Call, defineRoute, type Reply } from '../dispatch/route.ts';
import { encodeJson, withField } from '../http/json.ts';
import { newRun } from '../runs/create.ts';
import { encodeRun } from '../runs/present.ts';
import { CLUSTER, SNAPSHOT, TOPOLOGY } from './examples.ts';
import { created, presentStored, type ResourceType, storedRoutes } from './stored.ts';

const type: ResourceType = { kind: 'batch', plural: 'batches', item: BatchItem, whole: StoredBatch };

const encoder = new TextEncoder();

function jsonList(items: readonly Uint8Array[]): Uint8Array {
  const separated = items.flatMap((item, index) => [encoder.encode(index === 0 ? '[' : ','), item]);
  return concatBytes([...separated, encoder.encode(']')]);
}

function toRow({ caller }: Call, batch: { id: string; createdAt: number }, run: BatchRun): RunRow {
  const row = { ...newRun(newOwned('run', caller, batch.createdAt), run), batch: batch.id };
  if (!run.error) return row;
  return { ...row, status: 'failed', error: run.error, startedAt: row.createdAt, finishedAt: Date.now(), dueAt: null };
}

async function createBatch(call: Call): Promise<Reply> {
  const { store } = call.services;
  const owned = newOwned(type.kind, call.caller);
  const { name, runs } = await call.compute('planBatch', call.body);
  const rows = runs.map((run) => toRow(call, owned, run));
  const runIds = rows.map(({ id }) => id);
  const failed = runs.filter((run) => run.error).length;
  const summary = { succeeded: runs.length - failed, failed };
  const reply = await created(call, type, { name, summary, content: encodeJson({ runIds }) }, owned);
  const writes = [...reply.change.writes, ...rows.map(store.runs.insert)];
  for (const [index, { request, planned }] of runs.entries()) {
    writes.push(...store.documents.insert(rows[index], 'request', await store.documents.pack(request)));
    if (planned) writes.push(...store.documents.insert(rows[index], 'plan', await store.documents.pack(planned.plan)));
  }
  const head = { ...presentStored({ ...owned, name: name ?? null, job: null }), summary, runIds };
  const body = withField(head, 'runs', jsonList(rows.map((row, index) => encodeRun(row, runs[index].planned?.plan))));
  return { ...reply, body, change: { subject: owned.id, writes } };
}

const create = defineRoute({
  id: 'createBatch',
  method: 'post',
  path: '/v1/batches',
  scope: 'write',
  tag: 'Batches',
  summary: 'Plan several jobs onto one cluster',
  description:
    'Each job gets a run, and sees what jobs of higher priority took as `busy`. ' +
    'A job that does not fit fails alone. An invalid job refuses the whole batch.',
  body: {
    schema: BatchRequest,
    example: {
      cluster: CLUSTER,
      jobs: [
        { name: 'reports', topology: TOPOLOGY },
        { name: 'alerts', topology: TOPOLOGY, traffic: SNAPSHOT, priority: 1 },
      ],
    },
  },
  answers: { 201: { description: 'The batch, with its runs.', schema: Batch } },
  handle: createBatch,
});

export const batchRoutes = [create, ...storedRoutes(type)];
