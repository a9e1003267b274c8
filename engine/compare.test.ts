import { describe, expect, it } from 'vitest';
import { type ComparisonRequest, ComparisonTable } from '../schemas/comparison.ts';
import { SchedulerId } from '../schemas/scheduler.ts';
import { compare, compareSteps, plan } from './index.ts';
import { clusterOf, placed, refusalOf } from './testing/requests.ts';

const flows = [
  { from: 'p', to: 'q', rate: 10 },
  { from: 'x', to: 'y', rate: 10 },
  { from: 'q', to: 'x', rate: 1 },
];
const base = { cluster: clusterOf(2), traffic: { flows } };
const piled = placed({ 'a/0': ['p', 'q', 'x', 'y'] });
const rowsOf = (change: Partial<ComparisonRequest>) => ComparisonTable.parse(compare({ ...base, ...change })).rows;
const ranking = (change: Partial<ComparisonRequest>) =>
  rowsOf(change).map(({ rank, scheduler }) => `${rank} ${scheduler}`);

describe('a comparison', () => {
  it('has a row for every scheduler, with the metrics of its run', () => {
    const rows = rowsOf({});
    expect(rows.map(({ scheduler }) => scheduler).sort()).toEqual(SchedulerId.options.toSorted());
    for (const { scheduler, metrics, planningMs } of rows) {
      expect(metrics).toEqual(plan({ ...base, scheduler: SchedulerId.parse(scheduler) }).metrics);
      expect(planningMs).toBeNull();
    }
  });

  it('ranks by cost, but balance first, and lets equal rows tie', () => {
    const schedulers: SchedulerId[] = ['even', 'auto', 'workload'];
    expect(ranking({ schedulers, current: piled })).toEqual(['1 auto', '1 workload', '3 even', '4 current']);
    expect(ranking({ schedulers: ['even'], current: piled, options: { imbalance: null } })).toEqual([
      '1 current',
      '2 even',
    ]);
  });

  it('does not call a scheduler balanced for choosing one worker', () => {
    expect(
      rowsOf({
        schedulers: ['r-storm', 'auto'],
        cluster: clusterOf(2, { cores: 4 }),
        traffic: { flows, cpu: { p: 0.1 } },
      }),
    ).toMatchObject([
      { scheduler: 'auto', balanced: true },
      { scheduler: 'r-storm', balanced: false, imbalance: 1, metrics: { cost: 0, imbalance: 0, workers: 1 } },
    ]);
  });

  it('ranks a plan that keeps a soft rule above cheaper ones that break it', () => {
    const constraints = [{ type: 'apart' as const, components: ['p', 'q'], soft: true }];
    const current = placed({ 'a/0': ['p', 'q'], 'b/0': ['x', 'y'] });
    expect(ranking({ schedulers: ['auto'], constraints, current })).toEqual(['1 auto', '2 current']);
  });

  it('ranks a cheaper plan below one that is predicted to be clearly faster, and says so', () => {
    const rows = rowsOf({
      schedulers: ['auto'],
      cluster: clusterOf(2, { slots: 2, cores: 24 }),
      topology: { workers: 2, components: ['p', 'q', 'x', 'y'].map((id) => ({ id })) },
      traffic: { flows, cpu: { p: 4, q: 4, x: 4, y: 4 } },
      current: placed({ 'a/0': ['p:0', 'q:0'], 'a/1': ['x:0', 'y:0'] }),
    });
    expect(rows).toMatchObject([
      { scheduler: 'auto', metrics: { cost: 3 } },
      { scheduler: 'current', balanced: true, metrics: { cost: 1 }, warnings: [{ code: 'lower-throughput' }] },
    ]);
  });

  it('ranks a current placement that breaks a hard limit last', () => {
    const constraints = [{ type: 'maxTasks' as const, perWorker: 2 }];
    const [, last] = rowsOf({ schedulers: ['even'], current: piled, constraints, options: { imbalance: null } });
    expect(last).toMatchObject({ scheduler: 'current', violations: [{ pointer: '/constraints/0' }] });
  });

  it('lets a scheduler that cannot honour an option fail alone', () => {
    expect(rowsOf({ schedulers: ['even', 'auto'], current: piled, options: { maxMoves: 2 } })).toMatchObject([
      { scheduler: 'auto', status: 'succeeded', metrics: { moves: 2 } },
      { scheduler: 'current' },
      { scheduler: 'even', status: 'failed', rank: null, error: { kind: 'unsupported-option' } },
    ]);
  });

  it('lets a scheduler that crashes fail alone, and keeps the cause out of its row', () => {
    const errors: unknown[] = [];
    let reads = 0;
    const now = () => {
      if (reads++ === 0) throw new Error('secret');
      return reads;
    };
    const { rows } = compare(
      { ...base, schedulers: ['even', 'auto'] },
      { now, onError: (error) => errors.push(error) },
    );
    expect(rows).toMatchObject([{ status: 'succeeded' }, { scheduler: 'even', error: { kind: 'internal' } }]);
    expect([errors.length, JSON.stringify(rows).includes('secret')]).toEqual([1, false]);
  });

  it('does not count the time between steps as planning', () => {
    let clock = 0;
    const steps = compareSteps({ ...base, schedulers: ['auto'] }, { now: () => ++clock });
    let step = steps.next();
    for (; !step.done; step = steps.next()) clock += 1e6;
    expect(step.value.rows[0].planningMs).toBeGreaterThan(0);
    expect(step.value.rows[0].planningMs).toBeLessThan(1e6);
  });

  it('gives a parameter to the schedulers that have it, and refuses one that none has', () => {
    const options = { parameters: { mode: 'online' as const } };
    expect(rowsOf({ schedulers: ['a3', 'even'], options }).map(({ status }) => status)).toEqual([
      'succeeded',
      'succeeded',
    ]);
    expect(
      refusalOf(() => rowsOf({ schedulers: ['even', 'even'], options })).faults.map(({ pointer }) => pointer),
    ).toEqual(['/schedulers/1', '/options/parameters/mode']);
  });
});
