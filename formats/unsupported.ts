// Files that people are likely to give, and that Berth does not read. Each is refused by name, with what to give.
import { isRecord } from './input/document.ts';
import type { Source } from './input/source.ts';

export interface Unsupported {
  readonly name: string;
  readonly instead: string;
}

const FLOWS = 'Give a table of from, to and rate.';
const NODES = 'Give a table of nodes, with the columns id, rack, slots and cores.';
const JAEGER = "Give the answer of Jaeger's /api/dependencies, or a table of from, to and rate.";
const STORM =
  "Give Storm UI's /api/v1/supervisor/summary for the cluster, and /api/v1/topology/ID?sys=true with its " +
  '/visualization for the topology.';
const KUBERNETES: Unsupported = {
  name: 'a list or a manifest of Kubernetes objects',
  instead:
    'Give it to `berth kube plan`. For the nodes alone, give the output of: kubectl get nodes -o custom-columns=' +
    'NAME:.metadata.name,CPU:.status.allocatable.cpu,MEMORY:.status.allocatable.memory',
};
const METIS_MESH: Unsupported = {
  name: 'a METIS mesh',
  instead:
    'Turn it into a graph with m2gmetis. If it is a list of flows under their count, set the option `format` to edges.',
};

/** By the file's opening text. Some of these are not valid as one JSON or YAML document. */
const BY_TEXT: readonly (readonly [RegExp, Unsupported])[] = [
  [/^apiVersion: \S+$[\s\S]*^\s*kind: \w+$|^\{\s*"apiVersion":/m, KUBERNETES],
  [/^[ \t]*(SwitchName|BlockName)=/im, { name: "Slurm's topology.conf", instead: `${NODES} A leaf switch is a rack.` }],
  [/^(NodeName|ClusterName)=/im, { name: "Slurm's configuration", instead: NODES }],
  [
    /^rank \d+ ?= ?\S+ +slots?=/m,
    { name: 'an MPI rankfile', instead: 'Give a hostfile, or a table of task, node, slot.' },
  ],
  [/^\s*(strict\s+)?(digraph\b|graph\s)[^\n{,;]*\n?\{/, { name: 'a Graphviz drawing', instead: FLOWS }],
  [/^\s*(Creator "[^\n]*\s+)?graph\s*\[/, { name: 'a graph in GML', instead: FLOWS }],
  [/^\*Vertices +\d+/im, { name: 'a Pajek network', instead: FLOWS }],
  [/^p (edge|col|sp|max|min) \d+ \d+$/m, { name: 'a DIMACS graph', instead: FLOWS }],
  [/^\s*(\$MeshFormat|MeshVersionFormatted)/, { name: 'a finite-element mesh', instead: 'Give its METIS graph.' }],
  [/^\s*<(!doctype html|html)/i, { name: 'a web page, such as a sign-in form', instead: 'Download the data again.' }],
  [/^\s*<(\?xml|graphml|gexf)/i, { name: 'XML', instead: 'Export it as CSV.' }],
  [
    /^\{\s*"(resourceSpans|resourceMetrics)"/,
    { name: 'an OpenTelemetry export', instead: "Give a Prometheus query of the service graph connector's metrics." },
  ],
  [
    /^\{"flow":\{|^\{"time":"[^"]*",("uuid":"[^"]*",)?"verdict"/,
    { name: "Hubble's log of flows", instead: "Give a Prometheus query of Hubble's metrics." },
  ],
];

/** By paths that a JSON or YAML file has. A path goes through the first item of any list. */
const BY_PATH: readonly (readonly [paths: readonly string[], Unsupported])[] = [
  [['items.metadata', 'metadata.name'], KUBERNETES],
  [['data.spans', 'spans.spanID'], { name: "Jaeger's traces", instead: JAEGER }],
  [['traceId'], { name: "Zipkin's traces", instead: "Give the answer of Zipkin's /api/v2/dependencies." }],
  [
    ['spouts.emitted.stream_id', 'bolts.executed.component_id', 'bolts.emitted.stream_id'],
    { name: "Storm UI's metrics page", instead: `${STORM} For traffic, give a table of from, to and rate.` },
  ],
  [
    ['topologies', 'nimbuses', 'hostPortList', 'componentType', 'slotsFree'],
    { name: 'a page of Storm UI that lists neither supervisors nor components', instead: STORM },
  ],
  [
    ['nimbus.seeds', 'supervisor.slots.ports', 'storm.zookeeper.servers'],
    { name: "Storm's configuration", instead: STORM },
  ],
  [
    ['taskmanagers', 'jid', 'plan.jid', 'nodes.pact'],
    { name: "an answer of Flink's", instead: 'Run `berth flink observe -o job.json`, and give that file.' },
  ],
  [['elements.nodes'], { name: 'a Kiali or Cytoscape graph', instead: `${FLOWS} For Istio, give a Prometheus query.` }],
  [['links.source', 'edges.source'], { name: 'a node-link graph', instead: FLOWS }],
  [['panels', 'dashboard.panels'], { name: 'a Grafana dashboard', instead: "Give Prometheus's answer to its query." }],
  [['Reservations.Instances'], { name: 'a list of EC2 instances', instead: NODES }],
];

function has(value: unknown, path: string): boolean {
  if (Array.isArray(value)) return has(value[0], path);
  if (!isRecord(value)) return false;
  const dot = path.indexOf('.');
  return Object.hasOwn(value, path) || (dot > 0 && has(value[path.slice(0, dot)], path.slice(dot + 1)));
}

export const unsupportedDocument = (value: unknown): Unsupported | undefined =>
  BY_PATH.find(([paths]) => paths.some((path) => has(value, path)))?.[1];

/** The number of elements, then a line of node numbers for each. */
function isMetisMesh(source: Source): boolean {
  if (source.extension === 'mesh' && /^\d+(\s+\d)?$/.test(source.firstLine)) return true;
  if (!/^\d+$/.test(source.firstLine)) return false;
  let elements = -1;
  for (const { text } of source.lines())
    if (text && !text.startsWith('%') && ++elements > 0 && !/^\d+(\s+\d+){2,}$/.test(text)) return false;
  return elements === Number(source.firstLine);
}

export function unsupportedText(source: Source): Unsupported | undefined {
  const opening = source.text.slice(0, 8192).replace(/^(#|\/\/).*\n/gm, '');
  if (source.extension === 'hgr') return { name: 'an hMETIS hypergraph', instead: 'Give a METIS graph.' };
  return BY_TEXT.find(([pattern]) => pattern.test(opening))?.[1] ?? (isMetisMesh(source) ? METIS_MESH : undefined);
}
