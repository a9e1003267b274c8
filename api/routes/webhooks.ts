import { z } from 'zod';
import { newOwned } from '../../db/ids.ts';
import type { WebhookRow } from '../../db/webhooks.ts';
import { PageQuery, pageOf } from '../../schemas/page.ts';
import { CreatedWebhook, Delivery, NewWebhook, Webhook } from '../../schemas/webhook.ts';
import { type Call, defineRoute, deleted, ok } from '../dispatch/route.ts';
import { encodeJson, isoTime, isoTimeOrNull } from '../http/json.ts';
import { ApiError, notFound } from '../http/problem.ts';
import { awaitRun } from '../runs/wait.ts';
import { newSecret } from '../webhooks/signature.ts';
import { objectionTo } from '../webhooks/target.ts';

const tag = 'Webhooks';
const MOST_WEBHOOKS = 20;

function present({ id, url, job, events, createdAt, createdBy }: WebhookRow): Webhook {
  return { id, url, job, events, createdAt: isoTime(createdAt), createdBy };
}

async function findWebhook({ services, target }: Call): Promise<WebhookRow> {
  const webhook = await services.store.webhooks.find(target);
  if (!webhook) throw notFound('webhook', target.id);
  return webhook;
}

const create = defineRoute({
  id: 'createWebhook',
  method: 'post',
  path: '/v1/webhooks',
  scope: 'admin',
  tag,
  summary: 'Be told when queued runs end, or jobs change',
  body: { schema: NewWebhook, example: { url: 'https://ci.example.invalid/berth' } },
  answers: { 201: { description: 'The webhook, with its secret.', schema: CreatedWebhook } },
  problems: ['conflict'],
  async handle({ services: { store, config }, caller, body, compute }) {
    const { url, job, events = ['run.ended' as const] } = await compute('readWebhook', body);
    const objection = objectionTo(url, config.webhookHosts);
    if (objection) throw new ApiError('invalid-request', [{ pointer: '/url', detail: objection }]);
    if ((await store.webhooks.count(caller.tenant)) >= MOST_WEBHOOKS)
      throw new ApiError('conflict', `A tenant may have ${MOST_WEBHOOKS} webhooks. Delete one first.`);
    const row = { ...newOwned('webhook', caller), url, job: job ?? null, events, secret: newSecret() };
    return {
      status: 201,
      headers: { location: `/v1/webhooks/${row.id}`, 'cache-control': 'no-store' },
      body: encodeJson({ ...present(row), secret: row.secret }),
      change: { subject: row.id, writes: [store.webhooks.insert(row)] },
    };
  },
});

const list = defineRoute({
  id: 'listWebhooks',
  method: 'get',
  path: '/v1/webhooks',
  scope: 'admin',
  tag,
  summary: 'List webhooks',
  query: PageQuery,
  answers: { 200: { description: 'A page of webhooks.', schema: pageOf(Webhook) } },
  async handle({ services, caller, query }) {
    const page = await services.store.webhooks.list(caller.tenant, query);
    return ok({ ...page, items: page.items.map(present) });
  },
});

const get = defineRoute({
  id: 'getWebhook',
  method: 'get',
  path: '/v1/webhooks/{id}',
  scope: 'admin',
  tag,
  summary: 'Get a webhook',
  answers: { 200: { description: 'The webhook, without its secret.', schema: Webhook } },
  handle: async (call) => ok(present(await findWebhook(call))),
});

const remove = defineRoute({
  id: 'deleteWebhook',
  method: 'delete',
  path: '/v1/webhooks/{id}',
  scope: 'admin',
  tag,
  summary: 'Delete a webhook',
  answers: { 204: { description: 'It is deleted, with the deliveries that it had pending.' } },
  async handle(call) {
    const webhook = await findWebhook(call);
    return deleted(webhook.id, [call.services.store.webhooks.delete(webhook)]);
  },
});

const listDeliveries = defineRoute({
  id: 'listDeliveries',
  method: 'get',
  path: '/v1/runs/{id}/deliveries',
  scope: 'read',
  tag,
  summary: "See how a run's webhooks fared",
  answers: { 200: { description: 'One delivery for each webhook.', schema: z.object({ items: z.array(Delivery) }) } },
  async handle(call) {
    const run = await awaitRun(call, call.target);
    const rows = await call.services.store.deliveries.ofRun(run.id);
    const items = rows.map(
      ({ webhookId, status, attempts, dueAt, lastResult }): Delivery => ({
        webhook: webhookId,
        status,
        attempts,
        nextAttemptAt: isoTimeOrNull(dueAt),
        lastResult,
      }),
    );
    return ok({ items });
  },
});

export const webhookRoutes = [create, list, get, remove, listDeliveries];
