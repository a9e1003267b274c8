// Flink's daemons on loopback.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import getPort from 'get-port';
import type { Daemons } from '../../testing/daemons.ts';
import { Flink } from '../flink.ts';

const TASK_MANAGERS = ['tm1', 'tm2'];
export const LOOPBACK = '127.0.0.1';
const JVM = [
  '-Xmx512m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '--add-opens=java.base/java.util=ALL-UNNAMED',
  '--add-opens=java.base/java.lang=ALL-UNNAMED',
];

/** Flink's launch scripts would work these out. Without the scripts, every one has to be given. */
const MEMORY = {
  'task.heap.size': '256m',
  'task.off-heap.size': '0m',
  'framework.heap.size': '128m',
  'framework.off-heap.size': '128m',
  'managed.size': '32m',
  'network.min': '64m',
  'network.max': '64m',
  'jvm-metaspace.size': '256m',
  'jvm-overhead.min': '192m',
  'jvm-overhead.max': '192m',
};

const settings = (folder: string, restPort: number, rpcPort: number): object => ({
  rest: { address: LOOPBACK, 'bind-address': LOOPBACK, port: restPort },
  jobmanager: { 'rpc.address': LOOPBACK, 'rpc.port': rpcPort, 'bind-host': LOOPBACK, scheduler: 'adaptive' },
  taskmanager: { host: LOOPBACK, 'bind-host': LOOPBACK, numberOfTaskSlots: 2, 'cpu.cores': 2, memory: MEMORY },
  'io.tmp.dirs': folder,
  'web.tmpdir': folder,
  'execution.checkpointing.dir': pathToFileURL(join(folder, 'checkpoints')).href,
  // The rest shortens waits that suit jobs of hours, and not of seconds.
  'metrics.fetcher.update-interval': '500ms',
  'web.refresh-interval': '200ms',
  'cluster.registration.error-delay': '500ms',
  'jobmanager.adaptive-scheduler.executing.cooldown-after-rescaling': '1s',
});

export interface Site {
  readonly daemons: Daemons;
  /** The folder of Flink's jars. */
  readonly lib: string;
  readonly folder: string;
}

export interface Cluster {
  readonly flink: Flink;
  /** What the command needs in order to reach it. */
  readonly env: Record<string, string>;
}

/** Writes the configuration that every daemon reads, and gives the port of the REST API. */
export async function configure({ folder }: Site, more: object = {}): Promise<number> {
  const [restPort, rpcPort] = [await getPort({ host: LOOPBACK }), await getPort({ host: LOOPBACK })];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'config.yaml'), JSON.stringify({ ...settings(folder, restPort, rpcPort), ...more }));
  return restPort;
}

export function startJava({ daemons, lib }: Site, name: string, ...args: string[]): void {
  daemons.start(name, ['java', ...JVM, '-cp', join(lib, '*'), ...args]);
}

const RUNTIME = 'org.apache.flink.runtime';

export const startJobManager = (site: Site): void =>
  startJava(site, 'jobmanager', `${RUNTIME}.entrypoint.StandaloneSessionClusterEntrypoint`, '-c', site.folder);

export function startTaskManager(site: Site, id: string): void {
  const main = `${RUNTIME}.taskexecutor.TaskManagerRunner`;
  startJava(site, id, main, '-c', site.folder, '-D', `taskmanager.resource-id=${id}`);
}

/** A standalone cluster: a JobManager, and two TaskManagers of two slots. */
export async function startCluster(site: Site): Promise<Cluster> {
  const flink = new Flink(`http://${LOOPBACK}:${await configure(site)}`);
  startJobManager(site);
  for (const id of TASK_MANAGERS) startTaskManager(site, id);
  const areUp = async (): Promise<boolean> => (await flink.taskManagers()).length === TASK_MANAGERS.length;
  await site.daemons.waitFor('two TaskManagers', areUp);
  return { flink, env: { FLINK_URL: flink.url } };
}
