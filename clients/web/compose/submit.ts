// Sends a request, and goes to the page of what it made.
import type { BatchRequest } from '../../../schemas/batch.ts';
import type { TimetableRequest } from '../../../schemas/timetable.ts';
import { type Client, ProblemError } from '../../typescript/index.ts';
import { jsonFile, save } from '../parts/save.ts';
import { goTo } from '../routes.ts';
import type { Draft } from './draft.ts';
import { loadFormats, type Request, standsAlone } from './inputs.ts';
import { nameOf, requestOf, sourcesOf } from './request.ts';

/** These are answered only when they are done, and the user can stop waiting. */
const PATIENT = { timeoutMs: Infinity };
const QUEUED = { headers: { prefer: 'respond-async' } };

export async function plan({ schedulers: _, ...body }: Request, client: Client, signal: AbortSignal): Promise<void> {
  const run = await client.createRun({ body, signal, ...QUEUED });
  goTo('runs', run.id);
}

export async function compare({ scheduler: _, ...rest }: Request, client: Client, signal: AbortSignal): Promise<void> {
  // A comparison reports no gains, and refuses to be asked for them.
  const body = { ...rest, options: { ...rest.options, budgets: undefined } };
  const comparison = await client.createComparison({ body, signal, ...PATIENT });
  goTo('comparisons', comparison.id);
}

export async function planBatch(request: object, client: Client, signal: AbortSignal): Promise<void> {
  const batch = await client.createBatch({ body: request as BatchRequest, signal, ...QUEUED });
  goTo('batches', batch.id);
}

async function makeTimetable(request: object, client: Client, signal: AbortSignal): Promise<void> {
  const timetable = await client.createTimetable({ body: request as TimetableRequest, signal, ...PATIENT });
  goTo('timetables', timetable.id);
}

async function saveRequest(request: Request): Promise<void> {
  (await loadFormats()).checkShape(request);
  save(jsonFile(`${request.name}.request`, request));
}

const ACTIONS = { plan, compare, save: saveRequest };
export type Action = keyof typeof ACTIONS;

/** A fault that came from a file is told by that file's name and line, in place of a pointer. */
async function traced(error: ProblemError, draft: Draft, request: object): Promise<ProblemError> {
  const { locate } = await loadFormats();
  return new ProblemError({ ...error.problem, errors: await locate(error.problem.errors, request, sourcesOf(draft)) });
}

export async function submit(draft: Draft, action: Action, client: Client, signal: AbortSignal): Promise<void> {
  const alone = draft.inputs.find(standsAlone)?.outcome;
  const own: (Partial<Request> & Pick<BatchRequest, 'clusterName'>) | undefined = alone?.content?.part;
  const request = own
    ? ({ ...own, name: nameOf(draft, { name: own.name ?? own.clusterName }) } as Request)
    : requestOf(draft);
  const send = alone ? (alone.kind === 'batch' ? planBatch : makeTimetable) : ACTIONS[action];
  try {
    await send(request, client, signal);
  } catch (error) {
    throw error instanceof ProblemError && error.kind === 'invalid-request'
      ? await traced(error, draft, request)
      : error;
  }
}
