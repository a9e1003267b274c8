import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { check } from '../../../check/check.ts';
import { runToEnd } from '../../../lib/steps.ts';
import { compile } from '../../../model/compile.ts';
import { plan } from '../../../plan.ts';
import { arbitraryRequest, seeded } from '../../../testing/arbitraries.ts';
import { disprove } from '../../infeasibility/disprove.ts';
import { roomiestSlots } from '../../select/spread.ts';
import { fullCluster } from '../../testing/full.ts';
import { pack } from '../packer.ts';
import { breakOut } from './breakout.ts';

it('keeps every limit that it knows of, and finds a placement wherever the packer does', () => {
  const constraints = ['pin', 'require', 'avoid', 'together', 'apart', 'spread', 'maxTasks', 'drain'] as const;
  fc.assert(
    fc.property(arbitraryRequest({ resources: true, current: true, constraints }), (request) => {
      const model = compile({ ...request, options: { ...request.options, effort: 'default' } });
      const slots = roomiestSlots(model);
      fc.pre(disprove(model) === null && runToEnd(pack(model, slots, ['even'])) !== null);
      const slotOf = runToEnd(breakOut(model, slots));
      expect(slotOf && check(model, slotOf).violations).toEqual([]);
    }),
    seeded(40),
  );
});

it.each([
  { tasks: 40, nodes: 8, resources: 2, hasRules: false },
  { tasks: 30, nodes: 6, resources: 3, hasRules: true },
  { tasks: 120, nodes: 10, resources: 2, hasRules: true },
])('fills $nodes nodes exactly with $tasks tasks in $resources resources', (size) => {
  const model = compile(fullCluster({ ...size, seed: 3, slack: 0 }));
  const slotOf = runToEnd(breakOut(model, roomiestSlots(model)));
  expect(slotOf && check(model, slotOf).violations).toEqual([]);
});

it('lets `auto` find the packing of a full cluster in which no traffic leaves a node', () => {
  const groups = range(5).map((node) =>
    range(4).map((at) => ({
      id: `c${node}-${at}`,
      cpu: 1 + ((7 * node + 5 * at) % 9),
      memoryMb: 1 + ((node + at * at) % 5),
    })),
  );
  const nodes = groups.map((group, node) => ({
    id: `n${node}`,
    cores: sum(group, ({ cpu }) => cpu),
    memoryMb: sum(group, ({ memoryMb }) => memoryMb),
  }));
  const flows = groups.flatMap(([hub, ...others]) => others.map(({ id }) => ({ from: hub.id, to: id, rate: 10 })));
  const request = { cluster: { nodes }, topology: { components: groups.flat() }, traffic: { flows } };
  expect(plan({ ...request, options: { imbalance: null } }).metrics.cost).toBe(0);
});
