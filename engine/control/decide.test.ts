import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { JobDescription, JobPolicy } from '../../schemas/job.ts';
import { seeded } from '../../scripts/testing/seeds.ts';
import { evaluate } from '../evaluate.ts';
import { VersionConflict } from './on-outcome.ts';
import { isPending, isSamePlacement } from './state.ts';
import { summaryOf } from './summary.ts';
import { Driver } from './testing/driver.ts';
import { groupsOf, nodes, PAIRS, placed, START, talk } from './testing/pairs.ts';

const [USUAL, CROSSED] = [talk('ab', 'cd'), talk('ac', 'bd')];
const FAST = { throughput: 1000, latencyMs: 10 };

const running = (policy?: JobPolicy, rest: Partial<JobDescription> = {}): Driver =>
  new Driver({ ...PAIRS, policy, ...rest }, START);

/** A job that has been offered version 2, for traffic that its placement does not suit. */
function offered(policy?: JobPolicy): Driver {
  const job = running(policy);
  expect(job.ticks(2, CROSSED, FAST)).toEqual(['confirming', 'change']);
  return job;
}

describe('without traffic', () => {
  test('a job stays at `current`, or is placed from its structure, whatever its budgets and goal', () => {
    expect(running().assignment).toMatchObject({ version: 1, action: 'adopt', assignments: START, moves: [] });
    const streams = [
      { from: 'a', to: 'c' },
      { from: 'b', to: 'd' },
    ];
    const options = { maxMoves: 1, objective: 'bytes', goal: 'throughput' } as const;
    const { assignment } = new Driver({ ...PAIRS, topology: { ...PAIRS.topology, streams }, options });
    expect([assignment.version, groupsOf(assignment.assignments)]).toEqual([1, ['ac', 'bd']]);
    expect(assignment.moves.map(({ from }) => from)).toEqual([null, null, null, null]);
  });

  test('a first placement that cannot be made is refused, and a repair that cannot is retried', () => {
    const components = PAIRS.topology.components.map(({ id }) => ({ id, cpu: 2 }));
    const topology = { components };
    expect(() => new Driver({ cluster: nodes('x'), topology })).toThrow(/cores/);
    const job = running(undefined, { topology });
    expect([job.describe({ cluster: nodes('x') }), job.assignment.version]).toEqual(['blocked', 1]);
    expect(job.ticks(3, USUAL, undefined, 10)).toEqual(['blocked', 'no-plan', 'no-plan']);
    expect(job.describe({ cluster: nodes('x', 'z') })).toBe('repair');
  });

  test("others' observed CPU is no reason to plan a repair again", () => {
    const job = running({ mode: 'advise' });
    const beside = (busy: object) => ({ nodes: nodes('x', 'z', 'w').nodes.map((node) => ({ ...node, busy })) });
    const outcomes = [{}, { observedCores: 1 }, { cores: 1 }].map((busy) => job.describe({ cluster: beside(busy) }));
    expect(outcomes).toEqual(['advise', 'steady', 'advise']);
  });

  test('a job is blocked, and not pending, when its unconfirmed repair no longer fits', () => {
    const components = PAIRS.topology.components.map(({ id }) => ({ id, cpu: 2 }));
    const job = running(undefined, { topology: { components } });
    const statuses = ['xz', 'x', 'xz'].map((ids) => {
      job.describe({ cluster: nodes(...ids) });
      return summaryOf(job.last).status;
    });
    expect(statuses).toEqual(['pending', 'blocked', 'pending']);
  });

  test('a lost node is repaired at once, during a pause too, and only its tasks move', () => {
    const job = running({ pausedUntil: '2040-01-01T00:00:00Z', maxChangesPerDay: 0, maxMoves: 0 });
    expect(job.describe({ cluster: nodes('x', 'z') })).toBe('repair');
    expect(job.assignment.moves.map(({ task, to }) => task + to.node).sort()).toEqual(['c:0z', 'd:0z']);
  });

  test.each([[3], [0]])('a resize to %i tasks is repaired at once', (parallelism) => {
    const job = running();
    const components = [{ id: 'a', parallelism }, ...PAIRS.topology.components.slice(1)];
    expect(job.describe({ topology: { workers: 2, components } })).toBe('repair');
    expect(job.assignment.assignments).toHaveLength(3 + parallelism);
  });

  test("a published scheduler's job is repaired by `auto`", () => {
    const job = running(undefined, { scheduler: 'even' });
    job.describe({ cluster: nodes('x', 'z') });
    expect([job.last.run?.request.scheduler, job.assignment.moves.length]).toEqual(['auto', 2]);
  });
});

describe('a change', () => {
  test('follows a shift that lasts, and no spike', () => {
    const job = running();
    job.ticks(5, USUAL);
    const spike = { ...CROSSED, flows: CROSSED.flows?.map((flow) => ({ ...flow, rate: 1e6 })) };
    expect([job.tick(spike), ...job.ticks(2, USUAL)]).toEqual(['shifting', 'no-gain', 'steady']);
    expect(job.ticks(2, CROSSED)).toEqual(['shifting', 'change']);
    expect(groupsOf(job.assignment.assignments)).toEqual(['ac', 'bd']);
  });

  test('waits as long for snapshots of a minute, and plans only now and then', () => {
    const job = running();
    expect(job.ticks(70, USUAL, undefined, 60).filter((cause) => cause === 'no-gain')).toHaveLength(2);
    expect(job.ticks(6, CROSSED, undefined, 60)).toEqual([...new Array(5).fill('shifting'), 'change']);
  });

  test("is rare under noise, where obeying each snapshot's verdict goes back and forth", () => {
    const job = running(undefined, { options: { effort: 'fast' } });
    let seed = 1234;
    function noisyRate(): number {
      seed = (seed * 16807) % 2147483647;
      return 600 + (800 * seed) / 2147483647;
    }
    const obedient = { placements: [START, placed({ x: 'ac', y: 'bd' })], changes: 0 };
    for (let tick = 0; tick < 40; tick++) {
      const { flows = [], cpu } = talk('ab', 'cd', 'ac', 'bd');
      const traffic = { flows: flows.map((flow) => ({ ...flow, rate: noisyRate() })), cpu };
      const [current, assignments] = obedient.changes % 2 ? obedient.placements.toReversed() : obedient.placements;
      if (evaluate({ ...PAIRS, traffic, current, assignments }).verdict?.action === 'apply') obedient.changes++;
      if (job.tick(traffic) === 'change') job.applied();
    }
    expect(obedient.changes).toBeGreaterThan(10);
    expect(job.assignment.version - 1).toBeLessThanOrEqual(2);
  });

  test.each<[JobPolicy, string, RegExp]>([
    [{ pausedUntil: '2030-01-02T00:00:00Z' }, 'paused', /until 2030-01-02/],
    [{ maxChangesPerDay: 0 }, 'budget', /maxChangesPerDay/],
    [{ maxMoves: 0 }, 'steady', /current placement/],
    [{ restartSeconds: 4000 }, 'steady', /does not pay for restarting 2 workers/],
  ])('is held up by %j', (policy, cause, reason) => {
    const job = running(policy);
    expect(job.ticks(3, CROSSED)[2]).toBe(cause);
    expect(job.last.events[0].reason).toMatch(reason);
    expect([job.describe({ policy: undefined }), job.assignment.version]).toEqual([expect.any(String), 1]);
    job.describe({ policy: {} });
    expect(job.tick(CROSSED)).toBe('change');
  });

  test('that lacks the inputs for its goal says which', () => {
    const job = running(undefined, { options: { goal: 'throughput' } });
    expect([job.tick({ flows: CROSSED.flows }), job.last.events[0].reason]).toEqual([
      'no-plan',
      expect.stringContaining('`cpu`'),
    ]);
    expect(() => job.describe({ scheduler: 'even' })).toThrow(/cannot honour/);
  });

  test.each([
    ['replan', ['ac', 'bd']],
    ['fewest-moves', ['ab', 'cd']],
  ] as const)('that is due comes with a repair under %s, or not', (repair, groups) => {
    const job = running({ repair, confirmSeconds: 3000 });
    job.ticks(2, CROSSED);
    expect([job.describe({ cluster: nodes('x', 'z') }), groupsOf(job.assignment.assignments)]).toEqual([
      'repair',
      groups,
    ]);
  });

  test('waits out the cool-down', () => {
    const job = offered({ cooldownSeconds: 3000 });
    job.applied();
    expect(job.ticks(5, USUAL).slice(2)).toEqual(['cooldown', 'cooldown', 'change']);
  });

  test('is only advised under `advise`, and once', () => {
    const job = running({ mode: 'advise' });
    expect(job.ticks(5, CROSSED)).toEqual(['confirming', 'advise', 'steady', 'steady', 'steady']);
    expect([job.describe({ cluster: nodes('x', 'z') }), job.tick(CROSSED)]).toEqual(['advise', 'steady']);
    expect(job.assignment.version).toBe(1);
    expect(job.describe({ policy: {} })).toBe('repair');
  });

  test('that was advised is made once the mode is `apply`', () => {
    const job = running({ mode: 'advise' });
    job.ticks(3, CROSSED);
    job.describe({ policy: {} });
    expect(summaryOf(job.last).advice).toBeNull();
    expect(job.tick(CROSSED)).toBe('change');
  });
});

describe('after a change', () => {
  function tried(measured: { throughput: number; latencyMs?: number }) {
    const job = offered();
    job.applied();
    return { job, outcome: job.tick(CROSSED, measured) };
  }

  test.each([
    [{ throughput: 950, latencyMs: 12 }, 'measured'],
    [{ throughput: 800, latencyMs: 5 }, 'measured'],
    [{ throughput: 1500, latencyMs: 30 }, 'measured'],
    [{ throughput: 800, latencyMs: 10 }, 'rollback'],
    [{ throughput: 800 }, 'rollback'],
    [{ throughput: 600, latencyMs: 1 }, 'rollback'],
    [{ throughput: 1000, latencyMs: 18 }, 'rollback'],
    [{ throughput: 0 }, 'rollback'],
  ])('%j against 1,000 at 10 ms is %s', (measured, outcome) => expect(tried(measured).outcome).toBe(outcome));

  test('what was measured is learned from', () => {
    const { job } = tried(FAST);
    expect(job.last.observation).toMatchObject({ run: job.assignment.run, sample: { observation: FAST } });
  });

  test('a fall within the usual swing is no reason to go back', () => {
    const job = running({ confirmSeconds: 1800 });
    for (const throughput of [1000, 800, 1000, 1200]) job.tick(CROSSED, { throughput });
    job.applied(2);
    expect(job.tick(CROSSED, { throughput: 900 })).toBe('measured');
  });

  test('one that was rolled back is not offered again until the traffic or the job has changed', () => {
    for (const change of ['traffic', 'job']) {
      const { job } = tried({ throughput: 100 });
      expect(isSamePlacement(job.assignment.assignments, START)).toBe(true);
      job.applied();
      const busier = { nodes: PAIRS.cluster.nodes.map((node) => ({ ...node, busy: { cores: 0.1 } })) };
      expect(new Set([...job.ticks(30, CROSSED, FAST), job.describe({ cluster: busier })])).toEqual(new Set(['held']));
      expect(job.describe({ options: { ...PAIRS.options, seed: 2, maxUtilisation: 0.9 } })).toBe('held');
      if (change === 'job') job.describe({ cluster: nodes('x', 'y', 'z', 'w') });
      expect(job.ticks(2, change === 'job' ? CROSSED : talk('ad', 'bc'))).toContain('change');
    }
  });

  test("the orchestrator's own rollback counts as one", () => {
    const job = offered();
    job.applied();
    job.describe({}, START);
    expect([job.assignment.version, ...job.ticks(3, CROSSED)]).toEqual([3, 'held', 'held', 'held']);
  });
});

describe('an assignment', () => {
  test('that is never confirmed piles up nothing, and blocks no repair', () => {
    const job = offered();
    expect(new Set(job.ticks(10, talk('ad', 'bc')))).toEqual(new Set(['pending']));
    expect([job.describe({ cluster: nodes('x', 'z') }), job.assignment.version]).toEqual(['repair', 3]);
    expect(job.assignment.moves.map(({ from }) => from?.node)).toEqual(['y', 'y']);
  });

  test('that is rejected gives way to the applied one, and is offered again only after a wait that grows', () => {
    const job = offered();
    job.rejected();
    expect(job.assignment).toMatchObject({ version: 3, assignments: START, moves: [] });
    expect([job.rejected(2), job.applied(3)]).toEqual(['ignored', 'ignored']);
    expect(() => job.applied(2)).toThrow(VersionConflict);
    const ticksToOffer = () => job.ticks(20, CROSSED).indexOf('change') + 1;
    expect(ticksToOffer()).toBe(7);
    job.rejected();
    expect(ticksToOffer()).toBe(13);
  });

  test('that had made up for a lost node is followed by a repair as soon as it is rejected', () => {
    const job = running(undefined, { options: { placement: 'pack' } });
    expect(job.ticks(2, USUAL)).toContain('change');
    job.describe({ cluster: nodes(job.assignment.assignments[0].node) });
    expect([job.assignment.action, job.rejected()]).toEqual(['change', 'repair']);
  });

  test('that repairs is offered again after a rejection, and withdrawn when the node is back', () => {
    const job = running();
    job.describe({ cluster: nodes('x', 'z') });
    job.rejected();
    expect(job.tick(USUAL)).toBe('repair');
    expect(job.describe({ cluster: PAIRS.cluster })).toBe('withdraw');
    expect([job.assignment.version, job.assignment.moves, isPending(job.job.state)]).toEqual([5, [], false]);

    job.applied(4);
    expect([job.assignment.version, job.assignment.moves.length, isPending(job.job.state)]).toEqual([5, 2, true]);
  });

  test('is confirmed by `current` too', () => {
    const job = offered();
    job.describe({}, job.assignment.assignments);
    expect([job.assignment.version, job.job.state.applied?.version]).toEqual([2, 2]);
  });
});

test('late and repeated writes change nothing', () => {
  const job = offered();
  const { at } = job;
  job.applied();
  job.describe({ cluster: nodes('x', 'y') });
  expect([
    job.write({ kind: 'traffic', traffic: USUAL, seconds: 600, at }),
    job.write({ kind: 'traffic', traffic: USUAL, seconds: 600, at: at - 1 }),
    job.write({ kind: 'describe', description: PAIRS, current: START, at: at - 1 }),
    job.describe({}),
    job.applied(),
    job.applied(1),
  ]).toEqual(new Array(6).fill('ignored'));
  expect(() => job.applied(9)).toThrow(/no version 9/);
  expect(() => job.rejected()).toThrow(VersionConflict);
});

test('any order of writes leaves one consistent history', () => {
  const step = fc.oneof(
    fc.record({ nodes: fc.subarray(['x', 'y', 'z'], { minLength: 1 }), tasks: fc.integer({ min: 1, max: 3 }) }),
    fc.record({ pairs: fc.constantFrom('ab cd', 'ac bd'), throughput: fc.constantFrom(100, 1000) }),
    fc.record({ answer: fc.constantFrom('applied', 'applied', 'rejected'), behind: fc.constantFrom(0, 0, 0, 1, 2) }),
  );
  const property = fc.property(fc.array(step, { maxLength: 25, size: 'max' }), (steps) => {
    const job = running({ confirmSeconds: 0, cooldownSeconds: 0 }, { options: { effort: 'fast' } });
    for (const next of steps) {
      const before = job.assignment;
      try {
        if ('nodes' in next) {
          const components = [{ id: 'a', parallelism: next.tasks }, ...PAIRS.topology.components.slice(1)];
          job.describe({ cluster: nodes(...next.nodes), topology: { workers: 2, components } });
        } else if ('pairs' in next) job.tick(talk(...next.pairs.split(' ')), { throughput: next.throughput });
        else job[next.answer](Math.max(0, before.version - next.behind));
      } catch (error) {
        if (!(error instanceof VersionConflict)) throw error;
      }
      const { description, state } = job.job;
      const { version, assignments, moves } = state.assignment;
      expect(version > before.version).toBe(!isSamePlacement(assignments, before.assignments));
      if (!state.blocked) expect(evaluate({ ...description, assignments }).violations).toEqual([]);
      if (!isPending(state)) continue;
      const places = new Map(state.applied?.assignments.map((place) => [place.task, place]));
      for (const { task, to } of moves) places.set(task, { task, ...to });
      expect(assignments.map(({ task }) => places.get(task))).toEqual(assignments);
    }
    expect(job.events.map(({ sequence }) => sequence)).toEqual(job.events.map((_, index) => index + 1));
  });
  fc.assert(property, seeded(30));
});
