import { sum } from 'd3-array';
import type { JobOutcome, Lease, TimetableMetrics } from '../../schemas/timetable.ts';
import { waitsOf } from '../../schemas/waits.ts';
import { arrivedBy, type FluidJob, finishFrom, instant, isUnbounded, lagSeconds } from './job.ts';
import type { TimetableProblem } from './problem.ts';
import type { History, Stay } from './simulation.ts';

export interface TimetableFigures {
  readonly jobs: JobOutcome[];
  readonly leases: Lease[];
  readonly metrics: TimetableMetrics;
}

const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

export function staysByJob({ jobs }: TimetableProblem, { stays }: History): Stay[][] {
  const lists: Stay[][] = jobs.map(() => []);
  for (const stay of stays) {
    const { index } = stay.job;
    // Most jobs have one stay, and a first `push` would reserve room for seventeen.
    if (lists[index].length === 0) lists[index] = [stay];
    else lists[index].push(stay);
  }
  return lists;
}

export function figuresOf(problem: TimetableProblem, history: History): TimetableFigures {
  const { stays } = history;
  const jobs = staysByJob(problem, history).map((own, index) => outcomeOf(problem.jobs[index], own, problem.horizon));
  const finished = jobs.filter((job) => job.finish !== null);
  const end =
    finished.length < jobs.length
      ? problem.horizon
      : stays.reduce((last, stay) => Math.max(last, stay.end), problem.now);
  const begin = problem.jobs.reduce((first, job) => Math.min(first, job.from), end);
  const leases = history.leases.map((lease) => ({ ...lease, releasedAt: Math.min(lease.releasedAt, end) }));
  const slotSeconds = slotSecondsOffered(problem, leases, begin, end);
  const weighted = sum(problem.jobs, (job, index) => job.priority * countedTurnaround(job, jobs[index], end));
  const metrics: TimetableMetrics = {
    makespanSeconds: end - begin,
    utilisation: ratio(
      sum(stays, ({ job, processed }) => (job.slots * processed) / job.processingRate),
      slotSeconds,
    ),
    occupancy: ratio(
      sum(stays, (stay) => stay.job.slots * (stay.end - stay.start)),
      slotSeconds,
    ),
    slotSeconds,
    weightedTurnaroundSeconds: ratio(
      weighted,
      sum(problem.jobs, (job) => job.priority),
    ),
    meanTurnaroundSeconds:
      finished.length > 0 ? sum(finished, (job) => job.turnaroundSeconds ?? 0) / finished.length : null,
    meanWaitingSeconds: ratio(
      sum(jobs, (job) => job.waitingSeconds),
      jobs.length,
    ),
    preemptions: sum(jobs, (job) => job.preemptions),
    checkpointSeconds: sum(jobs, (job) => job.checkpointSeconds),
    missedDeadlines: jobs.filter((job) => job.deadlineMet === false).length,
  };
  return { jobs, leases, metrics };
}

function outcomeOf(job: FluidJob, stays: readonly Stay[], horizon: number): JobOutcome {
  const last = stays.at(-1);
  const finish = last?.outcome === 'finished' ? last.end : null;
  const span = { from: job.from, until: finish ?? horizon };
  const waits = waitsOf(span, stays).map(([from, to]) => to - from);
  const processed = sum(stays, (stay) => stay.processed);
  const restores = (stay: Stay): number => (stay.begins === 'start' ? 0 : stay.runFrom - stay.start);
  return {
    id: job.id,
    from: span.from,
    until: span.until,
    finish,
    turnaroundSeconds: finish === null ? null : finish - job.arrival,
    waitingSeconds: sum(waits),
    longestWaitSeconds: waits.reduce((longest, wait) => Math.max(longest, wait), 0),
    preemptions: stays.filter((stay) => stay.outcome === 'preempted').length,
    checkpointSeconds: sum(stays, (stay) => restores(stay) + (stay.end - stay.runUntil)),
    processed,
    backlog: finish === null ? Math.max(0, arrivedBy(job, horizon) - processed) : 0,
    ...worstMoments(job, stays, finish ?? horizon),
    deadlineMet: deadlineMet(job, finish, horizon),
  };
}

/** Backlog and lag are piecewise linear, so they peak where a run begins or ends, or where the stream does. */
function worstMoments(
  job: FluidJob,
  stays: readonly Stay[],
  end: number,
): Pick<JobOutcome, 'worstBacklog' | 'worstLagSeconds'> {
  let worstBacklog = job.backlog;
  let worstLag = 0;
  const note = (done: number, time: number): void => {
    worstBacklog = Math.max(worstBacklog, arrivedBy(job, time) - done);
    worstLag = Math.max(worstLag, lagSeconds(job, done, time));
  };
  let done = 0;
  for (const { runFrom, runUntil, processed } of stays) {
    note(done, runFrom);
    if (runFrom < job.streamEnd && job.streamEnd < runUntil)
      note(done + job.processingRate * (job.streamEnd - runFrom), job.streamEnd);
    done += processed;
    note(done, runUntil);
  }
  if (end >= job.from) note(done, end);
  return { worstBacklog, worstLagSeconds: job.streamRate > 0 ? worstLag : null };
}

function deadlineMet({ deadline }: FluidJob, finish: number | null, horizon: number): boolean | null {
  if (deadline === Infinity) return null;
  if (finish !== null) return finish <= deadline + instant(deadline);
  return deadline <= horizon ? false : null;
}

function countedTurnaround(job: FluidJob, outcome: JobOutcome, end: number): number {
  if (isUnbounded(job)) return outcome.worstLagSeconds ?? 0;
  return outcome.turnaroundSeconds ?? finishFrom(job, outcome.processed, Math.max(end, job.from)) - job.arrival;
}

function slotSecondsOffered(
  { workers }: TimetableProblem,
  leases: readonly Lease[],
  begin: number,
  end: number,
): number {
  const slotsOf = new Map(workers.map((worker) => [worker.id, worker.slots]));
  const leased = ({ worker, requestedAt, releasedAt }: Lease): number =>
    (slotsOf.get(worker) ?? 0) * Math.max(0, releasedAt - Math.max(begin, requestedAt));
  return sum(workers, (worker) => (worker.elastic ? 0 : worker.slots)) * (end - begin) + sum(leases, leased);
}
