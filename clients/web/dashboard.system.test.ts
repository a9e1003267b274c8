import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { wideJob } from '../../bench/cases/wide-job.ts';
import { example, Visit } from './testing/visit.ts';
import { Visitor } from './testing/visitor.ts';

const visit = new Visit('node');
const { berth, show } = visit;
let user: Visitor;
beforeAll(() => {
  user = visit.user;
});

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
  expect(headline).toContain(`Traffic cost is ${saved}% lower than under round robin`);
  expect(await user.page.getByRole('img', { name: /Who talks to whom/ }).count()).toBe(2);
  const shown = await user.page.getByRole('article', { name: 'Node node-2' }).locator('.task').allInnerTexts();
  expect(shown).toEqual(plan.assignments.filter(({ node }) => node === 'node-2').map(({ task }) => task));
  expect(await user.read('Reasons')).toContain(plan.reasons.summary);
});

test('a plan stands alone when round robin cannot be had', async () => {
  const route = '**/round-robin';
  await user.page.route(route, (call) => call.fulfill({ status: 500, body: 'Broken' }));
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
  const downloaded = await user.download('CSV');
  await user.open('');
  await user.drop({ 'now.csv': downloaded });
  await user.see('16 tasks');
  expect(await user.read('Files'), 'the other inputs stay').toMatch(/flows\.csv.*nodes\.csv/s);
  await user.field('Scheduler').selectOption('auto');
  await user.field('Most moves').fill('4');
  await user.press('Plan');
  expect(await user.read('Result')).toContain('lower than under the current placement');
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
  await user.see(/run\.json: Line 1: `?slots/);
  await user.drop({ 'run.json': '{"cluster": {"nodes": [{"id": "x"}]}}' });
  await user.see('Ready.');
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
  await user.card('Who runs when').locator('svg').getByText(names[1], { exact: true }).waitFor();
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
  const { rows } = (await berth.get(`/v1/comparisons/${user.id}`)).body;
  const shown = (row: { throughput: number }) => Number(row.throughput.toPrecision(3));
  const most = Math.max(...rows.flatMap((row) => (row.balanced ? shown(row) : [])));
  const fastest = rows.filter((row) => row.balanced && shown(row) === most).map((row) => row.scheduler);
  expect(fastest.length, 'figures that read the same tie').toBeGreaterThan(1);
  expect(await user.page.locator('tr:has([data-word=best]) [data-name=Scheduler]').allInnerTexts()).toEqual(fastest);
});

test('each row of a comparison leads to its plan, under a goal too', async () => {
  const request = JSON.parse(example('replanning.json'));
  const { id, rows } = await show('comparisons', {
    ...request,
    options: { goal: 'throughput' },
    schedulers: ['auto', 'bss'],
  });
  for (const { scheduler, metrics } of rows.filter((row) => row.scheduler !== 'current')) {
    await user.open(`comparisons/${id}`);
    await user.card('Throughput').waitFor();
    await user.press(`Open the plan of ${scheduler}`);
    await user.card('Result').waitFor();
    const { plan } = (await berth.get(`/v1/runs/${user.id}`)).body;
    expect([plan.metrics.cost, plan.metrics.moves]).toEqual([metrics.cost, metrics.moves]);
    expect(await user.page.getByRole('table', { name: 'worker counts' }).count()).toBe(Number(scheduler === 'auto'));
  }
});

test.each(['replan', 'streams'])("the waits in the chart of %s add up to the table's", async (name) => {
  const { jobs } = await show('timetables', example(`timetables/${name}.json`));
  await user.flip('By job', 'Who runs when');
  await user.see('waiting: it holds no slots');
  const titles = user.card('Who runs when').locator('title', { hasText: ' waits from ' });
  await titles.first().waitFor({ state: 'attached' });
  const waits = (await titles.allTextContents()).map((title) => title.replaceAll(',', '').split(' '));
  for (const { id, waitingSeconds } of jobs) {
    const drawn = waits.reduce((sum, [job, , , from, , , to]) => sum + (job === id ? Number(to) - Number(from) : 0), 0);
    expect(drawn, id).toBeCloseTo(waitingSeconds, 1);
    expect(await user.card('Who runs when').getByRole('listitem').allInnerTexts()).toContain(id);
  }
});

test("names as long as Kubernetes' stay apart in every picture and table", async () => {
  const pods = ['a', 'b', 'c', 'd'].map((pod) => `production-europe-west/payments-gateway-api-7d9f8c6b5d-${pod}2k9q`);
  const nodes = [1, 2].map((host) => ({ id: `gke-production-europe-west-default-pool-${host}-8f3a2c1d.c.internal` }));
  const current = pods.map((task, i) => ({ task, node: nodes[i % 2].id, slot: 0 }));
  const flows = [0, 2].map((i) => ({ from: pods[i], to: pods[i + 1], rate: 9 }));
  await show('runs', { cluster: { nodes }, traffic: { flows }, current });
  await user.card('Traffic').waitFor();
  expect(new Set(await user.page.locator('.ring').first().locator('text').allTextContents()).size).toBe(6);
  await user.flip('Matrix', 'Traffic');
  await expect.poll(async () => new Set(await user.page.locator('.axis').allInnerTexts()).size).toBe(2);
  const overflows = (cells: Element[]) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth + 1).length;
  expect(await user.page.locator('td, .task, .axis').evaluateAll(overflows)).toBe(0);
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

test('a long run shows progress, and can be cancelled', async () => {
  await user.startWith({ 'wide.json': JSON.stringify(wideJob(10_000)) });
  await user.see('Ready.');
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
  await user.field('Find').fill('line3-stage4:3');
  await expect.poll(() => user.page.locator('.task').first().innerText()).toBe('→ line3-stage4:3');
  await user.page.getByTitle(/^node-17:/).click();
  await expect.poll(() => user.page.locator('.host-name strong').first().innerText()).toBe('node-17');
  await user.button('Show tasks').first().click();
  const held = assignments.filter(({ node, slot }) => node === 'node-17' && slot === 0);
  await expect.poll(() => user.page.locator('.task').count()).toBe(held.length);
});

test('the keyboard alone plans an example and reads the matrix', async () => {
  const { keyboard } = user.page;
  await user.open('');
  await user.tabTo(/^Replanning/);
  await keyboard.press('Enter');
  await user.see('Ready.');
  await user.tabTo(/^Most moves$/);
  await keyboard.type('2');
  await user.tabTo(/^Plan$/);
  await keyboard.press('Enter');
  expect(await user.read('Goal and rules')).toContain('At most 2 moves');
  await user.tabTo(/^Links$/);
  await keyboard.press('ArrowRight');
  await user.tabTo(/^Traffic matrix: Current/);
  for (const key of ['ArrowDown', 'ArrowRight', 'ArrowRight']) await keyboard.press(key);
  await user.see('sensor:1 on a → average:3 on a: 160/s, inside a worker');
  const pixel = (x: number, y: number) =>
    user.page.evaluate(`[...document.activeElement.getContext('2d').getImageData(${x}, ${y}, 1, 1).data][3]`);
  await expect.poll(() => pixel(2, 1)).toBeGreaterThan(0);
  expect(await pixel(1, 2)).toBe(0);
});

test("every page fits a narrow screen, and the theme is the system's until one is chosen", async () => {
  const phone = await Visitor.arrive(visit.browser, berth.url, {
    viewport: { width: 340, height: 640 },
    colorScheme: 'dark',
  });
  onTestFinished(() => phone.leave());
  const long = 'x'.repeat(200);
  const run = {
    name: long,
    cluster: { nodes: [{ id: long, rack: long }] },
    traffic: { flows: [{ from: long, to: 'b', rate: 1 }] },
  };
  await berth.put(`/v1/jobs/${long}`, { cluster: run.cluster, topology: { components: [{ id: long }] } });
  const pages = [
    ['', 'Or start from'],
    ['runs', 'succeeded'],
    [`batches/${(await berth.post('/v1/batches', example('batches/two-jobs.json'))).body.id}`, 'What if'],
    ['jobs', 'pending'],
    [`jobs/${long}`, 'Changes'],
    [`runs/${(await berth.post('/v1/runs', run)).body.id}`, 'Reasons'],
    [`comparisons/${(await berth.post('/v1/comparisons', run)).body.id}`, 'Ranking'],
    [`timetables/${(await berth.post('/v1/timetables', example('timetables/streams.json'))).body.id}`, 'Who runs'],
  ];
  for (const [route, text] of pages) {
    await phone.open(route);
    await phone.see(text);
    expect(await phone.page.evaluate('document.documentElement.scrollWidth'), route).toBe(340);
  }
  await phone.open('');
  await phone.press(/^Constraints/);
  await phone.see('Ready.');
  expect(await phone.page.evaluate('document.documentElement.scrollWidth'), 'the editor').toBe(340);
  const red = async () =>
    Number(/\d+/.exec(await phone.page.evaluate('getComputedStyle(document.body).backgroundColor')));
  expect(await red()).toBeLessThan(50);
  await phone.press('Switch between light and dark');
  await phone.page.reload();
  await expect.poll(red).toBeGreaterThan(200);
});
