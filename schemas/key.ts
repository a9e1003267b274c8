import { z } from 'zod';
import { Id } from './primitives.ts';
import { Timestamp } from './resource.ts';

export const Scope = z.enum(['read', 'report', 'write', 'admin']).meta({
  id: 'Scope',
  description:
    '`read` gets and lists. `report` sends measurements. `write` does both, and plans, stores and deletes. ' +
    "`admin` does all of that, and manages the tenant's keys and webhooks.",
});
export type Scope = z.infer<typeof Scope>;

export const NewKey = z
  .strictObject({ name: Id.describe('Who or what will use it.'), scopes: z.array(Scope).min(1).max(4) })
  .meta({ id: 'NewKey' });
export type NewKey = z.infer<typeof NewKey>;

export const Key = z
  .object({
    id: z.string(),
    name: z.string(),
    tenant: z.string(),
    scopes: z.array(Scope),
    createdAt: Timestamp,
    createdBy: z.string().nullable(),
    revokedAt: Timestamp.nullable(),
  })
  .meta({ id: 'Key' });
export type Key = z.infer<typeof Key>;

export const CreatedKey = Key.extend({
  secret: z.string().nullable().describe('Shown this once: Berth keeps only its hash. Null in a replayed answer.'),
}).meta({ id: 'CreatedKey' });
export type CreatedKey = z.infer<typeof CreatedKey>;

export const CallerInfo = z
  .object({
    tenant: z.string(),
    scopes: z.array(Scope),
    key: z.union([Key, z.null()]).describe('Null where Berth serves without keys.'),
  })
  .meta({ id: 'CallerInfo' });
export type CallerInfo = z.infer<typeof CallerInfo>;

export const Change = z
  .object({
    id: z.string(),
    action: z.string().describe('The id of the operation, such as `createRun`.'),
    subject: z.string().describe('The id of what was made, changed or deleted.'),
    createdAt: Timestamp,
    createdBy: z.string().nullable().describe('The id of the API key. Null without keys, and for `berth keys`.'),
  })
  .meta({ id: 'Change' });
export type Change = z.infer<typeof Change>;
