import { range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../../scripts/testing/seeds.ts';
import { checkRequest } from '../../check-request.ts';
import { compare, evaluate, plan } from '../../index.ts';
import { ZERO_SCORE } from '../../objective/order.ts';
import { DEFAULT_COSTS } from '../../predict/costs.ts';
import { clusterOf, placed, refusalOf } from '../../testing/requests.ts';
import { chosenFrom } from './choice.ts';

const pipeline = (cpu = 0.1, workers = 8) => ({
  topology: {
    workers,
    components: ['read', 'count', 'write'].map((id) => ({ id, parallelism: 8 })),
  },
  traffic: {
    flows: [
      { from: 'read', to: 'count', rate: 40_000, bytes: 200 },
      { from: 'count', to: 'write', rate: 40_000, bytes: 200 },
    ],
    cpu: { read: cpu, count: cpu, write: cpu },
  },
});
const withGoal = (request, goal, options = {}) => ({ ...request, options: { ...options, goal } });
const nodesOf = ({ assignments }) => [...new Set(assignments.map(({ node }) => node))].sort();
const pointersOf = (request) => refusalOf(() => plan(request)).faults.map(({ pointer }) => pointer);

describe('the goal throughput', () => {
  const request = { cluster: clusterOf(2, { slots: 4, cores: 2 }), ...pipeline() };
  const usual = plan(request);

  test('uses one worker on each node, and shows what other counts would give', () => {
    const fast = plan(withGoal({ ...request, current: usual.assignments }, 'throughput'));
    expect(fast.workers.map(({ node, tasks }) => [node, tasks])).toEqual([
      ['a', 12],
      ['b', 12],
    ]);
    expect(fast.prediction.throughput).toBeGreaterThan(1.1 * fast.currentPrediction.throughput);
    expect(fast.verdict).toMatchObject({
      action: 'apply',
      reason: expect.stringMatching(/^Predicted throughput rises/),
    });
    const byCount = new Map(fast.workerCounts.map(({ workers, throughput }) => [workers, throughput]));
    expect([...byCount.keys()]).toEqual(expect.arrayContaining([1, 2, 8]));
    expect(byCount.get(2)).toBe(fast.prediction.throughput);
    expect(Math.max(...byCount.values())).toBe(fast.prediction.throughput);
  });

  test('keeps its own plan when that is running', () => {
    const { assignments } = plan(withGoal(request, 'throughput'));
    expect(plan(withGoal({ ...request, current: assignments }, 'throughput')).verdict.action).toBe('keep');
  });

  test('gives each of unequal nodes a whole pipeline when messages and acks keep to their worker', () => {
    const components = Object.entries({ spout: 3, first: 2, second: 2, acker: 2 }).map(([id, parallelism]) => ({
      id,
      parallelism,
    }));
    const flows = ['spout first', 'first second', 'spout acker', 'first acker', 'second acker', 'acker spout']
      .map((ends) => ends.split(' '))
      .map(([from, to]) => ({ from, to, rate: 30_000, bytes: 100, routing: 'local' }));
    const { assignments, prediction } = plan({
      cluster: { nodes: [0.8, 0.4].map((cores, at) => ({ id: 'ab'[at], cores })) },
      topology: { components },
      traffic: { flows, cpu: { spout: 0.07, first: 0.12, second: 0.1, acker: 0.15 }, localAcker: 'acker' },
      options: { goal: 'throughput', spill: false, maxUtilisation: 10 },
    });
    const onSmall = assignments.filter(({ node }) => node === 'b').map(({ task }) => task.split(':')[0]);
    expect(onSmall).toEqual(['spout', 'first', 'second', 'acker']);
    expect(prediction.utilisation.map(({ sentMbps }) => sentMbps)).toEqual([0, 0]);
  });

  test('leaves small nodes for large ones when workers are few', () => {
    const nodes = [1, 1, 4, 4].map((cores, at) => ({ id: 'abcd'[at], cores }));
    const small = plan({ cluster: { nodes: nodes.slice(0, 2) }, ...pipeline(0.08, 2) }).assignments;
    expect(nodesOf(plan(withGoal({ cluster: { nodes }, ...pipeline(0.08, 2), current: small }, 'throughput')))).toEqual(
      ['c', 'd'],
    );
  });

  test('takes one node when a single thread is the limit, since more would only add traffic', () => {
    const { topology, traffic } = pipeline(0.01);
    const hot = { ...traffic, cpu: { ...traffic.cpu, 'count:0': 0.9 } };
    const fast = plan(withGoal({ cluster: clusterOf(4, { cores: 8 }), topology, traffic: hot }, 'throughput'));
    expect(fast.metrics).toMatchObject({ workers: 1, cost: 0 });
    expect(fast.prediction.bottleneck).toMatchObject({ kind: 'task', id: 'count:0' });
  });

  test('spreads bytes over the links when the fewest in all would fill one', () => {
    const components = Object.entries({ read: 10, count: 4, write: 2 }).map(([id, parallelism]) => ({
      id,
      parallelism,
    }));
    const flows = [
      { from: 'read', to: 'count', rate: 10_000, bytes: 500 },
      { from: 'count', to: 'write', rate: 20_000, bytes: 500 },
    ];
    const job = { topology: { components }, traffic: { ...pipeline(0.2).traffic, flows } };
    const { prediction } = plan(
      withGoal({ cluster: clusterOf(3, { cores: 2, networkMbps: 60 }), ...job }, 'throughput'),
    );
    // The fewest bytes give 13,636.
    expect(prediction.throughput).toBeGreaterThan(15_000);
  });

  test('uses more workers than nodes when a worker has too little memory', () => {
    const components = request.topology.components.map((component) => ({ ...component, memoryMb: 100 }));
    const topology = { ...request.topology, components, workerMemoryMb: 600 };
    expect(plan(withGoal({ ...request, topology, current: usual.assignments }, 'throughput')).metrics.workers).toBe(4);
  });

  test('is steered by a calibration, from the request or from the job', () => {
    const fit = { observations: 3, spread: 1.2, pastError: null };
    const calibration = { costs: { ...DEFAULT_COSTS, workerHopCpuUs: 200 }, throughput: fit, latency: fit };
    const light = withGoal({ ...request, ...pipeline(0.05) }, 'throughput', { effort: 'fast' });
    const steered = plan({ ...light, calibration });
    expect([plan(light).metrics.workers, steered.metrics.workers]).toEqual([2, 1]);
    expect(plan(light, { calibration })).toEqual(steered);
  });

  test('takes the faster of placements that tie on all else, and then the one with fewer workers', () => {
    const on = (count, bottleneckLoad) => ({
      workers: new Int32Array(count),
      score: { ...ZERO_SCORE, bottleneckLoad },
    });
    expect(chosenFrom([on(2, 0.505), on(4, 0.5), on(3, 0.5)]).workers).toHaveLength(3);
  });

  test('does not take a node without free cores for one without a limit', () => {
    const cluster = {
      nodes: [
        { id: 'a', cores: 2, busy: { cores: 2 } },
        { id: 'b', cores: 2 },
      ],
    };
    const topology = { components: [{ id: 'read' }, { id: 'count', parallelism: 4, serviceMs: 1 }] };
    const traffic = { flows: [{ from: 'read', to: 'count', rate: 1000 }] };
    const current = placed({ 'a/0': ['read:0', 'count:0', 'count:1', 'count:2', 'count:3'] });
    const fast = plan(withGoal({ cluster, topology, traffic, current }, 'throughput'));
    expect(fast.currentPrediction.headroom).toBeLessThan(1);
    expect([nodesOf(fast), fast.verdict.action]).toEqual([['b'], 'apply']);
  });

  test('gives itself as the reason for the traffic that it leaves', () => {
    const { cutFlows } = plan(withGoal(request, 'throughput', { effort: 'fast' })).reasons;
    expect(cutFlows.map(({ cause }) => cause)).toEqual(['trade-off', 'trade-off']);
  });

  test('restarts no more workers for free than the tasks of a lost node need', () => {
    const nodes = [4, 2, 8].map((cores, at) => ({ id: 'bcd'[at], rack: at ? 'y' : 'x', slots: 3, cores }));
    const places = 'd0 d0 d1 a0 d2 b0 b0 c0 d1 a0 a0 b0 b0 c0 d2'.split(' ');
    const components = ['read', 'count', 'write'].map((id) => ({ id, parallelism: 5 }));
    const current = components
      .flatMap(({ id }) => range(5).map((index) => `${id}:${index}`))
      .map((task, at) => ({ task, node: places[at][0], slot: Number(places[at][1]) }));
    const constraints = [{ type: 'avoid', nodes: ['c'], soft: true }];
    const job = { cluster: { nodes }, ...pipeline(0.25), topology: { workers: 6, components }, constraints, current };
    const lost = withGoal(job, 'throughput', { maxRestarts: 1, effort: 'fast' });
    expect(evaluate({ ...lost, assignments: plan(lost).assignments }).violations).toEqual([]);
  });

  test('counts no worker for a node that other jobs keep full', () => {
    const nodes = [4, 4, 2, 8].map((cores, at) => ({ id: 'abcd'[at], slots: 3, cores }));
    const cluster = { nodes: nodes.with(3, { ...nodes[3], busy: { observedCores: 8 } }) };
    const { workers } = plan(withGoal({ cluster, ...pipeline(0.15, 6) }, 'throughput', { effort: 'fast' }));
    expect(workers.map(({ node }) => node)).toEqual(['a', 'b', 'c']);
  });

  test('plans when other jobs keep every node full', () => {
    const cluster = clusterOf(2, { cores: 2, busy: { observedCores: 2 } });
    const { warnings } = plan(withGoal({ cluster, ...pipeline() }, 'throughput', { effort: 'fast' }));
    expect(warnings.map(({ code }) => code)).toContain('over-utilised');
  });

  test('says what kept it from a faster placement', () => {
    const roomy = { cluster: clusterOf(2, { cores: 4 }), ...pipeline() };
    const heldBack = (options) =>
      plan(withGoal(roomy, 'throughput', { ...options, effort: 'fast' })).warnings.filter(
        ({ code }) => code === 'held-back',
      );
    expect(heldBack({ placement: 'pack' })).toMatchObject([
      { detail: expect.stringMatching(/2 workers .* faster.*`pack`/) },
    ]);
    expect(heldBack({})).toEqual([]);
  });

  test('plans a job without tasks, and tells an idle job to be observed under load', () => {
    const empty = { cluster: request.cluster, topology: { components: [{ id: 'read', parallelism: 0 }] } };
    expect(plan(withGoal(empty, 'throughput')).assignments).toEqual([]);
    const { faults } = refusalOf(() => plan(withGoal({ ...request, ...pipeline(0) }, 'throughput')));
    expect(faults).toMatchObject([{ pointer: '/traffic/cpu', detail: expect.stringContaining('under load') }]);
  });

  test('warns when it rests on light load and no observations', () => {
    const codes = (cpu) =>
      plan(withGoal({ ...request, ...pipeline(cpu) }, 'throughput', { effort: 'fast' })).warnings.map(
        ({ code }) => code,
      );
    expect(codes(0.01)).toContain('extrapolated');
    expect(codes(0.1)).not.toContain('extrapolated');
  });

  test('names the inputs that it lacks', () => {
    const { cpu, ...traffic } = request.traffic;
    expect(pointersOf(withGoal({ ...request, cluster: clusterOf(2), traffic }, 'throughput'))).toEqual([
      '/cluster/nodes/0/cores',
      '/traffic/cpu',
    ]);
    const components = request.topology.components.map((each) => ({
      ...each,
      ...(each.id === 'count' && { serviceMs: 0.1 }),
    }));
    const halfTimed = withGoal({ ...request, topology: { components }, traffic, assignments: [] }, 'throughput');
    for (const ask of [plan, evaluate, compare, checkRequest])
      expect(refusalOf(() => ask(halfTimed)).faults).toMatchObject([{ pointer: '/topology/components/2/serviceMs' }]);
  });

  test('is refused by a published scheduler, which a comparison still ranks by it', () => {
    expect(pointersOf(withGoal({ ...request, scheduler: 'even' }, 'throughput'))).toEqual(['/options/goal']);
    const { rows } = compare(withGoal({ ...request, schedulers: ['even', 'auto'] }, 'throughput', { effort: 'fast' }));
    expect(rows.map(({ scheduler, status }) => [scheduler, status])).toEqual([
      ['auto', 'succeeded'],
      ['even', 'succeeded'],
    ]);
  });
});

describe('the goal price', () => {
  const job = (parallelism, cpu) => ({ topology: { components: [{ id: 'web', parallelism, cpu }] } });
  const priced = (...nodes) => ({
    nodes: nodes.map(([cores, pricePerHour, rack], at) => ({ id: 'abcdefgh'[at], cores, pricePerHour, rack })),
  });

  test('takes two small nodes where they cost less than one large', () => {
    const request = { cluster: priced([8, 1], [4, 0.3], [4, 0.3], [2, 0.2]), ...job(8, 1) };
    const cheap = plan(withGoal(request, 'price'));
    expect(nodesOf(cheap)).toEqual(['b', 'c']);
    expect(cheap.metrics.monthlyPrice).toBeCloseTo(438, 6);
    expect(plan({ ...request, options: { placement: 'pack' } }).metrics.monthlyPrice).toBeCloseTo(730, 6);
  });

  test('takes a dearer node where that saves more in bytes between racks', () => {
    const flows = (rate) => ({ flows: [{ from: 'web', to: 'web', rate, bytes: 1000 }] });
    const cluster = { ...priced([4, 0.1, 'x'], [4, 0.1, 'y'], [4, 0.2, 'y']), pricePerGb: 0.02 };
    const [light, heavy] = [1000, 10_000].map((rate) =>
      plan(withGoal({ cluster, ...job(8, 1), traffic: flows(rate) }, 'price')),
    );
    expect(nodesOf(light)).toEqual(['a', 'b']);
    // Half of 1 MB a second for 730 hours is 1,314 GB.
    expect(light.metrics.monthlyPrice).toBeCloseTo(146 + 26.28, 6);
    expect(nodesOf(heavy)).toEqual(['b', 'c']);
  });

  test('does not overload a cheap node', () => {
    const request = { cluster: priced([4, 0.1], [8, 0.5]), ...job(4), traffic: { cpu: { web: 0.9 } } };
    expect(nodesOf(plan(withGoal(request, 'price')))).toEqual(['b']);
  });

  test('takes the cheapest nodes that a soft rule leaves', () => {
    const constraints = [{ type: 'avoid', nodes: ['b'], soft: true }];
    const request = { cluster: priced([4, 0.4], [4, 0.3], [2, 0.1], [8, 1]), ...job(15, 0.3), constraints };
    expect(nodesOf(plan(withGoal(request, 'price', { effort: 'fast' })))).toEqual(['a', 'c']);
  });

  test('ends its descent when a budget holds it to a node that it would like to drop', () => {
    const nodes = [2, 1].map((pricePerHour, at) => ({ id: 'ab'[at], slots: 4, cores: 4, pricePerHour }));
    const request = { cluster: { nodes }, ...job(2, 1), current: placed({ 'a/0': ['web:0', 'web:1'] }) };
    expect(nodesOf(plan(withGoal(request, 'price', { maxMoves: 1, effort: 'fast' })))).toEqual(['a']);
  });

  test('keeps a pinned task on a dear node, and puts the rest on the cheapest', () => {
    const nodes = [9, 3, 1].map((pricePerHour, at) => ({
      id: 'abc'[at],
      slots: 4,
      cores: at === 1 ? 8 : 4,
      pricePerHour,
    }));
    const topology = { ...job(7, 1).topology, workers: 2 };
    const constraints = [{ type: 'pin', task: 'web:0', node: 'a', slot: 1 }];
    expect(nodesOf(plan(withGoal({ cluster: { nodes }, topology, constraints }, 'price', { effort: 'fast' })))).toEqual(
      ['a', 'c'],
    );
  });

  test('shows the price that each move budget buys', () => {
    const request = { cluster: priced([4, 1], [4, 0.5]), ...job(1, 1), current: placed({ 'a/0': ['web:0'] }) };
    const { gains } = plan(withGoal(request, 'price', { budgets: [0, 1] }));
    expect(gains.map(({ monthlyPrice }) => monthlyPrice)).toEqual([730, 365]);
  });

  test('warns when the cheapest node is predicted not to keep up', () => {
    const topology = { components: [{ id: 'read' }, { id: 'count', parallelism: 4, serviceMs: 1 }] };
    const codes = (rate) => {
      const traffic = { flows: [{ from: 'read', to: 'count', rate }] };
      const cheap = plan(withGoal({ cluster: priced([1, 0.1], [8, 1]), topology, traffic }, 'price'));
      return cheap.warnings.map(({ code }) => code);
    };
    expect([codes(500), codes(2000)]).toEqual([[], ['too-slow']]);
  });

  test('says what is too slow, in an evaluation too', () => {
    const topology = { components: [{ id: 'read' }, { id: 'count', serviceMs: 1 }] };
    const traffic = { flows: [{ from: 'read', to: 'count', rate: 2000 }] };
    const assignments = placed({ 'a/0': ['read:0', 'count:0'] });
    const warningsOn = (cores) =>
      evaluate(withGoal({ cluster: priced([cores, 1]), topology, traffic, assignments }, 'price')).warnings;
    expect(warningsOn(0.5)).toMatchObject([{ code: 'too-slow', detail: expect.stringContaining('larger nodes') }]);
    expect(warningsOn(8)).toMatchObject([{ subjects: ['count:0'], detail: expect.stringContaining('parallelism') }]);
  });

  test('warns when nothing shows that the nodes are large enough', () => {
    const codes = (request) => plan(withGoal(request, 'price')).warnings.map(({ code }) => code);
    const observed = { ...job(4), traffic: { cpu: { web: 0.1 } } };
    expect(codes({ cluster: priced([1, 1]), ...job(4) })).toEqual(['unsized']);
    expect(codes({ cluster: priced([undefined, 1]), ...observed })).toEqual(['unsized']);
    expect(codes({ cluster: priced([1, 1]), ...job(4, 0.1) })).toEqual([]);
    expect(codes({ cluster: priced([1, 1]), ...observed })).toEqual([]);
  });

  test('says that a partial plan does not pursue it', () => {
    const { warnings } = plan(withGoal({ cluster: priced([2, 1]), ...job(3, 1) }, 'price', { partial: true }));
    expect(warnings).toMatchObject([{ code: 'unplaced', detail: expect.stringContaining('"price" is not pursued') }]);
  });

  test('moves a running job only for `minGain` of its price', () => {
    const current = placed({ 'a/0': ['web:0'] });
    const verdict = (price) =>
      plan(withGoal({ cluster: priced([4, 1], [4, price]), ...job(1, 1), current }, 'price')).verdict;
    expect(verdict(0.98).action).toBe('keep');
    expect(verdict(0.5)).toMatchObject({ action: 'apply', reason: expect.stringContaining('from 730 to 365') });
  });

  test('names the inputs that it lacks', () => {
    expect(pointersOf(withGoal({ cluster: clusterOf(2), ...job(2) }, 'price'))).toEqual([
      '/cluster/nodes/0/pricePerHour',
    ]);
    expect(pointersOf({ cluster: priced([4, 1], [4]), ...job(2) })).toEqual(['/cluster/nodes/1/pricePerHour']);
    const unsized = {
      cluster: { ...priced([4, 1, 'x'], [4, 1, 'y']), pricePerGb: 1 },
      ...job(2),
      traffic: { flows: [{ from: 'web', to: 'web', rate: 1 }] },
    };
    expect(pointersOf(withGoal(unsized, 'price'))).toEqual(['/traffic/flows/0/bytes']);
    expect(plan(unsized).warnings.map(({ code }) => code)).toContain('partial-price');
  });

  test('finds the cheapest nodes of a small cluster, as trying every placement does', () => {
    const node = fc.tuple(fc.integer({ min: 2, max: 8 }), fc.integer({ min: 1, max: 20 }));
    const sizes = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 6 });
    fc.assert(
      fc.property(fc.array(node, { minLength: 2, maxLength: 6 }), sizes, (nodes, demands) => {
        const cheapest = (task, used) =>
          task === demands.length
            ? nodes.reduce((total, [, price], at) => total + (used[at] > 0 ? price : 0), 0)
            : Math.min(
                ...nodes.map(([cores], at) =>
                  used[at] + demands[task] > cores
                    ? Infinity
                    : cheapest(task + 1, used.with(at, used[at] + demands[task])),
                ),
              );
        const least = cheapest(
          0,
          nodes.map(() => 0),
        );
        fc.pre(least < Infinity);
        const topology = { components: demands.map((cpu, at) => ({ id: `c${at}`, cpu })) };
        expect(plan(withGoal({ cluster: priced(...nodes), topology }, 'price')).metrics.monthlyPrice).toBe(730 * least);
      }),
      seeded(40),
    );
  });
});

test.each(['throughput', 'price'])('the goal %s warns whoever tells it to spread', (goal) => {
  const request = { cluster: clusterOf(2, { cores: 4, pricePerHour: 1 }), ...pipeline() };
  const codesOf = (options) => plan(withGoal(request, goal, options)).warnings.map(({ code }) => code);
  expect(codesOf({ placement: 'spread' })).toContain('not-spread');
  expect(codesOf({})).not.toContain('not-spread');
});

test.each([
  ['throughput', { type: 'apart', components: ['read', 'count', 'write'] }],
  ['throughput', { type: 'maxTasks', perWorker: 4 }],
  ['price', { type: 'apart', components: ['read', 'count', 'write'] }],
  ['price', { type: 'spread', component: 'count', atLeast: 4 }],
])('the goal %s yields to the soft rule %j', (goal, rule) => {
  const nodes = [4, 4, 2, 8].map((cores, at) => ({ id: 'abcd'[at], slots: 3, cores, pricePerHour: cores }));
  const request = { cluster: { nodes }, ...pipeline(0.1, 6), constraints: [{ ...rule, soft: true }] };
  const { warnings } = plan(withGoal(request, goal, { effort: 'fast' }));
  expect(warnings.map(({ code }) => code)).not.toContain('soft-rule');
});

test('each goal keeps the rules and budgets, and is no worse by its measure than the default goal', () => {
  const node = fc.record({
    cores: fc.integer({ min: 3, max: 8 }),
    slots: fc.integer({ min: 1, max: 3 }),
    pricePerHour: fc.integer({ min: 1, max: 9 }),
  });
  const budget = fc.constantFrom({}, { maxMoves: 4 }, { maxRestarts: 2 });
  fc.assert(
    fc.property(
      fc.array(node, { minLength: 2, maxLength: 5 }),
      fc.integer({ min: 2, max: 8 }),
      budget,
      (nodes, workers, options) => {
        const cluster = { nodes: nodes.map((each, at) => ({ id: `n${at}`, ...each })) };
        const constraints = [{ type: 'spread', component: 'write', over: 'node', atLeast: 2 }];
        const first = { cluster, ...pipeline(0.05, workers), constraints, options: { effort: 'fast' } };
        const request = { ...first, current: plan(first).assignments, options: { ...options, effort: 'fast' } };
        const usual = plan(request);
        const [fast, cheap] = ['throughput', 'price'].map((goal) => plan(withGoal(request, goal, request.options)));
        for (const { assignments } of [fast, cheap])
          expect(evaluate({ ...request, assignments }).violations).toEqual([]);
        expect(fast.prediction.throughput).toBeGreaterThanOrEqual(0.979 * usual.prediction.throughput);
        expect(cheap.metrics.monthlyPrice).toBeLessThanOrEqual(usual.metrics.monthlyPrice);
      },
    ),
    seeded(15),
  );
});
