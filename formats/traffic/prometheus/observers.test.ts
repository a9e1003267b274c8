import { expect, test } from 'vitest';
import { readTraffic } from '../../read.ts';

type Row = [labels: Record<string, string>, value: number];

async function read(rows: Row[], options = {}) {
  const result = rows.map(([metric, value]) => ({ metric, value: [1, String(value)] }));
  const answer = JSON.stringify({ status: 'success', data: { resultType: 'vector', result } });
  const { value, warnings, observer } = await readTraffic(new TextEncoder().encode(answer), options);
  return { flows: value.flows, codes: warnings.map(({ code }) => code), observer };
}

const istio = (from: string, to: string, more = {}) => ({
  reporter: 'source',
  source_workload_namespace: 's',
  source_workload: from,
  destination_workload_namespace: 's',
  destination_workload: to,
  ...more,
});

test('a service graph counts requests, by its request counter alone', async () => {
  const ends = { client: 'web', server: 'api', client_k8s_namespace_name: 's', server_k8s_namespace_name: 't' };
  const { flows, observer } = await read(
    [
      [{ __name__: 'traces_service_graph_request_total', ...ends }, 600],
      [{ __name__: 'traces_service_graph_request_failed_total', ...ends }, 60],
      [{ __name__: 'traces_service_graph_request_server_seconds_bucket', le: '1', ...ends }, 500],
    ],
    { seconds: 60 },
  );
  expect([flows, observer]).toEqual([[{ from: 's/web', to: 't/api', rate: 10 }], 'service-graph']);
});

test('Hubble is not taken for Istio, and its dropped flows are left out', async () => {
  const ends = {
    source_namespace: 's',
    source_workload: 'web',
    destination_namespace: 't',
    destination_workload: 'api',
  };
  expect(
    await read([
      [{ ...ends, verdict: 'FORWARDED' }, 7.5],
      [{ ...ends, verdict: 'DROPPED' }, 2.5],
    ]),
  ).toEqual({ flows: [{ from: 's/web', to: 't/api', rate: 7.5 }], codes: [], observer: 'hubble' });
});

test('Beyla counts bytes, with responses in the flow of their client, and a Service once', async () => {
  const packets = (from: string[], to: string[], direction: string) => ({
    ...{ k8s_src_namespace: 's', k8s_src_owner_name: from[0], k8s_src_owner_type: from[1] },
    ...{ k8s_dst_namespace: 's', k8s_dst_owner_name: to[0], k8s_dst_owner_type: to[1] },
    direction,
  });
  const [web, service, pods] = [
    ['web', 'Deployment'],
    ['api', 'Service'],
    ['api', 'Deployment'],
  ];
  expect(
    await read([
      [packets(web, service, 'request'), 1000.5],
      [packets(service, web, 'response'), 3999.5],
      [packets(web, pods, 'request'), 2001],
      [packets(pods, web, 'response'), 7999],
    ]),
  ).toEqual({
    flows: [{ from: 's/web', to: 's/api', rate: 5, bytes: 1000 }],
    codes: ['bytes-only'],
    observer: 'beyla',
  });
});

test('labels that the user names say nothing of who counted', async () =>
  expect((await read([[{ a: 'web', b: 'api' }, 1.5]], { from: 'a', to: 'b' })).observer).toBeUndefined());

test('traffic through a waypoint takes two hops, and no shortcut', async () => {
  const shortcut: Row = [istio('web', 'api', { reporter: 'waypoint' }), 9.5];
  const { flows } = await read([
    shortcut,
    [istio('web', 'gate'), 9.5],
    [istio('gate', 'api', { reporter: 'destination' }), 9.5],
  ]);
  expect(flows.map(({ from, to }) => `${from} ${to}`)).toEqual(['s/web s/gate', 's/gate s/api']);
  expect(await read([shortcut])).toMatchObject({ flows: [{ to: 's/api' }], codes: ['waypoint-hops'] });
});

test('of several clusters, one must be named', async () => {
  const between = (source_cluster: string, destination_cluster: string, rate: number): Row => [
    istio('web', 'api', { source_cluster, destination_cluster }),
    rate,
  ];
  const rows = [between('east', 'east', 1.5), between('east', 'west', 20), between('west', 'west', 300)];
  expect((await read(rows, { clusterName: 'east' })).flows).toMatchObject([{ rate: 1.5 }]);
  await expect(read(rows)).rejects.toThrow('several clusters: "east", "west"');
  await expect(read(rows, { clusterName: 'north' })).rejects.toThrow('They name: "east", "west"');
});
