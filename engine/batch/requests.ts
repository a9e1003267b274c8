import type { WhatIf } from '../../schemas/batch-report.ts';
import type { Cluster } from '../../schemas/cluster.ts';
import { LIMITS } from '../../schemas/limits.ts';
import type { Options } from '../../schemas/options.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import type { Snapshot } from '../../schemas/traffic.ts';
import { Findings } from '../model/findings.ts';
import { onNodes } from './state/restrict.ts';

/** Jobs of higher `priority` (default 0) are planned first, and equal ones in the order given. */
export type BatchJob = Omit<PlanRequest, 'cluster'> & { readonly priority?: number };

export interface BatchRequest {
  readonly cluster: Cluster;
  readonly jobs: readonly BatchJob[];
  /** Defaults for each job's own. */
  readonly options?: Options;
  readonly whatIf?: WhatIf;
}

/** Each job as the request of a run on the whole cluster, which they all share. */
export function requestsOf({ cluster, jobs, options }: BatchRequest): PlanRequest[] {
  return jobs.map(({ priority: _, ...job }) => {
    if (!options) return { ...job, cluster };
    // A job that does not run yet has no change to count.
    const { maxMoves, maxRestarts, budgets, ...unbudgeted } = options;
    const own = Object.entries(job.options ?? {}).filter(([, value]) => value !== undefined);
    return { ...job, cluster, options: { ...(job.current ? options : unbudgeted), ...Object.fromEntries(own) } };
  });
}

/** The requests as they would be under `whatIf`. */
export function supposing(requests: readonly PlanRequest[], { load = 1, lose }: WhatIf): PlanRequest[] {
  const { cluster } = requests[0];
  const nodes = lose ? survivorsOf(cluster, lose) : cluster.nodes;
  return requests.map((request) => {
    const { traffic } = request;
    const supposed = lose ? onNodes(request, nodes) : request;
    if (!traffic || load === 1) return supposed;
    const scale = (snapshot: Snapshot): Snapshot => scaled(snapshot, load);
    return { ...supposed, traffic: Array.isArray(traffic) ? traffic.map(scale) : scale(traffic) };
  });
}

function survivorsOf({ nodes }: Cluster, lose: NonNullable<WhatIf['lose']>): Cluster['nodes'] {
  const findings = new Findings();
  const known = { nodes: new Set(nodes.map(({ id }) => id)), racks: new Set(nodes.flatMap(({ rack }) => rack ?? [])) };
  for (const [field, noun] of [
    ['nodes', 'node'],
    ['racks', 'rack'],
  ] as const)
    for (const [at, id] of (lose[field] ?? []).entries())
      if (!known[field].has(id)) findings.unknown(`/whatIf/lose/${field}/${at}`, noun, id, [...known[field]]);
  const [lostNodes, lostRacks] = [new Set(lose.nodes), new Set<string | undefined>(lose.racks)];
  const survivors = nodes.filter(({ id, rack }) => !lostNodes.has(id) && !lostRacks.has(rack));
  if (survivors.length === 0) findings.fault('/whatIf/lose', 'No node would be left. Lose fewer.');
  findings.refuseIfFaulty();
  return survivors;
}

function scaled({ flows, matrix, cpu, sourceRate, ...rest }: Snapshot, load: number): Snapshot {
  const times = (amount: number): number => Math.min(amount * load, LIMITS.magnitude);
  return {
    ...rest,
    flows: flows?.map((flow) => ({ ...flow, rate: times(flow.rate) })),
    matrix: matrix && { ...matrix, rates: matrix.rates.map((row) => row.map(times)) },
    cpu: cpu && Object.fromEntries(Object.entries(cpu).map(([name, cores]) => [name, times(cores)])),
    sourceRate: sourceRate && times(sourceRate),
  };
}
