// The way of every file: decode it, tell its format, hand it to that format's reader.
import type { z } from 'zod';
import { Cluster } from '../schemas/cluster.ts';
import { ClusterFileOptions, TopologyFileOptions, TrafficFileOptions } from '../schemas/files.ts';
import type { Warning } from '../schemas/plan.ts';
import { Refusal } from '../schemas/refusal.ts';
import type { Labels } from '../schemas/resource.ts';
import { Topology } from '../schemas/topology.ts';
import { type Flow, Snapshot } from '../schemas/traffic.ts';
import { readHostfile } from './cluster/hostfile.ts';
import { readSupervisors } from './cluster/storm-ui.ts';
import { findNodeHeader, readNodeTable } from './cluster/table.ts';
import { parseDocuments } from './input/documents.ts';
import { inWords, PARSING } from './input/issues.ts';
import { warnOfLookAlikes } from './input/look-alikes.ts';
import { checkCount, unreadable } from './input/refuse.ts';
import { type FileOptions, type Observer, Source } from './input/source.ts';
import { readOwn } from './own.ts';
import { isPlacement } from './plan/read.ts';
import { type FileKind, recognise, recogniseSupported } from './recognise.ts';
import { readTable } from './table/rows.ts';
import type { Table } from './table/table.ts';
import { readFlux } from './topology/flux.ts';
import { readStormUi } from './topology/storm-ui.ts';
import { checkMagnitudes, tasksIn } from './traffic/amounts.ts';
import { findEdgeHeader } from './traffic/edge-columns.ts';
import { readEdges } from './traffic/edges.ts';
import { headsMatrix, isMatrix } from './traffic/grid.ts';
import { readJaeger } from './traffic/jaeger.ts';
import { readMatrix } from './traffic/matrix.ts';
import { readMatrixMarket } from './traffic/matrix-market.ts';
import { readMetis } from './traffic/metis.ts';
import { readOpenMpi } from './traffic/open-mpi.ts';
import { readPrometheus } from './traffic/prometheus/read.ts';

export interface Reading<T> {
  readonly value: T;
  /** The format that the file was read as. */
  readonly format: string;
  /** What had to be assumed or left out. Show these to the file's owner. */
  readonly warnings: Warning[];
  /** The `name` and `job` that Berth's own JSON or YAML may give. */
  readonly labels: Labels;
  /** For Prometheus's series: the tool that counted them, where their labels tell. */
  readonly observer?: Observer;
}

interface Reader<T, Options> {
  read(source: Source, options: Options): T;
  /** The options that it honours. Any other is refused, never ignored. */
  readonly options?: readonly (keyof Options)[];
}

interface Kind<T, Options> {
  readonly name: FileKind;
  readonly schema: z.ZodType<Options>;
  readonly readers: Readonly<Record<string, Reader<T, Options>>>;
}

const DOCUMENT_FORMATS = new Set(['json', 'yaml', 'flux', 'storm-ui', 'jaeger']);
const NOUNS = { traffic: 'traffic', cluster: 'a cluster', topology: 'a topology' };

function own<T>(schema: z.ZodType<T> & { shape: object }, field: string, list: string) {
  const reader = { read: (source: Source): T => readOwn(source, schema, field, list) };
  return { json: reader, yaml: reader };
}

function ofFlows(
  read: (source: Source, options: TrafficFileOptions) => Flow[],
  ...options: (keyof TrafficFileOptions)[]
): Reader<Snapshot, TrafficFileOptions> {
  return {
    options: ['seconds', 'unit', ...options],
    read(source, given) {
      const flows = read(source, given);
      checkCount(flows.length, 'flows');
      checkMagnitudes(flows);
      warnOfLookAlikes(source, tasksIn(flows), 'tasks');
      return { flows };
    },
  };
}

function readEitherTable(table: Table, options: TrafficFileOptions): Flow[] {
  const namesColumns = (options.from ?? options.to ?? options.rate) !== undefined;
  if (namesColumns || options.countRows) return readEdges(table, options);
  const header = findEdgeHeader(table, options);
  const holdsMatrix = header ? headsMatrix(table, header) : isMatrix(table);
  return holdsMatrix ? readMatrix(table, options) : readEdges(table, options);
}

const EDGE_OPTIONS = ['decimal', 'from', 'to', 'rate', 'countRows'] as const;

const TRAFFIC: Kind<Snapshot, TrafficFileOptions> = {
  name: 'traffic',
  schema: TrafficFileOptions,
  readers: {
    ...own(Snapshot, 'traffic', 'flows'),
    csv: ofFlows((source, options) => readEitherTable(readTable(source), options), ...EDGE_OPTIONS),
    edges: ofFlows((source, options) => readEdges(readTable(source), options), ...EDGE_OPTIONS),
    matrix: ofFlows((source, options) => readMatrix(readTable(source), options), 'decimal'),
    prometheus: ofFlows(readPrometheus, 'from', 'to', 'metric', 'reporter', 'sender', 'values', 'clusterName'),
    jaeger: { ...ofFlows(readJaeger), options: ['seconds'] },
    metis: { read: readMetis, options: ['seconds', 'unit'] },
    'matrix-market': ofFlows(readMatrixMarket),
    'open-mpi': { ...ofFlows(readOpenMpi), options: ['seconds'] },
  },
};

const CLUSTER: Kind<Cluster, ClusterFileOptions> = {
  name: 'cluster',
  schema: ClusterFileOptions,
  readers: {
    ...own(Cluster, 'cluster', 'nodes'),
    csv: { read: (source, options) => readNodeTable(readTable(source), options), options: ['decimal'] },
    'storm-ui': { read: readSupervisors, options: ['ignoreUsed'] },
    hostfile: { read: readHostfile },
  },
};

const TOPOLOGY: Kind<Topology, TopologyFileOptions> = {
  name: 'topology',
  schema: TopologyFileOptions,
  readers: {
    ...own(Topology, 'topology', 'components'),
    flux: { read: readFlux },
    'storm-ui': { read: readStormUi },
  },
};

function formatOf(source: Source, name: FileKind, formats: readonly string[]): string {
  const { kind, format } = recogniseSupported(source);
  if (kind && kind !== name && kind !== 'request') throw unreadable(`The file holds ${NOUNS[kind]}, not the ${name}.`);
  if (formats.includes(format)) return format;
  throw unreadable(`The file is in none of the formats for a ${name}: ${formats.join(', ')}.`);
}

/** `decimal` is a habit of the user's more than a fact of one file, so it may be given for any. */
function checkOptions<Options extends object>(
  options: Options,
  honoured: readonly PropertyKey[],
  format: string,
): void {
  for (const [name, value] of Object.entries(options))
    if (value !== undefined && value !== false && !['format', 'encoding', 'decimal', ...honoured].includes(name))
      throw new Refusal('unsupported-option', [
        { pointer: '', detail: `The option \`${name}\` does not apply to the format ${format}. Leave it out.` },
      ]);
}

async function read<T, Options extends { format?: string; encoding?: string }>(
  { name, schema, readers }: Kind<T, Options>,
  bytes: Uint8Array,
  { fileName, maxBytes, ...given }: FileOptions,
): Promise<Reading<T>> {
  const defined = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const { success, data: options, error } = schema.safeParse(defined, PARSING);
  if (!success) throw unreadable(`An option is wrong. ${inWords(error.issues[0], [])[1]}`);
  const source = await Source.open(bytes, { fileName, maxBytes, encoding: options.encoding });
  const { format: asked = 'auto' } = options;
  const format = asked === 'auto' ? formatOf(source, name, Object.keys(readers)) : asked;
  checkOptions(options, readers[format].options ?? [], format);
  // A format that is asked for settles what a file of lines is, but does not make a document another program's.
  if (asked !== 'auto' && DOCUMENT_FORMATS.has(format)) recogniseSupported(source);
  const value = readers[format].read(source, options);
  return { value, format, warnings: source.warnings, labels: source.labels, observer: source.observer };
}

export const readTraffic = (
  bytes: Uint8Array,
  options: TrafficFileOptions & FileOptions = {},
): Promise<Reading<Snapshot>> => read(TRAFFIC, bytes, options);

export const readCluster = (
  bytes: Uint8Array,
  options: ClusterFileOptions & FileOptions = {},
): Promise<Reading<Cluster>> => read(CLUSTER, bytes, options);

export const readTopology = (
  bytes: Uint8Array,
  options: TopologyFileOptions & FileOptions = {},
): Promise<Reading<Topology>> => read(TOPOLOGY, bytes, options);

/** Any JSON or YAML file, unchecked. */
export const readDocument = async (bytes: Uint8Array, options: FileOptions = {}): Promise<unknown> =>
  (await Source.open(bytes, options)).document.value;

/** Several in a row. `chatter` matches the lines between them that are to be skipped. */
export const readDocuments = async (
  bytes: Uint8Array,
  chatter: RegExp,
  options: FileOptions = {},
): Promise<unknown[]> => parseDocuments(await Source.open(bytes, options), chatter);

export const detectFormat = async (bytes: Uint8Array, options: FileOptions = {}): Promise<string> =>
  recognise(await Source.open(bytes, options)).format;

/** What a file holds, or null if it shows no sign of any kind. A file that cannot be opened is refused. */
export async function detectKind(bytes: Uint8Array, options: FileOptions = {}): Promise<FileKind | 'current' | null> {
  const source = await Source.open(bytes, options);
  const { kind, format } = recogniseSupported(source);
  if (format !== 'csv') return kind;
  const table = readTable(source);
  if (findEdgeHeader(table, {})) return 'traffic';
  if (isPlacement(table)) return 'current';
  if (isMatrix(table)) return 'traffic';
  if (findNodeHeader(table)) return 'cluster';
  return table.rows.at(-1)?.cells.length === 3 || table.rows.every(({ cells }) => /^\d+$/.test(cells[1]))
    ? 'traffic'
    : null;
}
