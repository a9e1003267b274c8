import { describe, expect, it } from 'vitest';
import { PlanRequest } from '../../schemas/plan-request.ts';
import { clusterOf, placed, refusalOf } from '../testing/requests.ts';
import { checkInput } from './check-input.ts';
import { compile } from './compile.ts';
import { NOWHERE } from './model.ts';
import { estimateSize } from './size.ts';

const spout = { id: 'spout', parallelism: 2 };
const count = { id: 'count', parallelism: 3 };
const base = { cluster: clusterOf(2, { slots: 2 }), topology: { components: [spout, count] } };
const flow = { from: 'spout', to: 'count', rate: 60 };

const compiled = (change: object) => compile(PlanRequest.parse({ ...base, ...change }));
const nodes = (...list: object[]) => ({ cluster: { nodes: list } });
const components = (...list: object[]) => ({ topology: { components: list } });
const flows = (...list: object[]) => ({ traffic: { flows: list } });
const matrix = (tasks: string[], rates: number[][]) => ({ traffic: { matrix: { tasks, rates } } });
const rule = (constraint: object) => ({ constraints: [constraint] });

describe('refusals', () => {
  // biome-ignore format: one line to a fault
  it.each([
    ['/topology', /Give `topology`, `traffic` or both/, { topology: undefined }],
    ['/cluster/nodes/1/id', /already the id of a node/, nodes({ id: 'a' }, { id: 'a' })],
    ['/cluster/nodes/1/cores', /all nodes or none/, nodes({ id: 'a', cores: 2 }, { id: 'b' })],
    ['/cluster/nodes/0/busy/slots/0', /from 0 to 1/, nodes({ id: 'a', slots: 2, busy: { slots: [2] } })],
    ['/cluster/nodes/0/busy/cores', /3 is busy.*only 2/, nodes({ id: 'a', cores: 2, busy: { cores: 3 } })],
    ['/cluster/nodes/0/busy/resources/a~1b', /only 0/, nodes({ id: 'a', busy: { resources: { 'a/b': 1 } } })],
    ['/cluster/distances/sameNode', /`sameRack` \(3, the default\)/, { cluster: { ...base.cluster, distances: { sameNode: 4 } } }],
    ['/topology/components/1/id', /already the id of a component/, components(spout, spout)],
    ['/topology/components/1/id', /already the id of a task/, components(spout, { id: 'spout:1' })],
    ['/topology/components/0/tasks/1', /already the id of a task/, components({ id: 'c', tasks: ['x', 'x'] })],
    ['/topology/components/0/parallelism', /lists 1 id/, components({ id: 'c', parallelism: 2, tasks: ['x'] })],
    ['/topology/components/0/resources/cpu', /Move it out/, components({ id: 'c', resources: { cpu: 1 } })],
    ['/topology/streams/0/to', /Did you mean "count"/, { topology: { ...base.topology, streams: [{ from: 'spout', to: 'Count' }] } }],
    ['/traffic/flows/0/to', /Did you mean "count:1"/, flows({ ...flow, to: 'cuont:1' })],
    ['/traffic/1/flows/0/from', /no task or component "zzzzzz". Use/, { traffic: [{}, { flows: [{ ...flow, from: 'zzzzzz' }] }] }],
    ['/traffic/flows/0/toShares', /2 weights.*3 tasks/, flows({ ...flow, toShares: [1, 1] })],
    ['/traffic/flows/0/fromShares', /Every weight is 0/, flows({ ...flow, fromShares: [0, 0] })],
    ['/traffic/flows/0/bytes', /objective "bytes"/, { ...flows({ from: 'spout:0', to: 'count:0', rate: 1 }), options: { objective: 'bytes' } }],
    ['/traffic/flows/0/bytes', /`maxLink`/, { ...flows(flow), ...rule({ type: 'maxLink', mbps: 1 }) }],
    ['/traffic/matrix/rates/1', /1 rate.*lists 2/, matrix(['spout:0', 'spout:1'], [[0, 1], [1]])],
    ['/traffic/matrix/rates', /1 row/, matrix(['spout:0', 'spout:1'], [[0, 1]])],
    ['/traffic/matrix/tasks/1', /listed twice/, matrix(['spout:0', 'spout:0'], [[0, 1], [1, 0]])],
    ['/traffic/matrix/tasks/0', /is a component/, matrix(['spout'], [[0]])],
    ['/traffic/cpu/spuot', /Did you mean "spout"/, { traffic: { cpu: { spuot: 1 } } }],
    ['/constraints/0', /`task` or `component` to pin/, rule({ type: 'pin', node: 'a' })],
    ['/constraints/0/task', /Give it as `component`/, rule({ type: 'pin', task: 'spout', node: 'a' })],
    ['/constraints/0/slot', /no slot 2/, rule({ type: 'pin', task: 'spout:0', node: 'a', slot: 2 })],
    ['/constraints/0/node', /no node "x"/, rule({ type: 'drain', node: 'x' })],
    ['/constraints/0', /`labels` or `nodes`/, rule({ type: 'require' })],
    ['/constraints/0/components/1', /listed twice/, rule({ type: 'apart', components: ['spout', 'spout'] })],
    ['/constraints/0', /exactly one of/, rule({ type: 'maxLink' })],
    ['/constraints/0/utilisation', /`networkMbps` of "a", "b"/, rule({ type: 'maxLink', utilisation: 0.5 })],
    ['/current/1/task', /listed twice/, { current: placed({ 'a/0': ['spout:0'], 'b/0': ['spout:0'] }) }],
    ['/options/maxMoves', /Give `current`/, { options: { maxMoves: 1 } }],
  ])('%s: %s', (pointer, detail, change) => {
    const { kind, faults } = refusalOf(() => compiled(change));
    expect(kind).toBe('invalid-request');
    expect(faults).toEqual([{ pointer, detail: expect.stringMatching(detail) }]);
  });

  it('lists every fault at once, up to a hundred', () => {
    const both = refusalOf(() => compiled({ ...nodes({ id: 'a' }, { id: 'a' }), ...flows({ ...flow, to: 'x' }) }));
    expect(both.faults.map(({ pointer }) => pointer)).toEqual(['/cluster/nodes/1/id', '/traffic/flows/0/to']);
    const many = Array.from({ length: 500 }, (_, i) => ({ ...flow, to: `x${i}` }));
    expect(refusalOf(() => compiled(flows(...many))).faults).toHaveLength(100);
  });

  it('names an unknown name once, where it is first used', () => {
    const { faults } = refusalOf(() => compiled(flows(flow, ...Array(36).fill({ ...flow, to: 'x' }))));
    expect(faults.map(({ pointer }) => pointer)).toEqual(['/traffic/flows/1/to']);
  });

  it('refuses a billion tasks without building them', () => {
    const huge = components(...Array.from({ length: 5000 }, (_, i) => ({ id: `c${i}`, parallelism: 200_000 })));
    expect(estimateSize({ ...base, ...huge } as PlanRequest).tasks).toBe(1e9);
    expect(refusalOf(() => compiled(huge))).toMatchObject({
      kind: 'too-large',
      faults: [{ pointer: '/topology/components' }],
    });
  });

  it('refuses a small body that asks for much work', () => {
    const wide = {
      ...components({ id: 'c', parallelism: 200_000 }),
      ...flows(...Array(51).fill({ from: 'c', to: 'c', rate: 1 })),
    };
    expect(refusalOf(() => compiled(wide))).toMatchObject({ kind: 'too-large', faults: [{ pointer: '/traffic' }] });
    const pinned = {
      ...components({ id: 'c', parallelism: 200_000 }),
      constraints: Array(500).fill({ type: 'maxTasks', perWorker: 9 }),
    };
    expect(refusalOf(() => compiled(pinned))).toMatchObject({
      kind: 'too-large',
      faults: [{ pointer: '/constraints' }],
    });
  });

  it('checks a stored input alone, without asking what its names mean', () => {
    expect(() => checkInput({ traffic: { flows: [{ ...flow, toShares: [1, 2] }] } })).not.toThrow();
    const pointerOf = (input: object) => refusalOf(() => checkInput(input)).faults[0].pointer;
    expect(pointerOf(matrix(['x', 'y'], [[0, 1], [1]]))).toBe('/traffic/matrix/rates/1');
    expect(pointerOf(flows({ ...flow, toShares: [0, 0] }))).toBe('/traffic/flows/0/toShares');
    expect(pointerOf(nodes({ id: 'a' }, { id: 'a' }))).toBe('/cluster/nodes/1/id');
    expect(pointerOf(components(spout, spout))).toBe('/topology/components/1/id');
  });
});

describe('the model', () => {
  it('keeps a flow between components whole', () => {
    const wide = components({ id: 'spout', parallelism: 1000 }, { id: 'count', parallelism: 1000 });
    const [{ pairs, flows: kept }] = compiled({ ...wide, ...flows(flow) }).snapshots;
    expect([pairs.count, kept.length]).toEqual([0, 1]);
  });

  it('reads a matrix as the same pairs as a list', () => {
    const dense = compiled({
      topology: undefined,
      ...matrix(
        ['x', 'y'],
        [
          [0, 5],
          [7, 0],
        ],
      ),
    });
    const listed = compiled({
      topology: undefined,
      ...flows({ from: 'x', to: 'y', rate: 5 }, { from: 'y', to: 'x', rate: 7 }),
    });
    expect(dense.tasks.ids).toEqual(['x', 'y']);
    expect(dense.snapshots).toEqual(listed.snapshots);
  });

  it('takes names that objects inherit as ordinary ones', () => {
    const request = JSON.parse(`{
      "cluster": { "nodes": [{ "id": "__proto__", "resources": { "__proto__": 2 } }, { "id": "b", "resources": {} }] },
      "topology": { "components": [{ "id": "__proto__", "resources": { "__proto__": 1, "toString": 1 } }, { "id": "constructor" }] },
      "traffic": { "cpu": { "__proto__": 0.5 } } }`);
    const model = compile(PlanRequest.parse(request));
    expect(model.resources.map(({ name, capacity }) => [name, ...capacity])).toEqual([
      ['__proto__', 2, 0],
      ['toString', 0, 0],
    ]);
    expect([...model.snapshots[0].load]).toEqual([0.5, 0.5]);
  });

  it("prefers a task's own cpu, and fills a gap with the mean and a warning", () => {
    const model = compiled({ traffic: { cpu: { 'spout:1': 0.7, spout: 0.1, 'count:0': 0.4 } } });
    expect([...model.snapshots[0].load].map((load) => load.toFixed(1))).toEqual(['0.1', '0.7', '0.4', '0.4', '0.4']);
    expect(model.warnings).toMatchObject([{ code: 'cpu-gap', subjects: ['count:1', 'count:2'] }]);
  });

  it('balances by traffic when no CPU was seen, and by count when there is neither', () => {
    expect([...compiled({ traffic: { flows: [flow], cpu: { spout: 0 } } }).snapshots[0].load]).toEqual([
      30, 30, 20, 20, 20,
    ]);
    expect([...compiled({}).snapshots[0].load]).toEqual([1, 1, 1, 1, 1]);
  });

  it('leaves out busy and drained slots without renumbering the rest', () => {
    const cluster = nodes({ id: 'a', slots: 3, cores: 4, busy: { slots: [1], cores: 1 } }, { id: 'b', cores: 4 });
    const model = compiled({ ...cluster, ...rule({ type: 'drain', node: 'b' }) });
    expect([[...model.slots.number], [...model.nodes.cores], model.workerCount]).toEqual([[0, 2], [3, 4], 2]);
  });

  it('frees the moves of tasks that are new, homeless or now forbidden', () => {
    const current = placed({
      'a/0': ['spout:0'],
      'a/1': ['old'],
      'x/0': ['spout:1'],
      'b/0': ['count:0'],
      'b/1': ['count:1'],
    });
    const model = compiled({ current, ...rule({ type: 'pin', task: 'count:0', node: 'a' }) });
    expect([...(model.current?.slotOf ?? [])]).toEqual([0, NOWHERE, 2, 3, NOWHERE]);
    expect([...(model.current?.forced ?? [])]).toEqual([0, 1, 1, 0, 1]);
    expect([...(model.current?.restartsAnyway ?? [])]).toEqual([0, 1, 1, 0]);
  });
});

describe('a slip in `current`', () => {
  const warningsOf = (places: Record<string, string[]>, busy = {}) =>
    compiled({ ...nodes({ id: 'node-1', busy }, { id: 'node-3', slots: 2 }), current: placed(places) }).warnings;

  it.each([
    ['gone-node', /Did you mean "node-3" for "ndoe-3"/, { 'node-1/0': ['spout:0'], 'ndoe-3/0': ['spout:1'] }],
    ['gone-node', /None of its nodes is in the cluster, which has "node-1"/, { 'db.example/0': ['spout:0'] }],
    ['gone-slot', /"node-1\/1".*If it counts from 1/, { 'node-1/1': ['spout:0'], 'node-3/1': ['spout:1'] }],
    ['gone-slot', /"node-3" has 2 slots/, { 'node-1/0': ['spout:0'], 'node-3/2': ['spout:1'] }],
    ['gone-task', /Did you mean "spout:1" for "spuot:1"/, { 'node-1/0': ['spout:0', 'spuot:1'] }],
  ])('is pointed out as %s: %s', (code, detail, places) => {
    expect(warningsOf(places)).toMatchObject([{ code, detail: expect.stringMatching(detail) }]);
  });

  it('is not seen in a slot that is only busy', () => {
    expect(warningsOf({ 'node-1/0': ['spout:0'] }, { slots: [0] })).toEqual([]);
  });
});

describe('without traffic', () => {
  const estimate = (...streams: string[]) =>
    compiled({
      topology: {
        components: [count, spout, { id: 'sink' }, { id: 'none', parallelism: 0 }],
        streams: streams.map((text) => text.split(' ')).map(([from, to, grouping]) => ({ from, to, grouping })),
      },
    }).estimatedFlows.map(({ from, to, rate, routing = 'fixed' }) => `${from} ${to} ${rate} ${routing}`);

  it('carries rates downstream by each grouping', () => {
    expect(estimate('count sink localOrShuffle', 'spout count all', 'spout sink', 'spout none')).toEqual([
      'count sink 3000 sticky',
      'spout count 3000 fixed',
      'spout sink 1000 local',
    ]);
    expect(estimate('spout count global', 'spout sink forward')).toEqual([
      'spout count:0 1000 fixed',
      'spout:0 sink:0 500 fixed',
      'spout:1 sink:0 500 fixed',
    ]);
  });

  it('does not let a cycle feed itself', () => {
    const rates = estimate('spout count fields', 'count count fields', 'count sink fields', 'sink count fields');
    expect(rates.map((line) => line.split(' ')[2])).toEqual(['1000', '1000', '1000', '1000']);
  });

  it('stays finite down a long chain of broadcasts', () => {
    const chain = Array.from({ length: 2000 }, (_, i) => ({ id: `c${i}`, parallelism: 2 }));
    const streams = chain.slice(1).map(({ id }, i) => ({ from: `c${i}`, to: id, grouping: 'all' }));
    expect(compiled({ topology: { components: chain, streams } }).estimatedFlows.at(-1)?.rate).toBe(1e15);
  });
});
