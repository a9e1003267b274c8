import type { DatedReport, MergedReports, MergeRequest } from '../../schemas/report.ts';
import type { Snapshot } from '../../schemas/traffic.ts';
import { Findings } from '../model/findings.ts';
import type { Component } from '../model/model.ts';
import { type Job, readJob } from '../model/read-job.ts';
import { refuseIfTooLarge } from '../model/size.ts';
import { amount, flowsOf } from './flows.ts';
import { localAckerOf, withLocalAcks } from './local-acks.ts';
import { observedFlowsOf, routedComponents } from './observed-flows.ts';
import { coresOf, meanOf, ratesOf, totalOf } from './usage.ts';
import { ReportWindow } from './window.ts';

/** Merges a job's reports, given in the order of their arrival, into one snapshot. `now` is in milliseconds since 1970. */
export function mergeReports(reports: readonly DatedReport[], request: MergeRequest, now: number): MergedReports {
  const job = jobOf(request);
  const window = new ReportWindow(job, reports, request, now);
  const counted = observedFlowsOf(job, window);
  const routed = routedComponents(counted);
  const acker = localAckerOf(job, window);
  if (acker) routed.add(acker);
  const observed = acker ? withLocalAcks(counted, acker) : counted;
  const cores = coresOf(window);
  const total = (rates: Float64Array): number | null => totalOf(job, window, rates);
  const sourceRate = total(ratesOf(window, ({ counts }) => counts.sourceMessages));
  const timed = total(ratesOf(window, ({ counts }) => counts.latency?.messages));
  const waited = total(ratesOf(window, ({ counts: { latency } }) => latency && latency.messages * latency.meanMs));
  const jobCores = total(cores);
  const snapshot: Snapshot = {
    flows: observed.flatMap((flow) => flowsOf(job, flow, window.seconds, routed.has(flow.from))),
    ...(jobCores !== null && { cpu: cpuEntries(job, cores, routed) }),
    ...(sourceRate && { sourceRate: amount(sourceRate) }),
    ...(acker && { localAcker: acker.id }),
  };
  return {
    snapshot: window.reports.length > 0 ? snapshot : null,
    ...(window.reports.length === 0 && { reason: window.emptiness() }),
    coverage: window.coverage(),
    sourceRate: sourceRate && amount(sourceRate),
    latencyMs: timed && waited !== null ? amount(waited / timed) : null,
    cores: jobCores && amount(jobCores),
  };
}

function jobOf({ topology }: MergeRequest): Job {
  const request = { cluster: { nodes: [] }, topology };
  refuseIfTooLarge(request);
  const findings = new Findings();
  const job = readJob(request, findings);
  findings.refuseIfFaulty();
  return job;
}

/** Each component's mean, which serves for its silent tasks, then the tasks whose own figure will outlast a move. */
function cpuEntries({ components, tasks }: Job, cores: Float64Array, routed: Set<Component>): Record<string, number> {
  const entries: [string, number][] = [];
  for (const component of components) {
    const mean = meanOf(cores, component);
    if (Number.isNaN(mean)) continue;
    entries.push([component.id, amount(mean)]);
    if (routed.has(component) || component.count === 1) continue;
    for (let task = component.first; task < component.first + component.count; task++)
      if (!Number.isNaN(cores[task])) entries.push([tasks.ids[task], amount(cores[task])]);
  }
  return Object.fromEntries(entries);
}
