import { sum } from 'd3-array';
import { SCHEDULERS, type Scheduler } from './matrix.ts';
import { LINK_MBPS, NODE_CORES, NODES } from './nodes.ts';
import type { Overhead } from './overhead.ts';
import { mean, standardDeviation, standardError } from './statistics.ts';
import type { Trial } from './trial.ts';
import { WORKLOADS } from './workloads.ts';

/** Throughput under Workload, A3 and BSS, as the BSS study gives it. */
const STUDY = new Map([
  ['sol', [1043, 1804, 2488]],
  ['rolling-count', [10_174, 4605, 14_008]],
  ['word-count', [20_329, 14_882, 28_263]],
  ['spike-detection', [1073, 1324, 1672]],
]);
const SAME_WORKERS = SCHEDULERS.filter((scheduler) => scheduler !== 'pack');

type Figure = (trial: Trial) => number;
/** The trials of one topology, with locality on or off. */
type Group = readonly Trial[];

const throughput: Figure = (trial) => trial.saturated.throughput / 1000;
const latency: Figure = (trial) => trial.paced.latencyMs;
const linkBytes: Figure = (trial) => trial.saturated.linkBytesPerSecond / trial.saturated.throughput;
const cores: Figure = (trial) => sum(Object.values(trial.saturated.nodeCpu));
const workers: Figure = (trial) => new Set(trial.assignments.map(({ node, slot }) => `${node}:${slot}`)).size;

const valuesOf = (group: Group, scheduler: Scheduler, figure: Figure): number[] =>
  group.filter((trial) => trial.scheduler === scheduler).map(figure);
const fixed = (value: number, digits: number): string => (Number.isFinite(value) ? value.toFixed(digits) : '–');
const label = ([trial]: Group): string[] => [trial.topology, trial.locality ? 'on' : 'off'];

/** Taken within each round, where both met the same machine: the geometric mean, with its standard error. */
function ratio(groups: readonly Group[], over: Scheduler, under: Scheduler, figure = throughput): string {
  const logsByGroup = groups.map((group) =>
    group
      .filter((trial) => trial.scheduler === over)
      .flatMap((trial) => {
        const other = group.find(({ scheduler, round }) => scheduler === under && round === trial.round);
        return other ? [Math.log(figure(trial) / figure(other))] : [];
      }),
  );
  const centre = Math.exp(mean(logsByGroup.map(mean)));
  const error = (centre * Math.hypot(...logsByGroup.map(standardError))) / groups.length;
  return fixed(centre, 2) + (Number.isFinite(error) ? ` ± ${fixed(error, 2)}` : '');
}

function withSpread(values: readonly number[], digits: number): string {
  const spread = values.length > 1 ? ` ± ${fixed(standardDeviation(values), digits)}` : '';
  return fixed(mean(values), digits) + spread;
}

function table(title: string, head: readonly string[], rows: readonly string[][]): string {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return [`### ${title}`, '', ...lines].join('\n');
}

function byScheduler(title: string, groups: readonly Group[], figure: Figure, digits: number): string {
  const cells = (group: Group): string[] => SAME_WORKERS.map((id) => withSpread(valuesOf(group, id, figure), digits));
  return table(
    title,
    ['Topology', 'Locality', ...SAME_WORKERS],
    groups.map((group) => [...label(group), ...cells(group)]),
  );
}

function againstDefault(groups: readonly Group[]): string {
  const others = SAME_WORKERS.slice(1);
  const means = [true, false].map((locality) => {
    const studied = groups.filter(([trial]) => trial.locality === locality && STUDY.has(trial.topology));
    const cells = others.map((id) => ratio(studied, id, 'default'));
    return [`Geometric mean of the study's ${studied.length}`, locality ? 'on' : 'off', ...cells];
  });
  const rows = groups.map((group) => [...label(group), ...others.map((id) => ratio([group], id, 'default'))]);
  return table("Throughput over Storm's default", ['Topology', 'Locality', ...others], [...rows, ...means]);
}

function besideStudy(groups: readonly Group[]): string {
  const rows = [...STUDY].map(([topology, [workload, a3, bss]]) => {
    const ours = (under: Scheduler): string[] =>
      [false, true].map((locality) => {
        const group = groups.find(([trial]) => trial.topology === topology && trial.locality === locality) ?? [];
        return ratio([group], 'bss', under);
      });
    return [topology, fixed(bss / workload, 2), ...ours('workload'), fixed(bss / a3, 2), ...ours('a3')];
  });
  const head = (under: string): string[] => [`bss ÷ ${under}: study`, 'locality off', 'on'];
  return table("The study's throughput ratios", ['Topology', ...head('workload'), ...head('a3')], rows);
}

function packing(groups: readonly Group[]): string {
  const perCore: Figure = (trial) => throughput(trial) / cores(trial);
  const rows = groups
    .filter((group) => group.some((trial) => trial.scheduler === 'pack'))
    .map((group) => [
      group[0].topology,
      [...new Set(valuesOf(group, 'pack', workers))].join(' or '),
      withSpread(valuesOf(group, 'pack', throughput), 1),
      ratio([group], 'pack', 'auto'),
      ratio([group], 'pack', 'auto', perCore),
      withSpread(valuesOf(group, 'pack', latency), 1),
    ]);
  return table(
    '`pack`, on one node',
    ['Topology', 'Workers', '1,000 tuples/s', '÷ auto', '÷ auto, per core', 'Latency, ms'],
    rows,
  );
}

/** Of logarithms, since a mean of noisy ratios is too high, which would flatter the hook. */
function hookCost(overheads: readonly Overhead[]): string {
  const rows = [...new Set(overheads.map(({ topology }) => topology))].map((topology) => {
    const starts = overheads.filter((one) => one.topology === topology).map(({ ratios }) => ratios.map(Math.log));
    const lost = (logs: readonly number[]): string => `${fixed(100 * (1 - Math.exp(mean(logs))), 1)}%`;
    const all = starts.flat();
    return [
      topology,
      `${lost(all)} ± ${fixed(100 * standardError(all), 1)}`,
      starts.map(lost).join(', '),
      String(all.length),
    ];
  });
  return table("The hook's cost", ['Topology', 'Throughput lost, ± standard error', 'By round', 'Blocks'], rows);
}

function conditions(trials: readonly Trial[]): string {
  const rates = new Map(trials.map((trial) => [trial.topology, `${trial.topology} ${trial.pacedRate}`]));
  const background = withSpread(
    trials.map((trial) => trial.saturated.backgroundCpu),
    2,
  );
  const failed = sum(trials, (trial) => trial.saturated.failed + trial.paced.failed);
  return [
    `${trials.length} trials on ${NODES.length} nodes of ${NODE_CORES} cores and ${LINK_MBPS} Mb/s.`,
    `Other work took ${background} cores meanwhile. ${failed} tuples failed.`,
    `Fixed rates, in tuples a second: ${[...rates.values()].join(', ')}.`,
    'Figures are the mean ± the standard deviation over the rounds.',
    'Ratios are taken within each round: their geometric mean ± its standard error.',
  ].join(' ');
}

/** The results as Markdown. */
export function report(trials: readonly Trial[], overheads: readonly Overhead[]): string {
  const groups = WORKLOADS.flatMap(({ id }) =>
    [true, false].map((locality) => trials.filter((trial) => trial.topology === id && trial.locality === locality)),
  ).filter((group) => group.length > 0);
  return [
    conditions(trials),
    byScheduler('Throughput at saturation, 1,000 tuples/s', groups, throughput, 1),
    againstDefault(groups),
    byScheduler('Mean latency at the fixed rate, ms', groups, latency, 1),
    byScheduler('Bytes on the links for each spout tuple, at saturation', groups, linkBytes, 0),
    besideStudy(groups),
    packing(groups),
    hookCost(overheads),
  ].join('\n\n');
}
