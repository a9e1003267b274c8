// A Flink cluster, a Berth service and the built command, in a folder of their own.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import getPort from 'get-port';
import { Daemons } from '../../testing/daemons.ts';
import { hasEnded } from '../answers.ts';
import { type Flink, newFlinkId } from '../flink.ts';
import type { SharedJob, Workload } from '../share/workload.ts';
import { type Site, startCluster } from './cluster.ts';
import { flinkLibraries, jobsJar, PROJECT } from './installation.ts';

const BERTH = join(PROJECT, 'dist/berth.js');

/** A run of Sessions.java. */
export interface Clicks extends Pick<SharedJob, 'id' | 'slots' | 'priority' | 'arrival'> {
  readonly clicks: number;
  readonly perSecond: number;
}

/** Gives its address. */
async function startBerth(daemons: Daemons, folder: string): Promise<string> {
  const HOST = '127.0.0.1';
  const PORT = String(await getPort({ host: HOST }));
  const env = { HOST, PORT, BERTH_DB: join(folder, 'berth.db'), BERTH_THREADS: '1', BERTH_WARM_UP_MS: '0' };
  daemons.start('berth', [process.execPath, BERTH, 'serve'], { env });
  const url = `http://${HOST}:${PORT}`;
  await daemons.waitFor('Berth', async () => (await fetch(`${url}/healthz`)).ok);
  return url;
}

export class Lab {
  private constructor(
    readonly folder: string,
    readonly jar: string,
    readonly daemons: Daemons,
    readonly flink: Flink,
    readonly site: Site,
    /** The command's environment. */
    readonly env: Record<string, string>,
  ) {}

  static async start(startFlink = startCluster): Promise<Lab> {
    const lib = flinkLibraries();
    const jar = jobsJar(lib);
    const folder = mkdtempSync(join(tmpdir(), 'berth-flink-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
    // A signal would otherwise end this process without the clean-up above.
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
    const daemons = new Daemons(join(folder, 'logs'));
    try {
      const site = { daemons, lib, folder: join(folder, 'flink') };
      const { flink, env } = await startFlink(site);
      return new Lab(folder, jar, daemons, flink, site, { ...env, BERTH_URL: await startBerth(daemons, folder) });
    } catch (error) {
      await daemons.killAll();
      throw error;
    }
  }

  async stop(): Promise<void> {
    await this.daemons.killAll();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Starts `berth flink …`. The caller checks its exit code. */
  command(...args: string[]) {
    return this.commandWith({}, ...args);
  }

  commandWith(variables: Record<string, string>, ...args: string[]) {
    const env = { ...this.env, ...variables };
    const command = execa(process.execPath, [BERTH, 'flink', ...args], { env, stdin: 'ignore', reject: false });
    // The command would retry a dead Flink for ever.
    this.daemons.whileAlive(command).catch(() => command.kill('SIGKILL'));
    return command;
  }

  /** Runs `berth flink … --json` to its end, which must be a success. */
  async json<Answer>(...args: string[]): Promise<Answer> {
    const { failed, message, stdout } = await this.daemons.whileAlive(this.command(...args, '--json'));
    if (failed) throw new Error(message);
    return JSON.parse(stdout);
  }

  /** Submits a job to Flink directly, and gives its id. */
  async submit(entryClass: string | undefined, programArgsList: string[] | undefined): Promise<string> {
    const jobId = newFlinkId();
    const jar = await this.flink.upload(readFileSync(this.jar));
    await this.flink.submit(jar, { jobId, entryClass, programArgsList, parallelism: 1 });
    return jobId;
  }

  async idle(): Promise<void> {
    await this.daemons.waitFor('every job to end', async () => (await this.flink.jobs()).every(hasEnded));
    await this.daemons.waitFor('free slots', async () =>
      (await this.flink.taskManagers()).every((one) => one.freeSlots === one.slotsNumber),
    );
  }

  /** A job that writes its sessions under the name of the trial. */
  sessionsJob(trial: string, { clicks, perSecond, ...job }: Clicks): SharedJob {
    const args = [job.id, String(clicks), String(perSecond), pathToFileURL(join(this.folder, trial, job.id)).href];
    return {
      ...job,
      jar: this.jar,
      entryClass: 'berth.lab.Sessions',
      args,
      backlog: clicks,
      processingRate: perSecond,
    };
  }

  /** Writes the file for `berth flink share`, and gives its path. */
  workload(trial: string, workload: Partial<Workload>): string {
    const path = join(this.folder, trial, 'jobs.json');
    mkdirSync(join(this.folder, trial), { recursive: true });
    writeFileSync(
      path,
      JSON.stringify({ savepoints: pathToFileURL(join(this.folder, 'savepoints')).href, ...workload }),
    );
    return path;
  }

  /** The lines that a job committed, sorted. The name of a file that is not committed begins with a dot. */
  sessions(trial: string, job: string): string[] {
    const folder = join(this.folder, trial, job);
    return readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((path) => basename(path).startsWith('part-'))
      .flatMap((path) => readFileSync(join(folder, path), 'utf8').trimEnd().split('\n'))
      .sort();
  }
}
