import { cross, median, sum } from 'd3-array';
import { keyOf, OBSERVED_IN, PLANNED, PUBLISHED, type Scheduler } from './matrix.ts';
import { CORES, LINK_MBPS, NODE_SETTINGS, type NodeSetting } from './nodes.ts';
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
const MAIN: readonly Scheduler[] = ['default', ...PLANNED];
const RIVALS: readonly Scheduler[] = ['resource-aware', ...PUBLISHED];

type Figure = (trial: Trial) => number;
/** The trials of one topology on one setting of the nodes. */
type Group = readonly Trial[];

const throughput: Figure = (trial) => trial.saturated.throughput / 1000;
const latency: Figure = (trial) => trial.paced?.latencyMs ?? Number.NaN;
const linkBytes: Figure = (trial) => trial.saturated.linkBytesPerSecond / trial.saturated.throughput;
const workers: Figure = (trial) => new Set(trial.assignments.map(({ node, slot }) => `${node}:${slot}`)).size;

/** A topology that asks for one worker a node has no lane for that: it is the default's. */
function laneOf(group: Group, scheduler: Scheduler): Trial[] {
  const lane = group.filter((trial) => trial.scheduler === scheduler);
  return lane.length === 0 && scheduler === 'one-per-node' ? laneOf(group, 'default') : lane;
}

const fixed = (value: number, digits: number): string => (Number.isFinite(value) ? value.toFixed(digits) : '–');
const percent = (share: number): string => `${fixed(100 * share, 0)}%`;
const label = ([trial]: Group): string[] => [trial.topology, trial.nodes];

function groupsOf(trials: readonly Trial[], settings: readonly NodeSetting[] = NODE_SETTINGS): Group[] {
  return cross(settings, WORKLOADS)
    .map(([nodes, { id }]) => trials.filter((trial) => trial.topology === id && trial.nodes === nodes))
    .filter((group) => group.length > 0);
}

/** Taken within each round, where both met the same machine: the geometric mean, with its standard error. */
function ratio(groups: readonly Group[], over: Scheduler, under: Scheduler): string {
  const logsByGroup = groups.map((group) =>
    laneOf(group, over).flatMap((trial) => {
      const other = laneOf(group, under).find(({ round }) => round === trial.round);
      return other ? [Math.log(throughput(trial) / throughput(other))] : [];
    }),
  );
  const centre = Math.exp(mean(logsByGroup.map(mean)));
  const error = (centre * Math.hypot(...logsByGroup.map(standardError))) / groups.length;
  return fixed(centre, 2) + (error > 0 ? ` ± ${fixed(error, 2)}` : '');
}

function withSpread(values: readonly number[], digits: number): string {
  const deviation = standardDeviation(values);
  return fixed(mean(values), digits) + (Number.isFinite(deviation) ? ` ± ${fixed(deviation, digits)}` : '');
}

function table(title: string, head: readonly string[], rows: readonly string[][]): string {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return [`### ${title}`, '', ...lines].join('\n');
}

function byScheduler(title: string, groups: readonly Group[], cell: (lane: readonly Trial[]) => string): string {
  const rows = groups.map((group) => [...label(group), ...MAIN.map((id) => cell(laneOf(group, id)))]);
  return table(title, ['Topology', 'Nodes', ...MAIN], rows);
}

function againstDefault(title: string, groups: readonly Group[], lanes: readonly Scheduler[]): string {
  const cells = (some: readonly Group[]): string[] => lanes.map((id) => ratio(some, id, 'default'));
  const rows = NODE_SETTINGS.flatMap((nodes) => {
    const own = groups.filter(([trial]) => trial.nodes === nodes);
    const studied = own.filter(([trial]) => STUDY.has(trial.topology));
    const means = studied.length > 0 ? [[`**The study's ${studied.length}**`, nodes, ...cells(studied)]] : [];
    return [...own.map((group) => [...label(group), ...cells([group])]), ...means];
  });
  return table(title, ['Topology', 'Nodes', ...lanes], rows);
}

function besideStudy(groups: readonly Group[]): string {
  const rows = [...STUDY].map(([topology, [workload, a3, bss]]) => {
    const group = groups.find(([trial]) => trial.topology === topology) ?? [];
    return [
      topology,
      fixed(bss / workload, 2),
      ratio([group], 'bss', 'workload'),
      fixed(bss / a3, 2),
      ratio([group], 'bss', 'a3'),
    ];
  });
  return table(
    "The study's throughput ratios",
    ['Topology', 'bss ÷ workload: study', 'here', 'bss ÷ a3: study', 'here'],
    rows,
  );
}

/** What the plug-in was told of the placement that it chose. The first placement's turns take out the machine's drift. */
function forecastsOf(trials: readonly Trial[]): { trial: Trial; error: number }[] {
  return PLANNED.flatMap((planned) =>
    laneOf(trials, planned).flatMap((trial) => {
      const first = laneOf(trials, OBSERVED_IN[planned]).find(
        (one) => keyOf(one) === keyOf(trial) && one.nodes === trial.nodes,
      );
      const { throughput: predicted, sourceRate } = first?.review?.prediction ?? {};
      if (!first || !predicted || !sourceRate) return [];
      const measured = (trial.saturated.throughput * sourceRate) / first.saturated.throughput;
      return { trial, error: predicted / measured - 1 };
    }),
  );
}

function predictions(trials: readonly Trial[]): string {
  const all = forecastsOf(trials);
  const row = (name: string, some: typeof all): string[] => {
    const errors = some.map(({ error }) => error).sort((a, b) => a - b);
    const range = `${percent(errors[0])} to ${percent(errors[errors.length - 1])}`;
    return [name, percent(median(errors, (error) => Math.abs(error)) ?? Number.NaN), range];
  };
  const rows = WORKLOADS.map(({ id }) =>
    row(
      id,
      all.filter(({ trial }) => trial.topology === id),
    ),
  );
  const head = ['Topology', 'Median error', 'Predicted ÷ measured − 1'];
  return table('The predicted throughput of the chosen placements', head, [...rows, row('**All**', all)]);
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
  const rates = groupsOf(trials).map((group) => `${label(group).join(' ')} ${group[0].paced?.rate}`);
  const background = withSpread(
    trials.map((trial) => trial.saturated.backgroundCpu),
    2,
  );
  const failed = sum(trials, (trial) => trial.saturated.failed + (trial.paced?.failed ?? 0));
  const cores = NODE_SETTINGS.map((nodes) => `${Object.values(CORES[nodes]).join(' and ')} cores (${nodes})`);
  return [
    `${trials.length} trials on nodes of ${cores.join(' or ')}, with links of ${LINK_MBPS} Mb/s.`,
    `Other work took ${background} cores meanwhile. ${failed} tuples failed.`,
    `Fixed rates, in tuples a second: ${rates.join(', ')}.`,
    'Figures are the mean ± the standard deviation over the rounds.',
    'Ratios are taken within each round: their geometric mean ± its standard error.',
  ].join(' ');
}

/** The results as Markdown. */
export function report(trials: readonly Trial[], overheads: readonly Overhead[]): string {
  const underHeap = (heap: Trial['heap']): Trial[] => trials.filter((trial) => trial.heap === heap);
  const groups = groupsOf(underHeap('fixed'));
  const withRivals = groupsOf(underHeap('fixed'), ['unequal']).filter((group) => laneOf(group, 'bss').length > 0);
  const spreadOf = (figure: Figure, digits: number) => (lane: readonly Trial[]) => withSpread(lane.map(figure), digits);
  return [
    conditions(trials),
    againstDefault("Throughput over Storm's default", groups, ['one-per-node', ...PLANNED]),
    againstDefault('The first placement, from the structure alone, over the default', groups, ['first']),
    againstDefault('Other schedulers, over the default', withRivals, [...RIVALS, 'auto']),
    againstDefault("Under Storm's default heap", groupsOf(underHeap('default')), ['auto']),
    byScheduler('Throughput at saturation, 1,000 tuples/s', groups, spreadOf(throughput, 1)),
    byScheduler('Mean latency at the fixed rate, ms', groups, spreadOf(latency, 1)),
    byScheduler('Workers, by round', groups, (lane) => lane.map(workers).join(', ')),
    byScheduler('Bytes on the links for each spout tuple, at saturation', groups, spreadOf(linkBytes, 0)),
    besideStudy(withRivals),
    predictions(trials),
    hookCost(overheads),
  ].join('\n\n');
}
