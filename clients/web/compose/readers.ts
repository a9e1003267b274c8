// Reads a dropped file with the shared readers. They are large, so this file is loaded only when one is needed.
import './jitless.ts';
import { z } from 'zod';
import {
  detectKind,
  locateFaults,
  readAssignments,
  readCluster,
  readDocument,
  readTopology,
  readTraffic,
} from '../../../formats/index.ts';
import { ComparedSchedulers } from '../../../schemas/comparison.ts';
import { ClusterFileOptions, TopologyFileOptions, TrafficFileOptions } from '../../../schemas/files.ts';
import { type Fault, Refusal } from '../../../schemas/refusal.ts';
import { RunRequest } from '../../../schemas/run.ts';
import { firstFaults } from '../../../schemas/validation/faults.ts';
import { counted } from '../words.ts';
import type { Content, Input, Kind, OptionField, Outcome } from './inputs.ts';

export { PLAN_FILES, writePlan } from '../../../formats/index.ts';

type Options = { fileName: string; encoding?: string };

const refusal = (detail: string): Refusal => new Refusal('invalid-request', [{ pointer: '', detail }]);

async function readObject(bytes: Uint8Array, { fileName, encoding }: Options): Promise<object> {
  const value = await readDocument(bytes, { fileName, encoding });
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw refusal('A request is a JSON or YAML object.');
}

/** Other files and the page may give the rest. */
const PartialRequest = RunRequest.extend({ schedulers: ComparedSchedulers }).partial();

/** Throws what `request` would meet on being dropped back. */
export function checkShape(request: object): void {
  const faults = firstFaults(PartialRequest, request);
  const unsaved = { pointer: '', detail: 'The request is not saved, since it could not be opened again.' };
  if (faults.length > 0) throw new Refusal('invalid-request', [unsaved, ...faults]);
}

const READERS: Record<Kind, (bytes: Uint8Array, options: Options) => Promise<Content>> = {
  async traffic(bytes, options) {
    const { value, format, warnings } = await readTraffic(bytes, options);
    const size = value.matrix ? counted(value.matrix.tasks.length, 'task') : counted(value.flows?.length ?? 0, 'flow');
    return { part: { traffic: value }, summary: `${size}, read as ${format}`, warnings };
  },
  async cluster(bytes, options) {
    const { value, format, warnings } = await readCluster(bytes, options);
    return { part: { cluster: value }, summary: `${counted(value.nodes.length, 'node')}, read as ${format}`, warnings };
  },
  async topology(bytes, options) {
    const { value, format, warnings } = await readTopology(bytes, options);
    return {
      part: { topology: value },
      summary: `${counted(value.components.length, 'component')}, read as ${format}`,
      warnings,
    };
  },
  async current(bytes, options) {
    const current = await readAssignments(bytes, options);
    return { part: { current }, summary: counted(current.length, 'task'), warnings: [] };
  },
  async request(bytes, options) {
    const part = await readObject(bytes, options);
    // The editor can show only what has the right shape.
    const origin = { ...options, name: options.fileName, bytes, pointer: '' };
    const faults = await locateFaults(firstFaults(PartialRequest, part), part, [origin]);
    if (faults.length > 0) throw new Refusal('invalid-request', faults);
    return { part, summary: `Has ${Object.keys(part).join(', ')}`, warnings: [] };
  },
  async batch(bytes, options) {
    return { part: await readObject(bytes, options), summary: 'Jobs that share a cluster', warnings: [] };
  },
  async timetable(bytes, options) {
    return { part: await readObject(bytes, options), summary: 'Jobs that share workers over time', warnings: [] };
  },
};

const OPTIONS: Partial<Record<Kind, z.ZodType>> = {
  traffic: TrafficFileOptions,
  cluster: ClusterFileOptions,
  topology: TopologyFileOptions,
};

function fieldsOf(kind: Kind): OptionField[] {
  const properties = (OPTIONS[kind] && z.toJSONSchema(OPTIONS[kind]).properties) ?? {};
  return Object.entries(properties).map(([name, field]) => ({ name, ...(field as Omit<OptionField, 'name'>) }));
}

function typedOptions(fields: readonly OptionField[], given: Input['options']): object {
  const typed = ({ name, type }: OptionField) =>
    type === 'number' ? Number(given[name]) : type === 'boolean' ? given[name] === 'true' : given[name];
  return Object.fromEntries(fields.filter(({ name }) => given[name]).map((field) => [field.name, typed(field)]));
}

/** A plan's JSON, or its table with more columns, could pass for a cluster. So a placement is tried for first. */
async function kindOf(bytes: Uint8Array, options: Options): Promise<Kind> {
  const detected = await detectKind(bytes, options);
  if (detected === 'request')
    return 'jobs' in (await readObject(bytes, options).catch(() => ({}))) ? 'batch' : 'request';
  if (detected === 'topology' || detected === 'current') return detected;
  const placed = await readAssignments(bytes, options).catch(() => []);
  if (placed.length > 0 && new Set(placed.map(({ task }) => task)).size === placed.length) return 'current';
  if (detected) return detected;
  const document = await readObject(bytes, options).catch(() => ({}));
  if ('workers' in document && 'jobs' in document) return 'timetable';
  // What is wrong with a file of no known kind is best told by the reader of the commonest.
  return Object.keys(document).some((field) => field in PartialRequest.shape) ? 'request' : 'traffic';
}

export async function readInput({ file, kind: given, options }: Input): Promise<Outcome> {
  const named = { fileName: file.name, encoding: options.encoding || undefined };
  let kind = given ?? 'traffic';
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    kind = given ?? (await kindOf(bytes, named));
    const content = await READERS[kind](bytes, { ...named, ...typedOptions(fieldsOf(kind), options) });
    return { kind, fields: fieldsOf(kind), content };
  } catch (error) {
    return { kind, fields: fieldsOf(kind), error };
  }
}

/** A fault that is traced to a file needs its pointer no more. */
export async function locate(
  faults: readonly Fault[],
  request: object,
  sources: readonly [string, Input][],
): Promise<Fault[]> {
  const origins = sources.map(async ([pointer, { file, options }]) => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return { pointer, name: file.name, fileName: file.name, encoding: options.encoding || undefined, bytes };
  });
  const located = await locateFaults(faults, request, await Promise.all(origins));
  return located.map((fault, at) => (fault.detail === faults[at].detail ? fault : { ...fault, pointer: '' }));
}
