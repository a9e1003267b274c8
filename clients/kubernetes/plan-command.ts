// `berth kube plan`: read, plan, report and, only with --apply, move.
import { type ConnectionFlags, type Host, withBerth } from '../cli/connection.ts';
import { CommandError, EXIT } from '../cli/failure.ts';
import { readInput } from '../cli/files.ts';
import { interruptibly } from '../cli/interrupt.ts';
import { counted } from '../cli/numbers.ts';
import { note, print, printJson } from '../cli/output.ts';
import { withProgress } from '../cli/progress.ts';
import { connect, type KubeApi } from './cluster/api.ts';
import { fetchInventory, type Inventory, readInventory } from './cluster/inventory.ts';
import type { ClusterFlags } from './cluster/kubeconfig.ts';
import { domainOf, ZONE } from './cluster/objects.ts';
import { warningOn } from './plan/links.ts';
import { type Report, reportOn } from './plan/report.ts';
import { type PlanningOptions, type Translation, translate } from './plan/request.ts';
import { loadTraffic, type TrafficFlags } from './plan/traffic.ts';
import { reportView } from './plan/view.ts';
import { applyPlan, type Outcome } from './steer/apply.ts';
import { PlanConfigMap } from './steer/layout.ts';
import type { Goal } from './steer/moves.ts';

export interface PlanFlags extends ClusterFlags, TrafficFlags, PlanningOptions, ConnectionFlags {
  pricePerGb: number;
  job: string;
  apply?: boolean;
  wait: number;
  configMap: string;
  json?: boolean;
  all?: boolean;
}

/** The one in the manifests. */
const SCHEDULER = 'berth';

function checkFlags(files: readonly string[], flags: PlanFlags): void {
  const { apply, kubeconfig, inCluster, context, maxFill, maxMoves = 0, pricePerGb, wait } = flags;
  if (files.length > 0 && (apply || inCluster || (kubeconfig ?? context) !== undefined))
    throw new CommandError(
      'Files stand in for a cluster. Leave them out to use --apply, --kubeconfig, --context or --in-cluster.',
    );
  if (maxFill <= 0 || maxFill > 1) throw new CommandError('--max-fill must be above 0 and at most 1.');
  if (!Number.isInteger(maxMoves) || maxMoves < 0)
    throw new CommandError('--max-moves must be a whole number from 0 up.');
  if (pricePerGb < 0) throw new CommandError('--price-per-gb cannot be negative.');
  if (wait <= 0 || wait > 86_400) throw new CommandError('--wait must be above 0 and at most 86400 seconds.');
}

function goalOf({ runId, workloads }: Report, { nodes }: Inventory, { allowFewerZones }: PlanFlags): Goal {
  const zones = new Map(nodes.map((node) => [node.metadata.name, domainOf(node, ZONE) ?? '']));
  const steered = workloads.filter(({ pinnedBecause }) => !pinnedBecause);
  const counts = new Map(steered.map(({ id, planned }) => [id, new Map(Object.entries(planned))]));
  const zonesNow = steered.map(
    ({ id, now }) => [id, new Set(Object.keys(now).map((node) => zones.get(node))).size] as const,
  );
  return { layout: { id: runId, counts, zones }, fewestZones: new Map(allowFewerZones ? [] : zonesNow) };
}

/** Without --apply every workload is planned, to show the gain before anything is installed. */
function unsteeredWarnings({ workloadConstraints }: Translation): Report['warnings'] {
  const others = workloadConstraints.filter(
    ({ pinnedBecause, pods }) => !pinnedBecause && pods[0].spec.schedulerName !== SCHEDULER,
  );
  return warningOn(
    'other-scheduler',
    others.map(({ workload }) => workload.id),
    (names) => `--apply would pin ${names}, whose pods do not have \`schedulerName: ${SCHEDULER}\`.`,
  );
}

async function makeReport(host: Host, inventory: Inventory, flags: PlanFlags): Promise<Report> {
  const traffic = await loadTraffic(flags);
  const schedulerName = flags.schedulerName ?? (flags.apply ? SCHEDULER : undefined);
  const translation = translate(inventory, traffic.value, { ...flags, schedulerName });
  const report = await withBerth(host, flags, ({ berth, place }) =>
    withProgress('Planning', () =>
      place === 'server'
        ? interruptibly((signal) => reportOn(berth, translation, { ...flags, signal }))
        : reportOn(berth, translation, flags),
    ),
  );
  const warnings = [
    ...traffic.warnings.filter(({ code }) => code !== 'bytes-only'),
    ...report.warnings,
    ...(schedulerName === undefined ? unsteeredWarnings(translation) : []),
  ];
  if (inventory.services.length === 0)
    warnings.push({
      code: 'no-services',
      detail: 'No Services were given, so all routing was taken as even.',
      subjects: [],
    });
  return { ...report, warnings };
}

function carryOut(
  api: KubeApi,
  goal: Goal,
  configMap: PlanConfigMap,
  moves: number,
  flags: PlanFlags,
): Promise<Outcome> {
  let made = 0;
  note([`Moving ${counted(moves, 'pod')} in the cluster at ${api.server}.`]);
  return interruptibly((signal) =>
    applyPlan(api, goal, {
      configMap,
      maxMoves: flags.maxMoves ?? Infinity,
      waitSeconds: flags.wait,
      signal,
      onMove: ({ pod, from, to }) => note([`${++made}/${moves}  ${pod}: ${from} to ${to}`]),
    }),
  );
}

export async function runPlan(host: Host, files: readonly string[], flags: PlanFlags): Promise<void> {
  checkFlags(files, flags);
  const configMap = new PlanConfigMap(flags.configMap);
  const api = files.length === 0 ? await connect(flags) : undefined;
  const inventory = api
    ? await fetchInventory(api)
    : await readInventory(await Promise.all(files.map((path) => readInput(path))));
  const report = await makeReport(host, inventory, flags);
  if (!flags.json) print(reportView(report, flags.all));
  const applied =
    api && flags.apply && report.verdict?.action === 'apply'
      ? await carryOut(api, goalOf(report, inventory, flags), configMap, report.moves, flags)
      : null;
  if (flags.json) printJson({ ...report, applied });
  if (!applied) note(['Nothing in the cluster was changed.']);
  else if (applied.stoppedBecause === null)
    note([`The plan is in place, after ${counted(applied.evictions, 'eviction')}.`]);
  else {
    const progress = `Stopped after ${counted(applied.evictions, 'eviction')}, with ${counted(applied.remaining, 'move')} left.`;
    throw new CommandError([progress, applied.stoppedBecause], EXIT.failed);
  }
}
