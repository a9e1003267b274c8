import { copyFileSync, linkSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { stringify } from 'yaml';
import type { Command } from '../../testing/daemons.ts';
import { HUB_ADDRESS, type LabNode, NODES } from './nodes.ts';
import { LAB_JAR, PLUGIN_JAR, STORM_JARS } from './paths.ts';
import { cgroupOf } from './sandbox.ts';
import { type Conf, clusterConf, QUICK_JVM, supervisorConf } from './storm-yaml.ts';

const NOT_FOR_WORKERS = /^(storm-server|rocksdbjni)/;

const logConfiguration = (file: string): string => `<configuration shutdownHook="disable">
  <appenders><File name="log" fileName="${file}"><PatternLayout pattern="%d %p %c{1} %m%n"/></File></appenders>
  <loggers><logger name="berth" level="info"/><root level="warn"><appender-ref ref="log"/></root></loggers>
</configuration>`;

/** A Storm home as its distribution lays it out, made from Maven's jars, with the plug-in copied into `extlib`. */
export class Installation {
  readonly home: string;
  readonly logs: string;
  readonly topologyJar: string;
  private readonly java = execaSync('command -v java', { shell: true }).stdout;

  constructor(
    readonly folder: string,
    overrides: Conf,
    lanes: number,
  ) {
    this.home = join(folder, 'storm');
    this.logs = join(folder, 'logs');
    this.topologyJar = join(this.home, 'topologies.jar');
    mkdirSync(this.logs, { recursive: true });
    this.copyJars();
    this.write('log4j2/cluster.xml', logConfiguration(`${this.logs}/\${sys:daemon.name}.log`));
    this.write('log4j2/worker.xml', logConfiguration(`${this.logs}/workers.log`));
    const hosts = NODES.map((node) => `${node.address} ${node.id}\n`).join('');
    this.write('hosts', `127.0.0.1 localhost ${hostname()}\n${HUB_ADDRESS} nimbus\n${hosts}`);
    const conf = { ...clusterConf(folder), ...overrides };
    this.write('conf/storm.yaml', stringify(conf));
    for (const node of NODES) {
      this.write(`${node.id}/storm.yaml`, stringify({ ...conf, ...supervisorConf(folder, node, lanes) }));
      this.write(`${node.id}/bin/java`, this.workerLauncher(node));
    }
  }

  /** It logs to `NAME.log`. `conf` is the folder of the storm.yaml that it reads: a node's id, or the cluster's. */
  daemon(name: string, mainClass: string, conf = 'conf'): Command {
    const classPath = ['lib/*', 'extlib/*', 'topologies.jar', conf].map((entry) => join(this.home, entry));
    return [
      this.java,
      ...QUICK_JVM,
      '-Xmx512m',
      '-Dzookeeper.forceSync=no',
      `-Djdk.net.hosts.file=${this.home}/hosts`,
      `-Ddaemon.name=${name}`,
      `-Dstorm.home=${this.home}`,
      `-Dstorm.log.dir=${this.logs}/${name}`,
      `-Dlog4j.configurationFile=${this.home}/log4j2/cluster.xml`,
      ...['-cp', classPath.join(':'), mainClass],
    ];
  }

  supervisorEnvironment(node: LabNode): NodeJS.ProcessEnv {
    return { JAVA_HOME: join(this.home, node.id), STORM_CONF_DIR: join(this.home, node.id) };
  }

  /** Archives the classes that a worker has loaded so far, which halves the start of every later one. */
  archiveWorkerClasses(): void {
    const [list] = readdirSync(this.home).filter((file) => file.startsWith('classes.'));
    execaSync(this.java, [
      '-Xshare:dump',
      `-XX:SharedClassListFile=${this.home}/${list}`,
      `-XX:SharedArchiveFile=${this.home}/worker.jsa`,
      ...['-cp', `${this.home}/lib-worker/*:${this.home}/extlib/*`],
    ]);
  }

  /** The supervisor's `java`: a script that puts the worker in its node's cgroup, and skips Storm's log-writer JVM. */
  private workerLauncher(node: LabNode): string {
    const enter = cgroupOf(node.id).memberFiles.map((file) => `echo 0 > ${file}`);
    return `#!/bin/sh
set -e
while [ "$1" != -server ]; do shift; done
${enter.join('\n')}
classes=-XX:DumpLoadedClassList=${this.home}/classes.$$
if [ -f ${this.home}/worker.jsa ]; then classes=-XX:SharedArchiveFile=${this.home}/worker.jsa; fi
exec taskset -c ${node.core} ${this.java} $classes -Djdk.net.hosts.file=${this.home}/hosts "$@"
`;
  }

  private copyJars(): void {
    for (const folder of ['lib', 'lib-worker', 'extlib']) mkdirSync(join(this.home, folder), { recursive: true });
    for (const jar of readdirSync(STORM_JARS)) {
      copyFileSync(join(STORM_JARS, jar), join(this.home, 'lib', jar));
      if (!NOT_FOR_WORKERS.test(jar)) linkSync(join(this.home, 'lib', jar), join(this.home, 'lib-worker', jar));
    }
    copyFileSync(PLUGIN_JAR, join(this.home, 'extlib/berth-storm.jar'));
    copyFileSync(LAB_JAR, this.topologyJar);
  }

  private write(path: string, text: string): void {
    mkdirSync(join(this.home, path, '..'), { recursive: true });
    writeFileSync(join(this.home, path), text, { mode: 0o755 });
  }
}
