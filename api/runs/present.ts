import type { OpenDocument } from '../../db/documents.ts';
import type { RunRow } from '../../db/runs.ts';
import type { Store } from '../../db/store.ts';
import type { RunItem } from '../../schemas/run.ts';
import { encodeJson, isoTime, isoTimeOrNull, withField } from '../http/json.ts';
import { notFound } from '../http/problem.ts';
import { type Content, contentWithField } from '../http/streamed.ts';

export function presentRun(run: RunRow): RunItem {
  return {
    id: run.id,
    status: run.status,
    scheduler: run.scheduler,
    engine: run.engine,
    name: run.name,
    job: run.job,
    batch: run.batch,
    inputs: run.inputs,
    progress: run.progress,
    createdAt: isoTime(run.createdAt),
    createdBy: run.createdBy,
    startedAt: isoTimeOrNull(run.startedAt),
    finishedAt: isoTimeOrNull(run.finishedAt),
    summary: run.summary,
    error: run.error,
  };
}

export const encodeRun = (run: RunRow, plan: Uint8Array = encodeJson(null)): Uint8Array =>
  withField(presentRun(run), 'plan', plan);

export async function readRunDocument(store: Store, run: RunRow, name: 'request' | 'plan'): Promise<Uint8Array> {
  const bytes = await store.documents.read(run, name);
  if (!bytes) throw notFound('run', run.id);
  return bytes;
}

export async function openRunDocument(store: Store, run: RunRow, name: 'request' | 'plan'): Promise<OpenDocument> {
  const document = await store.documents.open(run, name);
  if (!document) throw notFound('run', run.id);
  return document;
}

/** The run as JSON, with its plan if it has one. */
export async function runContent(store: Store, run: RunRow): Promise<Content> {
  if (run.status !== 'succeeded') return { body: encodeRun(run) };
  return contentWithField(presentRun(run), 'plan', await openRunDocument(store, run, 'plan'));
}
