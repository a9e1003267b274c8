import { basename, extname } from 'node:path';
import { isObject } from '../../../schemas/is-object.ts';
import { type Client, ProblemError, type Schemas } from '../../typescript/index.ts';
import { type Connection, type ConnectionFlags, type Host, withBerth } from '../connection.ts';
import { CommandError, EXIT } from '../failure.ts';
import { readInput } from '../files.ts';
import { given } from '../flags.ts';
import { overridden, pipedInput, readPartOrId, readRequest } from '../inputs.ts';
import { interruptibly } from '../interrupt.ts';
import { optionsIn } from '../job.ts';
import { print, printJson } from '../output.ts';
import { showProgress, withProgress } from '../progress.ts';
import { batchView } from '../views/batch.ts';
import type { JobFlags, ViewFlags } from './job-flags.ts';

interface Flags extends Omit<JobFlags, 'cluster'>, ConnectionFlags, ViewFlags {
  cluster?: string;
  load?: number;
  loseRack?: string[];
  loseNode?: string[];
}

const NO_JOBS = ['Name a file with the `cluster` and its `jobs`, or a file for each job and the nodes with --cluster.'];
const WAIT_SECONDS = 5;

/** A file is a batch, or the request of one job. Together they may hold one cluster. */
async function readFiles(files: readonly string[]): Promise<{ whole: Record<string, unknown>; clusters: Set<string> }> {
  const whole: Record<string, unknown> = {};
  const jobs: unknown[] = [];
  const clusters = new Set<string>();
  let batchFile: string | undefined;
  for (const file of files) {
    const input = await readInput(file);
    const { cluster, ...document } = await readRequest(input);
    if (cluster !== undefined) {
      clusters.add(JSON.stringify(cluster));
      whole.cluster = cluster;
    }
    if ('jobs' in document || 'clusterName' in document) {
      if (batchFile) throw new CommandError(`Both ${batchFile} and ${input.name} hold \`jobs\`. Give one such file.`);
      batchFile = input.name;
      Object.assign(whole, document);
      jobs.push(...[document.jobs ?? []].flat());
    } else if ('topology' in document || 'traffic' in document) {
      const name =
        input.fileName && document.job === undefined ? basename(input.fileName, extname(input.fileName)) : undefined;
      jobs.push({ ...given({ name }), ...document });
    } else throw new CommandError([`${input.name} has no \`jobs\`, and no \`topology\` or \`traffic\`.`, ...NO_JOBS]);
  }
  return { whole: { ...whole, ...(jobs.length > 0 && { jobs }) }, clusters };
}

function whatIfOf(own: unknown, { load, loseRack: racks, loseNode: nodes }: Flags): unknown {
  const lose = overridden(isObject(own) ? own.lose : undefined, { racks, nodes });
  return overridden(own, { load, lose });
}

async function readBatch(files: readonly string[], flags: Flags): Promise<Schemas['BatchRequest']> {
  const { whole, clusters } = await readFiles(files.length > 0 || flags.clusterName ? files : [pipedInput(NO_JOBS)]);
  const clusterName = flags.clusterName ?? whole.clusterName;
  const cluster = flags.cluster === undefined ? undefined : await readPartOrId('cluster', flags.cluster, flags);
  if (!cluster && clusters.size > 1)
    throw new CommandError('The files hold different clusters. Name the one to use with --cluster.');
  if (!cluster && clusters.size === 0 && !clusterName)
    throw new CommandError('Name the nodes with --cluster nodes.csv.');
  const options = overridden(whole.options, optionsIn(flags));
  return {
    ...whole,
    ...given({ cluster, clusterName, options, whatIf: whatIfOf(whole.whatIf, flags), name: flags.name }),
  } as Schemas['BatchRequest'];
}

/** Queued, since a large batch takes longer than an answer may. Ctrl-C cancels it. */
async function planRemotely(
  berth: Client,
  body: Schemas['BatchRequest'],
  signal: AbortSignal,
): Promise<Schemas['StoredBatch']> {
  const { runs: _, ...queued } = await berth.createBatch({ body, headers: { prefer: 'respond-async' } });
  const { id } = queued;
  let batch = queued;
  try {
    while (batch.status === 'queued' || batch.status === 'running') {
      showProgress(batch.progress);
      batch = await berth.getBatch({ id, query: { wait: WAIT_SECONDS }, signal });
    }
  } catch (error) {
    if (signal.aborted) await berth.cancelBatch({ id, retries: 0 }).catch(() => undefined);
    throw error;
  }
  if (batch.error) throw new ProblemError(batch.error);
  if (batch.status === 'cancelled') throw new CommandError(`The batch ${id} was cancelled.`, EXIT.failed);
  return batch;
}

async function planned({ berth, place }: Connection, body: Schemas['BatchRequest']): Promise<Schemas['Batch']> {
  if (place !== 'server') return berth.createBatch({ body });
  const batch = await interruptibly((signal) => planRemotely(berth, body, signal));
  const runs: Schemas['Run'][] = [];
  for (const id of batch.runIds) runs.push(await berth.getRun({ id }));
  return { ...batch, runs };
}

export async function batch(host: Host, files: string[], flags: Flags): Promise<void> {
  const body = await readBatch(files, flags);
  const answer = await withBerth(host, flags, (connection) =>
    withProgress('Planning', () => planned(connection, body)),
  );
  if (flags.json) printJson(answer);
  else print(batchView(answer, flags));
  if (answer.summary.failed > 0) process.exitCode = EXIT.pastLimits;
}
