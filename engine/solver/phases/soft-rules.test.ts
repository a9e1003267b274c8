import { describe, expect, it } from 'vitest';
import type { Constraint } from '../../../schemas/constraint.ts';
import { clusterOf } from '../../testing/requests.ts';
import { nodesOf, planFast, SIZES, shop } from '../testing/examples.ts';

const nodes = clusterOf(6, { slots: 2, cores: 4 }).nodes.map((node, at) => ({ ...node, rack: `r${at % 2}` }));

describe.each(SIZES)('pack chooses its nodes for the soft rules, with %i tasks to a component', (size) => {
  const reserved = { cpu: 2 / size };
  const job = { cluster: { nodes }, ...shop(size, { web: reserved, app: reserved, db: reserved }) };
  const packed = (constraints: Constraint[], more = {}) =>
    planFast({ ...job, constraints, options: { placement: 'pack' }, ...more });
  const overRacks: Constraint = { type: 'spread', component: 'web', over: 'rack', soft: true };
  const onF: Constraint = { type: 'require', component: 'db', nodes: ['f'], soft: true };

  it.each<Constraint>([onF, overRacks])('$type', (rule) => {
    expect(packed([rule])).toMatchObject({ warnings: [], metrics: { nodes: 2 } });
  });

  it('leaves a node under a soft drain', () => {
    const before = packed([]);
    const [node] = nodesOf(before);
    const after = packed([{ type: 'drain', node, soft: true }], { current: before.assignments });
    expect(after).toMatchObject({ warnings: [], metrics: { nodes: 2 } });
  });

  it('keeps one rule although another cannot hold', () => {
    const planned = packed([{ type: 'together', components: ['web', 'app', 'db'], soft: true }, overRacks]);
    expect(planned).toMatchObject({
      warnings: [{ code: 'soft-rule', detail: expect.stringContaining('Constraint 0') }],
      metrics: { nodes: 2 },
    });
  });
});
