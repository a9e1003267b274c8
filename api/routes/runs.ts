import { pageOf } from '../../schemas/page.ts';
import { Plan } from '../../schemas/plan.ts';
import { Run, RunItem, RunListQuery, RunQuery, RunRequest } from '../../schemas/run.ts';
import { defineRoute, deleted, ok } from '../dispatch/route.ts';
import { ApiError } from '../http/problem.ts';
import { contentOf } from '../http/streamed.ts';
import { createRun } from '../runs/create.ts';
import { endingWrites } from '../runs/end.ts';
import { encodeRun, openRunDocument, presentRun, readRunDocument, runContent } from '../runs/present.ts';
import { awaitRun, hasEnded } from '../runs/wait.ts';
import { RUN } from './examples.ts';
import { acceptedPlanFormat, PLAN_TYPES, PlanQuery, planFileHeaders } from './files.ts';

const tag = 'Runs';

const create = defineRoute({
  id: 'createRun',
  method: 'post',
  path: '/v1/runs',
  scope: 'write',
  tag,
  summary: 'Plan a placement',
  description: 'The run is on disk before the answer is sent. A request that is refused stores nothing.',
  headers: { Prefer: '`respond-async` queues the run. With `wait=SECONDS` too, it is a 201 if it ends by then.' },
  body: { schema: RunRequest, example: { job: 'word-count', ...RUN } },
  answers: {
    201: { description: 'The run, with its plan.', schema: Run },
    202: { description: 'The run is queued. `Location` says where to follow it.', schema: Run },
  },
  handle: createRun,
});

const list = defineRoute({
  id: 'listRuns',
  method: 'get',
  path: '/v1/runs',
  scope: 'read',
  tag,
  summary: 'List runs',
  query: RunListQuery,
  answers: { 200: { description: 'A page of runs, without their plans.', schema: pageOf(RunItem) } },
  async handle({ services, caller, query }) {
    const page = await services.store.runs.list(caller.tenant, query);
    return ok({ ...page, items: page.items.map(presentRun) });
  },
});

const get = defineRoute({
  id: 'getRun',
  method: 'get',
  path: '/v1/runs/{id}',
  scope: 'read',
  tag,
  summary: 'Get a run, or wait for it',
  query: RunQuery,
  answers: { 200: { description: 'The run.', schema: Run } },
  async handle(call) {
    const run = await awaitRun(call, call.target, call.query.wait);
    return { status: 200, ...(await runContent(call.services.store, run)) };
  },
});

const getPlan = defineRoute({
  id: 'getPlan',
  method: 'get',
  path: '/v1/runs/{id}/plan',
  scope: 'read',
  tag,
  summary: "Get a run's plan",
  description: 'As JSON, CSV, a Graphviz drawing, a METIS partition or an Open MPI rankfile, by `format` or `Accept`.',
  query: PlanQuery,
  answers: { 200: { description: 'The plan.', schema: Plan, otherTypes: PLAN_TYPES } },
  problems: ['conflict'],
  async handle(call) {
    const run = await awaitRun(call, call.target);
    if (run.status !== 'succeeded')
      throw new ApiError('conflict', `The run has no plan: its status is ${run.status}. See /v1/runs/${run.id}.`);
    const { store } = call.services;
    const format = call.query.format ?? acceptedPlanFormat(call.request);
    if (format === 'json')
      return {
        status: 200,
        headers: { vary: 'accept' },
        ...(await contentOf(await openRunDocument(store, run, 'plan'))),
      };
    const plan = await readRunDocument(store, run, 'plan');
    const request = format === 'dot' ? await readRunDocument(store, run, 'request') : undefined;
    const body = await call.compute('writePlanFile', { format, plan, request });
    return { status: 200, body, headers: { vary: 'accept', ...planFileHeaders(run.id, format) } };
  },
});

const getRequest = defineRoute({
  id: 'getRunRequest',
  method: 'get',
  path: '/v1/runs/{id}/request',
  scope: 'read',
  tag,
  summary: 'Get what a run was planned from',
  answers: { 200: { description: 'The request, with every input inline. It can be sent again.', schema: RunRequest } },
  async handle(call) {
    const run = await awaitRun(call, call.target);
    return { status: 200, ...(await contentOf(await openRunDocument(call.services.store, run, 'request'))) };
  },
});

const cancel = defineRoute({
  id: 'cancelRun',
  method: 'post',
  path: '/v1/runs/{id}/cancel',
  scope: 'write',
  tag,
  summary: 'Cancel a run',
  answers: { 200: { description: 'The run is cancelled, now or from before.', schema: Run } },
  problems: ['conflict'],
  async handle(call) {
    const { store, enqueue, reportError } = call.services;
    const run = await awaitRun(call, call.target);
    if (run.status === 'cancelled') return { status: 200, body: encodeRun(run) };
    if (hasEnded(run)) throw new ApiError('conflict', `The run has already ${run.status}. It can only be deleted.`);
    const finishedAt = Date.now();
    const ending = { status: 'cancelled', progress: run.progress } as const;
    return {
      status: 200,
      body: encodeRun({ ...run, ...ending, finishedAt }),
      change: { subject: run.id, writes: endingWrites(store, run, ending, finishedAt) },
      afterCommit: async () => void (await enqueue(run.id).catch(reportError)),
    };
  },
});

const remove = defineRoute({
  id: 'deleteRun',
  method: 'delete',
  path: '/v1/runs/{id}',
  scope: 'write',
  tag,
  summary: 'Delete a run',
  answers: { 204: { description: 'It is deleted, and stopped if it was being planned.' } },
  async handle(call) {
    const run = await awaitRun(call, call.target);
    return deleted(run.id, call.services.store.runs.delete(run));
  },
});

export const runRoutes = [create, list, get, getPlan, getRequest, cancel, remove];
