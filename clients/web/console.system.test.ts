// What an operator follows over time, and the keys that guard it, on both runtimes.
import { beforeAll, describe, expect, test } from 'vitest';
import { PAIRS, START, talk } from '../../engine/control/testing/pairs.ts';
import { example, Visit } from './testing/visit.ts';
import type { Visitor } from './testing/visitor.ts';

const minute = (minutes: number): string => new Date(Date.UTC(2020, 0, 1, 0, minutes)).toISOString();

describe.each(['node', 'workers'] as const)('on %s', (runtime) => {
  const visit = new Visit(runtime);
  const { berth } = visit;
  let user: Visitor;
  beforeAll(() => {
    user = visit.user;
  });
  const names = () => user.page.locator('tbody a').allInnerTexts();

  test('a run that is planned while the page is offline shows once it is back', async () => {
    await user.press(/^Web shop/);
    await user.page.route('**/v1/runs/*', (call) => call.abort());
    await user.press('Plan');
    await user.see('Berth cannot be reached');
    await user.page.unroute('**/v1/runs/*');
    expect(await user.read('Result')).toContain('lower than under round robin');
  });

  test('filters and the page outlast Back, a reload and a lost connection', async () => {
    const request = JSON.parse(example('matrix.json'));
    for (let i = 0; i < 26; i++) await berth.post('/v1/runs', { ...request, name: `Night & ${i}`, scheduler: 'even' });
    await user.open('runs');
    await user.field('Part of a name').fill('night &');
    await user.field('From').fill('2020-01-01');
    await user.see('Night & 25');
    await user.page.context().setOffline(true);
    await user.press('Older');
    await user.button('Try again').waitFor();
    await user.page.context().setOffline(false);
    await expect.poll(names).toEqual(['Night & 0']);
    await user.link('Night & 0').click();
    await user.card('Result').waitFor();
    await user.page.goBack();
    await user.page.reload();
    await expect.poll(names).toEqual(['Night & 0']);
    expect(await user.field('Part of a name').inputValue()).toBe('night &');
    await user.field('To').fill('2020-01-02');
    await user.see('No runs match');
  });

  test("the keyboard leads from the jobs to one job's history, and from a change to its plan", async () => {
    const job = 'shop/orders #1';
    const path = `/v1/jobs/${encodeURIComponent(job)}`;
    const tick = (minutes: number, throughput: number) =>
      berth.post(`${path}/traffic`, {
        traffic: talk('ac', 'bd'),
        seconds: 600,
        measured: { throughput },
        at: minute(minutes),
      });
    await berth.put(path, { ...PAIRS, current: START, at: minute(0) });
    await tick(10, 1000);
    await tick(20, 1000);
    await berth.post(`${path}/applied`, { version: 2, at: minute(21) });
    await user.open('jobs');
    await user.link(job).waitFor();
    expect(await user.page.getByRole('row').last().innerText()).toMatch(/trial\s+No traffic for/);
    await user.tabTo(/^shop\/orders/);
    await user.page.keyboard.press('Enter');
    expect(await user.read('State')).toContain('is being measured');
    expect(await user.read('State'), 'times are local').not.toContain('2020-01-01T');
    await tick(30, 400);
    await user.see('rollback');
    const { points, changes } = (await berth.get(`${path}/series`)).body;
    const titles = () => user.page.getByRole('figure', { name: 'Throughput' }).locator('title').allTextContents();
    await expect.poll(titles).toContainEqual(expect.stringContaining(changes.at(-1).reason));
    expect((await titles()).filter((title) => title.endsWith('/s measured'))).toHaveLength(points.length);
    const table = await user.read('Changes');
    for (const { reason } of changes) expect(table).toContain(reason.replaceAll('`', ''));
    await user.tabTo(/^v2$/);
    await user.page.keyboard.press('Enter');
    await user.card('Moves').waitFor();
    await user.page.goBack();
    await user.press('Try a change on a copy');
    await user.see('Ready.');
    const copy = JSON.parse(await user.download('Save as a file'));
    const flow = { rate: expect.closeTo(1000) };
    expect(copy).toMatchObject({ ...PAIRS, job, traffic: { flows: [flow, flow] } });
  });

  test('a shared cluster shows its load, the nodes that can go, and what more load would do', async () => {
    await user.open('');
    await user.press(/^Shared cluster/);
    await user.press('Review the cluster');
    const result = await user.read('Result');
    const { totals, ranking, names: jobs } = (await berth.get(`/v1/batches/${user.id}`)).body;
    expect(result).toContain(`${totals.freed.length} nodes can go`);
    const firsts = (card: string) => user.card(card).locator('td:first-child').allInnerTexts();
    expect(await firsts('Nodes that could go')).toEqual(totals.freed.map(({ node }) => node));
    expect(await firsts('Who would gain')).toEqual(ranking.map(({ job }) => jobs[job]));
    const first = user.card('Load by node and job').getByRole('img').first();
    expect(await first.getAttribute('aria-label')).toBe('orders: 1.2 cores, billing: 1.4 cores');
    expect(await user.read('Who would gain')).toMatch(/alerts\s+keep.*-\d.*other jobs move onto its nodes/s);
    await user.tabTo(/^Times the load$/);
    await user.page.keyboard.type('3');
    await user.tabTo(/^Lose rack east$/);
    await user.page.keyboard.press('Space');
    await user.tabTo(/^Find out$/);
    await user.page.keyboard.press('Enter');
    await user.see(/With 3× the load and the loss of rack east, \w+ gives way first/);
    expect(await firsts('Load by node and job')).toEqual(['d', 'e', 'f']);
  });

  test('the jobs that are registered on one cluster are reviewed together', async () => {
    for (const [job, slot] of [
      ['left', 0],
      ['right', 1],
    ] as const) {
      const cluster = { nodes: PAIRS.cluster.nodes.map((node) => ({ ...node, slots: 2 })) };
      const current = START.map((place) => ({ ...place, slot }));
      await berth.put(`/v1/jobs/${job}`, { ...PAIRS, cluster, current, clusterName: 'prod', at: minute(0) });
      await berth.post(`/v1/jobs/${job}/traffic`, { traffic: talk('ab', 'cd'), at: minute(1) });
    }
    await user.open('batches');
    await user.press('Review prod');
    const first = user.card('Load by node and job').getByRole('img').first();
    expect(await first.getAttribute('aria-label')).toBe('left: 0.6 cores, right: 0.6 cores');
    await user.page.getByRole('heading', { name: /prod/ }).waitFor();
  });

  // Last, since the first key locks the service.
  test('a key is checked before it is kept, and forgetting it clears every tab', async () => {
    const admin = (await berth.post('/v1/keys', { name: 'boss', scopes: ['admin'] })).body.secret;
    berth.headers = { authorization: `Bearer ${admin}` };
    const reader = (await berth.post('/v1/keys', { name: 'wall', scopes: ['read'] })).body.secret;
    const { createKeyAsSql } = await import('../../api/node/keys.ts');
    const { key: foreign, sql } = await createKeyAsSql({ name: 'guest', scopes: ['write'], tenant: 'other' });
    for (const statement of sql.split('\n')) await berth.sql(statement);
    async function enter(tab: Visitor, key: string, name?: string): Promise<void> {
      if (!(await tab.page.getByRole('dialog').count())) await tab.press(/^Key/);
      await tab.page.getByRole('dialog').getByLabel('API key').fill(key);
      await tab.page.keyboard.press('Enter');
      if (name) await tab.button(`Key: ${name}`).waitFor();
    }
    const files = (tab: Visitor) => tab.card('Files').getByRole('article').count();

    await user.open(`runs/${(await berth.post('/v1/runs', example('word-count.json'))).body.id}`);
    await user.see('A valid API key is needed');
    await enter(user, reader, 'wall');
    await user.see('lower than under round robin');
    await enter(user, 'berth_mistyped');
    await user.see('This key was not kept');
    expect(await user.page.getByRole('dialog').innerText()).toContain('wall: tenant default, scopes read');
    await user.page.reload();
    await user.press('Edit and plan again');
    await user.see('Ready.');
    expect(await user.page.evaluate('localStorage.length')).toBe(0);
    await enter(user, admin, 'boss');
    expect(await files(user), 'the same tenant keeps its request').toBe(1);
    await enter(user, foreign.secret as string, 'guest');
    expect(await files(user), 'another tenant does not get it').toBe(0);

    const other = await user.secondTab();
    await enter(other, admin, 'boss');
    await other.press(/^Word count/);
    await other.see('Ready.');
    await user.press('Key: guest');
    await user.press('Forget the key');
    await other.button('Key').waitFor();
    expect(await files(other)).toBe(0);
    await other.open('runs');
    await other.page.reload();
    await other.see('A valid API key is needed');
    expect(other.mishaps).toEqual([]);
  });
});
