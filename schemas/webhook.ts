import { z } from 'zod';
import { JobEvent } from './job.ts';
import { Id } from './primitives.ts';
import { Timestamp } from './resource.ts';
import { RunItem } from './run.ts';

export const WebhookTopic = z.enum(['run.ended', 'job.changed', 'job.advised']).meta({
  id: 'WebhookTopic',
  description: 'A queued run has ended; Berth has given a job a new assignment; or, under `advise`, it would have.',
});
export type WebhookTopic = z.infer<typeof WebhookTopic>;

export const NewWebhook = z
  .strictObject({
    url: z.string().min(1).max(2000).describe('An http or https address, on a host that the operator allows.'),
    job: Id.optional().describe('Only the runs and decisions of this job. Default: all of the tenant’s.'),
    events: z.array(WebhookTopic).min(1).max(3).optional().describe('What to be told of. Default: `run.ended`.'),
  })
  .meta({ id: 'NewWebhook' });
export type NewWebhook = z.infer<typeof NewWebhook>;

export const Webhook = z
  .object({
    id: z.string(),
    url: z.string(),
    job: z.string().nullable(),
    events: z.array(WebhookTopic).describe('Empty once its target has answered 410, which disables it.'),
    createdAt: Timestamp,
    createdBy: z.string().nullable(),
  })
  .meta({ id: 'Webhook' });
export type Webhook = z.infer<typeof Webhook>;

export const CreatedWebhook = Webhook.extend({
  secret: z.string().describe('Signs each delivery, as Standard Webhooks lays out. Shown only in this answer.'),
}).meta({ id: 'CreatedWebhook' });

export const WebhookEvent = z
  .object({ type: z.enum(['run.succeeded', 'run.failed', 'run.cancelled']), timestamp: Timestamp, data: RunItem })
  .meta({ id: 'WebhookEvent' });

export const JobWebhookEvent = z
  .object({
    type: z.enum(['job.changed', 'job.advised']),
    timestamp: Timestamp,
    data: z.object({ job: z.string(), ...JobEvent.shape }),
  })
  .meta({ id: 'JobWebhookEvent' });
export type JobWebhookEvent = z.infer<typeof JobWebhookEvent>;

export const Delivery = z
  .object({
    webhook: z.string(),
    status: z.enum(['pending', 'delivered', 'failed']),
    attempts: z.int(),
    nextAttemptAt: Timestamp.nullable(),
    lastResult: z.string().nullable().describe('The status that the target answered, or why it gave none.'),
  })
  .meta({ id: 'Delivery' });
export type Delivery = z.infer<typeof Delivery>;
