// Puts the request of a run together from files and flags. The API checks it.

import { detectKind, locateFaults, type Origin } from '../../formats/index.ts';
import { isObject } from '../../schemas/is-object.ts';
import { LIMITS } from '../../schemas/limits.ts';
import { pointerTo } from '../../schemas/refusal.ts';
import { type Client, ProblemError, type RunRequest } from '../typescript/index.ts';
import type { JobFlags, PlanOutputFlags } from './commands/job-flags.ts';
import { CommandError } from './failure.ts';
import { checkNotOverwritten, type Input, parsing, readInput } from './files.ts';
import { given } from './flags.ts';
import {
  isStoredId,
  type Kind,
  overridden,
  pipedInput,
  placementIn,
  readJsonOrYaml,
  readPart,
  readPlacement,
  readRequest,
} from './inputs.ts';

type Flags = JobFlags & Pick<PlanOutputFlags, 'output'>;
type Parts = Record<Kind | 'request' | 'current', unknown[]>;
/** By part that was read: its file. */
type PartInputs = Map<unknown, Input>;

const SETTINGS = ['options', 'constraints', 'current', 'assignments', 'scheduler', 'schedulers'];
const NO_JOB = [
  'Name the job: its traffic with --traffic, its topology with --topology, or a whole request.',
  'With from,to,rate in flows.csv, try: berth plan flows.csv --nodes 4',
];
const NO_CLUSTER = 'Name the nodes with --cluster nodes.csv, or ask for equal ones with --nodes 4.';

/** A file that holds the rest of a request, for inputs that come from other files. */
async function holdsSettings(input: Input): Promise<boolean> {
  const document = await readJsonOrYaml(input).catch(() => undefined);
  return isObject(document) && SETTINGS.some((field) => field in document);
}

async function kindOf(input: Input): Promise<keyof Parts> {
  const { name, bytes, fileName, encoding } = input;
  if (bytes.length === 0) throw new CommandError([`There is nothing in ${name}.`, ...NO_JOB]);
  const kind = await parsing(name, () => detectKind(bytes, { fileName, encoding }), 'traffic');
  if (kind) return kind;
  if (await holdsSettings(input)) return 'request';
  throw new CommandError(`Cannot tell what ${name} holds. Give it as --traffic, --cluster or --topology.`);
}

function equalNodes(count: number): RunRequest['cluster'] {
  if (count > LIMITS.nodes) throw new CommandError(`--nodes may be at most ${LIMITS.nodes}.`);
  return { nodes: Array.from({ length: count }, (_, index) => ({ id: `node-${index + 1}` })) };
}

function readAs(kind: keyof Parts, input: Input, flags: JobFlags): Promise<unknown> {
  if (kind === 'request') return readRequest(input);
  return kind === 'current' ? placementIn(input) : readPart(kind, input, flags);
}

async function readParts(files: readonly string[], flags: Flags, berth: Client, inputs: PartInputs): Promise<Parts> {
  const parts: Parts = {
    request: [],
    current: [],
    cluster: flags.nodes ? [equalNodes(flags.nodes)] : [],
    topology: [],
    traffic: [],
  };
  async function add(kind: keyof Parts, input: Input): Promise<void> {
    const part = await readAs(kind, input, flags);
    parts[kind].push(part);
    inputs.set(part, input);
  }
  const named = [flags.cluster, flags.topology, flags.traffic, flags.constraints].flatMap((paths) => paths ?? []);
  for (const path of named) await checkNotOverwritten(path, flags.output);
  const namesJob = files.length > 0 || flags.traffic || flags.topology;
  for (const file of namesJob ? files : [pipedInput(NO_JOB)]) {
    const input = await readInput(file, flags.encoding);
    const kind = await kindOf(input);
    // A new plan may well take the place of the last one.
    if (kind !== 'current') await checkNotOverwritten(file, flags.output);
    await add(kind, input);
  }
  for (const kind of ['cluster', 'topology', 'traffic'] as const)
    for (const word of flags[kind] ?? [])
      if (isStoredId(kind, word)) parts[kind].push(word);
      else await add(kind, await readInput(word, flags.encoding));
  if (flags.current !== undefined) parts.current.push(await readPlacement(flags.current, berth, flags.encoding));
  return parts;
}

function onlyOne(parts: Parts, kind: keyof Parts): unknown {
  const noun = kind === 'current' ? 'current placement' : kind;
  if (parts[kind].length > 1) throw new CommandError(`More than one ${noun} is given. Give one.`);
  return parts[kind][0];
}

export async function readConstraints(path: string, encoding: string | undefined): Promise<unknown> {
  const document = await readJsonOrYaml(await readInput(path, encoding));
  return isObject(document) && 'constraints' in document ? document.constraints : document;
}

export function optionsIn(flags: Omit<JobFlags, 'cluster'>): object {
  const { goal, effort, seed, placement, objective, maxMoves, maxRestarts, partial } = flags;
  const imbalance = flags.imbalance === 'none' ? null : flags.imbalance;
  return { goal, effort, seed, imbalance, placement, objective, maxMoves, maxRestarts, partial };
}

export async function readJob(
  files: readonly string[],
  flags: Flags,
  berth: Client,
  inputs: PartInputs = new Map(),
): Promise<RunRequest> {
  const parts = await readParts(files, flags, berth, inputs);
  const whole = (onlyOne(parts, 'request') ?? {}) as Record<string, unknown>;
  const request = {
    ...whole,
    ...given({
      cluster: onlyOne(parts, 'cluster'),
      topology: onlyOne(parts, 'topology'),
      traffic: parts.traffic.length > 1 ? parts.traffic : parts.traffic[0],
      constraints:
        flags.constraints === undefined ? undefined : await readConstraints(flags.constraints, flags.encoding),
      current: onlyOne(parts, 'current'),
      options: overridden(whole.options, optionsIn(flags)),
      scheduler: flags.scheduler,
      name: flags.name,
      job: flags.job,
    }),
  };
  // A whole request may have misspelt these, which the API says better.
  if (parts.request.length === 0 && !request.traffic && !request.topology) throw new CommandError(NO_JOB);
  if (parts.request.length === 0 && !request.cluster) throw new CommandError(NO_CLUSTER);
  return request as RunRequest;
}

/** A part that a flag has changed or made is no longer any file's. */
function originsOf(request: RunRequest, inputs: PartInputs): Origin[] {
  const fields = Object.entries<unknown>(request).flatMap(([field, value]) =>
    field === 'traffic' && Array.isArray(value) && inputs.has(value[0])
      ? value.map((part: unknown, index) => ({ pointer: pointerTo(field, index), field, part }))
      : [{ pointer: pointerTo(field), field, part: value }],
  );
  return fields.flatMap(({ pointer, field, part }) => {
    const input = inputs.get(part) ?? [...inputs].find(([whole]) => isObject(whole) && whole[field] === part)?.[1];
    return input ? { ...input, pointer } : [];
  });
}

/** Reads the job and sends it. What Berth refuses in it is traced to its file and line. */
export async function sendJob<Answer>(
  files: readonly string[],
  flags: Flags,
  berth: Client,
  send: (request: RunRequest) => Promise<Answer>,
): Promise<Answer> {
  const inputs: PartInputs = new Map();
  const request = await readJob(files, flags, berth, inputs);
  try {
    return await send(request);
  } catch (error) {
    if (!(error instanceof ProblemError) || error.kind !== 'invalid-request') throw error;
    const errors = await locateFaults(error.problem.errors, request, originsOf(request, inputs));
    throw new ProblemError({ ...error.problem, errors });
  }
}
