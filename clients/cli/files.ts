// Reads the files that the user names, where `-` is standard input, and writes the ones they ask for.
import { readFile, stat, writeFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { Refusal } from '../../schemas/refusal.ts';
import { CommandError } from './failure.ts';
import { note } from './output.ts';

export const STDIN = '-';

export interface Input {
  /** For messages. */
  readonly name: string;
  readonly fileName: string | undefined;
  readonly bytes: Uint8Array;
  /** As --encoding names it. */
  readonly encoding?: string;
}

const CAUSES = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['EISDIR', 'it is a folder'],
  ['EACCES', 'permission is denied'],
  ['ENOSPC', 'the disk is full'],
]);
const causeOf = ({ code, message }: NodeJS.ErrnoException): string => CAUSES.get(code ?? '') ?? message;

let hasReadStdin = false;

function readStdin(): Promise<Uint8Array> {
  if (hasReadStdin) throw new CommandError('Standard input can be read only once. Give `-` for one input alone.');
  hasReadStdin = true;
  if (process.stdin.isTTY) note(['Reading standard input. Ctrl-D ends it.']);
  return buffer(process.stdin);
}

export async function readInput(path: string, encoding?: string): Promise<Input> {
  if (path === STDIN) return { name: 'standard input', fileName: undefined, bytes: await readStdin(), encoding };
  const bytes = await readFile(path).catch((error) => {
    throw new CommandError(`Cannot read ${path}: ${causeOf(error)}.`);
  });
  return { name: path, fileName: path, bytes, encoding };
}

/** The readers speak of "the option `ignoreUsed`", which here is a flag. Each kind of input has its own for `format`. */
export const withFlagNames = (detail: string, kind = ''): string =>
  detail.replace(
    /(?:the options? )?`(format|encoding|decimal|seconds|from|to|rate|countRows|metric|sender|unit|reporter|values|clusterName|ignoreUsed)`/g,
    (_, name) => (name === 'format' ? `--${kind}-format` : `--${name.replace(/[A-Z]/, '-$&').toLowerCase()}`),
  );

/** Runs a reader, and names the file in what it refuses. `kind` is given for the readers that take flags. */
export async function parsing<Value>(name: string, read: () => Promise<Value>, kind?: string): Promise<Value> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new CommandError(error.faults.map(({ detail }) => `${name}: ${kind ? withFlagNames(detail, kind) : detail}`));
  }
}

export async function checkNotOverwritten(input: string, output: string | undefined): Promise<void> {
  if (output === undefined || input === STDIN) return;
  const [read, written] = await Promise.all(
    [input, output].map((path) => stat(path, { bigint: true }).catch(() => undefined)),
  );
  if (read?.isFile() && read.dev === written?.dev && read.ino === written.ino)
    throw new CommandError(`The plan would overwrite the input ${input}. Give --output another name.`);
}

export async function writeOutput(path: string, text: string): Promise<void> {
  await writeFile(path, text).catch((error) => {
    throw new CommandError(`Cannot write ${path}: ${causeOf(error)}.`);
  });
}
