import { Evaluation } from '../../schemas/plan.ts';
import { RunRequest } from '../../schemas/run.ts';
import { defineRoute } from '../dispatch/route.ts';
import { readRunDocument } from '../runs/present.ts';
import { awaitRun } from '../runs/wait.ts';
import { RUN } from './examples.ts';

const description =
  'The placement of the scheduler `even`. What `even` cannot honour is left out of its request, and a hard ' +
  'constraint that it then breaks is listed in `violations`. Nothing is stored.';
const answers = { 200: { description: 'The placement, with its metrics and its prediction.', schema: Evaluation } };

const ofRequest = defineRoute({
  id: 'evaluateRoundRobin',
  method: 'post',
  path: '/v1/evaluations/round-robin',
  scope: 'write',
  tag: 'Evaluations',
  summary: 'Measure round robin on a request',
  description,
  body: { schema: RunRequest, example: RUN },
  answers,
  handle: async (call) => ({ status: 200, body: await call.compute('evaluateRoundRobin', call.body) }),
});

const ofRun = defineRoute({
  id: 'getRunRoundRobin',
  method: 'get',
  path: '/v1/runs/{id}/round-robin',
  scope: 'read',
  tag: 'Runs',
  summary: "Measure round robin on a run's request",
  description,
  answers,
  problems: ['impossible', 'none-found', 'too-large'],
  async handle(call) {
    const request = await readRunDocument(call.services.store, await awaitRun(call, call.target), 'request');
    return { status: 200, body: await call.compute('evaluateRoundRobinOfRun', request) };
  },
});

export const roundRobinRoutes = [ofRequest, ofRun];
