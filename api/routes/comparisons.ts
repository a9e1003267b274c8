import { Comparison, ComparisonItem, NewComparison } from '../../schemas/stored-comparison.ts';
import { defineRoute } from '../dispatch/route.ts';
import { ASSIGNMENTS, RUN } from './examples.ts';
import { created, type ResourceType, requestRoute, storedRoutes } from './stored.ts';

const type: ResourceType = { kind: 'comparison', plural: 'comparisons', item: ComparisonItem, whole: Comparison };

const create = defineRoute({
  id: 'createComparison',
  method: 'post',
  path: '/v1/comparisons',
  scope: 'write',
  tag: 'Comparisons',
  summary: 'Compare schedulers on one job',
  description:
    'Runs each scheduler on the same input, and ranks their plans beside `current`. One that fails does not fail the rest.',
  body: { schema: NewComparison, example: { ...RUN, current: ASSIGNMENTS, schedulers: ['auto', 'even', 'bss'] } },
  answers: { 201: { description: 'The ranked table, which is stored.', schema: Comparison } },
  async handle(call) {
    const { comparison, crashes } = await call.compute('compareSchedulers', call.body);
    for (const crash of crashes) call.services.reportError(crash);
    return created(call, type, comparison);
  },
});

export const comparisonRoutes = [create, ...storedRoutes(type), requestRoute(type, NewComparison)];
