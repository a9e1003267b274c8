import { rollups } from 'd3-array';
import { expect, it } from 'vitest';
import { plan } from '../../index.ts';
import { refusalOf } from '../../testing/requests.ts';

const request = (constraints, scheduler = 'auto') => ({
  cluster: { nodes: ['a', 'b'].map((id) => ({ id, slots: 2, cores: 8 })) },
  topology: {
    components: [
      { id: 'light', parallelism: 18 },
      { id: 'heavy', parallelism: 2 },
    ],
  },
  traffic: { flows: [{ from: 'light', to: 'heavy', rate: 1000 }], cpu: { light: 0.1, heavy: 0.9 } },
  constraints,
  scheduler,
});

const heapsOf = ({ assignments }, heavyMb = 128) =>
  rollups(
    assignments,
    (held) => held.reduce((mb, { task }) => mb + (task.startsWith('heavy') ? heavyMb : 128), 0),
    ({ node, slot }) => `${node}/${slot}`,
  ).map(([, mb]) => mb);

it('keeps a busy task from being left alone in a worker with a small heap', () => {
  expect(Math.min(...heapsOf(plan(request([]))))).toBe(128);
  for (const scheduler of ['auto', 'bss', 'workload'])
    expect(Math.min(...heapsOf(plan(request([{ type: 'minHeap', workerMb: 640 }], scheduler))))).toBeGreaterThan(639);
});

it("counts a component's own heap", () => {
  const placed = plan(request([{ type: 'minHeap', workerMb: 640, componentMb: { heavy: 700 } }]));
  expect(heapsOf(placed, 700).filter((mb) => mb === 700)).toHaveLength(2);
});

it('refuses a heap that all the tasks together lack, and a component that the job lacks', () => {
  expect(refusalOf(() => plan(request([{ type: 'minHeap', workerMb: 2600 }]))).faults[0].detail).toMatch(/40 short/);
  const misspelt = [{ type: 'minHeap', workerMb: 1, componentMb: { hevy: 1 } }];
  expect(refusalOf(() => plan(request(misspelt))).faults[0].pointer).toBe('/constraints/0/componentMb/hevy');
});
