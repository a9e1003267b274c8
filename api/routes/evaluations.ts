import { Evaluation } from '../../schemas/plan.ts';
import { NewEvaluation } from '../../schemas/run.ts';
import { defineRoute } from '../dispatch/route.ts';
import { ASSIGNMENTS, RUN } from './examples.ts';

const evaluate = defineRoute({
  id: 'evaluatePlacement',
  method: 'post',
  path: '/v1/evaluations',
  scope: 'write',
  tag: 'Evaluations',
  summary: 'Measure a placement of your own',
  description: 'Takes the request of a run, with `assignments`. Nothing is stored.',
  body: { schema: NewEvaluation, example: { ...RUN, assignments: ASSIGNMENTS } },
  answers: { 200: { description: 'Its metrics, its prediction, and the limits that it breaks.', schema: Evaluation } },
  handle: async (call) => ({ status: 200, body: await call.compute('evaluatePlacement', call.body) }),
});

export const evaluationRoutes = [evaluate];
