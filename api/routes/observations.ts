import { z } from 'zod';
import { newOwned } from '../../db/ids.ts';
import type { ObservationRow } from '../../db/observations.ts';
import { Calibration } from '../../schemas/calibration.ts';
import { RunObservation, StoredObservation } from '../../schemas/observation.ts';
import { PageQuery, pageOf } from '../../schemas/page.ts';
import { defineRoute, deleted, ok } from '../dispatch/route.ts';
import { encodeJson, isoTime } from '../http/json.ts';
import { ApiError } from '../http/problem.ts';
import { readRunDocument } from '../runs/present.ts';
import { awaitRun } from '../runs/wait.ts';

function present({ id, run, job, createdAt, createdBy, sample, calibration }: ObservationRow): StoredObservation {
  const { observation, ran, predicted } = sample;
  return { id, run, job, createdAt: isoTime(createdAt), createdBy, ...observation, ran, predicted, calibration };
}

const create = defineRoute({
  id: 'createObservation',
  method: 'post',
  path: '/v1/runs/{id}/observations',
  scope: 'report',
  tag: 'Runs',
  summary: "Say what was measured after a run's verdict was followed",
  description: "Later predictions for the run's `job` learn from it. Without a `job` it is only kept.",
  body: { schema: RunObservation, example: { throughput: 12_000, latencyMs: 6.5, cores: 3.1 } },
  answers: { 201: { description: 'It is stored, with what had been predicted.', schema: StoredObservation } },
  problems: ['conflict'],
  async handle(call) {
    const { store } = call.services;
    const run = await awaitRun(call, call.target);
    if (run.status !== 'succeeded')
      throw new ApiError('conflict', `The run has no plan that could have been applied: its status is ${run.status}.`);
    const [request, plan] = [await readRunDocument(store, run, 'request'), await readRunDocument(store, run, 'plan')];
    const learned = await call.compute('learnFrom', { body: call.body, job: run.job, request, plan });
    const row = { ...newOwned('observation', call.caller), run: run.id, job: run.job, ...learned };
    return {
      status: 201,
      body: encodeJson(present(row)),
      change: { subject: row.id, writes: [store.observations.insert(row)] },
    };
  },
});

const list = defineRoute({
  id: 'listObservations',
  method: 'get',
  path: '/v1/runs/{id}/observations',
  scope: 'read',
  tag: 'Runs',
  summary: "List a run's observations",
  query: PageQuery,
  answers: { 200: { description: 'A page of observations.', schema: pageOf(StoredObservation) } },
  async handle(call) {
    const page = await call.services.store.observations.list(await awaitRun(call, call.target), call.query);
    return ok({ ...page, items: page.items.map(present) });
  },
});

const getCalibration = defineRoute({
  id: 'getCalibration',
  method: 'get',
  path: '/v1/jobs/{id}/calibration',
  scope: 'read',
  tag: 'Jobs',
  summary: "Get a job's fitted costs and past error",
  description: "`id` is the job's name.",
  answers: {
    200: {
      description: '`calibration` is null until an observation has taught something.',
      schema: z.object({ calibration: z.union([Calibration, z.null()]) }),
    },
  },
  handle: async ({ services, target }) =>
    ok({ calibration: await services.store.observations.calibration(target.tenant, target.id) }),
});

const forget = defineRoute({
  id: 'deleteObservations',
  method: 'delete',
  path: '/v1/jobs/{id}/observations',
  scope: 'write',
  tag: 'Jobs',
  summary: "Delete a job's observations",
  description: "`id` is the job's name. Use it after wrong measurements, or when the job's code has changed.",
  answers: { 204: { description: 'Predictions for the job use the default costs again.' } },
  handle: async ({ services, target }) =>
    deleted(target.id, [services.store.observations.forget(target.tenant, target.id)]),
});

export const observationRoutes = [create, list, getCalibration, forget];
