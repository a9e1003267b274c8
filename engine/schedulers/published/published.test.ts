import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { Refusal } from '../../../schemas/refusal.ts';
import { SchedulerId, type SchedulerParameters } from '../../../schemas/scheduler.ts';
import { TEST_SEED } from '../../../scripts/testing/seeds.ts';
import { certify, check } from '../../check/check.ts';
import { Random } from '../../lib/random.ts';
import { runToEnd } from '../../lib/steps.ts';
import { compile } from '../../model/compile.ts';
import { type Model, NOWHERE, type Placement } from '../../model/model.ts';
import { plan } from '../../plan.ts';
import { arbitraryRequest, type Features, seeded } from '../../testing/arbitraries.ts';
import { refusalOf } from '../../testing/requests.ts';
import { listSchedulers, schedule } from '../registry.ts';
import { chainOf, nodesOf, workersOf } from './testing/examples.ts';

const LIMITED: Features = {
  resources: true,
  constraints: ['pin', 'require', 'avoid', 'apart', 'spread', 'maxTasks', 'minHeap', 'drain'],
};
const modelsOf = (features: Features): Model[] => fc.sample(arbitraryRequest(features), seeded(60)).map(compile);

function placementOf(id: SchedulerId, model: Model): Placement | null {
  try {
    return runToEnd(schedule(id, model));
  } catch (error) {
    if (error instanceof Refusal && ['impossible', 'none-found'].includes(error.kind)) return null;
    throw error;
  }
}

/** Tries every placement. A task that is left out breaks no rule, so a branch ends at its first fault. */
function canBePlaced(model: Model, slotOf = new Int32Array(model.tasks.count).fill(NOWHERE), task = 0): boolean {
  const partial = { ...model, settings: { ...model.settings, partial: true } };
  if (check(partial, slotOf).violations.length > 0) return false;
  if (task === model.tasks.count) return true;
  return model.slots.node.some((_, slot) => canBePlaced(model, slotOf.with(task, slot), task + 1));
}

/** Tasks of random sizes that take 97% of the CPU and of the memory of eight unequal nodes. */
function tightPacking(): PlanRequest {
  const random = new Random(3);
  const sizes = Array.from({ length: 120 }, () => [1 + random.below(20), 1 + random.below(20)]);
  const [cpu, memory] = [0, 1].map((at) => sizes.reduce((sum, size) => sum + size[at], 0) / 0.97 / 12);
  const sized = (at: number) => ({ cores: cpu * (1 + (at % 2)), memoryMb: memory * (1 + (at % 2)) });
  return {
    cluster: { nodes: Array.from({ length: 8 }, (_, at) => ({ id: `n${at}`, ...sized(at) })) },
    topology: { components: sizes.map(([cpu, memoryMb], at) => ({ id: `c${at}`, cpu, memoryMb })) },
    traffic: { flows: sizes.map((_, at) => ({ from: `c${at}`, to: `c${random.below(120)}`, rate: 1 + at })) },
  };
}

const unlimited = modelsOf({ maxParallelism: 9, maxNodes: 6 });
const limited = modelsOf({ ...LIMITED, partial: true });
const tiny = modelsOf({ ...LIMITED, maxComponents: 3, maxParallelism: 2, maxNodes: 3 });
const tinyCanBePlaced = tiny.map((model) => canBePlaced(model));

const large = compile({
  cluster: { nodes: Array.from({ length: 64 }, (_, at) => ({ id: `n${at}` })) },
  topology: chainOf('sm', { parallelism: 3000 }),
  options: { effort: 'fast' },
});

const PUBLISHED = SchedulerId.options.filter((id) => id !== 'auto');

describe.each(PUBLISHED)('%s', (id) => {
  const names = listSchedulers().flatMap((info) => (info.id === id ? info.parameters.map(({ name }) => name) : []));

  test('places every task of a job without limits, the same way each time, with any parameters', () => {
    const random = new Random(TEST_SEED);
    const draw = (name: string): string | number => {
      if (name === 'mode') return random.below(2) ? 'online' : 'offline';
      return random.below(3) / 2 + (name === 'consolidation' || name === 'maxLoadRatio' ? 1 : 0);
    };
    for (const plain of unlimited) {
      const parameters: SchedulerParameters = Object.fromEntries(names.map((name) => [name, draw(name)]));
      const model = { ...plain, settings: { ...plain.settings, parameters } };
      const placement = runToEnd(schedule(id, model));
      expect(certify(model, placement).violations).toEqual([]);
      expect(runToEnd(schedule(id, model))).toEqual(placement);
    }
  });

  test('keeps every hard limit, and under `partial` leaves out no task that would fit', () => {
    for (const model of limited) {
      const placement = placementOf(id, model);
      const holdsWhenEmpty =
        check(
          model,
          model.tasks.component.map(() => NOWHERE),
        ).violations.length === 0;
      if (holdsWhenEmpty) expect(placement).not.toBeNull();
      if (!placement) continue;
      certify(model, placement);
      const { slotOf } = placement;
      for (const task of slotOf.keys())
        for (const slot of slotOf[task] === NOWHERE ? model.slots.node.keys() : [])
          expect(check(model, slotOf.with(task, slot)).violations).not.toEqual([]);
    }
  });

  test('refuses a small job only when no placement exists', () => {
    expect(tinyCanBePlaced).toContain(false);
    expect(tiny.map((model) => placementOf(id, model) !== null)).toEqual(tinyCanBePlaced);
  });

  test('finds a packing that is 97% full', () => {
    expect(plan({ ...tightPacking(), scheduler: id, options: { effort: 'fast' } }).assignments).toHaveLength(120);
  });

  test('moves to the only node that is large enough when the job has one worker', () => {
    const cluster = nodesOf({ a: { slots: 4, cores: 64, memoryMb: 1000 }, b: { cores: 1, memoryMb: 2000 } });
    const topology = { ...chainOf('sm', { parallelism: 2, memoryMb: 500 }), workers: 1 };
    expect(workersOf({ scheduler: id, cluster, topology })).toEqual({ 'b/0': 's:0 s:1 m:0 m:1' });
  });

  test('keeps a soft rule while it can, and then breaks it with a warning', () => {
    const avoiding = (cores: number): PlanRequest => ({
      scheduler: id,
      cluster: nodesOf({ a: { cores: 8 }, b: { cores } }),
      topology: chainOf('sm', { parallelism: 2, cpu: 1 }),
      constraints: [{ type: 'avoid', nodes: ['a'], soft: true }],
    });
    expect(Object.keys(workersOf(avoiding(4)))).toEqual(['b/0']);
    expect(plan(avoiding(3)).warnings.map(({ code }) => code)).toContain('soft-rule');
  });

  test('says which resource is short', () => {
    const request = { scheduler: id, cluster: nodesOf({ a: { cores: 3 } }), topology: chainOf('sm', { cpu: 2 }) };
    expect(refusalOf(() => plan(request))).toMatchObject({
      kind: 'impossible',
      message: expect.stringMatching(/cpu|cores/i),
    });
  });

  test('refuses to spread one task over two nodes', () => {
    const constraints = [{ type: 'spread' as const, component: 's', atLeast: 2 }];
    const request = { scheduler: id, cluster: nodesOf({ a: {}, b: {} }), topology: chainOf('s', {}), constraints };
    expect(refusalOf(() => plan(request))).toMatchObject({
      kind: 'impossible',
      faults: [{ pointer: '/constraints/0' }],
    });
  });

  test('refuses a cluster with no free slot, or under `partial` places nothing', () => {
    const request = { scheduler: id, cluster: nodesOf({ a: { busy: { slots: [0] } } }), topology: chainOf('sm', {}) };
    expect(refusalOf(() => plan(request)).kind).toBe('impossible');
    expect(plan({ ...request, options: { partial: true } }).assignments).toEqual([]);
  });

  test('yields progress on a large job, so that it can be cancelled', () => {
    const progress = [...schedule(id, large)];
    expect(progress.some((done) => done > 0 && done < 1)).toBe(true);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBeLessThanOrEqual(1);
  });

  test('plans a job with no tasks', () => {
    expect(
      workersOf({ scheduler: id, cluster: nodesOf({ a: {} }), topology: chainOf('s', { parallelism: 0 }) }),
    ).toEqual({});
  });
});
