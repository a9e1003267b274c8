import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import type { Node } from '../../../schemas/cluster.ts';
import type { Constraint } from '../../../schemas/constraint.ts';
import { nodesOf, planFast } from '../testing/examples.ts';

describe.each([12, 48])('pack, with %i tasks that all talk and reserve 12 cores', (count) => {
  /** By rack: its nodes' cores. Nodes are named by rack and position, as `b2`, and listed a position at a time. */
  function packedOn(racks: Record<string, number[]>, constraints: Constraint[] = []): string[] {
    const nodes: Node[] = Object.entries(racks)
      .flatMap(([rack, sizes]) => sizes.map((cores, at) => ({ id: `${rack}${at}`, rack, cores })))
      .sort((a, b) => Number(a.id[1]) - Number(b.id[1]));
    return nodesOf(
      planFast({
        cluster: { nodes },
        topology: { components: [{ id: 'c', parallelism: count, cpu: 12 / count }] },
        traffic: { flows: [{ from: 'c', to: 'c', rate: 100 }] },
        constraints,
        options: { placement: 'pack', imbalance: null },
      }),
    );
  }

  it('takes smaller nodes in one rack over the largest in several', () => {
    expect(packedOn({ a: [5, 1, 1], b: [5, 1, 1], c: [4, 4, 4], d: [5, 1] })).toEqual(['c0', 'c1', 'c2']);
  });

  it('uses no more nodes for the sake of one rack', () => {
    expect(packedOn({ a: [6], b: [4, 4, 4], c: [6] })).toEqual(['a0', 'c0']);
  });

  it('fills one rack, and adds the one large node that it lacks', () => {
    expect(packedOn({ a: [3, 1, 1, 1], b: [3, 3, 2], c: [4], d: [3, 1] })).toEqual(['b0', 'b1', 'b2', 'c0']);
  });

  it('gathers the job in the rack of a pinned task', () => {
    const racks = Object.fromEntries(range(6).map((at) => ['abcdef'[at], at < 5 ? [5, 5, 5] : [4, 4, 4]]));
    expect(packedOn(racks, [{ type: 'pin', task: 'c:0', node: 'f1' }])).toEqual(['f0', 'f1', 'f2']);
  });
});
