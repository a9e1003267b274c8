// One server holds many jobs of 100 tasks, each of which posts its traffic once a minute and follows its assignment. The
// minutes are replayed as fast as the server takes them, so its load is its CPU time over the time that they stand for.
import { Command } from 'commander';
import { mean, range } from 'd3-array';
import { type Client, createClient, type Schemas } from '../../clients/typescript/index.ts';
import { Random } from '../../engine/lib/random.ts';
import { run, wholeNumber } from '../command.ts';
import { print } from '../report.ts';
import { createKey, type Headers, inFolder, readMetrics, startBerth, using } from './berth.ts';
import { conclude } from './load.ts';

const COMPONENTS = 10;
const AT_ONCE = 8;
const NOISE = 0.2;
const MB = 2 ** 20;

const timeOf = (minute: number): string => new Date(Date.UTC(2020, 0, 1, 0, minute)).toISOString();

class Orchestrator {
  readonly #id: string;
  readonly #berth: Client;
  readonly #random: Random;
  readonly #flows: Schemas['Flow'][];
  #version = 0;
  changes = 0;

  constructor(berth: Client, index: number) {
    this.#id = `job-${index}`;
    this.#berth = berth;
    this.#random = new Random(index + 1);
    this.#flows = range(1, COMPONENTS).map((to) => ({
      from: `c${this.#random.below(to)}`,
      to: `c${to}`,
      rate: 100 + this.#random.below(2000),
      routing: to % 2 ? 'local' : 'fixed',
    }));
  }

  async register(): Promise<void> {
    const cluster = { nodes: range(10).map((node) => ({ id: `n${node}`, rack: `r${node % 2}`, cores: 8 })) };
    const components = range(COMPONENTS).map((component) => ({ id: `c${component}`, parallelism: 10 }));
    const topology = { components, streams: this.#flows.map(({ from, to }) => ({ from, to })) };
    await this.#berth.putJob({ id: this.#id, body: { cluster, topology, at: timeOf(0) } });
    await this.#follow(0);
  }

  async tick(minute: number): Promise<void> {
    const noisy = (value: number): number => value * (1 + NOISE * (2 * this.#random.fraction() - 1));
    const flows = this.#flows.map((flow) => ({ ...flow, rate: noisy(flow.rate) }));
    const cpu = Object.fromEntries(range(COMPONENTS).map((index) => [`c${index}`, noisy(0.1 + 0.03 * index)]));
    const body = { traffic: { flows, cpu }, seconds: 60, measured: { throughput: noisy(1000) }, at: timeOf(minute) };
    const { version } = await this.#berth.sendJobTraffic({ id: this.#id, body });
    if (version === this.#version) return;
    this.changes++;
    await this.#follow(minute);
  }

  async #follow(minute: number): Promise<void> {
    const id = this.#id;
    this.#version = (await this.#berth.getJobAssignment({ id })).version;
    await this.#berth.confirmJobAssignment({ id, body: { version: this.#version, at: timeOf(minute) } });
  }
}

async function forEach(jobs: readonly Orchestrator[], work: (job: Orchestrator) => Promise<void>): Promise<void> {
  const waiting = jobs.values();
  async function lane(): Promise<void> {
    for (const job of waiting) await work(job);
  }
  await Promise.all(range(AT_ONCE).map(lane));
}

async function measure(url: string, headers: Headers, count: number, minutes: number): Promise<void> {
  const berth = createClient({ url, headers });
  const jobs = range(count).map((index) => new Orchestrator(berth, index));
  const rows = [];
  let cpuSeconds = (await readMetrics(url, headers))('process_cpu_seconds_total');
  for (let minute = 0; minute <= minutes; minute++) {
    await forEach(jobs, (job) => (minute === 0 ? job.register() : job.tick(minute)));
    const read = await readMetrics(url, headers);
    rows.push({
      minute,
      cores: (read('process_cpu_seconds_total') - cpuSeconds) / 60,
      'changes so far': jobs.reduce((total, { changes }) => total + changes, 0),
      'resident MB': read('process_resident_memory_bytes') / MB,
      'database MB': read('berth_database_bytes') / MB,
    });
    cpuSeconds = read('process_cpu_seconds_total');
    console.error(JSON.stringify(rows[minute]));
  }
  print(rows, false);
  const cores = mean(rows.slice(1), (row) => row.cores) ?? Infinity;
  console.log(`Mean load once the jobs are registered: ${cores.toFixed(2)} cores`);
  conclude({
    'under a core': cores < 1,
    'memory grows by under 5% in the second half':
      rows[minutes]['resident MB'] <= 1.05 * rows[minutes >> 1]['resident MB'],
  });
}

await run(
  new Command('npm run bench:jobs --')
    .description("measure the CPU and memory that jobs' control loops take")
    .option('--jobs <number>', 'jobs of 100 tasks', wholeNumber, 1000)
    .option('--minutes <number>', 'minutes to replay', wholeNumber, 20)
    .action(({ jobs, minutes }: { jobs: number; minutes: number }) =>
      inFolder((folder) =>
        using(startBerth(folder), async (url) => measure(url, (await createKey(url)).headers, jobs, minutes)),
      ),
    ),
);
