import { describe, expect, it } from 'vitest';
import { clusterOf } from '../../testing/requests.ts';
import { census, planFast, SIZES, shop } from '../testing/examples.ts';

const options = { partial: true };

describe.each(SIZES)('with %i tasks to a component', (size) => {
  const reserved = { web: { cpu: 1 }, app: { cpu: 1 }, db: { cpu: 2 } };
  const cluster = clusterOf(2, { cores: size });
  const leftOut = ({ unplaced }: { unplaced?: { task: string }[] }) => unplaced?.map(({ task }) => task.split(':')[0]);

  it('leaves out the large tasks, so that the most fit', () => {
    expect(leftOut(planFast({ cluster, ...shop(size, reserved), options }))).toEqual(Array(size).fill('db'));
  });

  it('does not stop a running task to fit two new ones', () => {
    const planned = planFast({
      cluster,
      ...shop(size, reserved),
      current: [{ task: 'db:0', node: 'b', slot: 0 }],
      options,
    });
    expect(planned.assignments.map(({ task }) => task)).toContain('db:0');
    expect(planned.assignments).toHaveLength(2 * size - 1);
  });

  it('leaves out only what a rule has no place for', () => {
    const constraints = [{ type: 'spread' as const, component: 'db', max: 1 }];
    const planned = planFast({ cluster, ...shop(size), constraints, options });
    expect(census(planned, 'db')).toEqual({ a: 1, b: 1 });
    expect(leftOut(planned)).toEqual(Array(size - 2).fill('db'));
  });

  it('places no more than could fail over', () => {
    const job = shop(size, { ...reserved, db: { cpu: 1 } });
    expect(planFast({ cluster, ...job, constraints: [{ type: 'failover' }], options }).assignments).toHaveLength(size);
  });

  it('places nothing on a cluster with no free slot', () => {
    expect(planFast({ cluster: clusterOf(1, { slots: 0 }), ...shop(size), options }).unplaced).toHaveLength(3 * size);
  });
});
