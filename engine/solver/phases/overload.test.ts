import { describe, expect, it } from 'vitest';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { plan } from '../../index.ts';
import { naiveOverloads } from '../../testing/naive-excesses.ts';
import { clusterOf } from '../../testing/requests.ts';

/** A ring of chatty small messages, crossed by a few streams of large ones that the least cost would cut. */
function ring(count: number, networkMbps?: number): PlanRequest {
  const task = (at: number): string => `c:${at % count}`;
  const chatter = Array.from({ length: count }, (_, at) => ({
    from: task(at),
    to: task(at + 1),
    rate: 1000,
    bytes: 1,
  }));
  const bulk = [0, 1].map((at) => ({ from: task(at), to: task(at + count / 2), rate: 100, bytes: 125_000 }));
  return {
    cluster: clusterOf(2, { networkMbps }),
    topology: { components: [{ id: 'c', parallelism: count }] },
    traffic: { flows: [...chatter, ...bulk] },
    options: { effort: 'fast' },
  };
}

describe.each([8, 24])('a job of %i tasks', (count) => {
  it('pays more cost to keep the links within maxUtilisation, and stays balanced', () => {
    const request = ring(count, 100);
    const [cheapest, relieved] = [plan(ring(count)), plan(request)];
    expect(naiveOverloads({ ...request, assignments: cheapest.assignments })).not.toEqual([]);
    expect(naiveOverloads({ ...request, assignments: relieved.assignments })).toEqual([]);
    expect(relieved.warnings).toEqual([]);
  });

  it('is planned as if links had no limit while none is near it', () => {
    expect(plan(ring(count, 251)).assignments).toEqual(plan(ring(count)).assignments);
  });

  it('warns of a link that a rule keeps overloaded, and names the cause', () => {
    const constraints = [0, count / 2].map((at, node) => ({ type: 'pin' as const, task: `c:${at}`, node: 'ab'[node] }));
    expect(plan({ ...ring(count, 100), constraints }).warnings).toContainEqual({
      code: 'over-utilised-link',
      detail: expect.stringMatching(/within the hard constraints/),
      subjects: expect.arrayContaining(['a', 'b']),
    });
  });

  it.each([
    [6, 3.2],
    [10, 6.8],
  ])('spreads %d observed cores over 8 when balance is off and every node has a worker', (cores, most) => {
    const request = ring(count);
    const { workers } = plan({
      ...request,
      cluster: clusterOf(2, { cores: 4 }),
      traffic: { flows: [{ from: 'c', to: 'c', rate: 10 }], cpu: { c: cores / count } },
      options: { effort: 'fast', imbalance: null },
    });
    expect(Math.max(...workers.map(({ load }) => load))).toBeLessThanOrEqual(most);
  });
});

it.each([12, 24])('eases the fullest link where it cannot relieve them all (%i tasks)', (count) => {
  const components = ['p', 'q'].map((id) => ({ id, parallelism: count / 2, memoryMb: 1 }));
  const request: PlanRequest = {
    cluster: clusterOf(3, { networkMbps: 10, memoryMb: count / 2 }),
    topology: { components },
    traffic: {
      flows: [{ from: 'p', to: 'q', rate: 10_000, bytes: 1000, toShares: [6, ...Array(count / 2 - 1).fill(1)] }],
    },
    options: { effort: 'fast' },
  };
  const [planned, dealt] = (['auto', 'even'] as const).map((scheduler) =>
    Math.max(...naiveOverloads({ ...request, assignments: plan({ ...request, scheduler }).assignments })),
  );
  expect(planned).toBeGreaterThan(0);
  expect(planned).toBeLessThan(dealt);
});

it('leaves a node whose link is too slow for one that is spare', () => {
  const nodes = [10, 1000, 1000].map((networkMbps, at) => ({ id: `n${at}`, networkMbps, memoryMb: 10 }));
  const { workers, warnings } = plan({
    cluster: { nodes },
    topology: { workers: 2, components: [{ id: 'c', parallelism: 20, memoryMb: 1 }] },
    traffic: { flows: [{ from: 'c', to: 'c', rate: 10_000, bytes: 1000 }] },
    options: { effort: 'fast' },
  });
  expect([workers.map(({ node }) => node), warnings]).toEqual([['n1', 'n2'], []]);
});

it('names maxUtilisation as what keeps two tasks apart', () => {
  const traffic = { flows: [{ from: 'p', to: 'q', rate: 1 }], cpu: { p: 0.5, q: 0.5 } };
  const { reasons } = plan({ cluster: clusterOf(2, { cores: 1 }), traffic, options: { imbalance: null } });
  expect(reasons.cutFlows).toMatchObject([{ cause: 'resource', detail: expect.stringContaining('maxUtilisation') }]);
});

it('takes no estimated rate for a load on a link', () => {
  const components = ['p', 'q'].map((id) => ({ id, parallelism: 2 }));
  const streams = [{ from: 'p', to: 'q', grouping: 'fields' as const, bytes: 1e6 }];
  expect(plan({ cluster: clusterOf(2, { networkMbps: 1 }), topology: { components, streams } }).metrics.nodes).toBe(2);
});
