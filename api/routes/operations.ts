import { z } from 'zod';
import { SCHEMA_VERSION } from '../../db/migrate.ts';
import { ENGINE_VERSION } from '../../engine/index.ts';
import { JobStatus } from '../../schemas/job.ts';
import { DEFAULT_TENANT } from '../access/authenticate.ts';
import { defineRoute, ok } from '../dispatch/route.ts';
import { ApiError } from '../http/problem.ts';
import { figure, figures } from '../operations/metrics.ts';
import type { Services } from '../runtime/services.ts';

const tag = 'Service';

const notReady = (detail: string): ApiError => new ApiError('unavailable', detail, { 'retry-after': '5' });

const getReadiness = defineRoute({
  id: 'getReadiness',
  method: 'get',
  path: '/readyz',
  scope: 'public',
  tag,
  summary: 'Check that Berth can serve',
  description: 'It can while it is not stopping, and its database answers and has a schema that it knows.',
  answers: {
    200: { description: 'It can.', schema: z.object({ status: z.literal('ready'), schemaVersion: z.int() }) },
  },
  async handle({ services: { store, stopping } }) {
    if (stopping?.aborted) throw notReady('Berth is stopping.');
    const schemaVersion = await store.health.schemaVersion();
    if (schemaVersion !== SCHEMA_VERSION)
      throw notReady(`The database now has schema version ${schemaVersion}, and this release uses ${SCHEMA_VERSION}.`);
    return ok({ status: 'ready', schemaVersion });
  },
});

/** Empty while the database is out of reach, which is when the other metrics are needed most. */
async function backlogMetrics({ store, reportError }: Services): Promise<string[]> {
  const backlog = await store.health.backlog().catch(reportError);
  if (!backlog) return [];
  const waitedMs = backlog.queuedSince === null ? 0 : Math.max(0, Date.now() - backlog.queuedSince);
  return [
    figure('berth_runs_queued', 'Runs that wait to be planned.', backlog.queued),
    figure('berth_runs_running', 'Queued runs that are being planned.', backlog.running),
    figure('berth_queue_wait_seconds', 'How long the oldest queued run has waited.', waitedMs / 1000),
    figure('berth_deliveries_pending', 'Webhook deliveries that are neither made nor given up.', backlog.deliveries),
  ];
}

async function jobMetrics({ store, reportError }: Services): Promise<string[]> {
  const counts = await store.jobs.countByStatus().catch(reportError);
  if (!counts) return [];
  const countOf = (status: JobStatus): [string, number] => [
    status,
    counts.find((row) => row.status === status)?.jobs ?? 0,
  ];
  return [figures('berth_jobs', 'Registered jobs.', 'status', JobStatus.options.map(countOf))];
}

const getMetrics = defineRoute({
  id: 'getMetrics',
  method: 'get',
  path: '/metrics',
  scope: 'read',
  tag,
  summary: 'Get metrics for Prometheus',
  description: "They count all tenants' work, so the key must belong to the tenant `default`, the operator's.",
  answers: { 200: { description: "Prometheus's text format.", otherTypes: ['text/plain'] } },
  async handle({ services, caller }) {
    if (caller.tenant !== DEFAULT_TENANT)
      throw new ApiError('forbidden', `Metrics count all tenants' work. Use a key of the tenant ${DEFAULT_TENANT}.`);
    const families = [
      figure('berth_info', 'The versions in use.', 1, { engine: ENGINE_VERSION, schema: SCHEMA_VERSION }),
      ...(await backlogMetrics(services)),
      ...(await jobMetrics(services)),
      ...services.monitor.metrics(),
    ];
    return {
      status: 200,
      headers: { 'content-type': 'text/plain; version=0.0.4; charset=utf-8' },
      body: new TextEncoder().encode(families.join('')),
    };
  },
});

export const operationRoutes = [getReadiness, getMetrics];
