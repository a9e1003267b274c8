import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Writable } from 'node:stream';
import { group } from 'd3-array';
import type { Assignment } from '../../../schemas/plan-request.ts';
import { daemons } from './daemons.ts';
import { Installation } from './installation.ts';
import { createNetwork, type LabNode, NODES, onNode } from './nodes.ts';
import { Panel } from './panel.ts';
import { cgroupOf, sandboxFolder } from './sandbox.ts';
import type { Conf } from './storm-yaml.ts';
import { type Workload, workloadConf } from './workloads.ts';

export interface Description {
  /** What Storm's UI shows as the topology's scheduler info. */
  readonly status: string;
  readonly assignments: Assignment[];
}

export const supervisorName = (node: LabNode): string => `supervisor-${node.id}`;

/** ZooKeeper, Nimbus and a supervisor on each node. They last as long as the sandbox. */
export class StormCluster {
  readonly installation: Installation;
  private readonly commands: Writable;
  private readonly answers: AsyncIterator<string>;
  private submissions = 0;

  /** A lane is a separate set of ports on every node, so that several topologies can each see an empty cluster. */
  static async start(overrides: Conf, lanes = 1): Promise<StormCluster> {
    createNetwork();
    const cluster = new StormCluster(overrides, lanes);
    await cluster.nextAnswer();
    cluster.startNimbus();
    cluster.startSupervisors();
    await daemons().waitFor('the supervisors', async () => (await cluster.ask('supervisors')) === NODES.length, {
      everyMs: 500,
    });
    return cluster;
  }

  private constructor(overrides: Conf, lanes: number) {
    this.installation = new Installation(sandboxFolder(), overrides, lanes);
    const command = this.installation.daemon('console', 'berth.lab.Console');
    const zookeeperData = join(sandboxFolder(), 'zookeeper');
    const { stdin, stdout } = daemons().start('console', [...command, zookeeperData], { interactive: true });
    if (!stdin || !stdout) throw new Error('The console has no pipes.');
    this.commands = stdin;
    this.answers = createInterface(stdout)[Symbol.asyncIterator]();
  }

  /** Its spouts emit nothing until their rate is set through the panel. */
  async submit(name: string, workload: Workload, conf: Conf): Promise<Panel> {
    const panel = new Panel(join(sandboxFolder(), `panel-${this.submissions++}`));
    await this.ask('submit', {
      name,
      topology: workload.id,
      jar: this.installation.topologyJar,
      conf: { ...workloadConf(workload), 'lab.panel': panel.path, ...conf },
    });
    return panel;
  }

  describe(name: string): Promise<Description> {
    return this.ask('describe', { name });
  }

  /**
   * Waits until each node runs as many of the topology's workers as it is assigned. Before that its supervisor may
   * still be downloading the topology, and would halt if the assignment changed.
   */
  async waitForWorkers(name: string): Promise<void> {
    await daemons().waitFor(`the workers of ${name} to be launched`, async () => {
      const { assignments } = await this.describe(name);
      const slots = group(
        assignments,
        ({ node }) => node,
        ({ slot }) => slot,
      );
      return slots.size > 0 && [...slots].every(([node, assigned]) => workersOf(name, [node]).length >= assigned.size);
    });
  }

  /** As `storm rebalance NAME -w 0 -t CONF` does, once the workers are launched. */
  async rebalance(name: string, conf: Conf): Promise<void> {
    await this.waitForWorkers(name);
    await this.ask('rebalance', { name, conf });
  }

  async kill(...names: string[]): Promise<void> {
    const others = (await this.ask<number>('topologies')) - names.length;
    for (const name of names) await this.ask('kill', { name });
    await daemons().waitFor(`${names} to go`, async () => (await this.ask('topologies')) === others, { everyMs: 50 });
  }

  /** Kills the last topologies, and ends their workers at once rather than wait for their orderly shutdown. */
  async clear(...names: string[]): Promise<void> {
    await this.kill(...names);
    await daemons().waitFor('their workers to end', () => NODES.every((node) => killWorkers(node) === 0), {
      everyMs: 50,
    });
  }

  /** Kills the node's supervisor and workers, as a power cut would. */
  async loseNode(node: LabNode): Promise<void> {
    await daemons().kill(supervisorName(node));
    killWorkers(node);
  }

  startNimbus(): void {
    daemons().start('nimbus', this.installation.daemon('nimbus', 'org.apache.storm.daemon.nimbus.Nimbus'));
  }

  async killNimbus(): Promise<void> {
    await daemons().kill('nimbus');
  }

  private startSupervisors(): void {
    const { installation } = this;
    for (const node of NODES) {
      const name = supervisorName(node);
      const command = installation.daemon(name, 'org.apache.storm.daemon.supervisor.Supervisor', node.id);
      daemons().start(name, onNode(node, command), { env: installation.supervisorEnvironment(node) });
    }
  }

  private async nextAnswer(): Promise<string> {
    const line = await daemons().whileAlive(this.answers.next());
    // Its output closes just before its exit is known, and the exit's error says more.
    if (line.done) await daemons().waitFor('the console to exit', () => false, { seconds: 5 });
    return line.value;
  }

  private async ask<T>(verb: string, details: object = {}): Promise<T> {
    daemons().assertAlive();
    this.commands.write(`${JSON.stringify({ verb, ...details })}\n`);
    const answer: { result: T; error?: string } = JSON.parse(await this.nextAnswer());
    if (answer.error) throw new Error(`Nimbus refused "${verb}": ${answer.error}`);
    return answer.result;
  }
}

/** The ids of the topology's processes. Their arguments include its id, which is the name followed by a dash and numbers. */
export function workersOf(topology: string, nodes: readonly string[] = NODES.map(({ id }) => id)): number[] {
  const runsIt = (pid: number): boolean => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(`\0${topology}-`);
  return nodes.flatMap((node) => cgroupOf(node).members.filter(runsIt));
}

function killWorkers(node: LabNode): number {
  const workers = cgroupOf(node.id).members;
  for (const worker of workers) {
    try {
      process.kill(worker, 'SIGKILL');
    } catch {
      // It has ended since it was listed.
    }
  }
  return workers.length;
}
