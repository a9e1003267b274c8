import { z } from 'zod';
import { ENGINE_VERSION, listSchedulers } from '../../engine/index.ts';
import { SchedulerList } from '../../schemas/scheduler.ts';
import { ServiceLimits } from '../../schemas/service-limits.ts';
import { requestsPerMinuteOf } from '../access/rate-limit.ts';
import { defineRoute, ok } from '../dispatch/route.ts';

const tag = 'Service';

const getSchedulers = defineRoute({
  id: 'listSchedulers',
  method: 'get',
  path: '/v1/schedulers',
  scope: 'read',
  tag,
  summary: 'List the schedulers',
  answers: { 200: { description: 'Every scheduler that a run may name.', schema: SchedulerList } },
  handle: async () => ok({ items: listSchedulers() }),
});

const getLimits = defineRoute({
  id: 'getLimits',
  method: 'get',
  path: '/v1/limits',
  scope: 'read',
  tag,
  summary: "Get this deployment's limits",
  answers: { 200: { description: 'The limits, as they hold for the caller.', schema: ServiceLimits } },
  handle: async ({ services: { config }, caller }) =>
    ok({ ...config.limits, requestsPerMinute: requestsPerMinuteOf(config, caller) }),
});

const getHealth = defineRoute({
  id: 'getHealth',
  method: 'get',
  path: '/healthz',
  scope: 'public',
  tag,
  summary: 'Check that Berth is up',
  answers: { 200: { description: 'It is.', schema: z.object({ status: z.literal('ok'), engine: z.string() }) } },
  handle: async () => ok({ status: 'ok', engine: ENGINE_VERSION }),
});

export const serviceRoutes = [getSchedulers, getLimits, getHealth];
