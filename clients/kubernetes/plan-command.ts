// `berth kube plan`: read, plan, report and, only with --apply, move.
import { z } from 'zod';
import { Constraint } from '../../schemas/constraint.ts';
import { type ConnectionFlags, type Host, urlOf, withBerth } from '../cli/connection.ts';
import { CommandError, EXIT } from '../cli/failure.ts';
import { readInput, withFlagNames } from '../cli/files.ts';
import { interruptibly } from '../cli/interrupt.ts';
import { readConstraints } from '../cli/job.ts';
import { counted } from '../cli/numbers.ts';
import { note, print, printJson } from '../cli/output.ts';
import { withProgress } from '../cli/progress.ts';
import type { Client } from '../typescript/index.ts';
import { connect, type KubeApi } from './cluster/api.ts';
import { fetchInventory, type Inventory, readInventory } from './cluster/inventory.ts';
import type { ClusterFlags } from './cluster/kubeconfig.ts';
import { domainOf, ZONE } from './cluster/objects.ts';
import { allows } from './plan/concentration.ts';
import { type Planner, planEvictions } from './plan/evictions.ts';
import { consultHistory } from './plan/history.ts';
import { type Report, reportOn } from './plan/report.ts';
import { Translation } from './plan/request.ts';
import { type PlanningOptions, Survey } from './plan/survey.ts';
import { loadTraffic, type TrafficFlags } from './plan/traffic.ts';
import { reportView } from './plan/view.ts';
import { sharedNamesOf, writeComponent } from './remedies/kustomize.ts';
import { applyPlan, type Outcome } from './steer/apply.ts';
import { PlanConfigMap } from './steer/layout.ts';
import type { Goal } from './steer/moves.ts';
import { someOf, warningOn } from './warning.ts';

export interface PlanFlags extends ClusterFlags, TrafficFlags, PlanningOptions, ConnectionFlags {
  messageBytes?: number;
  constraints?: string;
  job: string;
  history?: boolean;
  confirm?: number;
  apply?: boolean;
  wait: number;
  configMap: string;
  output?: string;
  json?: boolean;
  all?: boolean;
}

/** The one in the manifests. */
const SCHEDULER = 'berth';
/** Just under a day, so that the second nightly run counts even if it starts early. */
const CONFIRM_HOURS = 20;

function checkFlags(files: readonly string[], flags: PlanFlags): void {
  const { apply, kubeconfig, inCluster, context, maxFill, maxMoves = 0, pricePerGb, wait } = flags;
  if (files.length > 0 && (apply || inCluster || (kubeconfig ?? context) !== undefined))
    throw new CommandError(
      'Files stand in for a cluster. Leave them out to use --apply, --kubeconfig, --context or --in-cluster.',
    );
  if (apply && flags.output !== undefined)
    throw new CommandError('Give --output or --apply. The patches change which moves pay, so merge them first.');
  if (maxFill <= 0 || maxFill > 1) throw new CommandError('--max-fill must be above 0 and at most 1.');
  if (!Number.isInteger(maxMoves) || maxMoves < 0)
    throw new CommandError('--max-moves must be a whole number from 0 up.');
  if (pricePerGb < 0) throw new CommandError('--price-per-gb cannot be negative.');
  if (flags.minSaving < 0) throw new CommandError('--min-saving cannot be negative.');
  if ((flags.minGain ?? 0) < 0) throw new CommandError('--min-gain cannot be negative.');
  if (flags.maxSkew < 1) throw new CommandError('--max-skew must be at least 1.');
  if ((flags.messageBytes ?? 1) <= 0) throw new CommandError('--message-bytes must be above 0.');
  if (flags.history && (urlOf(flags) ?? flags.db) === undefined)
    throw new CommandError('--history needs a place to keep it. Give --url or --db.');
  if (flags.confirm !== undefined && !(flags.history && flags.confirm >= 0))
    throw new CommandError('--confirm takes hours from 0 up, and needs --history.');
  if (wait <= 0 || wait > 86_400) throw new CommandError('--wait must be above 0 and at most 86400 seconds.');
}

function goalOf({ runId, workloads }: Report, { nodes }: Inventory, flags: PlanFlags): Goal {
  const zones = new Map(nodes.map((node) => [node.metadata.name, domainOf(node, ZONE) ?? '']));
  const steered = workloads.filter(({ pinnedBecause }) => !pinnedBecause);
  const counts = new Map(steered.map(({ id, planned }) => [id, new Map(Object.entries(planned))]));
  const zonesNow = steered.map(
    ({ id, now }) => [id, new Set(Object.keys(now).map((node) => zones.get(node))).size] as const,
  );
  return { layout: { id: runId, counts, zones }, fewestZones: new Map(allows(flags, 'zone') ? [] : zonesNow) };
}

/** Without --apply every workload is planned, to show the gain before anything is installed. */
function unsteeredWarnings({ workloads }: Survey, report: Report): Report['warnings'] {
  const moving = new Set(report.workloads.filter(({ moves }) => moves > 0).map(({ id }) => id));
  return warningOn(
    'other-scheduler',
    workloads.filter(({ id, pods }) => moving.has(id) && pods[0].spec.schedulerName !== SCHEDULER).map(({ id }) => id),
    (names) => `--apply would pin ${names}, whose pods do not have \`schedulerName: ${SCHEDULER}\`.`,
  );
}

async function readRules(path: string, encoding: string | undefined): Promise<Constraint[]> {
  const { success, data, error } = z.array(Constraint).safeParse(await readConstraints(path, encoding));
  if (success) return data;
  const [{ path: place, message }] = error.issues;
  throw new CommandError(`${path}: ${place.length > 0 ? `in \`${place.join('.')}\`: ` : ''}${message}.`);
}

const plannerOf = (berth: Client, job: string, signal?: AbortSignal): Planner => ({
  plan: (request, name) => berth.plan({ ...request, job, name }, { signal }),
  isValid: async ({ current, options, ...request }) => {
    const body = { ...request, assignments: current, options: { imbalance: options?.imbalance } };
    return (await berth.evaluatePlacement({ body, signal })).valid;
  },
});

async function makeReport(host: Host, inventory: Inventory, flags: PlanFlags): Promise<Report> {
  const { value: snapshot, observer, warnings } = await loadTraffic(flags);
  const isTimed = !warnings.some(({ code }) => code === 'counts-as-rates');
  const schedulerName = flags.schedulerName ?? (flags.apply ? SCHEDULER : undefined);
  const rules = flags.constraints === undefined ? undefined : await readRules(flags.constraints, flags.encoding);
  const traffic = { snapshot, observer, isTimed, messageBytes: flags.messageBytes };
  const survey = new Survey(inventory, traffic, { ...flags, schedulerName, rules });
  const translation = new Translation(survey, survey.links);
  async function work(berth: Client, signal?: AbortSignal): Promise<Report> {
    const planner = plannerOf(berth, flags.job, signal);
    const history = { job: flags.job, confirmSeconds: (flags.confirm ?? CONFIRM_HOURS) * 3600, signal };
    const permission = flags.history ? await consultHistory(berth, translation, history) : undefined;
    return reportOn(planner, translation, await planEvictions(planner, translation, 'Evictions', permission));
  }
  const report = await withBerth(host, flags, ({ berth, place }) =>
    withProgress('Planning', () => (place === 'server' ? interruptibly((signal) => work(berth, signal)) : work(berth))),
  );
  const ofReader = warnings
    .filter(({ code }) => code !== 'bytes-only')
    .map((warning) => ({ ...warning, detail: withFlagNames(warning.detail, 'traffic') }));
  const unsteered = schedulerName === undefined ? unsteeredWarnings(survey, report) : [];
  return { ...report, warnings: [...ofReader, ...report.warnings, ...unsteered] };
}

async function writeChanges(folder: string, { changes }: Report, shared: ReadonlySet<string>): Promise<void> {
  await writeComponent(folder, changes, (name) => shared.has(name));
  note([`Wrote ${counted(changes.length, 'new change')} to the Kustomize component in ${folder}.`]);
  const exact = changes.filter(({ name, namespace }) => shared.has(name) && namespace !== 'default');
  const names = someOf([...new Set(exact.map(({ name }) => name))]);
  if (exact.length > 0)
    note([`Several namespaces have ${names}, so those patches match only manifests that state their namespace.`]);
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
  if (flags.output !== undefined) await writeChanges(flags.output, report, sharedNamesOf(inventory, flags.namespace));
  const applied =
    api && flags.apply && report.verdict.action === 'apply'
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
