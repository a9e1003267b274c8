// Tells what a file is from its content. Its extension decides only where the content could be two things.
import { looksLikeHostfile } from './cluster/hostfile.ts';
import { isRecord } from './input/document.ts';
import { isDocument } from './input/is-document.ts';
import { unreadable } from './input/refuse.ts';
import type { Source } from './input/source.ts';
import { looksLikeMetis } from './traffic/metis.ts';
import { looksLikeOpenMpi } from './traffic/open-mpi.ts';
import { startsWithSample } from './traffic/prometheus/exposition.ts';
import { type Unsupported, unsupportedDocument, unsupportedText } from './unsupported.ts';

export type FileKind = 'traffic' | 'cluster' | 'topology' | 'request';

export interface Recognised {
  /** Null where the format serves several kinds, and the content shows none of them. */
  readonly kind: FileKind | null;
  readonly format: string;
  /** What it is, where that is no format of Berth's. */
  readonly unsupported?: Unsupported;
}

const asUnsupported = (unsupported: Unsupported): Recognised => ({ kind: null, format: 'unsupported', unsupported });

/** The fields that mark a JSON or YAML file, in the order in which they are tried. No format means Berth's own. */
const MARKS: readonly (readonly [kind: FileKind, fields: RegExp, format?: string])[] = [
  ['request', /^(cluster|topology|traffic)$/],
  ['cluster', /^supervisors$/, 'storm-ui'],
  ['topology', /^(spoutId|boltId|topologyStats|executorsTotal|:inputs)$/, 'storm-ui'],
  ['topology', /^(spouts|bolts|topologySource|includes)$/, 'flux'],
  ['traffic', /^(resultType|errorType|metric)$/, 'prometheus'],
  ['traffic', /^(callCount|call_count)$/, 'jaeger'],
  ['cluster', /^nodes$/],
  ['topology', /^components$/],
  ['traffic', /^(flows|matrix|cpu)$/],
];
const LIST_MARKS: typeof MARKS = [
  ['traffic', /^from$/],
  ['topology', /^parallelism$/],
  ['cluster', /^id$/],
];

const keysOf = (value: unknown): string[] => {
  const first = Array.isArray(value) ? value[0] : value;
  return isRecord(first) ? Object.keys(first) : [];
};

/** Its own fields, and those of the parts in which other programs wrap what marks them. */
function fieldsOf(value: unknown): string[] {
  if (!isRecord(value))
    return [...keysOf(value), ...(Array.isArray(value) && isRecord(value[0]) ? fieldsOf(value[0]) : [])];
  const wrapped = [value.data, value.dependencies, value.spouts, value.bolts].flatMap(keysOf);
  const drawn = keysOf(Object.values(value)[0]).filter((key) => key === ':inputs');
  // A component of Storm's drawing may have any name.
  return drawn.length > 0 ? drawn : [...Object.keys(value), ...wrapped];
}

function recogniseDocument({ document: { value, syntax } }: Source): Recognised {
  const fields = fieldsOf(value);
  const unsupported = fields.includes(':inputs') ? undefined : unsupportedDocument(value);
  if (unsupported) return asUnsupported(unsupported);
  const marks = Array.isArray(value) ? [...MARKS.filter((mark) => mark[2]), ...LIST_MARKS] : MARKS;
  const [kind = null, , format = syntax] = marks.find(([, mark]) => fields.some((field) => mark.test(field))) ?? [];
  // With nothing to report, Jaeger's answer has only its envelope.
  if (!kind && fields.includes('data') && fields.includes('errors')) return { kind: 'traffic', format: 'jaeger' };
  return { kind, format };
}

export function recognise(source: Source): Recognised {
  const { text, extension } = source;
  const unsupported = unsupportedText(source);
  if (unsupported) return asUnsupported(unsupported);
  if (startsWithSample(source) && !/^(json|ya?ml)$/.test(extension)) return { kind: 'traffic', format: 'prometheus' };
  if (isDocument(source)) return recogniseDocument(source);
  if (/^\s*%+\s*MatrixMarket/i.test(text) || extension === 'mtx') return { kind: 'traffic', format: 'matrix-market' };
  if (/^#\s*(HELP|TYPE) ([\w:]+|"[^"\n]*") /m.test(text) || extension === 'prom')
    return { kind: 'traffic', format: 'prometheus' };
  if (looksLikeOpenMpi(source)) return { kind: 'traffic', format: 'open-mpi' };
  if (looksLikeHostfile(source)) return { kind: 'cluster', format: 'hostfile' };
  if (/^(graph|mgraph|metis)$/.test(extension) || (!/^[ct]sv$/.test(extension) && looksLikeMetis(source)))
    return { kind: 'traffic', format: 'metis' };
  return { kind: null, format: 'csv' };
}

/** As `recognise`, but it refuses a file of a kind that is not read. */
export function recogniseSupported(source: Source): Recognised {
  const recognised = recognise(source);
  const { unsupported } = recognised;
  if (unsupported)
    throw unreadable(`The file is ${unsupported.name}, which Berth does not read. ${unsupported.instead}`);
  return recognised;
}
