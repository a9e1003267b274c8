import type { KeyRow } from '../../db/access.ts';
import { CallerInfo, Change, CreatedKey, Key, NewKey } from '../../schemas/key.ts';
import { PageQuery, pageOf } from '../../schemas/page.ts';
import { newKey, presentKey } from '../access/keys.ts';
import { type Call, defineRoute, deleted, ok } from '../dispatch/route.ts';
import { encodeJson, isoTime } from '../http/json.ts';
import { notFound } from '../http/problem.ts';

const tag = 'Access';

async function findKey({ services, target }: Call): Promise<KeyRow> {
  const key = await services.store.keys.findInAnyTenant(target.id);
  if (key?.tenant !== target.tenant) throw notFound('key', target.id);
  return key;
}

const create = defineRoute({
  id: 'createKey',
  method: 'post',
  path: '/v1/keys',
  scope: 'admin',
  tag,
  summary: "Create an API key for the caller's tenant",
  description: 'Once any key exists, every request needs one.',
  body: { schema: NewKey, example: { name: 'storm-workers', scopes: ['report'] } },
  answers: { 201: { description: 'The key, with its secret.', schema: CreatedKey } },
  async handle(call) {
    const { row, secret } = await newKey(call.caller, await call.compute('readKey', call.body));
    return {
      status: 201,
      headers: { location: `/v1/keys/${row.id}`, 'cache-control': 'no-store' },
      body: encodeJson({ ...presentKey(row), secret }),
      replayBody: encodeJson({ ...presentKey(row), secret: null }),
      change: { subject: row.id, writes: [call.services.store.keys.insert(row)] },
    };
  },
});

const list = defineRoute({
  id: 'listKeys',
  method: 'get',
  path: '/v1/keys',
  scope: 'admin',
  tag,
  summary: 'List API keys',
  query: PageQuery,
  answers: { 200: { description: 'A page of keys, revoked ones too.', schema: pageOf(Key) } },
  async handle({ services, caller, query }) {
    const page = await services.store.keys.list(caller.tenant, query);
    return ok({ ...page, items: page.items.map(presentKey) });
  },
});

const get = defineRoute({
  id: 'getKey',
  method: 'get',
  path: '/v1/keys/{id}',
  scope: 'admin',
  tag,
  summary: 'Get an API key',
  answers: { 200: { description: 'The key, without its secret.', schema: Key } },
  handle: async (call) => ok(presentKey(await findKey(call))),
});

const revoke = defineRoute({
  id: 'revokeKey',
  method: 'post',
  path: '/v1/keys/{id}/revoke',
  scope: 'admin',
  tag,
  summary: 'Revoke an API key',
  description: 'It stops working at once. It stays listed, since the record of changes names it.',
  answers: { 204: { description: 'It is revoked.' } },
  async handle(call) {
    const { id } = await findKey(call);
    return deleted(id, [call.services.store.keys.revoke(id)]);
  },
});

const getCaller = defineRoute({
  id: 'getCaller',
  method: 'get',
  path: '/v1/caller',
  scope: 'read',
  tag,
  summary: "Get the caller's own key, tenant and scopes",
  answers: { 200: { description: 'Who Berth takes the caller for.', schema: CallerInfo } },
  async handle({ services, caller: { tenant, scopes, keyId } }) {
    const key = keyId === null ? undefined : await services.store.keys.findInAnyTenant(keyId);
    return ok({ tenant, scopes, key: key ? presentKey(key) : null });
  },
});

const listChanges = defineRoute({
  id: 'listChanges',
  method: 'get',
  path: '/v1/changes',
  scope: 'read',
  tag,
  summary: 'List changes, with the key that made each',
  query: PageQuery,
  answers: { 200: { description: 'A page of changes.', schema: pageOf(Change) } },
  async handle({ services, caller, query }) {
    const page = await services.store.changes.list(caller.tenant, query);
    const items = page.items.map(({ tenant: _, ...change }) => ({ ...change, createdAt: isoTime(change.createdAt) }));
    return ok({ ...page, items });
  },
});

export const keyRoutes = [create, list, get, revoke, getCaller, listChanges];
