// Timetables on ten workers of 16 slots, the cluster of the SMERAS paper. docs/timetables.md states the workload.

import { cpus } from 'node:os';
import { sum } from 'd3-array';
import { timetable } from '../engine/index.ts';
import { Random } from '../engine/lib/random.ts';
import type { TimetableMetrics, TimetablePolicy, TimetableRequest } from '../schemas/timetable.ts';

const WORKERS = Array.from({ length: 10 }, (_, index) => ({ id: `worker-${index}`, slots: 16 }));
const WIDTHS = [2, 4, 8, 16];
const [SHORTEST, LONGEST] = [10, 1000];
const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const LOADS = [0.7, 1, 1.5];
const POLICIES = ['fifo', 'smeras', 'auto'] as const;
const MOST_SLOWDOWN = 15;

const mean = (values: readonly number[]): number => sum(values) / values.length;
const signed = (share: number): string => `${share < 0 ? '' : '+'}${(100 * share).toFixed(1)}%`;
const row = (...cells: readonly (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);

/** Poisson arrivals that offer `load` times the cluster's slot time, with log-uniform run times. */
function workload(count: number, load: number, stateMb: number, seed: number): TimetableRequest {
  const random = new Random(seed);
  const meanSlotSeconds = (mean(WIDTHS) * (LONGEST - SHORTEST)) / Math.log(LONGEST / SHORTEST);
  let arrival = 0;
  const jobs = Array.from({ length: count }, (_, index) => {
    arrival -= (Math.log(1 - random.fraction()) * meanSlotSeconds) / (160 * load);
    const backlog = 10_000 * SHORTEST * (LONGEST / SHORTEST) ** random.fraction();
    const [priority, slots] = [1 + random.below(5), WIDTHS[random.below(WIDTHS.length)]];
    return { id: `job-${index}`, arrival, priority, slots, backlog, processingRate: 10_000, stateMb };
  });
  return {
    workers: WORKERS,
    jobs,
    snapshotMbPerSecond: 100,
    restoreMbPerSecond: 100,
    startSeconds: 1.3,
    stopSeconds: 0.3,
  };
}

function measure(policy: TimetablePolicy, load: number, stateMb: number): TimetableMetrics[] {
  return SEEDS.map((seed) => timetable({ ...workload(200, load, stateMb, seed), policy }).metrics);
}

/** By how much a figure is lower than under fifo, seed by seed. */
function savings(runs: TimetableMetrics[], fifo: TimetableMetrics[], figure: keyof TimetableMetrics): number[] {
  return runs.map((run, seed) => 1 - (run[figure] ?? 0) / (fifo[seed][figure] ?? 1));
}

function gainOverFifo(): void {
  console.log('\nGain over fifo with 100 MB of state. The paper reports 9.6%, and 7.6% to 9.4% more utilisation.');
  row('Load', 'Policy', 'Weighted turnaround (worst, best seed)', 'Mean turnaround', 'Makespan', 'Utilisation');
  for (const load of LOADS) {
    const fifo = measure('fifo', load, 100);
    for (const policy of ['smeras', 'auto'] as const) {
      const runs = measure(policy, load, 100);
      const weighted = savings(runs, fifo, 'weightedTurnaroundSeconds');
      row(
        load,
        policy,
        `${signed(mean(weighted))} (${signed(Math.min(...weighted))}, ${signed(Math.max(...weighted))})`,
        signed(mean(savings(runs, fifo, 'meanTurnaroundSeconds'))),
        signed(mean(savings(runs, fifo, 'makespanSeconds'))),
        signed(-mean(savings(runs, fifo, 'utilisation'))),
      );
    }
  }
}

function stateSizes(): void {
  console.log('\nGain in weighted turnaround over fifo by state size, at load 1.');
  row('State, MB', 'smeras', 'auto', "auto's preemptions");
  const fifo = measure('fifo', 1, 0);
  const gain = (runs: TimetableMetrics[]): number => mean(savings(runs, fifo, 'weightedTurnaroundSeconds'));
  for (const stateMb of [0, 100, 300, 1000, 3000, 10_000, 30_000]) {
    const auto = measure('auto', 1, stateMb);
    row(
      stateMb,
      signed(gain(measure('smeras', 1, stateMb))),
      signed(gain(auto)),
      mean(auto.map((run) => run.preemptions)),
    );
  }
  let [pays, loses] = [0, 30_000];
  while (loses - pays > 10) {
    const middle = (pays + loses) / 2;
    if (gain(measure('smeras', 1, middle)) > 0) pays = middle;
    else loses = middle;
  }
  console.log(`Preempting at every quantum stops paying at about ${Math.round(pays / 10) * 10} MB.`);
}

/** The mean CPU time and number of turns of a call. */
function cost(requests: readonly TimetableRequest[]): { ms: number; turns: number } {
  const before = process.cpuUsage();
  const turns = mean(requests.map((request) => timetable(request).turns.length));
  const { user, system } = process.cpuUsage(before);
  return { ms: (user + system) / 1000 / requests.length, turns };
}

/** Ten small workloads stand against one large, so that both sizes pay their share of garbage collection. */
function scaling(): void {
  console.log(`\nCPU time with the checker: the best of three. The target is a ratio of ${MOST_SLOWDOWN}.`);
  row('Load', 'Policy', '1,000 jobs, ms', '10,000 jobs, ms', 'Ratio', 'Ratio of turns');
  for (const load of LOADS)
    for (const policy of POLICIES) {
      const batch = (count: number): TimetableRequest[] =>
        SEEDS.slice(0, 10_000 / count).map((seed) => ({ ...workload(count, load, 100, seed), policy }));
      const rounds = [1, 2, 3].map(() => [cost(batch(1000)), cost(batch(10_000))]);
      const [small, large] = [0, 1].map((size) => Math.min(...rounds.map((round) => round[size].ms)));
      const turns = rounds[0][1].turns / rounds[0][0].turns;
      row(load, policy, small.toFixed(0), large.toFixed(0), (large / small).toFixed(1), turns.toFixed(1));
      if (large / small > MOST_SLOWDOWN) process.exitCode = 1;
    }
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
gainOverFifo();
stateSizes();
scaling();
