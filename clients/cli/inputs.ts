// Turns each of the user's files into the part of a request that it holds.

import { existsSync } from 'node:fs';
import { readAssignments, readCluster, readDocument, readTopology, readTraffic } from '../../formats/index.ts';
import { isObject } from '../../schemas/is-object.ts';
import type { Client, Schemas } from '../typescript/index.ts';
import type { ReadingFlags } from './commands/job-flags.ts';
import { CommandError } from './failure.ts';
import { type Input, parsing, readInput, STDIN, withFlagNames } from './files.ts';
import { given } from './flags.ts';
import { note, warningLines } from './output.ts';

export type Kind = 'cluster' | 'topology' | 'traffic';

const ID_PREFIXES = { cluster: 'cluster', topology: 'topology', traffic: 'snapshot', run: 'run' } as const;

/** A file of that name wins. */
export const isStoredId = (kind: Kind | 'run', word: string): boolean =>
  new RegExp(`^${ID_PREFIXES[kind]}_[0-9a-z]{16,}$`, 'i').test(word) && !existsSync(word);

function read(kind: Kind, { bytes, fileName, encoding }: Input, flags: ReadingFlags) {
  const { decimal, seconds, from, to, rate, countRows, unit, ignoreUsed } = flags;
  const { metric, sender, reporter, values, clusterName } = flags;
  const file = { fileName, encoding };
  if (kind === 'topology') return readTopology(bytes, given({ ...file, format: flags.topologyFormat }));
  if (kind === 'cluster')
    return readCluster(bytes, given({ ...file, format: flags.clusterFormat, decimal, ignoreUsed }));
  const options = { decimal, seconds, from, to, rate, countRows, unit, metric, sender, reporter, values, clusterName };
  return readTraffic(bytes, given({ ...file, format: flags.trafficFormat, ...options }));
}

/** Says what the reader assumed. */
export async function readPart(kind: Kind, input: Input, flags: ReadingFlags): Promise<unknown> {
  const { value, warnings } = await parsing(input.name, async () => read(kind, input, flags), kind);
  note(warningLines(warnings.map(({ detail }) => ({ detail: `${input.name}: ${withFlagNames(detail, kind)}` }))));
  return value;
}

export const readPartOrId = async (kind: Kind, word: string, flags: ReadingFlags): Promise<unknown> =>
  isStoredId(kind, word) ? word : readPart(kind, await readInput(word, flags.encoding), flags);

export const readJsonOrYaml = ({ name, bytes, fileName, encoding }: Input): Promise<unknown> =>
  parsing(name, () => readDocument(bytes, { fileName, encoding }));

export async function readRequest(input: Input): Promise<Record<string, unknown>> {
  const request = await readJsonOrYaml(input);
  if (isObject(request)) return request;
  throw new CommandError(`${input.name} is not a request, which is one object in JSON or YAML.`);
}

/** Standard input stands in for a file that was not named, unless it is a terminal, where the command would seem hung. */
export function pipedInput(otherwise: readonly string[]): string {
  if (process.stdin.isTTY) throw new CommandError(otherwise);
  return STDIN;
}

export const placementIn = ({ name, bytes, fileName, encoding }: Input): Promise<Schemas['Assignment'][]> =>
  parsing(name, () => readAssignments(bytes, { fileName, encoding }));

export async function readPlacement(word: string, berth: Client, encoding?: string): Promise<Schemas['Assignment'][]> {
  if (isStoredId('run', word)) return (await berth.getPlan({ id: word })).assignments;
  return placementIn(await readInput(word, encoding));
}

/** Flags win over the request's own fields. What is no object is left for the API to refuse. */
export function overridden(fields: unknown, overrides: object): unknown {
  const chosen = given(overrides);
  if (Object.keys(chosen).length === 0 || !(fields === undefined || isObject(fields))) return fields;
  return { ...fields, ...chosen };
}
