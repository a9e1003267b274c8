import { describe, expect, test } from 'vitest';
import { codes, flows, sample, traffic } from '../../testing/files.ts';

const PAIR = { source_workload: 'a', destination_workload: 'b' };
const answer = (...result: object[]) => ({ status: 'success', data: { resultType: 'vector', result } });
const istio = (metric: string, rest: string, labels = '') =>
  `${metric}{reporter="source",source_workload="a",destination_workload="b"${labels}} ${rest}\n`;

describe('a query result', () => {
  test('counts a pair once, by the preferred reporter where both report', async () => {
    const others = ['shop/cart>shop/checkout 25.2', 'shop/checkout>shop/payments 100.4'];
    const text = sample('istio-query.json');
    expect(await flows(text)).toEqual(['shop/gateway>shop/cart 150.5', ...others]);
    expect(await flows(text, { reporter: 'destination' })).toEqual(['shop/gateway>shop/cart 150.25', ...others]);
    expect(await codes(traffic(text))).toEqual([]);
  });

  test('warns when the query may have counted twice, or left out the rate', async () => {
    expect(await codes(traffic(answer({ metric: PAIR, value: [0, '1.5'] })))).toEqual(['reporter-unknown']);
    const whole = answer({ metric: PAIR, value: [0, '90000'] });
    expect(await codes(traffic(whole, { reporter: 'source' }))).toEqual(['perhaps-counts']);
  });

  test('takes the mean of a range of rates, and the increase of a counter across a restart', async () => {
    const steps = (...values: number[]) => values.map((value, at) => [at * 10, String(value)]);
    const rates = answer(
      { metric: PAIR, values: steps(1, 2, 3, 2) },
      { metric: { ...PAIR, code: '500' }, values: steps(2) },
    );
    expect(await flows(rates)).toEqual(['a>b 2.5']);
    const counter = answer({ metric: { ...PAIR, __name__: 'istio_requests_total' }, values: steps(500, 600, 50, 200) });
    expect(await flows(counter)).toEqual(['a>b 10']);
  });

  test('reads other labels, and bytes, by option', async () => {
    const result = [{ metric: { caller: 'a', ns: 'x', callee: 'b' }, value: [0, '2500'] }];
    expect(await flows(result, { from: 'ns,caller', to: 'callee', unit: 'bytes' })).toEqual(['x/a>b 2.5×1000']);
    await expect(traffic(result)).rejects.toThrow(/"caller".*`from` and `to`/);
  });

  test.each([
    [{ status: 'error', errorType: 'bad_data', error: 'parse error' }, /parse error/],
    [answer(), /no series/],
    [answer({ metric: { ...PAIR, le: '5' }, value: [0, '1'] }), /^Line 6: .*buckets overlap/],
    [answer({ metric: PAIR, value: [0, '+Inf'] }), /Infinity/],
  ])('is refused: %#', async (content, cause) => {
    await expect(traffic(content)).rejects.toThrow(cause);
  });
});

describe('exposition text', () => {
  test("gives Istio's requests their size, and its TCP bytes a flow of their own", async () => {
    const text = [
      istio('istio_requests_total', '90', ',response_code="200"'),
      istio('istio_requests_total', '1e1 # {trace_id="7"} 1', ',note="a \\"}\\", b\\\\",'),
      istio('istio_request_bytes_bucket', '100', ',le="+Inf"'),
      istio('istio_request_bytes_count', '100'),
      istio('istio_request_bytes_sum', '20000'),
      istio('istio_response_bytes_sum', '30000'),
      istio('istio_tcp_sent_bytes_total', '40000'),
      istio('istio_requests_total', '7').replace('"a"', '"unknown"'),
      'envoy_server_uptime{} NaN\n',
    ].join('');
    expect(await flows(text, { seconds: 10 })).toEqual(['a>b 10×500', 'a>b 4×1000']);
    expect(await codes(traffic(text))).toEqual(['unknown-ends', 'counts-as-rates', 'bytes-only']);
  });

  test("counts Linkerd's outbound side alone, and can be told whose proxy it is", async () => {
    const text = sample('linkerd.prom');
    expect(await flows(text, { seconds: 60 })).toEqual([
      'shop/gateway>shop/cart 150×500',
      'shop/cart>shop/checkout 25×800',
    ]);
    const proxy = 'request_total{direction="outbound",dst_namespace="x",dst_statefulset="db"} 3\n';
    await expect(traffic(proxy)).rejects.toThrow(/`sender`/);
    expect(await flows(proxy, { sender: 'x/web' })).toEqual(['x/web>x/db 3']);
  });

  test('turns two timed scrapes into a rate', async () => {
    const scrapes = (first: number, second: number) =>
      istio('istio_requests_total', `100 ${first}`) + istio('istio_requests_total', `400 ${second}`);
    expect(await flows(scrapes(0, 60_000))).toEqual(['a>b 5']);
    expect(await flows(`${scrapes(0, 60)}# EOF\n`)).toEqual(['a>b 5']);
  });

  test('asks which of several metrics, and names a broken line', async () => {
    const text = istio('calls_total', '1') + istio('errors_total', '2');
    await expect(traffic(text)).rejects.toThrow(/`metric`.*"calls_total", "errors_total"/);
    expect(await flows(text, { metric: 'errors_total' })).toEqual(['a>b 2']);
    await expect(traffic(`${text}calls_total{reporter="sou`)).rejects.toThrow(/^Line 3: The labels/);
  });
});
