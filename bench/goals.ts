import { min, sum } from 'd3-array';
import { plan } from '../engine/index.ts';
import type { Goal } from '../schemas/options.ts';
import type { Plan } from '../schemas/plan.ts';
import type { PlanRequest } from '../schemas/plan-request.ts';
import { type Case, chooseCases } from './cases/cases.ts';
import { commandOnCases, run } from './command.ts';
import { withCpuMs } from './cpu-time.ts';
import { geometricMeans, print, type Row } from './report.ts';

const UTILISATION = 0.5;
const DEFAULT_CORES = 4;
const PRICE_PER_CORE = 0.04;

/** The cases lack what goals need. Tasks get equal CPU that half fills the cluster, and nodes prices that differ by up to 40%. */
function withGoalInputs({ cluster, topology, traffic, ...request }: PlanRequest): PlanRequest {
  const nodes = cluster.nodes.map(({ cores = DEFAULT_CORES, ...node }, at) => ({
    pricePerHour: cores * PRICE_PER_CORE * (1 + (at % 5) / 10),
    ...node,
    cores,
  }));
  const components = topology?.components ?? [];
  const tasks = sum(components, ({ tasks: ids, parallelism = 1 }) => ids?.length ?? parallelism);
  const each = Math.min(UTILISATION, (UTILISATION * sum(nodes, ({ cores }) => cores)) / tasks);
  const cpu = Object.fromEntries(components.map(({ id }) => [id, each]));
  const snapshots = [traffic ?? {}].flat().map((snapshot) => ({ cpu, ...snapshot }));
  return { ...request, cluster: { ...cluster, nodes }, topology, traffic: snapshots };
}

function measured(request: PlanRequest, goal: Goal): { planned: Plan; ms: number } {
  const runs = [1, 2].map(() => withCpuMs(() => plan({ ...request, options: { ...request.options, goal } })));
  return { planned: runs[0].result, ms: min(runs, ({ ms }) => ms) ?? 0 };
}

function rowOf({ name, request }: Case): Row {
  const goals = ['traffic', 'throughput', 'price'] as const;
  const [traffic, throughput, price] = goals.map((goal) => measured(withGoalInputs(request), goal));
  const headroomOf = ({ planned }: typeof traffic): number => planned.prediction.headroom ?? NaN;
  const priceOf = ({ planned }: typeof traffic): number => planned.metrics.monthlyPrice ?? NaN;
  return {
    case: name,
    'traffic, ms': traffic.ms,
    'throughput: time': throughput.ms / traffic.ms,
    'throughput: predicted': headroomOf(throughput) / headroomOf(traffic),
    'price: time': price.ms / traffic.ms,
    'price: a month': priceOf(price) / priceOf(traffic),
  };
}

await run(
  commandOnCases('bench:goals', "Divides each goal's time and measure by those of the default goal.").action(
    (folders: string[], flags: { only: string; seed: number; json?: boolean }) => {
      const rows = chooseCases(folders, flags)
        .filter(({ request }) => request.topology)
        .map(rowOf);
      const ratios = Object.keys(rows[0] ?? {}).slice(2);
      print([...rows, { case: 'geometric mean', ...geometricMeans(rows, ratios) }], flags.json);
    },
  ),
);
