// Kubeconfigs and throttling, against a server that answers with the headers it got. TLS is left to the system test.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect as dial } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { connect } from './api.ts';

const folder = mkdtempSync(join(tmpdir(), 'berth-kubeconfig-'));
const jwt = (exp: number) => `h.${Buffer.from(JSON.stringify({ exp })).toString('base64url')}.s`;
const FRESH = jwt(4e9);
let server: string;
let refusals: { body: string; headers?: object }[] = [];
let tunnels = 0;

const listener = createServer(async (request, response) => {
  const refusal = refusals.shift();
  const body = await text(request);
  if (refusal) response.writeHead(429, refusal.headers).end(refusal.body);
  else if (request.url?.includes('openid')) response.end(JSON.stringify({ token_endpoint: `${server}/token` }));
  else if (body.includes('refresh_token=again')) response.end(JSON.stringify({ id_token: FRESH }));
  else response.end(JSON.stringify(request.headers));
}).on('connect', (_, socket) => {
  tunnels++;
  socket.write('HTTP/1.1 200 OK\r\n\r\n');
  socket.pipe(dial(listener.address().port, '127.0.0.1')).pipe(socket);
});

beforeAll(async () => {
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  server = `http://127.0.0.1:${listener.address().port}`;
});
afterEach(() => vi.unstubAllEnvs());
afterAll(() => {
  listener.close();
  rmSync(folder, { recursive: true });
});

function file(name: string, content: string | object) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : stringify(content));
  return join(folder, name);
}

const kubeconfig = (user: object, cluster = {}) => ({
  clusters: [{ name: 'c', cluster: { server, ...cluster } }],
  users: [{ name: 'u', user }],
  contexts: [{ name: 'prod', context: { cluster: 'c', user: 'u' } }],
  'current-context': 'prod',
});
const as = (user: object, cluster = {}) => connect({ kubeconfig: file('config', kubeconfig(user, cluster)) });
const headersOf = async (user: object, cluster = {}) => (await as(user, cluster)).send('/');

test('no cluster is guessed', async () => {
  vi.stubEnv('KUBECONFIG', '');
  vi.stubEnv('KUBERNETES_SERVICE_HOST', '');
  await expect(connect({})).rejects.toThrow('never guesses');
  await expect(connect({ kubeconfig: '' })).rejects.toThrow('never guesses');
  await expect(connect({ inCluster: true })).rejects.toThrow('only in a pod');
});

test('of several files, the first to define a name wins', async () => {
  const first = file('first', { users: [{ name: 'u', user: { token: 'first' } }] });
  vi.stubEnv('KUBECONFIG', [first, file('second', kubeconfig({ token: 'second' }))].join(delimiter));
  expect(await (await connect({})).send('/')).toMatchObject({ authorization: 'Bearer first' });
  await expect(connect({ context: 'test' })).rejects.toThrow('It has: prod.');
});

test('a token file is found beside the kubeconfig, and read anew for each request', async () => {
  file('token', 'old\n');
  const api = await as({ tokenFile: 'token', as: 'viewer' });
  expect(await api.send('/')).toMatchObject({ authorization: 'Bearer old', 'impersonate-user': 'viewer' });
  file('token', 'new');
  expect(await api.send('/')).toMatchObject({ authorization: 'Bearer new' });
});

test.each([
  ['2100-01-01T00:00:00Z', 1],
  ['2000-01-01T00:00:00Z', 2],
])('a plug-in whose token lasts until %s runs %d times for two requests', async (expirationTimestamp, runs) => {
  const log = file('runs', '');
  const script = `fs.appendFileSync(${JSON.stringify(log)}, 'x');
    const token = process.env.TEAM + JSON.parse(process.env.KUBERNETES_EXEC_INFO).kind;
    console.log(JSON.stringify({ status: { token, expirationTimestamp: '${expirationTimestamp}' } }))`;
  const api = await as({
    exec: { command: process.execPath, args: ['-e', script], env: [{ name: 'TEAM', value: 'a' }] },
  });
  await api.send('/');
  expect(await api.send('/')).toMatchObject({ authorization: 'Bearer aExecCredential' });
  expect(readFileSync(log, 'utf8')).toHaveLength(runs);
});

test('a plug-in that is missing is named, with its hint', () =>
  expect(headersOf({ exec: { command: './absent', installHint: 'Install it.' } })).rejects.toThrow(
    'absent could not be started. Install it.',
  ));

test('an expired OIDC token is renewed', async () => {
  const user = (token: string) => ({
    'auth-provider': {
      name: 'oidc',
      config: { 'id-token': jwt(1), 'refresh-token': token, 'client-id': 'k', 'idp-issuer-url': server },
    },
  });
  expect(await headersOf(user('again'))).toMatchObject({ authorization: `Bearer ${FRESH}` });
  await expect(headersOf(user('revoked'))).rejects.toThrow('could not be renewed');
});

test('proxy-url is followed', async () => {
  expect(await headersOf({ token: 't' }, { 'proxy-url': server })).toMatchObject({ authorization: 'Bearer t' });
  expect(tunnels).toBe(1);
});

test('a broken kubeconfig is refused without quoting it', async () => {
  const error = await connect({ kubeconfig: file('broken', 'users: [{ token: secret') }).catch((cause) => cause);
  expect(error.message).toMatch(/^Cannot read the kubeconfig/);
  expect(error.message).not.toContain('secret');
});

test('a throttled request waits for Retry-After and is sent again, unlike an eviction past its budget', async () => {
  const api = await as({});
  refusals = [{ body: 'Too many requests', headers: { 'retry-after': '1' } }];
  const startedAt = performance.now();
  expect(await api.send('/')).toHaveProperty('host');
  expect(performance.now() - startedAt).toBeGreaterThan(900);
  refusals = [{ body: '{"message":"Cannot evict pod as it would violate the pod\'s disruption budget."}' }];
  await expect(api.send('/')).rejects.toMatchObject({ status: 429 });
});
