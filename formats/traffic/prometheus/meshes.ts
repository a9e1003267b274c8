// The labels and metrics in which each service mesh reports who talks to whom.
import type { TrafficFileOptions } from '../../../schemas/files.ts';
import { quoteSome, unreadable } from '../../input/refuse.ts';
import type { Observer, Source } from '../../input/source.ts';
import { OBSERVERS } from './observers.ts';
import type { Series } from './series.ts';
import { withoutShortcuts } from './waypoints.ts';

/** `payload` is the bytes of the counted messages; `stream` is bytes beside them. */
export type Role = 'messages' | 'payload' | 'stream';

/** Ways to name one end, the best first. Each lists the labels that must all be there. */
type Naming = readonly (readonly string[])[];

export interface Mesh {
  /** Left out when the user names the labels. */
  readonly name?: Observer;
  readonly from: Naming;
  readonly to: Naming;
  /** The sender of a series that has no label for it. */
  readonly sender?: string;
  /** Metrics that count the same messages. The first that the file has is taken. */
  readonly messages: readonly string[];
  readonly payload?: readonly string[];
  readonly stream?: readonly string[];
  /** What a series counts when a query has dropped its name. */
  readonly unit?: 'bytes';
  /** The series to read, each from its client to its server. */
  readonly select?: (source: Source, all: readonly Series[]) => readonly Series[];
}

/** `namespace/name`, or the bare name where the query has summed the namespace away. */
const inNamespace = (namespace: string, names: readonly string[]): Naming => [
  ...names.map((name) => [namespace, name]),
  ...names.map((name) => [name]),
];
const OWNERS = ['deployment', 'statefulset', 'daemonset', 'cronjob', 'k8s_job', 'replicationcontroller'];
/** For a Linkerd series that is inside the mesh, yet lacks a workload. */
export const KEEP_OWNERS =
  'Linkerd names a StatefulSet or a DaemonSet in a label of its own, which the query may have summed away: keep ' +
  '`statefulset`, `dst_statefulset`, `daemonset` and `dst_daemonset` in its `sum by`.';

const ISTIO: Mesh = {
  name: 'istio',
  select: withoutShortcuts,
  from: inNamespace('source_workload_namespace', ['source_workload']),
  to: inNamespace('destination_workload_namespace', ['destination_workload']),
  messages: ['istio_requests_total', 'istio_request_bytes_count'],
  payload: ['istio_request_bytes_sum', 'istio_response_bytes_sum'],
  stream: ['istio_tcp_sent_bytes_total', 'istio_tcp_received_bytes_total'],
};
const LINKERD: Mesh = {
  name: 'linkerd',
  from: inNamespace('namespace', OWNERS),
  to: inNamespace(
    'dst_namespace',
    [...OWNERS, 'job'].map((owner) => `dst_${owner}`),
  ),
  messages: ['request_total', 'response_total'],
  payload: ['tcp_write_bytes_total', 'tcp_read_bytes_total'],
};
const MESHES = [ISTIO, LINKERD, ...OBSERVERS];

function nameOf({ labels }: Series, naming: Naming): string | undefined {
  const values = naming.map((names) => names.map((name) => labels.get(name))).find((each) => each.every(Boolean));
  // Istio's word for an end outside the mesh.
  return values?.at(-1) === 'unknown' ? undefined : values?.join('/');
}

const namingOf = (labels: string | undefined): Naming | undefined =>
  labels === undefined ? undefined : [labels.split(',').map((label) => label.trim())];

const hasEnd = ({ labels }: Series, naming: Naming): boolean =>
  naming.some((names) => names.every((name) => labels.has(name)));

export const hasEnds = (series: Series, { from, to, sender }: Mesh): boolean =>
  (sender !== undefined || hasEnd(series, from)) && hasEnd(series, to);

export const endsOf = (series: Series, { from, to, sender }: Mesh): (string | undefined)[] => [
  hasEnd(series, from) ? nameOf(series, from) : sender,
  nameOf(series, to),
];

const metricsOf = ({ messages, payload = [], stream = [] }: Mesh): string[] => [...messages, ...payload, ...stream];

export function meshOf(all: readonly Series[], options: TrafficFileOptions): Mesh {
  const fitting = MESHES.map((mesh) => ({
    ...mesh,
    ...((options.from ?? options.to) !== undefined && { name: undefined, unit: undefined, select: undefined }),
    sender: options.sender,
    from: namingOf(options.from) ?? mesh.from,
    to: namingOf(options.to) ?? mesh.to,
  })).filter((mesh) => all.some((series) => hasEnds(series, mesh)));
  const mesh =
    fitting.find((each) => all.some(({ metric }) => metricsOf(each).includes(metric))) ??
    // Istio and Hubble differ only in the labels of their namespaces.
    fitting.find(({ to }) => all.some((series) => hasEnd(series, to.slice(0, 1)))) ??
    fitting[0];
  if (mesh) return mesh;
  if (options.from === undefined && all.some((series) => hasEnd(series, LINKERD.to)))
    throw unreadable(
      "These Linkerd series do not name their sender. For one proxy's metrics, set the option `sender` to its " +
        'namespace/workload. In a query, keep `namespace` and `deployment` in the `sum by`.',
    );
  const labels = [...new Set(all.flatMap(({ labels }) => [...labels.keys()]))].filter((name) => name !== '__name__');
  const likelyFirst = labels.toSorted(
    (a, b) => Number(/s(ou)?rce?|de?st/.test(b)) - Number(/s(ou)?rce?|de?st/.test(a)),
  );
  throw unreadable(
    `No series names both a sender and a receiver. The labels are: ${quoteSome(likelyFirst, 16) || 'none'}. ` +
      'Name the two in the options `from` and `to`, or keep them in the `sum by` of the query.',
  );
}

function onlyMetric(present: ReadonlySet<string>, { metric }: TrafficFileOptions): string {
  if (metric === undefined ? present.size === 1 : present.has(metric)) return metric ?? [...present][0];
  throw unreadable(`Set the option \`metric\` to the one that holds the traffic: ${quoteSome([...present], 16)}.`);
}

/** What each metric that is to be read counts. */
export function rolesOf(present: ReadonlySet<string>, mesh: Mesh, options: TrafficFileOptions): Map<string, Role> {
  const { messages, payload = [], stream = [] } = mesh;
  if (options.metric === undefined && metricsOf(mesh).some((metric) => present.has(metric))) {
    const counted = options.unit === 'bytes' ? [] : messages.filter((metric) => present.has(metric)).slice(0, 1);
    const as = (role: Role, metrics: readonly string[]) => metrics.map((metric) => [metric, role] as const);
    return new Map([...as('messages', counted), ...as('payload', payload), ...as('stream', stream)]);
  }
  const metric = onlyMetric(present, options);
  const unit = options.unit ?? (/bytes(?!_count)/.test(metric) ? 'bytes' : metric ? 'messages' : mesh.unit);
  return new Map([[metric, unit === 'bytes' ? 'stream' : 'messages']]);
}
