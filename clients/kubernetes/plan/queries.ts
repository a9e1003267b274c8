// The PromQL for each tool that reports who talks to whom. Those that count bytes come first.
import { CommandError } from '../../cli/failure.ts';

interface Source {
  readonly unit: 'bytes' | 'messages';
  readonly metrics: readonly string[];
  readonly labels: readonly string[];
  readonly filter?: string;
}

const atBothEnds = (ends: readonly string[], names: readonly string[]): string[] =>
  ends.flatMap((end) => names.map((name) => end + name));

const HUBBLE_LABELS = [
  'reporter',
  'verdict',
  'source',
  'destination',
  ...atBothEnds(['source_', 'destination_'], ['namespace', 'workload']),
];

const SOURCES: readonly Source[] = [
  {
    unit: 'bytes',
    metrics: [
      'istio_request_bytes_sum',
      'istio_response_bytes_sum',
      'istio_tcp_sent_bytes_total',
      'istio_tcp_received_bytes_total',
    ],
    labels: ['reporter', ...atBothEnds(['source_', 'destination_'], ['workload_namespace', 'workload', 'cluster'])],
  },
  {
    unit: 'bytes',
    metrics: ['tcp_write_bytes_total', 'tcp_read_bytes_total'],
    filter: '{direction="outbound",peer="dst"}',
    labels: atBothEnds(['', 'dst_'], ['namespace', 'deployment', 'statefulset', 'daemonset', 'cronjob']),
  },
  {
    unit: 'bytes',
    metrics: ['beyla_network_flow_bytes_total', 'obi_network_flow_bytes_total'],
    labels: [
      'direction',
      'k8s_cluster_name',
      ...atBothEnds(['k8s_src_', 'k8s_dst_'], ['namespace', 'owner_name', 'owner_type']),
    ],
  },
  {
    unit: 'messages',
    metrics: ['traces_service_graph_request_total'],
    labels: atBothEnds(['client', 'server'], ['', '_k8s_namespace_name', '_service_namespace']),
  },
  { unit: 'messages', metrics: ['hubble_http_requests_total'], labels: HUBBLE_LABELS },
  { unit: 'messages', metrics: ['hubble_flows_processed_total'], labels: HUBBLE_LABELS },
];
/** What a shared or replicated Prometheus adds, and must not be summed over. */
const SERVER_LABELS = ['cluster', 'prometheus_replica', '__replica__'];

export interface Query {
  readonly promql: string;
  readonly unit: Source['unit'] | undefined;
}

/** Each metric gets a label of its own, since `or` would drop series whose labels repeat. */
export function knownQueries(window: string): Query[] {
  if (!/^(\d+(ms|[smhdwy]))+$/.test(window)) throw new CommandError('--window must be a time such as 30m, 6h or 7d.');
  return SOURCES.map(({ unit, metrics, labels, filter = '' }) => {
    const parts = metrics.map(
      (metric) => `label_replace(rate(${metric}${filter}[${window}]), "part", "${metric}", "", "")`,
    );
    return { unit, promql: `sum by (${[...labels, ...SERVER_LABELS].join(', ')}) (${parts.join(' or ')})` };
  });
}

/** A user's query counts bytes only if it names a metric of bytes. */
export const ownQuery = (promql: string): Query => ({
  promql,
  unit: /bytes(?!_(count|bucket))/.test(promql) ? 'bytes' : undefined,
});
