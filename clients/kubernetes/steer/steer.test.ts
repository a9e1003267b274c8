import { expect, test } from 'vitest';
import { HOSTNAME, ZONE } from '../cluster/objects.ts';
import { node, replicas, required, spread } from '../testing/objects.ts';
import { extenderApp } from './extender.ts';
import { evictable } from './moves.ts';
import { Ranker } from './ranker.ts';

const NAMES = ['a1', 'a2', 'b1', 'b2', 'c1'];
const layoutOf = (counts: object) => ({
  id: 'run',
  counts: new Map([['shop/web', new Map(Object.entries(counts))]]),
  zones: new Map(NAMES.map((name) => [name, name[0]])),
});
const context = (counts: object, bound = [], now = 0) => ({
  layout: layoutOf(counts),
  pods: new Map(bound.map((pod) => [pod.metadata.uid, pod])),
  now,
});
const [first, second, third, fourth] = replicas('web', ['', '', '', '']);

test('answers are reserved before the watch shows them, once for each pod', () => {
  const ranker = new Ranker();
  const ask = (pod) => ranker.choose(pod, NAMES, context({ a1: 2, a2: 1 }));
  expect([first, first, second, third, fourth].map(ask)).toEqual(['a1', 'a1', 'a1', 'a2', undefined]);
});

test('a reservation ends when its pod is bound, wherever that is, or in time', () => {
  const ranker = new Ranker();
  ranker.choose(first, NAMES, context({ a1: 1 }));
  expect(ranker.choose(second, NAMES, context({ a1: 1 }, replicas('web', ['b1'])))).toBe('a1');
  expect(ranker.choose(third, NAMES, context({ a1: 1 }, [], 29_000))).toBeUndefined();
  expect(ranker.choose(third, NAMES, context({ a1: 1 }, [], 31_000))).toBe('a1');
});

test('only candidates are chosen, a zone without a replica first', () => {
  const bound = replicas('web', ['a1']);
  expect(new Ranker().choose(second, NAMES, context({ a1: 4, b1: 1 }, bound))).toBe('b1');
  expect(new Ranker().choose(second, ['a1', 'c1'], context({ a1: 4, b1: 1 }, bound))).toBe('a1');
});

test('pods that are leaving, or of an older revision, do not fill the plan', () => {
  const ownerReferences = [{ kind: 'ReplicaSet', name: 'web-5d8f', uid: 'older', controller: true }];
  for (const metadata of [{ deletionTimestamp: '2026-01-01T00:00:00Z' }, { ownerReferences }])
    expect(new Ranker().choose(second, NAMES, context({ a1: 1 }, replicas('web', ['a1'], { metadata })))).toBe('a1');
});

test('the extender takes names or whole nodes, and refuses anything else', async () => {
  const app = extenderApp(async (_, candidates) => candidates[0]);
  const ask = (body: unknown) => app.request('/prioritize', { method: 'POST', body: JSON.stringify(body) });
  const Pod = { metadata: { name: 'web' }, spec: {} };
  for (const nodes of [{ NodeNames: ['a1'], Nodes: null }, { Nodes: { items: [{ metadata: { name: 'a1' } }] } }])
    expect(await (await ask({ Pod, ...nodes })).json()).toEqual([{ Host: 'a1', Score: 10 }]);
  expect((await ask({ NodeNames: [] })).status).toBe(400);
});

function leaving(counts: object, pods, zones = 0) {
  const state = { nodes: NAMES.map((name) => node(name)), pods: pods.flat() };
  const goal = { layout: layoutOf(counts), fewestZones: new Map([['shop/web', zones]]) };
  return [...evictable(state, goal)].map(({ spec }) => spec.nodeName);
}

test('a pod is evicted only when a planned node has room, and would take it', () => {
  const web = replicas('web', ['b1']);
  expect(leaving({ a1: 1 }, [web, replicas('other', ['a1'], { cpu: '3500m' })])).toEqual(['b1']);
  expect(leaving({ a1: 1 }, [web, replicas('other', ['a1'], { cpu: '3501m' })])).toEqual([]);
  expect(leaving({ a1: 1 }, [web, replicas('other', ['a1'], required('podAntiAffinity', 'web', HOSTNAME))])).toEqual(
    [],
  );
  expect(leaving({ gone: 1 }, [web])).toEqual([]);
  expect(leaving({ a1: 1 }, [replicas('web', ['b1'], { status: { conditions: [] } })])).toEqual([]);
});

test('no step narrows the zones or breaks a spread', () => {
  expect(leaving({ b2: 2 }, [replicas('web', ['a1', 'b1'])], 2)).toEqual(['b1']);
  expect(leaving({ b2: 2, c1: 1 }, [replicas('web', ['a1', 'b1', 'c1'], spread('web', ZONE))])).toEqual(['b1']);
});
