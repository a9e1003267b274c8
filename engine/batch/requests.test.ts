import { expect, test } from 'vitest';
import { supposing } from './requests.ts';

test("more load scales a snapshot's amounts, and keeps what else it says", () => {
  const trafficAt = (load: number) => ({
    flows: [{ from: 'a', to: 'b', rate: 10 * load, bytes: 5 }],
    cpu: { a: load / 4 },
    sourceRate: 10 * load,
    localAcker: 'b',
  });
  const [{ traffic }] = supposing([{ cluster: { nodes: [{ id: 'n' }] }, traffic: trafficAt(1) }], { load: 2 });
  expect(traffic).toEqual(trafficAt(2));
});
