import { concatBytes, type Owner } from '../../db/documents.ts';
import { newOwned, type Owned } from '../../db/ids.ts';
import type { ResourceRow } from '../../db/resources.ts';
import type { RunRow } from '../../db/runs.ts';
import { Batch, BatchItem, BatchRequest, StoredBatch } from '../../schemas/batch.ts';
import { RunQuery } from '../../schemas/run.ts';
import type { PlannedBatch } from '../compute/batches.ts';
import { type Call, defineRoute, deleted, type Reply } from '../dispatch/route.ts';
import { encodeJson, merged, withField } from '../http/json.ts';
import { ApiError, notFound } from '../http/problem.ts';
import { batchRow, PLANNED_REQUEST, storedBatch } from '../runs/batch.ts';
import { newRun, preferenceOf, requireRoomInQueue } from '../runs/create.ts';
import { endingWrites } from '../runs/end.ts';
import { encodeRun, readRunDocument } from '../runs/present.ts';
import { hasEnded, pollUntil } from '../runs/wait.ts';
import { CLUSTER, SNAPSHOT, TOPOLOGY } from './examples.ts';
import { findResource, presentStored, type ResourceType, requestRoute, storedRoutes } from './stored.ts';

const type: ResourceType = { kind: 'batch', plural: 'batches', item: BatchItem, whole: StoredBatch };
const tag = 'Batches';
const LONGEST_PAGE = 200;

const encoder = new TextEncoder();

function jsonList(items: readonly Uint8Array[]): Uint8Array {
  const separated = items.flatMap((item, index) => [encoder.encode(index === 0 ? '[' : ','), item]);
  return concatBytes([...separated, encoder.encode(']')]);
}

/** `queued` is its row in the queue, which it has until it is planned. */
function headOf(row: ResourceRow, queued?: Pick<RunRow, 'status' | 'progress' | 'error'>) {
  const { status, progress, error } = queued ?? { status: 'succeeded', progress: 1, error: null };
  return { ...presentStored(row), summary: row.summary, status, progress, error, ...(queued && { runIds: [] }) };
}

/** `{ ...head, ...content, runs }`, without parsing any of it. */
const withRuns = (row: ResourceRow, content: Uint8Array, runs: readonly Uint8Array[]): Uint8Array =>
  concatBytes([
    withField(headOf(row), 'runs', jsonList(runs)).subarray(0, -1),
    encoder.encode(','),
    content.subarray(1),
  ]);

const locationOf = ({ id }: Owned): Record<string, string> => ({ location: `/v1/batches/${id}` });

/** The 201 that stores a batch with its runs. */
async function createdBatch({ services }: Call, owned: Owned, planned: PlannedBatch): Promise<Reply> {
  const { row, content, runs, writes } = await storedBatch(services.store, owned, planned);
  const body = withRuns(
    row,
    content,
    runs.map((run, index) => encodeRun(run, planned.runs[index].planned?.plan)),
  );
  return { status: 201, headers: locationOf(owned), body, change: { subject: owned.id, writes } };
}

async function contentOf({ services }: Call, row: ResourceRow): Promise<Uint8Array> {
  const content = await services.store.documents.read(row, 'content');
  if (!content) throw notFound(type.kind, row.id);
  return content;
}

/** The batch's row in the queue once it has ended there, or when the time is up. Undefined once it is planned. */
const awaitQueued = (call: Call, batch: Owner, seconds = 0): Promise<RunRow | undefined> =>
  pollUntil(
    call,
    seconds,
    () => call.services.store.runs.findQueued(batch),
    (row) => !row || hasEnded(row),
  );

/** Answers as if the batch had been planned inside the request, if it is planned in time. */
async function awaitAnswer(call: Call, owned: Owned, seconds: number): Promise<Reply | undefined> {
  const { store } = call.services;
  if (seconds === 0 || (await awaitQueued(call, owned, seconds))) return undefined;
  const row = await findResource({ ...call, target: owned }, type);
  const runs: Uint8Array[] = [];
  for (let cursor: string | null = ''; cursor !== null; ) {
    const page = await store.runs.list(owned.tenant, { batch: owned.id, limit: LONGEST_PAGE, cursor });
    for (const run of page.items)
      runs.push(encodeRun(run, run.error ? undefined : await readRunDocument(store, run, 'plan')));
    cursor = page.nextCursor;
  }
  return { status: 201, headers: locationOf(owned), body: withRuns(row, await contentOf(call, row), runs.reverse()) };
}

async function queueBatch(call: Call, owned: Owned, waitSeconds: number): Promise<Reply> {
  const { store, enqueue, reportError } = call.services;
  await requireRoomInQueue(call);
  const { name, request } = await call.compute('submitBatch', call.body);
  const row = batchRow(owned, name);
  const queued = newRun(owned, { name, scheduler: 'auto', inputs: {} });
  const writes = [
    store.resources.insert(row),
    store.runs.insert(queued),
    ...store.documents.insert(row, 'request', await store.documents.pack(request)),
  ];
  return {
    status: 202,
    headers: { ...locationOf(owned), 'preference-applied': 'respond-async' },
    body: encodeJson({ ...headOf(row, queued), runs: [] }),
    change: { subject: owned.id, writes },
    // The batch is stored by now, so a fault leaves the 202 standing: an error would have the sender queue it twice.
    async afterCommit() {
      await enqueue(owned.id).catch(reportError);
      return awaitAnswer(call, owned, waitSeconds).catch((error) => void reportError(error));
    },
  };
}

const create = defineRoute({
  id: 'createBatch',
  method: 'post',
  path: '/v1/batches',
  scope: 'write',
  tag,
  summary: 'Plan many jobs on one cluster',
  description:
    'Each job gets a run, and is planned, judged and predicted beside all the others. Those that ask for `pack` or ' +
    'the goal `price` are consolidated together. A job that does not fit fails alone. An invalid job refuses the whole batch.',
  headers: {
    Prefer: '`respond-async` queues the batch. With `wait=SECONDS` too, it is a 201 if it is planned by then.',
  },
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
  answers: {
    201: { description: 'The batch, with its runs.', schema: Batch },
    202: {
      description: 'The batch is queued, and has no runs yet. `Location` says where to follow it.',
      schema: Batch,
    },
  },
  async handle(call) {
    const owned = newOwned(type.kind, call.caller);
    const { async, waitSeconds } = preferenceOf(call.request);
    if (async) return queueBatch(call, owned, waitSeconds);
    return createdBatch(call, owned, await call.compute('planBatch', call.body));
  },
});

const get = defineRoute({
  id: 'getBatch',
  method: 'get',
  path: '/v1/batches/{id}',
  scope: 'read',
  tag,
  summary: 'Get a batch, or wait for it',
  query: RunQuery,
  answers: { 200: { description: 'The batch.', schema: StoredBatch } },
  async handle(call) {
    await findResource(call, type);
    const queued = await awaitQueued(call, call.target, call.query.wait);
    const row = await findResource(call, type);
    return {
      status: 200,
      body: queued ? encodeJson(headOf(row, queued)) : merged(headOf(row), await contentOf(call, row)),
    };
  },
});

const cancel = defineRoute({
  id: 'cancelBatch',
  method: 'post',
  path: '/v1/batches/{id}/cancel',
  scope: 'write',
  tag,
  summary: 'Cancel a queued batch',
  answers: { 200: { description: 'The batch is cancelled, now or from before.', schema: StoredBatch } },
  problems: ['conflict'],
  async handle(call) {
    const { store } = call.services;
    const row = await findResource(call, type);
    const queued = await store.runs.findQueued(row);
    if (queued?.status === 'cancelled') return { status: 200, body: encodeJson(headOf(row, queued)) };
    if (!queued || hasEnded(queued))
      throw new ApiError('conflict', `The batch has already ${queued?.status ?? 'succeeded'}. It can only be deleted.`);
    const ending = { status: 'cancelled', progress: queued.progress } as const;
    const change = { subject: row.id, writes: endingWrites(store, queued, ending) };
    return { status: 200, body: encodeJson(headOf(row, { ...queued, ...ending })), change };
  },
});

const remove = defineRoute({
  id: 'deleteBatch',
  method: 'delete',
  path: '/v1/batches/{id}',
  scope: 'write',
  tag,
  summary: 'Delete one batch',
  answers: { 204: { description: 'It is deleted, and stopped if it was being planned. No run is changed by that.' } },
  async handle(call) {
    const { resources, runs } = call.services.store;
    const row = await findResource(call, type);
    return deleted(row.id, [...resources.delete(row), ...runs.delete(row)]);
  },
});

const [list] = storedRoutes(type);

export const batchRoutes = [create, list, get, requestRoute(type, BatchRequest, PLANNED_REQUEST), cancel, remove];
