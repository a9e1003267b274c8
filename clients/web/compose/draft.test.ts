import { expect, test } from 'vitest';
import { admit, answerQuestion, cleared, EMPTY, namesOf, remove } from './draft.ts';
import { givenBy, obstacle, sourcesOf } from './request.ts';

let made = 0;
const input = (name, kind, part) => ({
  id: made++,
  file: new File([], name),
  options: {},
  outcome: { kind, fields: [], content: { part, summary: '', warnings: [] } },
});
const traffic = (rate) => ({ flows: [{ from: 'a', to: 'b', rate }] });
const flows = (name, rate) => input(name, 'traffic', { traffic: traffic(rate) });
const cluster = (id) => ({ nodes: [{ id }] });
const whole = () => input('run.json', 'request', { cluster: cluster('x'), traffic: traffic(1), options: { seed: 2 } });
const after = (...drops) => drops.reduce((draft, files) => admit(draft, files), EMPTY);

test('traffic that meets earlier traffic waits for an answer, unless they came together or it is a new version', () => {
  const draft = after([whole()], [flows('new.csv', 2)]);
  expect(obstacle(draft)).toMatch(/replaces the old/);
  expect(givenBy(answerQuestion(draft, 'replace'))).toMatchObject({ cluster: cluster('x'), traffic: traffic(2) });
  expect(givenBy(answerQuestion(draft, 'add')).traffic).toEqual([traffic(1), traffic(2)]);
  const together = after([flows('a.csv', 1), flows('b.csv', 2)], [flows('a.csv', 3)]);
  expect([obstacle(together), givenBy(together).traffic]).toEqual([null, [traffic(3), traffic(2)]]);
});

test('a question that went away with its file is asked again for the next', () => {
  const first = flows('a.csv', 1);
  const draft = remove(after([first], [flows('b.csv', 2)]), first);
  expect(obstacle(draft)).toBeNull();
  expect(obstacle(admit(draft, [flows('c.csv', 3)]))).toMatch(/replaces the old/);
});

test('a namesake of another kind takes nothing away', () => {
  const draft = after([whole()], [input('run.json', 'current', { current: [] })]);
  expect([draft.loss, givenBy(draft)]).toMatchObject([undefined, { traffic: traffic(1), current: [] }]);
});

test('a file takes over its part from files and edits, says so, and gives it back', () => {
  const nodes = input('nodes.csv', 'cluster', { cluster: cluster('y') });
  const edited = { ...after([whole()]), edits: { cluster: cluster('z') } };
  const draft = admit(edited, [nodes]);
  expect(givenBy(draft).cluster).toEqual(cluster('y'));
  expect(draft.loss).toEqual({
    words: 'Replaced the cluster of run.json, your changes to the cluster.',
    before: edited,
  });
  expect(new Map(sourcesOf(draft)).get('/cluster')?.id).toBe(nodes.id);
  expect(givenBy(remove(draft, nodes)).cluster).toEqual(cluster('x'));
  expect(givenBy(after([nodes, whole()])).cluster).toEqual(cluster('y'));
});

test('starting afresh can be undone', () => {
  const { inputs, loss } = cleared(after([whole()]));
  expect([inputs, loss?.words, namesOf(loss?.before.inputs ?? [])]).toEqual([[], 'Put aside run.json.', ['run.json']]);
  expect(cleared(EMPTY).loss).toBeUndefined();
});
