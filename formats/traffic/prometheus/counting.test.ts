import { describe, expect, test } from 'vitest';
import { codes, flows, traffic } from '../../testing/files.ts';

const ENDS = { from: 'src', to: 'dst' };
const PAIR = { src: 'a', dst: 'b' };
const range = (name: string | undefined, ...values: number[]) => [
  { metric: { ...PAIR, __name__: name }, values: values.map((value, at) => [at * 10, String(value)]) },
];
const counts = (label: string, byValue: Record<string, number>) =>
  Object.entries(byValue).map(([value, rate]) => ({ metric: { ...PAIR, [label]: value }, value: [0, String(rate)] }));

describe('running totals', () => {
  test.each(['link_observed', 'workload:requests_total', undefined])('are recognised in %s', async (name) => {
    const file = range(name, 7000, 7030, 7030, 7090);
    expect(await flows(file, ENDS)).toEqual(['a>b 3']);
    expect(await codes(traffic(file, ENDS))).toEqual(['read-as-totals']);
    expect(await flows(file, { ...ENDS, values: 'rates' })).toEqual(['a>b 7037.5']);
  });

  test('are followed across a restart', async () => {
    expect(await flows(range('seen', 500, 520, 540, 20, 40, 60), ENDS)).toEqual(['a>b 2']);
  });

  test('are asked about where one rise is all there is', async () => {
    await expect(traffic(range('seen', 500, 520), ENDS)).rejects.toThrow(/running totals.*`values`/);
    expect(await flows(range('seen', 500, 520), { ...ENDS, values: 'totals' })).toEqual(['a>b 2']);
  });

  test.each([
    [range('job:calls:rate5m', 1, 2, 3), 2, []],
    [range(undefined, 1.5, 3.5, 2.5), 2.5, []],
    [range(undefined, 1.5, 2.5, 3.5), 2.5, ['perhaps-counts']],
    [range('seen', 900), 900, ['perhaps-counts']],
  ])('are not seen in what may be rates: %#', async (file, rate, warnings) => {
    expect(await flows(file, ENDS)).toEqual([`a>b ${rate}`]);
    expect(await codes(traffic(file, ENDS))).toEqual(warnings);
  });

  test.each(['# TYPE "db.calls" counter\n', ''])('are read under a quoted name, after %j', async (type) => {
    const text = [0, 1, 2].map((at) => `{"db.calls",src="a",dst="b"} ${5000 + 40 * at} ${at * 10_000}\n`).join('');
    expect(await flows(type + text, ENDS)).toEqual(['a>b 4']);
    expect(await codes(traffic(type + text, ENDS))).toEqual(type ? [] : ['read-as-totals']);
  });
});

describe('a flow that is counted twice', () => {
  test.each([
    ['reporter', 'client', 'server'],
    ['span_kind', 'SPAN_KIND_CLIENT', 'SPAN_KIND_SERVER'],
    ['traffic_direction', 'egress', 'ingress'],
  ])('is taken from one side, by %s', async (label, near, far) => {
    const file = counts(label, { [far]: 7.25, [near]: 7.5 });
    expect(await flows(file, ENDS)).toEqual(['a>b 7.5']);
    expect(await flows(file, { ...ENDS, reporter: 'destination' })).toEqual(['a>b 7.25']);
    expect(await flows(file.slice(0, 1), ENDS)).toEqual(['a>b 7.25']);
  });

  test('is taken from one Prometheus, while pods add up', async () => {
    const twice = { one: 7.5, two: 7.25 };
    expect(await flows(counts('prometheus_replica', twice), ENDS)).toEqual(['a>b 7.5']);
    expect(await flows(counts('pod', twice), ENDS)).toEqual(['a>b 14.75']);
    expect(await codes(traffic(counts('replica', twice), ENDS))).toEqual(['replicas-added']);
  });

  test('is asked about where its reporters are not known', async () => {
    await expect(traffic(counts('reporter', { edge: 1.5, core: 1.5 }), ENDS)).rejects.toThrow(/"core", "edge"/);
    await expect(traffic(counts('reporter', { client: 1.5, '': 1.5 }), ENDS)).rejects.toThrow(/no one named/);
  });
});

test("reads Linkerd's StatefulSets, and says which labels to keep where they were summed away", async () => {
  const from = { namespace: 'x', deployment: 'web', dst_namespace: 'x' };
  const answer = (...ends: object[]) => ends.map((end) => ({ metric: { ...from, ...end }, value: [0, '1.5'] }));
  const api = { dst_deployment: 'api' };
  expect(await flows(answer(api, { dst_statefulset: 'db' }))).toEqual(['x/web>x/api 1.5', 'x/web>x/db 1.5']);
  expect((await traffic(answer(api, {}))).warnings).toMatchObject([
    { code: 'unknown-ends', detail: expect.stringContaining('`dst_statefulset`') },
  ]);
});
