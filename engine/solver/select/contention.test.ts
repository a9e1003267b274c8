import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { census, nodesOf, planFast, SIZES, shop, workersOf } from '../testing/examples.ts';

/** A node of four slots, of which other jobs hold the first few. */
const node = (id: string, taken: number, more: object = {}) => ({
  id,
  slots: 4,
  busy: { slots: range(taken) },
  ...more,
});

describe.each(SIZES)('beside other jobs, with %i tasks to a component', (size) => {
  const onto = (nodes: ReturnType<typeof node>[], workers: number, more: object = {}) =>
    planFast({ cluster: { nodes }, ...shop(size, {}, { workers }), ...more });

  it('takes the nodes that they use least', () => {
    expect(nodesOf(onto([node('a', 3), node('b', 1), node('c', 2), node('d', 0)], 2))).toEqual(['b', 'd']);
  });

  it('counts the memory that they hold', () => {
    const nodes = [900, 100, 500].map((memoryMb, at) => node('abc'[at], 0, { memoryMb: 1000, busy: { memoryMb } }));
    expect(nodesOf(onto(nodes, 1))).toEqual(['b']);
  });

  it('takes smaller idle nodes where they cost the same', () => {
    const nodes = [...'abcd'].map((id, at) => (at < 2 ? node(id, 2, { cores: 8 }) : node(id, 0, { cores: 4 })));
    expect(nodesOf(onto(nodes, 2, { traffic: { flows: [] } }))).toEqual(['c', 'd']);
  });

  it('takes the rack that they use least, and never splits the job to avoid them', () => {
    const nodes = [0, 3, 1, 1, 2, 2].map((taken, at) => node('abcdef'[at], taken, { rack: `r${at >> 1}` }));
    expect(nodesOf(onto(nodes, 2))).toEqual(['c', 'd']);
  });

  it('gives a second worker to the node that they use least', () => {
    expect(workersOf(onto([node('a', 2), node('b', 0)], 3))).toEqual(['a/2', 'b/0', 'b/1']);
  });

  it('moves no running task to avoid them', () => {
    const current = onto([node('a', 3), node('b', 3)], 2).assignments;
    const nodes = [node('a', 3), node('b', 3), node('c', 0), node('d', 0)];
    expect(onto(nodes, 2, { current }).metrics.moves).toBe(0);
  });

  it('under `pack` leaves idle nodes free, and takes the least used of the rest', () => {
    const planned = onto([node('a', 0), node('b', 3), node('c', 1)], 2, { options: { placement: 'pack' } });
    expect(census(planned)).toEqual({ c: 3 * size });
  });
});
