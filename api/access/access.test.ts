import { request } from 'node:http';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import type { Route } from '../dispatch/route.ts';
import { CLUSTER, RUN } from '../routes/examples.ts';
import { ROUTES } from '../routes/index.ts';
import { onBothRuntimes, TestService } from '../testing/service.ts';

const GUARDED = ROUTES.filter((route) => route.scope !== 'public');
const bearer = (secret: string) => ({ authorization: `Bearer ${secret}` });
const collectionOf = (route: Route): string => route.path.split('/{id}')[0];
const berthKeys = (...words: string[]): string =>
  execaSync(process.execPath, ['dist/berth.js', 'keys', ...words]).stdout;

/** As an operator would: in the file on Node, and by SQL on D1. */
async function createKeyOffline(berth: TestService, tenant: string) {
  if (berth.runtime === 'node')
    return bearer(berthKeys('create', '--tenant', tenant, '--db', join(berth.folder, 'berth.db')));
  const { createKeyAsSql } = await import('../node/keys.ts');
  const { key, sql } = await createKeyAsSql({ name: "it's ?", scopes: ['admin'], tenant });
  for (const statement of sql.split('\n')) await berth.sql(statement);
  return bearer(key.secret as string);
}

const statusWithHost = (url: string, host: string) =>
  new Promise((resolve) => request(url, { headers: { host } }, (answer) => resolve(answer.resume().statusCode)).end());

onBothRuntimes(
  'access',
  (berth) => {
    const call = (route: Route, id: string, headers?: Record<string, string>) =>
      berth.send(route.method.toUpperCase(), route.path.replace('{id}', id), route.body?.example, headers);
    let owner: Record<string, string>;

    test('without keys, only a foreign Origin or Host is refused', async () => {
      expect((await berth.post('/v1/clusters', CLUSTER, { origin: berth.url })).status).toBe(201);
      for (const origin of ['https://other.example', 'http://localhost:1', 'null'])
        expect((await berth.post('/v1/clusters', CLUSTER, { origin })).status).toBe(403);
      expect(await statusWithHost(`${berth.url}/v1/clusters`, 'other.example')).toBe(403);
      expect(await statusWithHost(`${berth.url}/v1/clusters`, 'localhost')).toBe(200);
    });

    test('the first key closes every route at once, and finds what was stored before', async () => {
      owner = await createKeyOffline(berth, 'default');
      for (const route of GUARDED) {
        const answers = [await call(route, 'x'), await call(route, 'x', bearer('berth_wrong'))];
        expect([route.id, ...answers.map(({ status }) => status)]).toEqual([route.id, 401, 401]);
      }
      expect((await berth.get('/healthz')).status).toBe(200);
      expect((await berth.get('/v1/clusters', owner)).body.items).toHaveLength(1);
    });

    test('a key learns its own name and scopes', async () => {
      const { secret, ...key } = (await berth.post('/v1/keys', { name: 'wall', scopes: ['read'] }, owner)).body;
      expect((await berth.get('/v1/caller', bearer(secret))).body).toEqual({
        tenant: 'default',
        scopes: ['read'],
        key,
      });
    });

    test.each([
      ['read', ['read']],
      ['report', ['report']],
      ['write', ['read', 'report', 'write']],
    ])('a %s key reaches the routes of %j and no other', async (scope, reached) => {
      const { secret } = (await berth.post('/v1/keys', { name: scope, scopes: [scope] }, owner)).body;
      for (const route of GUARDED) {
        const { status } = await berth.send(
          route.method.toUpperCase(),
          route.path.replace('{id}', 'x'),
          undefined,
          bearer(secret),
        );
        expect([route.id, status !== 403]).toEqual([route.id, reached.includes(route.scope)]);
      }
    });

    test("no route lets one tenant read, list, change or delete another's data", async () => {
      const stranger = await createKeyOffline(berth, 'stranger');
      const ids = new Map([['/v1/jobs', 'word-count']]);
      for (const route of GUARDED.filter(({ method, path }) => method === 'post' && !path.includes('{id}'))) {
        const made = await call(route, '', owner);
        expect([route.id, made.status < 300]).toEqual([route.id, true]);
        if (made.body?.id) ids.set(route.path, made.body.id);
      }
      const idFor = (route: Route) => ids.get(collectionOf(route)) ?? '';
      for (const route of GUARDED.filter(({ path, body }) => path.includes('{id}') && body))
        await call(route, idFor(route), owner);
      const readAll = (headers: Record<string, string>) =>
        Promise.all(
          GUARDED.filter(({ method, path }) => method === 'get' && path.startsWith('/v1/')).map((route) =>
            call(route, idFor(route), headers),
          ),
        );
      const before = await readAll(owner);
      expect(before.filter(({ status }) => status !== 200).map(({ text }) => text)).toEqual([]);

      const ownersIds = [...ids.values()].slice(1);
      for (const route of GUARDED) {
        const { status, text } = await call(route, idFor(route), stranger);
        // A job is a name, and each tenant has its own of that name.
        const isById = route.path.includes('{id}') && collectionOf(route) !== '/v1/jobs';
        if (isById) expect([route.id, idFor(route) !== '', status]).toEqual([route.id, true, 404]);
        else expect(ownersIds.filter((id) => text.includes(id))).toEqual([]);
      }
      const named = { cluster: '/v1/clusters', topology: '/v1/topologies', traffic: '/v1/snapshots' };
      for (const [field, path] of Object.entries(named)) {
        const { status, body } = await berth.post('/v1/runs', { ...RUN, [field]: ids.get(path) }, stranger);
        expect([status, body.errors[0].pointer]).toEqual([422, `/${field}`]);
      }
      expect((await readAll(owner)).map(({ text }) => text)).toEqual(before.map(({ text }) => text));

      const shared = { 'idempotency-key': 'same' };
      const [mine, theirs] = [owner, stranger].map(
        (key) => () => berth.post('/v1/clusters', CLUSTER, { ...key, ...shared }),
      );
      expect((await mine()).body.id).not.toBe((await theirs()).body.id);
    });

    test('changes name their key, and a revoked key stops at once', async () => {
      const key = (await berth.post('/v1/keys', { name: 'ci', scopes: ['write'] }, owner)).body;
      const { id, createdBy } = (await berth.post('/v1/runs', RUN, bearer(key.secret))).body;
      await berth.delete(`/v1/runs/${id}`, bearer(key.secret));
      expect(createdBy).toBe(key.id);
      expect((await berth.get('/v1/changes?limit=2', owner)).body.items).toMatchObject([
        { action: 'deleteRun', subject: id, createdBy: key.id },
        { action: 'createRun', subject: id, createdBy: key.id },
      ]);
      expect((await berth.post(`/v1/keys/${key.id}/revoke`, undefined, owner)).status).toBe(204);
      expect((await berth.get('/v1/runs', bearer(key.secret))).status).toBe(401);
    });

    test('a secret is stored nowhere, not even for a retry', async () => {
      const create = () =>
        berth.post('/v1/keys', { name: 'a', scopes: ['read'] }, { ...owner, 'idempotency-key': 'k' });
      const { id, secret } = (await create()).body;
      expect((await create()).body).toMatchObject({ id, secret: null });
      expect(JSON.stringify(await berth.sql('select * from keys'))).not.toContain(secret);
      expect(await berth.sql('select name from documents where instr(cast(bytes as text), ?)', secret)).toEqual([]);
    });

    test('revoking every key does not open the service', async () => {
      await berth.sql('update keys set revoked_at = 1');
      expect((await berth.get('/v1/runs')).status).toBe(401);
    });
  },
  { BERTH_WEBHOOK_HOSTS: 'ci.example.invalid' },
);

test('Node refuses to serve off loopback without keys, and `berth keys` lists and revokes', async () => {
  const berth = new TestService('node');
  await expect(berth.start({ HOST: '0.0.0.0' })).rejects.toThrow(/without API keys/);
  const file = ['--db', join(berth.folder, 'berth.db'), '--json'];
  const { id } = JSON.parse(berthKeys('create', '--scopes', 'read,report', ...file));
  berthKeys('revoke', id, ...file.slice(0, 2));
  expect(JSON.parse(berthKeys('list', ...file)).items).toMatchObject([
    { id, scopes: ['read', 'report'], revokedAt: expect.any(String) },
  ]);
  expect(() => berthKeys('create', '--scopes', 'raed', ...file)).toThrow(/Did you mean "read"/);
  await berth.dispose();
});
