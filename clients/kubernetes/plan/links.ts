// Ties the names in the traffic to workloads, and each flow to the routing of its receiver's Service.
import { group } from 'd3-array';
import type { Warning } from '../../../schemas/plan.ts';
import type { Flow, Snapshot } from '../../../schemas/traffic.ts';
import { CommandError } from '../../cli/failure.ts';
import { idOf, type Service } from '../cluster/objects.ts';
import { hasLabels } from '../cluster/selectors.ts';
import type { Workload } from '../cluster/workloads.ts';

/** `only-node` drops what a node has no replica for. `direct` has no Service whose settings could change it. */
export type Route = 'direct' | 'even' | 'zone' | 'node' | 'only-node';

export interface Link {
  readonly from: Workload;
  readonly to: Workload;
  readonly bytesPerSecond: number;
  readonly route: Route;
}

/** For traffic that gives no sizes. */
const GUESSED_BYTES = 1000;
const NAMES_SHOWN = 5;

export function warningOn(code: string, subjects: readonly string[], words: (names: string) => string): Warning[] {
  const more = subjects.length > NAMES_SHOWN ? ` and ${subjects.length - NAMES_SHOWN} more` : '';
  const detail = words(subjects.slice(0, NAMES_SHOWN).join(', ') + more);
  return subjects.length > 0 ? [{ code, detail, subjects: [...subjects] }] : [];
}

const serves = ({ metadata, spec }: Service, { pods: [pod] }: Workload): boolean =>
  metadata.namespace === pod.metadata.namespace &&
  spec.selector.size > 0 &&
  hasLabels(pod.metadata.labels, spec.selector);

/** In kube-proxy's order of precedence. */
function routeOf({ metadata: { annotations }, spec }: Service): Route {
  if (spec.internalTrafficPolicy === 'Local') return 'only-node';
  const mode =
    annotations.get('service.kubernetes.io/topology-aware-hints') ??
    annotations.get('service.kubernetes.io/topology-mode');
  if (mode === 'Auto' || mode === 'auto') return 'zone';
  const distribution = spec.trafficDistribution ?? annotations.get('networking.istio.io/traffic-distribution');
  if (distribution === 'PreferSameNode') return 'node';
  return distribution === 'PreferSameZone' || distribution === 'PreferClose' ? 'zone' : 'even';
}

/** A headless Service leaves the choice of replica to its clients. */
export const routesTo = (workload: Workload, services: readonly Service[]): Set<Route> =>
  new Set(services.filter((service) => service.spec.clusterIP !== 'None' && serves(service, workload)).map(routeOf));

function statedRoute({ routing, within }: Flow): Route | undefined {
  if (routing === undefined) return undefined;
  if (routing === 'fixed') return 'direct';
  return [within].flat()[0] === 'rack' ? 'zone' : 'node';
}

/** A name is a workload's, or else that of a Service with one workload behind it. Its namespace may be left out. */
function finderOf(
  workloads: readonly Workload[],
  services: readonly Service[],
): (name: string) => Workload | undefined {
  const byId = new Map(workloads.map((workload) => [workload.id, workload]));
  const byName = group(workloads, ({ id }) => id.slice(id.indexOf('/') + 1));
  return (name) => {
    const behindService = (): Workload[] =>
      services
        .filter((service) => idOf(service) === name || service.metadata.name === name)
        .flatMap((service) => workloads.filter((workload) => serves(service, workload)));
    const exact = byId.get(name);
    const found = exact ? [exact] : (byName.get(name) ?? behindService());
    if (found.length <= 1) return found[0];
    const choices = found.map(({ id }) => id).join(' or ');
    throw new CommandError(`"${name}" in the traffic could be ${choices}. Write it as namespace/workload.`);
  };
}

function flowsIn({ flows = [], matrix }: Snapshot): Flow[] {
  const { tasks = [], rates = [], bytes } = matrix ?? {};
  if (rates.length !== tasks.length || rates.some((row) => row.length !== tasks.length))
    throw new CommandError('The matrix of the traffic needs a row and a column for each of its `tasks`.');
  const cells = rates.flatMap((row, at) => row.map((rate, to) => ({ from: tasks[at], to: tasks[to], rate, bytes })));
  return [...flows, ...cells].filter(({ rate, bytes }) => rate > 0 && bytes !== 0);
}

export function linksOf(
  traffic: Snapshot,
  workloads: readonly Workload[],
  services: readonly Service[],
): { links: Link[]; warnings: Warning[] } {
  const flows = flowsIn(traffic);
  const find = finderOf(workloads, services);
  const named = new Map([...new Set(flows.flatMap(({ from, to }) => [from, to]))].map((name) => [name, find(name)]));
  const routes = new Map<Workload, Route[]>();
  const links = flows.flatMap((flow): Link[] => {
    const [from, to] = [named.get(flow.from), named.get(flow.to)];
    if (!from || !to) return [];
    const offered = routes.get(to) ?? [...routesTo(to, services)];
    routes.set(to, offered);
    const route = statedRoute(flow) ?? (offered.length > 1 ? 'even' : (offered[0] ?? 'direct'));
    return [{ from, to, route, bytesPerSecond: flow.rate * (flow.bytes ?? GUESSED_BYTES) }];
  });
  const unknown = [...named].filter(([, workload]) => !workload).map(([name]) => name);
  const mixed = [...routes].filter(([, offered]) => offered.length > 1).map(([{ id }]) => id);
  const unsized = [...new Set(flows.filter(({ bytes }) => bytes === undefined).map(({ from }) => from))];
  const warnings = [
    ...warningOn(
      'unknown-workload',
      unknown,
      (names) => `No running workload is called ${names}, so that traffic was left out.`,
    ),
    ...warningOn(
      'mixed-routing',
      mixed,
      (names) => `The Services of ${names} differ in routing. It was taken as even.`,
    ),
    ...warningOn(
      'guessed-bytes',
      unsized,
      (names) =>
        `The traffic from ${names} has no sizes. A message was taken as ${GUESSED_BYTES} bytes, so bytes and savings are guesses.`,
    ),
  ];
  if (links.length > 0) return { links, warnings };
  throw new CommandError([
    'None of the traffic runs between workloads of this cluster. Name each end as namespace/workload.',
    ...warnings.map(({ detail }) => detail),
  ]);
}
