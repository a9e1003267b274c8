import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Costs } from '../../schemas/calibration.ts';
import type { EvaluationRequest } from '../../schemas/plan-request.ts';
import { Prediction } from '../../schemas/prediction.ts';
import { evaluate } from '../index.ts';
import { observe } from '../observe/observe.ts';
import { arbitraryPlaced, EVERYTHING, seeded } from '../testing/arbitraries.ts';
import { clusterOf, placed } from '../testing/requests.ts';
import { DEFAULT_COSTS } from './costs.ts';
import { coresOf } from './forecast.ts';

const FREE = Object.fromEntries(Object.keys(DEFAULT_COSTS).map((name) => [name, 0])) as Costs;
const together = placed({ 'a/0': ['in', 'out'] });
const apart = placed({ 'a/0': ['in'], 'b/0': ['out'] });
const flows = [{ from: 'in', to: 'out', rate: 1000, bytes: 1000 }];

/** With every cost at 0 but those given, so that the figures can be worked out by hand. */
function predicted(changes: Partial<EvaluationRequest>, costs: Partial<Costs> = {}) {
  const fit = { observations: 1, spread: 2, pastError: null };
  const calibration = { costs: { ...FREE, workScale: 1, linkScale: 1, ...costs }, throughput: fit, latency: fit };
  const request = {
    cluster: clusterOf(2, { cores: 1, networkMbps: 1000 }),
    traffic: { flows, cpu: { in: 0.1, out: 0.4 } },
    assignments: together,
    ...changes,
  };
  return evaluate(request, { calibration }).prediction;
}

const reasonFor = ({ missing }: Prediction, name: string) => missing.find(({ figure }) => figure === name)?.reason;

describe('the first thing to fill', () => {
  it("is a node's cores", () => {
    expect(predicted({})).toMatchObject({
      throughput: 2000,
      sourceRate: 1000,
      headroom: 2,
      bottleneck: { kind: 'node', id: 'a', utilisation: 0.5 },
      utilisation: [{ node: 'a', cpu: 0.5, link: 0 }],
      intervals: { throughput: { low: 1000, high: 4000 } },
      missing: [],
    });
  });

  it("is a task's thread", () => {
    const prediction = predicted({ cluster: clusterOf(2, { cores: 8 }) });
    expect(prediction).toMatchObject({ throughput: 2500, bottleneck: { kind: 'task', id: 'out' } });
  });

  it('is no thread of a task that uses several', () => {
    const prediction = predicted({
      cluster: clusterOf(2, { cores: 8 }),
      traffic: { flows, cpu: { in: 0.1, out: 3.9 } },
    });
    expect(prediction).toMatchObject({ throughput: 2000, bottleneck: { kind: 'node' } });
  });

  it('is a link', () => {
    const prediction = predicted({ cluster: clusterOf(2, { cores: 1, networkMbps: 10 }), assignments: apart });
    expect(prediction).toMatchObject({ throughput: 1250, bottleneck: { kind: 'link', id: 'a', utilisation: 0.8 } });
    expect(prediction.utilisation).toMatchObject([{ sentMbps: 8, receivedMbps: 0 }, { receivedMbps: 8 }]);
  });

  it('comes from the snapshot with the least headroom', () => {
    const traffic = [0.1, 0.7, 0.3].map((out) => ({ flows, cpu: { in: 0.1, out } }));
    expect(predicted({ traffic })).toMatchObject({ snapshot: 1, throughput: 1250 });
  });

  it('is found among many tasks', () => {
    const topology = { components: [{ id: 'in' }, { id: 'out', parallelism: 50 }] };
    const assignments = placed({ 'a/0': ['in:0', ...Array.from({ length: 50 }, (_, i) => `out:${i}`)] });
    const traffic = { flows, cpu: { in: 0.1, out: 0.1, 'out:37': 0.5 } };
    expect(predicted({ cluster: clusterOf(1), topology, traffic, assignments }).bottleneck?.id).toBe('out:37');
  });
});

describe('observed CPU', () => {
  const hop = { workerHopCpuUs: 100 };
  const cpus = (changes: Partial<EvaluationRequest>) => predicted(changes, hop).utilisation.map(({ cpu }) => cpu);

  it('is unchanged under the placement that it was observed in', () => {
    expect(cpus({ current: apart, assignments: apart })).toEqual([0.1, 0.4]);
  });

  it('gains the serialisation that a plan adds, and loses what it saves', () => {
    expect(cpus({ current: together, assignments: apart })).toEqual([0.15, 0.45]);
    expect(cpus({ current: apart, assignments: together })).toEqual([0.4]);
  });

  it('is partly polling on a node with time to spare, which gives way as the rate grows', () => {
    const prediction = predicted({ current: together }, { idleCores: 0.1 });
    // Two tasks poll for 0.1 cores each through the idle half of the node, so 0.4 of the 0.5 is work.
    expect(prediction).toMatchObject({ throughput: 2500, utilisation: [{ cpu: 0.5 }] });
  });

  it('is partly the small batches of a worker that sends to another', () => {
    const prediction = predicted({ current: apart, assignments: apart }, { flushCores: 0.2 });
    expect(prediction.utilisation.map(({ cpu }) => cpu)).toEqual([0.1, 0.4]);
    // Half of the workers were others, so each spent 0.1 cores through the idle 0.9 and 0.6 of its node.
    expect(predicted({ current: apart }, { flushCores: 0.2 }).utilisation[0].cpu).toBe(0.35);
  });

  it('adds up to what was observed when the nodes give no cores', () => {
    const traffic = { flows, cpu: { in: 0.1, out: 0.2 } };
    const run = { cluster: clusterOf(2), traffic, current: apart, assignments: apart };
    const { features } = observe(run, { throughput: 1000, saturated: false }, []);
    expect(features && coresOf(features, DEFAULT_COSTS, 1)).toBeCloseTo(0.3);
  });

  it('is never all put down to overhead, however little it is', () => {
    const prediction = predicted({ current: together }, { idleCores: 5, workerCores: 5 });
    expect(prediction.utilisation[0].cpu).toBe(0.5);
  });

  it('grows on a slower node', () => {
    const nodes = [3, 1.5].map((ghz, i) => ({ id: 'ab'[i], cores: 1, ghz }));
    expect(predicted({ cluster: { nodes }, current: together, assignments: apart }).utilisation[1].cpu).toBe(0.8);
  });

  it('follows the messages of a sticky flow', () => {
    const prediction = predicted({
      topology: { components: [{ id: 'in' }, { id: 'out', parallelism: 2 }] },
      traffic: { flows: [{ ...flows[0], routing: 'sticky' }], cpu: { in: 0.1, out: 0.2 } },
      assignments: placed({ 'a/0': ['in:0', 'out:0'], 'b/0': ['out:1'] }),
    });
    expect(prediction.utilisation.map(({ cpu }) => cpu)).toEqual([0.5, 0]);
  });

  it('follows those of a local flow only when it does not spill', () => {
    const job = {
      topology: { components: [{ id: 'in' }, { id: 'out', parallelism: 2 }] },
      traffic: { flows: [{ ...flows[0], routing: 'local' as const }], cpu: { in: 0.1, out: 0.2 } },
      assignments: placed({ 'a/0': ['in:0', 'out:0'], 'b/0': ['out:1'] }),
    };
    expect(cpus(job)).toEqual([0.325, 0.225]);
    expect(cpus({ ...job, options: { spill: false } })).toEqual([0.5, 0]);
    const costOf = (spill: boolean) => evaluate({ cluster: clusterOf(2), ...job, options: { spill } }).metrics.cost;
    expect(costOf(false)).toBe(costOf(true));
  });
});

describe('latency', () => {
  const hops = { handOffMs: 1, workerHopMs: 10, nodeHopMs: 100 };
  const job = (...edges: [string, string, number][]) => ({
    flows: edges.map(([from, to, rate]) => ({ from, to, rate })),
    cpu: Object.fromEntries(edges.flatMap(([from, to]) => [from, to].map((id) => [id, 1e-9]))),
  });

  it('is that of an M/M/1 queue for one busy task', () => {
    const topology = { components: [{ id: 'in' }, { id: 'out', serviceMs: 0.8 }] };
    const assignments = placed({ 'a/0': ['in:0', 'out:0'] });
    const prediction = predicted(
      { cluster: clusterOf(1), topology, traffic: { flows }, assignments },
      { variability: 1 },
    );
    expect(prediction).toMatchObject({ throughput: 1250, latencyMs: 4 });
  });

  it('weighs each path by the messages that end on it', () => {
    const traffic = job(['in', 'near', 3], ['in', 'far', 1]);
    const assignments = placed({ 'a/0': ['in', 'near'], 'b/0': ['far'] });
    expect(predicted({ traffic, assignments }, hops).latencyMs).toBeCloseTo(1 + 110 / 4, 2);
  });

  it('includes the round through an acker, which is no source and hides none', () => {
    const traffic = job(['in', 'out', 5], ['in', 'acks', 5], ['out', 'acks', 5], ['acks', 'in', 5]);
    const prediction = predicted({ traffic, assignments: placed({ 'a/0': ['in', 'out'], 'b/0': ['acks'] }) }, hops);
    expect(prediction.sourceRate).toBe(5);
    expect(prediction.latencyMs).toBeCloseTo(3 + 2 * 110, 2);
    expect(prediction.assumptions).toContainEqual(expect.stringContaining('"acks" confirms'));
  });

  it('counts a cycle once', () => {
    const traffic = job(['in', 'try', 5], ['try', 'out', 6], ['out', 'try', 1]);
    const prediction = predicted({ traffic, assignments: placed({ 'a/0': ['in', 'try', 'out'] }) }, hops);
    expect(prediction.latencyMs).toBeCloseTo(2, 2);
    expect(prediction.assumptions).toContain('Latency counts each cycle once.');
  });
});

describe('a figure is null, with its reason', () => {
  it('without CPU or service times, though links are still rated', () => {
    const prediction = predicted({ traffic: { flows }, assignments: apart });
    expect(prediction).toMatchObject({ throughput: null, latencyMs: null, bottleneck: null, headroom: null });
    expect(prediction.utilisation[0]).toMatchObject({ cpu: null, link: 0.008 });
    expect(reasonFor(prediction, 'throughput')).toContain('serviceMs');
  });

  it('without message sizes', () => {
    const traffic = { flows: [{ from: 'in', to: 'out', rate: 1000 }], cpu: { in: 0.1, out: 0.4 } };
    expect(reasonFor(predicted({ traffic, assignments: apart }), 'link')).toContain('`bytes`');
  });

  it('when the observed rate cannot be sustained', () => {
    const prediction = predicted({ cluster: clusterOf(1, { cores: 0.25 }) });
    expect(prediction).toMatchObject({ throughput: 500, latencyMs: null });
    expect(reasonFor(prediction, 'latencyMs')).toContain('cannot sustain');
  });

  it('when messages have no source, unless the snapshot gives their rate', () => {
    const traffic = { flows: [...flows, { from: 'out', to: 'in', rate: 1000 }], cpu: { in: 0.1, out: 0.4 } };
    expect(predicted({ traffic })).toMatchObject({ throughput: null, headroom: 2 });
    expect(predicted({ traffic: { ...traffic, sourceRate: 7 } })).toMatchObject({ throughput: 14, latencyMs: null });
  });

  it('for all that needs an observed rate, when rates are estimated', () => {
    const topology = { components: [{ id: 'in' }, { id: 'out', serviceMs: 2 }], streams: [{ from: 'in', to: 'out' }] };
    const prediction = predicted({ topology, traffic: undefined, assignments: placed({ 'a/0': ['in:0', 'out:0'] }) });
    expect(prediction).toMatchObject({
      throughput: 500,
      latencyMs: null,
      sourceRate: null,
      utilisation: [{ cpu: null }],
    });
  });

  it('exactly when `missing` lists it, on any request', () => {
    const property = fc.property(arbitraryPlaced(EVERYTHING), (request) => {
      const prediction = Prediction.parse(evaluate(request).prediction);
      for (const name of ['throughput', 'latencyMs'] as const) {
        expect(prediction[name] === null).toBe(reasonFor(prediction, name) !== undefined);
        expect(prediction[name] ?? 1).toBeGreaterThan(0);
      }
      expect(prediction).toMatchObject({ calibrated: false, intervals: { throughput: null, latencyMs: null } });
    });
    fc.assert(property, seeded(100));
  });
});
