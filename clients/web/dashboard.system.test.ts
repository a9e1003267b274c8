import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { TestService } from '../../api/testing/service.ts';
import { wideJob } from '../../bench/cases/wide-job.ts';
import { launchChromium } from '../../scripts/browser.ts';
import { Visitor } from './testing/visitor.ts';

const example = (path: string) => readFileSync(`examples/${path}`, 'utf8');
const FLOWS = example('files/flows.csv');

const berth = new TestService('node');
let browser: Browser;
let user: Visitor;

beforeAll(async () => {
  [browser] = await Promise.all([launchChromium(), berth.start()]);
  user = await Visitor.arrive(browser, berth.url);
});
afterEach(() => expect(user.mishaps.splice(0)).toEqual([]));
afterAll(() => Promise.all([browser?.close(), berth.dispose()]));

async function show(section: string, body: unknown): Promise<void> {
  const made = await berth.post(`/v1/${section}`, body);
  expect(made.status, made.text).toBe(201);
  await user.open(`${section}/${made.body.id}`);
}

test('a CSV alone becomes a picture of a better placement, beside round robin', async () => {
  await user.page.getByLabel('Drop files here').setInputFiles('examples/files/flows.csv');
  await user.field('Nodes').fill('2');
  await user.press('Plan');
  const headline = await user.read('Result');
  const { plan } = (await berth.get(`/v1/runs/${user.id}`)).body;
  const request = (await berth.get(`/v1/runs/${user.id}/request`)).body;
  expect((await berth.get('/v1/runs')).body.items).toHaveLength(1);
  const even = (await berth.post('/v1/runs', { ...request, scheduler: 'even' })).body.plan;
  const saved = Number((100 * (1 - plan.metrics.cost / even.metrics.cost)).toFixed(1));
  expect(headline).toContain(`costs ${saved}% less than round robin`);
  expect(await user.page.getByRole('img', { name: /Who talks to whom/ }).count()).toBe(2);
  const shown = await user.page.getByRole('article', { name: 'Node node-2' }).locator('.task').allInnerTexts();
  expect(shown).toEqual(plan.assignments.filter(({ node }) => node === 'node-2').map(({ task }) => task));
  expect(await user.read('Reasons')).toContain(plan.reasons.summary);
});

test('a plan stands alone when round robin cannot be had', async () => {
  const route = '**/round-robin';
  await user.page.route(route, (call) => call.fulfill({ contentType: 'application/json', body: 'cut off' }));
  onTestFinished(() => user.page.unroute(route));
  await user.open('');
  await user.press(/^Web shop/);
  await user.press('Plan');
  expect(await user.read('Result')).toContain('Round robin could not be measured');
  expect(await user.page.getByRole('img', { name: /Who talks to whom/ }).count()).toBe(1);
});

test('a downloaded plan can be dropped back as the current placement', async () => {
  await user.open('');
  await user.press(/^Web shop/);
  await user.field('Scheduler').selectOption('even');
  await user.press('Plan');
  await user.page.getByText('Download').click();
  const [download] = await Promise.all([user.page.waitForEvent('download'), user.press('CSV')]);
  await user.open('');
  await user.drop({ 'calls.csv': FLOWS, 'now.csv': readFileSync(await download.path(), 'utf8') });
  await user.see('16 tasks');
  expect(await user.read('Files'), 'the example makes way').not.toContain('nodes.csv');
  await user.field('Nodes').fill('4');
  await user.field('Most moves').fill('4');
  await user.press('Plan');
  expect(await user.read('Result')).toContain('less than the current placement');
  const { moves } = (await berth.get(`/v1/runs/${user.id}/plan`)).body;
  expect(moves.length).toBeLessThanOrEqual(4);
  expect(await user.card('Moves').locator('td:nth-child(2)').allInnerTexts()).toEqual(moves.map(({ task }) => task));
});

test('a replan shows its bottleneck, its warnings and a node that is gone', async () => {
  const request = JSON.parse(example('replanning.json'));
  request.current[0].node = 'lost';
  request.current.push({ task: 'retired:0', node: 'a', slot: 0 });
  request.traffic.cpu['average:0'] = 2;
  await show('runs', request);
  const { prediction, warnings } = (await berth.get(`/v1/runs/${user.id}/plan`)).body;
  expect(await user.read('Prediction')).toContain(`Bottleneck\n${prediction.bottleneck.id}`);
  expect(await user.read('Warnings')).toContain(warnings[0].code);
  expect(await user.read('Moves')).toMatch(/sensor:0\s+lost, slot 0.*forced/);
  await user.flip('Current', 'Placement');
  expect(await user.page.getByRole('article', { name: 'Node lost' }).innerText()).toMatch(/gone.*sensor:0/s);
});

test('a fault is shown with its line or its pointer, and can be put right', async () => {
  await user.startWith({ 'calls.csv': 'from,to,rate\na,b,1\nb,c,lots\n' });
  expect(await user.alert()).toContain('Line 3');
  expect(await user.button('Plan').isDisabled()).toBe(true);
  await user.drop({ 'calls.csv': 'from,to,rate\na,b,"1,500"\n' });
  await user.see(/option decimal/);
  await user.field('decimal').selectOption('comma');
  await user.drop({ 'run.json': '{"cluster": {"nodes": [{"id": "x", "slots": -1}]}}' });
  await user.press('Plan');
  expect(await user.alert()).toContain('/cluster/nodes/0/slots');
  await user.drop({ 'run.json': '{"cluster": {"nodes": [{"id": "x"}]}}' });
  await user.press('Plan');
  await user.card('Result').waitFor();
  expect((await berth.get(`/v1/runs/${user.id}/request`)).body.traffic.flows[0].rate).toBe(1.5);
});

test('a run that cannot be placed says why, and keeps its inputs', async () => {
  const request = {
    cluster: { nodes: [{ id: 'x', memoryMb: 1 }] },
    topology: { components: [{ id: 'a', memoryMb: 9 }] },
  };
  await user.startWith({ 'big.json': JSON.stringify(request) });
  await user.press('Plan');
  expect(await user.alert()).toContain('No placement meets the hard limits');
  await user.open('');
  expect(await user.read('Files')).toContain('big.json');
});

test('names stay text', async () => {
  const names = ['<img src=x onerror=alert(1)>', '<b>bold</b>', '__proto__', '`code`'];
  const flows = names.map((from, i) => ({ from, to: names[(i + 1) % 4], rate: 10 + i }));
  const nodes = ['<b>x</b>', 'red'].map((id) => ({ id, rack: '<b>r</b>', cores: 2 }));
  await show('runs', { name: names[0], cluster: { nodes }, traffic: { flows, cpu: { [names[1]]: 0.5 } } });
  await user.card('Prediction').locator('svg').waitFor();
  expect(await user.page.getByRole('heading', { level: 1 }).innerText()).toBe(names[0]);
  expect((await user.page.locator('.task').allInnerTexts()).sort()).toEqual(names.toSorted());
  expect(await user.page.locator('main :is(img, b), main code:text-is("code")').count()).toBe(0);
  await show('timetables', { workers: [{ id: '<b>w</b>' }], jobs: [{ id: names[1], backlog: 9, processingRate: 1 }] });
  await user.card('Who runs when').getByText(names[1], { exact: true }).waitFor();
  expect(await user.page.locator('main b').count()).toBe(0);
});

test('a comparison is a chart whose bars are to scale', async () => {
  await user.open('');
  await user.press(/^Replanning/);
  await user.field('Most moves').fill('');
  await user.press('Compare schedulers');
  const bars = user.card('Cost').locator('[aria-label=bar] > *');
  await bars.first().waitFor();
  const costs = (await berth.get(`/v1/comparisons/${user.id}`)).body.rows.flatMap((row) => row.metrics?.cost ?? []);
  const widths = await bars.evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect().width));
  expect(widths.map((width) => width / widths[0])).toEqual(costs.map((cost) => expect.closeTo(cost / costs[0], 1)));
  await user.field('Measure').selectOption('Throughput');
  await user.see('More is better');
});

test('a timetable is a Gantt chart, by slot and by job', async () => {
  await user.open('');
  await user.press(/^Three jobs/);
  await user.press('Make the timetable');
  const runs = user.page.locator('[aria-label=bar] title', { hasText: ' runs from ' });
  await runs.first().waitFor({ state: 'attached' });
  const { turns } = (await berth.get(`/v1/timetables/${user.id}`)).body;
  expect(await runs.count()).toBe(turns.flatMap(({ places }) => places.flatMap(({ slots }) => slots)).length);
  await user.flip('By job', 'Who runs when');
  await expect.poll(() => runs.count()).toBe(turns.length);
  await user.field('Zoom').fill('3');
  await user.field('Position').fill('1');
  await expect.poll(() => runs.allTextContents()).toEqual([expect.stringContaining(`${turns.at(-1).job} runs`)]);
});

test('runs are browsed by job, a page at a time, and can be planned again', async () => {
  const request = JSON.parse(example('matrix.json'));
  for (let i = 0; i < 26; i++)
    await berth.post('/v1/runs', { ...request, job: 'nightly', name: `night ${i}`, scheduler: 'even' });
  await user.open('runs');
  await user.field('Job').fill('nightly');
  await user.see('night 25');
  await user.press('Older');
  await expect.poll(() => user.page.locator('tbody a').allInnerTexts()).toEqual(['night 0']);
  await user.page.getByRole('link', { name: 'night 0' }).click();
  await user.press('Edit and plan again');
  await user.see('Ready.');
  expect(await user.field('Scheduler').inputValue()).toBe('even');
});

test('a long run shows progress, and can be cancelled', async () => {
  await user.startWith({ 'wide.json': JSON.stringify(wideJob(10_000)) });
  await user.field('Effort').selectOption('thorough');
  await user.press('Plan');
  await user.page.getByRole('progressbar').waitFor();
  await user.press('Cancel');
  await user.see('This run was cancelled');
  expect((await berth.get(`/v1/runs/${user.id}`)).body.status).toBe('cancelled');
});

test('10,000 tasks make a small page, in which any task can be found', async () => {
  await show('runs', { ...wideJob(10_000), scheduler: 'even' });
  await user.see('A row or column is 63 tasks');
  expect(await user.page.locator('*').count()).toBeLessThan(3000);
  await user.field('Find').fill('line9-stage9:99');
  const { assignments } = (await berth.get(`/v1/runs/${user.id}/plan`)).body;
  const host = user.page.getByRole('article', { name: `Node ${assignments.at(-1).node}`, exact: true });
  expect(await host.locator('.found').innerText()).toContain('line9-stage9:99');
  await user.page.getByTitle(/^node-17:/).click();
  await expect.poll(() => user.page.locator('.host-name strong').first().innerText()).toBe('node-17');
  await user.button('Show tasks').first().click();
  const held = assignments.filter(({ node, slot }) => node === 'node-17' && slot === 0);
  await expect.poll(() => user.page.locator('.task').count()).toBe(held.length);
});

test('the keyboard alone plans an example and reads the matrix', async () => {
  const { keyboard } = user.page;
  async function tabTo(name: RegExp): Promise<void> {
    const focused = () =>
      user.page.evaluate('(e => e.ariaLabel ?? (e.labels?.[0] ?? e).innerText)(document.activeElement)');
    for (let presses = 0; !name.test(String(await focused())); presses++) {
      expect(presses).toBeLessThan(40);
      await keyboard.press('Tab');
    }
  }
  await user.open('');
  await tabTo(/^Replanning/);
  await keyboard.press('Enter');
  await user.see('Ready.');
  await tabTo(/^Plan$/);
  await keyboard.press('Enter');
  await user.card('Traffic').waitFor();
  await tabTo(/^Links$/);
  await keyboard.press('ArrowRight');
  await tabTo(/^Traffic matrix: Current/);
  for (const key of ['ArrowDown', 'ArrowRight', 'ArrowRight']) await keyboard.press(key);
  await user.see('sensor:1 on a → average:3 on a: 160/s, inside a worker');
  const pixel = (x: number, y: number) =>
    user.page.evaluate(`[...document.activeElement.getContext('2d').getImageData(${x}, ${y}, 1, 1).data][3]`);
  await expect.poll(() => pixel(2, 1)).toBeGreaterThan(0);
  expect(await pixel(1, 2)).toBe(0);
});

test("every page fits a narrow screen, and the theme is the system's until one is chosen", async () => {
  const phone = await Visitor.arrive(browser, berth.url, {
    viewport: { width: 340, height: 640 },
    colorScheme: 'dark',
  });
  onTestFinished(() => phone.page.close());
  const long = 'x'.repeat(200);
  const run = {
    name: long,
    cluster: { nodes: [{ id: long, rack: long }] },
    traffic: { flows: [{ from: long, to: 'b', rate: 1 }] },
  };
  const pages = [
    ['', 'Or start from'],
    ['runs', 'succeeded'],
    [`runs/${(await berth.post('/v1/runs', run)).body.id}`, 'Reasons'],
    [`comparisons/${(await berth.post('/v1/comparisons', run)).body.id}`, 'Ranking'],
    [`timetables/${(await berth.post('/v1/timetables', example('timetables/streams.json'))).body.id}`, 'Who runs'],
  ];
  for (const [route, text] of pages) {
    await phone.open(route);
    await phone.see(text);
    expect(await phone.page.evaluate('document.documentElement.scrollWidth'), route).toBe(340);
  }
  const red = async () =>
    Number(/\d+/.exec(await phone.page.evaluate('getComputedStyle(document.body).backgroundColor')));
  expect(await red()).toBeLessThan(50);
  await phone.press('Switch between light and dark');
  await phone.page.reload();
  await expect.poll(red).toBeGreaterThan(200);
});

test('it asks for a key when Berth needs one, and a key that only reads still sees the picture', async () => {
  const locked = await new TestService('node').start();
  onTestFinished(() => locked.dispose());
  const run = (await locked.post('/v1/runs', example('word-count.json'))).body;
  const admin = (await locked.post('/v1/keys', { name: 'admin', scopes: ['admin'] })).body.secret;
  locked.headers = { authorization: `Bearer ${admin}` };
  const reader = (await locked.post('/v1/keys', { name: 'reader', scopes: ['read'] })).body.secret;
  const guest = await Visitor.arrive(browser, locked.url);
  onTestFinished(() => guest.page.close());
  async function enter(key: string, place: 'alert' | 'dialog'): Promise<void> {
    await guest.page.getByRole(place).getByLabel('API key').fill(key);
    await guest.page.keyboard.press('Enter');
  }
  await guest.open(`runs/${run.id}`);
  await guest.page.reload();
  await enter('wrong', 'alert');
  await guest.see('The API key is unknown');
  await enter(reader, 'alert');
  await guest.see('less than round robin');
  await guest.press('Key in use');
  await enter(admin, 'dialog');
  await guest.see('less than round robin');
  await guest.page.reload();
  await guest.see('less than round robin');
  expect(await guest.page.evaluate('localStorage.length')).toBe(0);
  await guest.press('Key in use');
  await guest.press('Forget the key');
  expect(await guest.alert()).toContain('A valid API key is needed');
});

test('workerd serves it too', async () => {
  const worker = await new TestService('workers').start();
  onTestFinished(() => worker.dispose());
  const visitor = await Visitor.arrive(browser, worker.url);
  onTestFinished(() => visitor.page.close());
  await visitor.press(/^Web shop/);
  await visitor.press('Plan');
  expect(await visitor.read('Result')).toContain('less than round robin');
  expect(visitor.mishaps).toEqual([]);
});
