// Ties the names in the traffic to workloads, and to the Services in front of them.
import { group } from 'd3-array';
import type { Observer } from '../../../formats/index.ts';
import type { Warning } from '../../../schemas/plan.ts';
import type { Flow, Snapshot } from '../../../schemas/traffic.ts';
import { CommandError } from '../../cli/failure.ts';
import { idOf, type Service } from '../cluster/objects.ts';
import { serves } from '../cluster/selectors.ts';
import { ownerOf, type Workload } from '../cluster/workloads.ts';
import { warningOn } from '../warning.ts';
import type { Route } from './route.ts';

/** A flow as it was observed. */
export interface Call {
  readonly from: Workload;
  /** Several if the traffic names their Service. */
  readonly to: readonly Workload[];
  /** Those that it may go through. */
  readonly services: readonly Service[];
  readonly bytesPerSecond: number;
  /** What the traffic file itself says. */
  readonly statedRoute: Route | undefined;
}

/** Messages without a size weigh the same. No bytes or money are reported from them. */
const NOMINAL_BYTES = 1000;
/** Istio reports a pod under this label's value, if it has one. */
const ISTIO_NAME = 'service.istio.io/workload-name';

/** Which Service selects which workload. */
export class Backends {
  readonly #workloads = new Map<Service, Workload[]>();
  readonly #services = new Map<Workload, Service[]>();

  constructor(workloads: readonly Workload[], services: readonly Service[]) {
    const byNamespace = group(workloads, ({ pods }) => pods[0].metadata.namespace);
    for (const service of services) {
      const behind = (byNamespace.get(service.metadata.namespace) ?? []).filter(({ pods }) => serves(service, pods[0]));
      this.#workloads.set(service, behind);
      if (isProxied(service))
        for (const workload of behind) this.#services.set(workload, [...this.servicesOf(workload), service]);
    }
  }

  servicesOf(workload: Workload): readonly Service[] {
    return this.#services.get(workload) ?? [];
  }

  behind(services: readonly Service[]): Workload[] {
    return [...new Set(services.flatMap((service) => this.#workloads.get(service) ?? []))];
  }
}

/** A headless Service leaves the choice of replica to its clients. */
const isProxied = ({ spec }: Service): boolean => spec.clusterIP !== 'None';

interface End {
  readonly workloads: readonly Workload[];
  /** If the name was its own. */
  readonly service?: Service;
}

/** A name is a workload's, or else a Service's. Its namespace may be left out. */
function finderOf(
  workloads: readonly Workload[],
  services: readonly Service[],
  backends: Backends,
): (name: string) => End | undefined {
  const byId = new Map(workloads.map((workload) => [workload.id, workload]));
  const byName = group(workloads, ({ pods }) => ownerOf(pods[0]).name);
  const byAlias = group(
    workloads,
    ({ pods: [{ metadata }] }) => `${metadata.namespace}/${metadata.labels.get(ISTIO_NAME)}`,
  );
  return (name) => {
    const exact = byId.get(name);
    const named = exact ? [exact] : (byName.get(name) ?? byAlias.get(name));
    const found: End[] =
      named?.map((workload) => ({ workloads: [workload] })) ??
      services
        .filter((service) => idOf(service) === name || service.metadata.name === name)
        .map((service) => ({ service, workloads: backends.behind([service]) }))
        .filter((end) => end.workloads.length > 0);
    if (found.length <= 1) return found[0];
    const choices = found.map((end) => (end.service ? idOf(end.service) : end.workloads[0].id)).join(' or ');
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

function statedRouteOf({ routing, within = 'node' }: Flow): Route | undefined {
  if (routing === undefined) return undefined;
  if (routing === 'fixed') return { kind: 'direct' };
  const levels = [within].flat();
  if (!levels.includes('rack')) return { kind: 'node-or-any' };
  return { kind: levels.length > 1 ? 'node' : 'zone' };
}

export interface Traffic {
  readonly snapshot: Snapshot;
  readonly observer?: Observer;
  /** The size of the messages that have none. */
  readonly messageBytes?: number;
}

/** `unsized` are the senders whose traffic is not known in bytes. */
export function callsOf(
  { snapshot, observer, messageBytes }: Traffic,
  workloads: readonly Workload[],
  services: readonly Service[],
  backends: Backends,
): { calls: Call[]; unsized: string[]; warnings: Warning[] } {
  const flows = flowsIn(snapshot);
  const find = finderOf(workloads, services, backends);
  const ends = new Map([...new Set(flows.flatMap(({ from, to }) => [from, to]))].map((name) => [name, find(name)]));
  const known = flows.flatMap((flow) => {
    const [from, to] = [ends.get(flow.from), ends.get(flow.to)];
    return from && to ? [{ flow, from, to }] : [];
  });
  // Beyla sees a call under its Service's name, and again under that of the workload behind it.
  const throughService = new Set(
    known.flatMap(({ flow, to }) => (to.service ? to.workloads.map(({ id }) => `${flow.from} ${id}`) : [])),
  );
  const counted = known.filter(
    ({ flow, to }) => observer !== 'beyla' || to.service || !throughService.has(`${flow.from} ${to.workloads[0].id}`),
  );
  const calls = counted.flatMap(({ flow, from, to }) => {
    const pods = from.workloads.flatMap((workload) => workload.pods).length;
    return from.workloads.map((sender) => ({
      from: sender,
      to: to.workloads,
      services: to.service ? [to.service].filter(isProxied) : backends.servicesOf(to.workloads[0]),
      bytesPerSecond: flow.rate * (flow.bytes ?? messageBytes ?? NOMINAL_BYTES) * (sender.pods.length / pods),
      statedRoute: statedRouteOf(flow),
    }));
  });
  const unknown = [...ends].filter(([, end]) => !end).map(([name]) => name);
  const warnings = warningOn(
    'unknown-workload',
    unknown,
    (names) => `No running workload is called ${names}, so that traffic was left out.`,
  );
  if (calls.length === 0)
    throw new CommandError([
      'None of the traffic runs between workloads of this cluster. Name each end as namespace/workload.',
      ...warnings.map(({ detail }) => detail),
    ]);
  const unsized = counted.filter(({ flow }) => (flow.bytes ?? messageBytes) === undefined).map(({ flow }) => flow.from);
  return { calls, unsized, warnings };
}
