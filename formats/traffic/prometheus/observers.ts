// Tools that watch traffic without routing it: Cilium's Hubble, Beyla, and OpenTelemetry's service graph.
import type { Source } from '../../input/source.ts';
import type { Mesh } from './meshes.ts';
import type { Series } from './series.ts';

/** Hubble counts requests or events, never bytes. Its labels come from `labelsContext`, or else from `sourceContext`. */
const HUBBLE: Mesh = {
  name: 'hubble',
  from: [['source_namespace', 'source_workload'], ['source']],
  to: [['destination_namespace', 'destination_workload'], ['destination']],
  messages: ['hubble_http_requests_total', 'hubble_flows_processed_total'],
  select: (_, all) => all.filter(({ labels }) => labels.get('verdict') !== 'DROPPED'),
};

const otherEnd = (label: string): string =>
  label.replace(/^k8s_(src|dst)_/, (_, end) => (end === 'src' ? 'k8s_dst_' : 'k8s_src_'));

/** A response goes back the way its request came, so it belongs to the client's flow. */
function fromClient(series: Series): Series {
  if (series.labels.get('direction') !== 'response') return series;
  return { ...series, labels: new Map([...series.labels].map(([name, value]) => [otherEnd(name), value])) };
}

const BEYLA_ENDS = ['k8s_src_namespace', 'k8s_src_owner_name', 'k8s_dst_namespace', 'k8s_dst_owner_name'];

/**
 * Beyla sees a packet to a Service once, on the client's node. It sees the same packet again under the pod's address,
 * on each node that it passes.
 */
function selectBeyla(source: Source, all: readonly Series[]): Series[] {
  const series = all.map(fromClient);
  const isToService = ({ labels }: Series): boolean => labels.get('k8s_dst_owner_type') === 'Service';
  const pairOf = ({ labels }: Series): string => JSON.stringify(BEYLA_ENDS.map((name) => labels.get(name)));
  const throughService = new Set(series.filter(isToService).map(pairOf));
  const kept = series.filter((each) => isToService(each) || !throughService.has(pairOf(each)));
  if (!kept.every(isToService))
    source.warn(
      'counted-on-each-node',
      'Beyla may count a packet between two pods on both of their nodes, so rates that are not to a Service may be ' +
        'too high. Keep `k8s_src_owner_type` and `k8s_dst_owner_type`, which tell the two apart.',
    );
  if (kept.some(({ labels }) => !labels.has('direction')))
    source.warn(
      'direction-unknown',
      'These series do not tell requests from responses, so each side is read as a sender. Keep the label `direction`.',
    );
  return kept;
}

/** OpenTelemetry's eBPF instrumentation is Beyla under the prefix `obi`. */
const BEYLA: Mesh = {
  name: 'beyla',
  from: [['k8s_src_namespace', 'k8s_src_owner_name'], ['k8s_src_owner_name']],
  to: [['k8s_dst_namespace', 'k8s_dst_owner_name'], ['k8s_dst_owner_name']],
  messages: [],
  stream: ['beyla_network_flow_bytes_total', 'obi_network_flow_bytes_total'],
  unit: 'bytes',
  select: selectBeyla,
};

const serviceNaming = (end: string): string[][] => [
  [`${end}_k8s_namespace_name`, end],
  [`${end}_service_namespace`, end],
  [end],
];

/** As the Collector's connector, Tempo and Beyla write it. It counts requests, and only those that were traced. */
const SERVICE_GRAPH: Mesh = {
  name: 'service-graph',
  from: serviceNaming('client'),
  to: serviceNaming('server'),
  messages: ['traces_service_graph_request_total', 'traces_service_graph_request_server_seconds_count'],
};

export const OBSERVERS = [BEYLA, SERVICE_GRAPH, HUBBLE];
