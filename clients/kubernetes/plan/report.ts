// Asks Berth for the plan, and for what other routing would give, and states both in bytes and money.
import { group, sum } from 'd3-array';
import type { Warning } from '../../../schemas/plan.ts';
import type { Client, Plan } from '../../typescript/index.ts';
import { countBy, nodeNameOf } from '../cluster/workloads.ts';
import type { Link } from './links.ts';
import { MESSAGE_BYTES, type Translation, trafficOf } from './request.ts';

/** In bytes a second. What crosses zones also crosses nodes. */
export interface Crossing {
  readonly betweenNodes: number;
  readonly betweenZones: number;
  /** Against the present placement and routing. */
  readonly monthlySaving: number;
}

export interface WorkloadPlan {
  readonly id: string;
  /** By node: how many of its pods. */
  readonly now: Record<string, number>;
  readonly planned: Record<string, number>;
  readonly moves: number;
  readonly pinnedBecause: string | null;
}

export interface Alternative {
  readonly trafficDistribution: 'PreferSameZone' | 'PreferSameNode';
  /** The workloads whose Services would have it. */
  readonly receivers: readonly string[];
  readonly now: Crossing;
  readonly planned: Crossing;
}

export interface Report {
  readonly runId: string;
  readonly verdict: Plan['verdict'];
  readonly bytesPerSecond: number;
  /** The part of it that Services spread over several replicas, wherever they run. */
  readonly evenlyRouted: number;
  readonly pricePerGb: number;
  readonly now: Crossing;
  readonly planned: Crossing;
  readonly moves: number;
  readonly maxMoves: number | null;
  readonly workloads: readonly WorkloadPlan[];
  readonly alternatives: readonly Alternative[];
  readonly warnings: readonly Warning[];
}

export interface ReportOptions {
  readonly pricePerGb: number;
  readonly job: string;
  readonly signal?: AbortSignal;
}

const SECONDS_A_MONTH = 730 * 3600;
const DISTRIBUTIONS = [
  ['PreferSameZone', 'zone'],
  ['PreferSameNode', 'node'],
] as const;

const isEvenlyRouted = ({ route, to }: Link): boolean => route === 'even' && to.pods.length > 1;

/** Replicas are interchangeable, so two that swap places are no move. */
function workloadPlans({ workloadConstraints }: Translation, { assignments }: Plan): WorkloadPlan[] {
  const tasks = group(assignments, ({ task }) => task.slice(0, task.lastIndexOf(':')));
  return workloadConstraints.map(({ workload: { id }, pods, pinnedBecause = null }) => {
    const now = countBy(pods, nodeNameOf);
    const planned = countBy(tasks.get(id) ?? [], ({ node }) => node);
    const moves = sum([...now].map(([node, count]) => Math.max(0, count - (planned.get(node) ?? 0))));
    return { id, now: Object.fromEntries(now), planned: Object.fromEntries(planned), moves, pinnedBecause };
  });
}

export async function reportOn(
  berth: Client,
  translation: Translation,
  { pricePerGb, job, signal }: ReportOptions,
): Promise<Report> {
  const { request, links } = translation;
  const { id: runId, plan } = await berth.plan({ ...request, job }, { signal });
  const before = plan.currentMetrics ?? plan.metrics;
  const crossing = ({ interNodeRate, interRackRate }: Plan['metrics'] = before): Crossing => ({
    betweenNodes: interNodeRate * MESSAGE_BYTES,
    betweenZones: interRackRate * MESSAGE_BYTES,
    monthlySaving: (((before.interRackRate - interRackRate) * MESSAGE_BYTES * SECONDS_A_MONTH) / 1e9) * pricePerGb,
  });

  const even = links.filter(isEvenlyRouted);
  const receivers = [...new Set(even.map(({ to }) => to.id))];
  const hasZones = new Set(request.cluster.nodes.map(({ rack }) => rack)).size > 1;
  const alternatives: Alternative[] = [];
  for (const [trafficDistribution, route] of DISTRIBUTIONS) {
    if (even.length === 0 || (route === 'zone' && !hasZones)) continue;
    const traffic = trafficOf(links.map((link) => (isEvenlyRouted(link) ? { ...link, route } : link)));
    const { plan: other } = await berth.plan({ ...request, traffic, name: `If ${trafficDistribution}` }, { signal });
    const [now, planned] = [crossing(other.currentMetrics), crossing(other.metrics)];
    alternatives.push({ trafficDistribution, receivers, now, planned });
  }

  const workloads = workloadPlans(translation, plan);
  return {
    runId,
    verdict: plan.verdict,
    bytesPerSecond: sum(links.map((link) => link.bytesPerSecond)),
    evenlyRouted: sum(even.map((link) => link.bytesPerSecond)),
    pricePerGb,
    now: crossing(),
    planned: crossing(plan.metrics),
    moves: sum(workloads.map(({ moves }) => moves)),
    maxMoves: request.options?.maxMoves ?? null,
    workloads,
    alternatives,
    // A node without any planned pod needs no warning.
    warnings: [
      ...translation.warnings,
      ...plan.warnings.filter(({ code }) => code !== 'uneven-workers' && code !== 'empty-worker'),
    ],
  };
}
