import { beforeEach, describe, expect, test } from 'vitest';
import type { Node } from '../../schemas/cluster.ts';
import { openSqlite } from '../node/sqlite.ts';
import { appOn } from '../testing/in-process.ts';

let send: ReturnType<typeof appOn>['send'];
beforeEach(async () => {
  ({ send } = appOn(await openSqlite(':memory:')));
});

const minute = (minutes: number): string => new Date(Date.UTC(2020, 0, 1, 0, minutes)).toISOString();
const tasks = (parallelism: number) => ({ components: [{ id: 't', parallelism, cpu: 2 }] });
const on = (ids: string) => ({ current: [...ids].map((node, at) => ({ task: `t:${at}`, node, slot: 0 })) });

function put(job: string, ids: string, rest = {}, a: Partial<Node> = {}) {
  const nodes = [...ids].map((id) => ({ id, cores: 4, ...(id === 'a' && a) }));
  return send('PUT', `/v1/jobs/${job}`, {
    clusterName: 'k',
    cluster: { nodes },
    topology: tasks(1),
    at: minute(0),
    ...rest,
  });
}

async function stateOf(job: string): Promise<string> {
  const { assignments } = (await send('GET', `/v1/jobs/${job}/assignment`)).body;
  return `${(await send('GET', `/v1/jobs/${job}`)).body.status} on ${assignments[0].node}`;
}

describe('a blocked job', () => {
  beforeEach(async () => {
    await put('needy', 'abc', on('a'));
    await put('other', 'bc', { topology: tasks(2), ...on('bc') });
    expect(await stateOf('needy')).toBe('blocked on a');
  });

  test('is repaired when another is deleted, at the time given', async () => {
    await send('DELETE', `/v1/jobs/other?at=${minute(5)}`);
    expect((await send('GET', '/v1/jobs/needy')).body).toMatchObject({ status: 'pending', at: minute(5) });
  });

  test('is repaired when another leaves the cluster', async () => {
    await put('other', 'x', { clusterName: undefined });
    expect(await stateOf('needy')).toMatch(/^pending on [bc]$/);
  });

  test('gets the slot that a resize frees, but only once that is applied', async () => {
    await put('other', 'bc');
    await send('POST', '/v1/jobs/needy/traffic', { traffic: { cpu: { t: 1 } }, at: minute(1) });
    expect(await stateOf('needy')).toBe('blocked on a');
    await send('POST', '/v1/jobs/other/applied', { version: 2, at: minute(2) });
    expect(await stateOf('needy')).toBe('pending on c');
  });

  test('is blocked no more when its node is back', async () => {
    await put('other', 'abc', { topology: tasks(2) });
    expect(await stateOf('needy')).toBe('no-traffic on a');
  });
});

test.each([[{ cores: 1 }], [{ busy: { cores: 3 } }]])("another's description with %j repairs a job", async (a) => {
  await put('first', 'abc', on('a'));
  await put('second', 'abc', on('b'), a);
  expect(await stateOf('first')).toBe('pending on c');
});

test('a withdrawn version holds its slots for a while, and can still be confirmed after that', async () => {
  await put('first', 'ab', on('a'));
  await put('first', 'b');
  await put('first', 'ab');
  const statuses = [];
  for (const at of [minute(14), minute(15)]) {
    await put('first', 'ab', { at });
    statuses.push((await put('second', 'ab', { at })).status);
  }
  expect(statuses).toEqual([422, 201]);
  await send('POST', '/v1/jobs/first/applied', { version: 2, at: minute(16) });
  expect(await stateOf('first')).toBe('pending on a');
});
