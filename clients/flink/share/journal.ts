// The record of a share: one line of JSON for each step, on disk before the step is taken.
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { CommandError } from '../../cli/failure.ts';

const Figures = z.object({
  meanWaitingSeconds: z.number(),
  meanTurnaroundSeconds: z.number().nullable(),
  weightedTurnaroundSeconds: z.number().nullable(),
  makespanSeconds: z.number(),
  utilisation: z.number(),
  preemptions: z.number(),
  jobs: z.array(
    z.object({
      id: z.string(),
      waitingSeconds: z.number(),
      turnaroundSeconds: z.number().nullable(),
      preemptions: z.number(),
    }),
  ),
});
export type Figures = z.infer<typeof Figures>;

const JournalHeader = z.object({
  journal: z.literal(1),
  beganAt: z.iso.datetime(),
  fingerprint: z.string(),
  slots: z.number(),
  predicted: Figures,
});
export type JournalHeader = z.infer<typeof JournalHeader>;

/** `at` is in seconds since `beganAt`. `start` and `stop` are intentions; the others are what Flink was seen to do. */
const Base = z.object({ at: z.number(), job: z.string() });
const Step = z.discriminatedUnion('step', [
  Base.extend({
    step: z.literal('start'),
    flinkId: z.string().regex(/^[0-9a-f]{32}$/),
    jobManager: z.string().optional(),
  }),
  Base.extend({ step: z.literal('running') }),
  Base.extend({ step: z.literal('stop'), triggerId: z.string().regex(/^[0-9a-f]{32}$/) }),
  Base.extend({ step: z.literal('stop-failed'), reason: z.string() }),
  Base.extend({ step: z.literal('stopped'), savepoint: z.string(), processed: z.number() }),
  Base.extend({ step: z.literal('finished'), processed: z.number() }),
  Base.extend({ step: z.literal('failed'), reason: z.string() }),
]);
export type Step = z.infer<typeof Step>;

export interface History {
  readonly header: JournalHeader;
  readonly steps: readonly Step[];
}

const OPENING = '{"journal":';

function parseLine<Entry>(path: string, schema: z.ZodType<Entry>, line: string, number: number): Entry {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    throw new CommandError(
      `Line ${number} of ${path} is not part of a journal that this version can read. ` +
        'The file was left as it is; --journal names another.',
    );
  }
}

/** A last line without its end was cut off while it was written, so its step was never taken. */
export function readJournal(path: string): History | undefined {
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [''];
  if (lines.length === 1) {
    if (OPENING.startsWith(lines[0].slice(0, OPENING.length))) return undefined;
  } else lines.pop();
  const [first, ...rest] = lines;
  const header = parseLine(path, JournalHeader, first, 1);
  return { header, steps: rest.map((line, at) => parseLine(path, Step, line, at + 2)) };
}

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A lock whose process is gone is taken over. */
function lock(path: string): void {
  if (existsSync(path)) {
    const holder = Number(readFileSync(path, 'utf8'));
    if (isAlive(holder))
      throw new CommandError(`Process ${holder} is carrying out this share. If it is not, delete ${path}.`);
    rmSync(path);
  }
  writeFileSync(path, String(process.pid), { flag: 'wx' });
}

function flush(path: string, flags: string, write?: (file: number) => void): void {
  const file = openSync(path, flags);
  try {
    write?.(file);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

export class Journal {
  /** What it held when it was opened. */
  readonly history: History | undefined;
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
    lock(`${path}.lock`);
    try {
      this.history = readJournal(path);
      if (existsSync(path)) truncateSync(path, readFileSync(path).lastIndexOf('\n') + 1);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  append(entry: JournalHeader | Step): void {
    flush(this.#path, 'a', (file) => writeFileSync(file, `${JSON.stringify(entry)}\n`));
    // A new file survives a power cut only once its folder is flushed too, which Windows cannot do.
    if ('journal' in entry && process.platform !== 'win32') flush(dirname(this.#path), 'r');
  }

  close(): void {
    rmSync(`${this.#path}.lock`, { force: true });
  }
}
