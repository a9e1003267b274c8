import { describe, expect, it } from 'vitest';
import { type DatedReport, MergedReports, type MergeRequest, type Report } from '../../schemas/report.ts';
import { mergeReports, plan } from '../index.ts';
import { clusterOf, refusalOf } from '../testing/requests.ts';

const NOW = 1_000_000;
const topology = { components: ['p', 'q', 'r'].map((id) => ({ id, parallelism: 2 })) };

/** Covers the ten seconds that ended `ago` seconds before now. */
const report = (ago: number, tasks: Report['tasks'], rest: Partial<Report> = {}): DatedReport => ({
  worker: 'w',
  seconds: 10,
  tasks,
  ...rest,
  end: NOW - 1000 * ago,
});
const merged = (reports: DatedReport[], request: Partial<MergeRequest> = {}) =>
  MergedReports.parse(mergeReports(reports, { topology, ...request }, NOW));
const sends = (task: string, to: Record<string, number>, how = {}) => ({
  task,
  sent: Object.entries(to).map(([receiver, messages]) => ({ to: receiver, messages, ...how })),
});
const straight = (first: number, second = first) => [sends('p:0', { 'q:0': first }), sends('p:1', { 'q:1': second })];
const ratesOf = (reports: DatedReport[]) => merged(reports).snapshot?.flows?.map(({ rate }) => rate);

describe('time', () => {
  it('divides each task by the seconds that it covers, so a lost report leaves rates as they are', () => {
    const [first, second] = straight(1000, 2000);
    const reports = [report(0, [first]), report(30, [first]), report(0, [second], { worker: 'v' })];
    expect(ratesOf(reports)).toEqual([100, 200]);
    expect(merged(reports).coverage).toMatchObject({ seconds: 40, reports: 3, workers: ['v', 'w'], time: 30 / 240 });
  });

  it('counts a repeated report once, and an overlap once', () => {
    const [old, recent] = [report(10, straight(1000)), report(0, straight(4000))];
    expect(ratesOf([old, recent, recent, recent])).toEqual([250, 250]);
    expect(ratesOf([report(5, straight(1000)), recent])).toEqual([300, 300]);
  });

  it('puts a late report where it belongs', () => {
    const reports = [report(20, straight(1000)), report(10, straight(2000)), report(0, straight(6000))];
    expect(merged(reports.toReversed())).toEqual(merged(reports));
  });

  it('leaves out what began before the window or ends after it', () => {
    expect(ratesOf([report(55, straight(9000)), report(0, straight(1000)), report(-5, straight(9000))])).toEqual([
      100, 100,
    ]);
    expect(merged([report(55, straight(1))])).toMatchObject({ snapshot: null, coverage: { reports: 0, tasks: 0 } });
  });
});

describe('flows', () => {
  const flowsOf = (tasks: Report['tasks']) => merged([report(0, tasks)]).snapshot?.flows;

  it('become one when every sender spreads alike', () => {
    const tasks = [
      sends('p:0', { 'q:0': 3000, 'q:1': 1000 }, { bytes: 10 }),
      sends('p:1', { 'q:0': 9000, 'q:1': 3000 }, { bytes: 50 }),
    ];
    expect(flowsOf(tasks)).toEqual([
      { from: 'p', to: 'q', rate: 1600, bytes: 40, fromShares: [400, 1200], toShares: [1200, 400] },
    ]);
  });

  it('keep acks as local as their messages have been, when the sources use their own ackers', () => {
    const components = ['p', 'q', 'r', 's', 'acker'].map((id) => ({ id, parallelism: 2 }));
    const tasksWith = (localAcker?: string) =>
      [0, 1].flatMap((at) => {
        const acking = (from: string, to: string, how = {}) => {
          const { task, sent } = sends(`${from}:${at}`, to ? { [`${to}:${at}`]: 100 } : {}, how);
          return { task, sent: [...sent, { to: `acker:${at}`, messages: 100, uniform: true }] };
        };
        const source = { ...acking('p', 'q', { routing: 'local' }), localAcker };
        const bolts = [acking('q', 'r'), acking('r', 's', { routing: 'local' }), acking('s', '')];
        return [source, ...bolts, sends(`acker:${at}`, { [`p:${at}`]: 100 })];
      });
    const localAcksOf = (localAcker?: string) => {
      const { snapshot } = merged([report(0, tasksWith(localAcker))], { topology: { components } });
      expect(snapshot?.localAcker).toBe(localAcker);
      const acks = snapshot?.flows?.filter(({ from, to, routing }) => routing && [from, to].includes('acker'));
      return acks?.map(({ from, to }) => `${from} ${to}`);
    };
    expect(localAcksOf('acker')).toEqual(['p acker', 'q acker', 'acker p']);
    expect(localAcksOf()).toEqual([]);
  });

  it('keep the blocks of sticky streams apart', () => {
    const tasks = ['rack', ['worker', 'node']].map((within, at) =>
      sends(`p:${at}`, { 'q:0': 10 }, { routing: 'sticky', within }),
    );
    expect(flowsOf(tasks)?.map(({ within }) => within)).toEqual([['worker', 'node'], 'rack']);
  });

  it.each(['local', 'sticky'])('forget who received what under %s routing, and so who passed it on', (routing) => {
    const tasks = [
      sends('p:0', { 'q:0': 1000 }, { routing }),
      sends('p:1', { 'q:0': 3000 }, { routing }),
      { ...sends('q:0', { 'r:1': 4000 }), cpuSeconds: 4 },
      { task: 'q:1', cpuSeconds: 0 },
    ];
    expect(merged([report(0, tasks)]).snapshot).toEqual({
      flows: [
        { from: 'p', to: 'q', rate: 400, fromShares: [100, 300], routing },
        { from: 'q', to: 'r', rate: 400, toShares: [0, 400] },
      ],
      cpu: { q: 0.2 },
    });
  });

  it('of a silent task are those of its siblings, unlike those of an idle one', () => {
    const first = { ...sends('p:0', { 'q:0': 1000 }, { uniform: true }), sourceMessages: 1000 };
    expect(merged([report(0, [first])])).toMatchObject({ sourceRate: 200, snapshot: { flows: [{ rate: 200 }] } });
    expect(merged([report(0, [first])]).coverage.missingTasks).toContain('p:1');
    expect(merged([report(0, [first, { task: 'p:1' }])])).toMatchObject({
      sourceRate: 100,
      snapshot: { flows: [{ rate: 100 }] },
    });
  });
});

it('adds up aliases, and lists the names that it does not know', () => {
  const tasks = [sends('1', { 3: 100, 9: 5 }), sends('2', { 3: 200, r: 1 }), { task: 'p:1' }];
  const { snapshot, coverage } = merged([report(0, tasks)], { aliases: { 1: 'p:0', 2: 'p:0', 3: 'q:0' } });
  expect(snapshot?.flows).toMatchObject([{ rate: 30 }]);
  expect(coverage.unknownTasks).toEqual(['9', 'r']);
});

it("shares out a process's own CPU by messages, and weighs latency by them", () => {
  const tasks = [
    { ...sends('p:0', { 'q:0': 300 }), cpuSeconds: 1, latency: { messages: 300, meanMs: 10 } },
    { ...sends('p:1', { 'q:1': 100 }), cpuSeconds: 1, latency: { messages: 100, meanMs: 50 } },
  ];
  const result = merged([report(0, tasks, { cpuSeconds: 6 })]);
  expect(result).toMatchObject({ cores: 0.6, latencyMs: 20, snapshot: { cpu: { 'p:0': 0.4, 'p:1': 0.2 } } });
});

it('gives a snapshot that plans, whatever the names', () => {
  const odd = { components: [{ id: '__proto__', parallelism: 2 }, { id: 'constructor' }] };
  const tasks = [{ ...sends('__proto__:0', { 'constructor:0': 50 }), cpuSeconds: 1, sourceMessages: 50 }];
  const traffic = JSON.parse(JSON.stringify(merged([report(0, tasks)], { topology: odd }).snapshot));
  expect(Object.keys(traffic.cpu)).toContain('__proto__');
  expect(plan({ cluster: clusterOf(2), topology: odd, traffic, scheduler: 'even' }).prediction.sourceRate).toBe(10);
});

it('refuses a topology whose ids clash', () => {
  const refusal = refusalOf(() => merged([], { topology: { components: [{ id: 'p' }, { id: 'p' }] } }));
  expect(refusal.faults[0].pointer).toBe('/topology/components/1/id');
});
