// When workers' reports add up to a snapshot for the job.
import { greatest, max } from 'd3-array';
import type { Measurement } from '../../schemas/job.ts';
import { type DatedReport, LONGEST_WINDOW_SECONDS, type MergedReports } from '../../schemas/report.ts';
import { compile } from '../model/compile.ts';
import { NOWHERE } from '../model/model.ts';
import { mergeReports } from '../observe/merge.ts';
import type { ControlledJob, JobWrite } from './decide.ts';
import { settledAtOf } from './on-traffic.ts';
import { withDefaults } from './policy.ts';
import { requestOf, withoutMeasuredAims } from './requests.ts';

/** Reports come a little early or late, so this share of a window will do. */
const ENOUGH = 0.9;
/** After this many windows, the tasks that are still silent are no longer waited for. */
const PATIENCE = 2;
const LEAST_COVERAGE = 0.5;
/** A thread or a node that is this busy can go no faster. */
const SATURATED = 0.9;

/** No report that ends before this can complete a snapshot. */
export const reportsDueAt = ({ description, state }: ControlledJob): number =>
  state.trafficAt === null
    ? 0
    : Math.round(state.trafficAt + 1000 * ENOUGH * withDefaults(description.policy).windowSeconds);

/** The reports to read when one of `seconds` has ended at `end`: those that ended after the time given. */
export function reportsSince({ description, state }: ControlledJob, end: number, seconds: number): number {
  const span = Math.max(withDefaults(description.policy).windowSeconds, seconds);
  return Math.round(Math.max(end - 1000 * (PATIENCE + 1) * span, state.trafficAt ?? 0, state.resizedAt ?? 0));
}

function isSaturated({ description, state }: ControlledJob, { snapshot }: MergedReports): boolean {
  const request = withoutMeasuredAims(requestOf(description, snapshot ?? undefined, state.applied?.assignments));
  const { snapshots, current, slots, nodes } = compile(request);
  const used = new Float64Array(nodes.count);
  return (snapshots[0].cpu ?? new Float64Array()).some((cores, task) => {
    const slot = current?.slotOf[task] ?? NOWHERE;
    if (slot === NOWHERE) return false;
    const node = slots.node[slot];
    used[node] += cores;
    const capacity = description.cluster.nodes[node].cores ?? Infinity;
    return cores >= SATURATED || used[node] >= SATURATED * capacity;
  });
}

function measurementOf(job: ControlledJob, merged: MergedReports): Measurement | undefined {
  const { sourceRate, latencyMs, cores, coverage } = merged;
  if (sourceRate === null || coverage.tasks < 1) return undefined;
  const saturated = isSaturated(job, merged);
  return { throughput: sourceRate, saturated, latencyMs: latencyMs || undefined, cores: cores || undefined };
}

/** The traffic that these reports amount to, or null while more are to be waited for. */
export function writeOfReports(job: ControlledJob, all: readonly DatedReport[], end: number): JobWrite | null {
  const { topology, aliases } = job.description;
  const policy = withDefaults(job.description.policy);
  const settledAt = settledAtOf(job.state, policy) ?? -Infinity;
  const settled = end > settledAt ? all.filter((report) => report.end - 500 * report.seconds >= settledAt) : all;
  // A first snapshot has no history to outweigh it, so it leaves out a report that spans a worker's long stall.
  const since =
    job.state.trafficAt === null ? reportsSince(job, end, greatest(all, (each) => each.end)?.seconds ?? 0) : 0;
  const reports = settled.filter((report) => report.end - 1000 * report.seconds >= since);
  const windowSeconds = (PATIENCE + 2) * LONGEST_WINDOW_SECONDS;
  const merged = mergeReports(reports, { topology, aliases, windowSeconds }, end);
  const { seconds, tasks } = merged.coverage;
  const span = Math.max(policy.windowSeconds, max(reports, (report) => report.seconds) ?? 0);
  const isWhole = tasks === 1 && seconds >= ENOUGH * policy.windowSeconds;
  const isOverdue = tasks >= LEAST_COVERAGE && seconds >= PATIENCE * span;
  if (!merged.snapshot || !(isWhole || isOverdue)) return null;
  return { kind: 'traffic', at: end, traffic: merged.snapshot, seconds, measured: measurementOf(job, merged) };
}
