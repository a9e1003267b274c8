import { AdviceItem, NewAdvice, StoredAdvice } from '../../schemas/stored-advice.ts';
import { defineRoute } from '../dispatch/route.ts';
import { created, type ResourceType, storedRoutes } from './stored.ts';

const type: ResourceType = { kind: 'advice', plural: 'advice', item: AdviceItem, whole: StoredAdvice };

const create = defineRoute({
  id: 'createAdvice',
  method: 'post',
  path: '/v1/advice',
  scope: 'write',
  tag: 'Advice',
  summary: 'Find the bottleneck and size a job',
  description: 'Gives the parallelism of each component for a target rate, the workers and nodes needed, and a plan.',
  body: {
    schema: NewAdvice,
    example: {
      targetRate: 3000,
      topology: {
        components: [
          { id: 'spout', parallelism: 2 },
          { id: 'split', parallelism: 2 },
        ],
        streams: [{ from: 'spout', to: 'split' }],
      },
      load: [
        { id: 'spout', rate: 1000, busy: 0.15, backPressured: 0.7 },
        { id: 'split', rate: 1000, busy: 0.98 },
      ],
      cluster: { nodes: [{ id: 'a', slots: 4 }] },
    },
  },
  answers: { 201: { description: 'The advice, which is stored.', schema: StoredAdvice } },
  handle: async (call) => created(call, type, await call.compute('giveAdvice', call.body)),
});

export const adviceRoutes = [create, ...storedRoutes(type)];
