// A standalone Flink cluster on loopback: a JobManager, and two TaskManagers of two slots.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import getPort from 'get-port';
import type { Daemons } from '../../testing/daemons.ts';
import { Flink } from '../flink.ts';

const TASK_MANAGERS = ['tm1', 'tm2'];
const LOOPBACK = '127.0.0.1';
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

export async function startCluster(daemons: Daemons, lib: string, folder: string): Promise<Flink> {
  const [restPort, rpcPort] = [await getPort({ host: LOOPBACK }), await getPort({ host: LOOPBACK })];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'config.yaml'), JSON.stringify(settings(folder, restPort, rpcPort)));
  const start = (name: string, main: string, ...args: string[]) =>
    daemons.start(name, [
      'java',
      ...JVM,
      '-cp',
      join(lib, '*'),
      `org.apache.flink.runtime.${main}`,
      '-c',
      folder,
      ...args,
    ]);
  start('jobmanager', 'entrypoint.StandaloneSessionClusterEntrypoint');
  for (const id of TASK_MANAGERS) start(id, 'taskexecutor.TaskManagerRunner', '-D', `taskmanager.resource-id=${id}`);
  const flink = new Flink(`http://${LOOPBACK}:${restPort}`);
  await daemons.waitFor('two TaskManagers', async () => (await flink.taskManagers()).length === TASK_MANAGERS.length);
  return flink;
}
