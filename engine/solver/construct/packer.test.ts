import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { check } from '../../check/check.ts';
import { runToEnd } from '../../lib/steps.ts';
import { compile } from '../../model/compile.ts';
import { arbitraryRequest, seeded } from '../../testing/arbitraries.ts';
import { disprove } from '../infeasibility/disprove.ts';
import { planted } from '../testing/planted.ts';
import { pack } from './packer.ts';

it('keeps every limit that it knows of', () => {
  const constraints = ['pin', 'require', 'avoid', 'together', 'apart', 'spread', 'maxTasks', 'drain'] as const;
  fc.assert(
    fc.property(arbitraryRequest({ resources: true, current: true, constraints }), (request) => {
      const model = compile(request);
      fc.pre(disprove(model) === null);
      const slotOf = runToEnd(pack(model, range(model.slots.count), [model.settings.seed % 2 ? 'even' : 'tight']));
      fc.pre(slotOf !== null);
      expect(check(model, slotOf).violations).toEqual([]);
    }),
    seeded(30),
  );
});

it.each(['even', 'tight'] as const)(
  'packs 3,000 tasks under 1,000 rules onto nearly full nodes, in the %s style',
  (style) => {
    const model = compile(planted({ seed: 1, components: 700, nodes: 150, slack: 0.05 }).request);
    expect(Math.min(model.tasks.count / 3, model.rules.length)).toBeGreaterThan(1000);
    expect(check(model, runToEnd(pack(model, range(model.slots.count), [style]))).violations).toEqual([]);
  },
);
