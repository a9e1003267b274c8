import { beforeAll, expect, test } from 'vitest';
import { example, Visit } from './testing/visit.ts';
import type { Visitor } from './testing/visitor.ts';

const visit = new Visit('node');
const { berth, show } = visit;
let user: Visitor;
beforeAll(() => {
  user = visit.user;
});

const FLOWS = 'from,to,rate\nweb,cart,900\ndb,cache,500\n';

async function planned() {
  await user.press('Plan');
  await user.card('Result').waitFor();
  return (await berth.get(`/v1/runs/${user.id}/request`)).body;
}

test("a past run's goal, cluster and rules are changed on the page, saved, and opened again", async () => {
  const request = JSON.parse(example('replanning.json'));
  await show('runs', request);
  await user.press('Edit and plan again');
  await user.field('Most moves').fill('');
  await user.field('Goal').selectOption('price');
  await user.field('Price an hour, every node').pressSequentially('0.05');
  await user.field('Kind of rule').selectOption('drain');
  await user.press('Add the rule');
  await user.page.getByRole('article', { name: 'Rule 0' }).getByLabel('Node').fill('a');
  const saved = await user.download('Save as a file');
  await user.startWith({ 'saved.json': saved });
  await user.see('No task runs on a');
  const sent = await planned();
  expect(sent).toEqual(JSON.parse(saved));
  expect(sent).toMatchObject({
    traffic: request.traffic,
    options: { goal: 'price' },
    constraints: [{ type: 'drain', node: 'a' }],
    cluster: { nodes: request.cluster.nodes.map((node) => ({ ...node, pricePerHour: 0.05 })) },
  });
  expect(await user.card('Result').getByRole('heading').innerText()).toMatch(/^Price a month is/);
  const result = await user.read('Result');
  expect(result.match(/is broken/g)).toHaveLength(1);
  expect(result).not.toContain('less than 0');
  expect(await user.read('Goal and rules')).toMatch(/lowest price.*No task runs on a\s+hard\s+kept/s);
});

test('a run says which soft rule it broke', async () => {
  const constraints = ['x', 'y'].map((node) => ({ type: 'pin', task: 'a', node, soft: node === 'y' }));
  const traffic = { flows: [{ from: 'a', to: 'b', rate: 1 }] };
  await show('runs', { cluster: { nodes: [{ id: 'x' }, { id: 'y' }] }, traffic, constraints });
  expect(await user.read('Goal and rules')).toMatch(/a runs on y\s+soft\s+broken.*a runs on x\s+hard\s+kept/s);
  expect(await user.read('Result'), 'why it costs less').toContain('Round robin is past the balance limit of 10%');
});

test('labels are read between commas too, and one that is no pair is neither planned nor saved', async () => {
  await user.startWith({ 'calls.csv': FLOWS });
  await user.press('Edit each node');
  const labels = user.field('Labels of node 1');
  await labels.fill('disk: ssd');
  for (const button of ['Save as a file', 'Plan']) {
    await user.press(button);
    expect(await user.page.evaluate('document.activeElement.validationMessage')).toBe(
      'Write "disk: ssd" as key=value.',
    );
  }
  await labels.fill('disk=ssd, gpu=a,b');
  expect((await planned()).cluster.nodes[0].labels).toEqual({ disk: 'ssd', gpu: 'a,b' });
});

test('a request is not saved in a state that could not be opened again', async () => {
  await user.startWith({ 'calls.csv': FLOWS });
  await user.press('Add the rule');
  await user.press('Save as a file');
  expect(await user.alert()).toContain('/constraints/0/component');
});

test('traffic under a new name replaces the old or joins it, as the user says', async () => {
  await user.startWith({ 'calls.csv': FLOWS });
  await user.see('Ready.');
  await user.drop({ 'fixed.csv': FLOWS.replace('900', '90') });
  await user.button('Replace it').waitFor();
  expect(await user.button('Plan').isDisabled()).toBe(true);
  await user.press('Replace it');
  await user.drop({ 'night.csv': FLOWS.replace('900', '9') });
  await user.press('Add a snapshot');
  expect((await planned()).traffic.map(({ flows }) => flows[0].rate)).toEqual([90, 9]);
});

test('an example says what it put aside, and gives it back', async () => {
  await user.startWith({ 'calls.csv': FLOWS });
  await user.see('Ready.');
  await user.press(/^Word count/);
  await user.page.getByRole('article', { name: 'word-count.json' }).waitFor();
  await user.see('Put aside calls.csv.');
  await user.press('Undo');
  expect((await planned()).traffic.flows[0].from).toBe('web');
});

test('a name that the topology lacks is told once, by file and line, until it is put right', async () => {
  const topology = JSON.stringify({ components: [{ id: 'web' }, { id: 'cart', parallelism: 3 }] });
  const flows = 'from,to,rate\nweb,cart:0,1\nwbe,cart:1,1\nwbe,cart:2,1\n';
  await user.startWith({ 'job.json': topology, 'calls.csv': flows });
  await user.press('Plan');
  await user.alert();
  expect(await user.page.getByRole('alert').getByRole('listitem').allInnerTexts()).toEqual([
    'calls.csv: Line 3: There is no task or component "wbe". Did you mean "web"?',
  ]);
  await user.drop({ 'calls.csv': flows.replaceAll('wbe', 'web') });
  await user.page.getByRole('alert').waitFor({ state: 'detached' });
  await planned();
});

test('a slip in the current placement is pointed out, and no gain is claimed against it', async () => {
  const now = 'task,node\nweb,node-1\ncart,node-2\ndb,ndoe-3\ncache,node-4\n';
  await user.startWith({ 'calls.csv': FLOWS, 'now.csv': now });
  await user.see(/The current placement names ndoe-3.*Did you mean node-3\?/);
  await planned();
  expect(await user.read('Warnings')).toContain('Did you mean "node-3" for "ndoe-3"?');
  const result = await user.read('Result');
  expect(result).toMatch(/no gain is claimed.*if that is a slip/s);
  expect(result).not.toMatch(/than under|Current:/);
});

test('a placement on real hosts can stand in for a cluster file', async () => {
  const now = 'task,node,slot\nweb,h1.example,0\ncart,h1.example,0\ndb,h2.example,1\ncache,h2.example,1\n';
  await user.startWith({ 'calls.csv': FLOWS, 'now.csv': now });
  await user.press("Use the placement's nodes");
  expect((await planned()).cluster.nodes).toEqual([
    { id: 'h1.example', slots: 1 },
    { id: 'h2.example', slots: 2 },
  ]);
});
