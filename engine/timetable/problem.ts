import { sum } from 'd3-array';
import { LIMITS } from '../../schemas/limits.ts';
import { type Fault, pointerTo, Refusal } from '../../schemas/refusal.ts';
import { TIMETABLE_LIMITS, type TimetableJob, type TimetableRequest } from '../../schemas/timetable.ts';
import { arrivedBy, type FluidJob, isUnbounded } from './job.ts';

export interface TimetableHost {
  readonly id: string;
  readonly slots: number;
  readonly elastic: boolean;
  readonly up: boolean;
  readonly startSeconds: number;
  readonly idleSeconds: number;
}

/** A request with its defaults filled in and its sense checked. */
export interface TimetableProblem {
  readonly workers: readonly TimetableHost[];
  readonly jobs: readonly FluidJob[];
  readonly slots: number;
  readonly now: number;
  /** The time at which the timetable is cut off, or Infinity. */
  readonly horizon: number;
  readonly quantum: number;
  readonly ageing: number;
  readonly patience: number;
  readonly mostTurns: number;
}

const MOST_FAULTS = 20;

export function compile(request: TimetableRequest, mostTurns = Infinity): TimetableProblem {
  const now = request.now ?? 0;
  const quantum = request.quantumSeconds ?? 60;
  const workers = request.workers.map(({ id, slots = 1, elastic }) => ({
    id,
    slots,
    elastic: elastic !== undefined,
    up: elastic === undefined || elastic.up === true,
    startSeconds: elastic?.startSeconds ?? 0,
    idleSeconds: elastic?.idleSeconds ?? 0,
  }));
  const problem: TimetableProblem = {
    workers,
    jobs: request.jobs.map((job, index) => compileJob(request, job, index)),
    slots: sum(workers, (worker) => worker.slots),
    now,
    horizon: now + (request.horizonSeconds ?? Infinity),
    quantum,
    ageing: request.ageingSeconds ?? 10 * quantum,
    patience: request.patienceSeconds ?? 1000 * quantum,
    mostTurns: Math.min(mostTurns, TIMETABLE_LIMITS.turns),
  };
  if (problem.slots > LIMITS.slots) {
    const detail = `The workers have ${problem.slots} slots; the limit is ${LIMITS.slots}.`;
    throw new Refusal('too-large', [{ pointer: '/workers', detail }]);
  }
  const faults = [
    ...repeatedIds(workers, 'workers'),
    ...repeatedIds(problem.jobs, 'jobs'),
    ...problem.jobs.flatMap((job) => [
      ...missingSpeeds(request, job),
      ...jobFaults(problem, job, request.jobs[job.index]),
    ]),
  ];
  if (faults.length > 0) throw new Refusal('invalid-request', faults.slice(0, MOST_FAULTS));
  refuseTooWide(problem);
  return problem;
}

function compileJob(request: TimetableRequest, job: TimetableJob, index: number): FluidJob {
  const { now = 0, startSeconds = 0, stopSeconds = 0 } = request;
  const { arrival = now, stateMb = 0, streamRate = 0 } = job;
  return {
    index,
    id: job.id,
    priority: job.priority ?? 1,
    arrival,
    from: Math.max(now, arrival),
    backlog: job.backlog ?? 0,
    streamRate,
    streamEnd: streamRate === 0 ? 0 : (job.streamEnd ?? Infinity),
    processingRate: job.processingRate,
    slots: job.slots ?? 1,
    startSeconds,
    snapshotSeconds: job.snapshotSeconds ?? stopSeconds + stateMb / (request.snapshotMbPerSecond ?? Infinity),
    restoreSeconds: job.restoreSeconds ?? startSeconds + stateMb / (request.restoreMbPerSecond ?? Infinity),
    deadline: job.deadline ?? Infinity,
    state: job.state,
  };
}

function* repeatedIds(items: readonly { readonly id: string }[], list: string): Generator<Fault> {
  const seen = new Set<string>();
  for (const [index, { id }] of items.entries()) {
    if (seen.has(id)) yield { pointer: pointerTo(list, index, 'id'), detail: `"${id}" is used twice. Rename one.` };
    seen.add(id);
  }
}

function* missingSpeeds(request: TimetableRequest, { index, id }: FluidJob): Generator<Fault> {
  const job = request.jobs[index];
  if (!job.stateMb) return;
  for (const step of ['snapshot', 'restore'] as const)
    if (job[`${step}Seconds`] === undefined && request[`${step}MbPerSecond`] === undefined)
      yield {
        pointer: pointerTo('jobs', index, 'stateMb'),
        detail: `Job "${id}" has state. Give the request \`${step}MbPerSecond\`, or the job \`${step}Seconds\`.`,
      };
}

function* jobFaults(
  { now, horizon }: TimetableProblem,
  job: FluidJob,
  { arrival = 0 }: TimetableJob,
): Generator<Fault> {
  const fault = (field: string, detail: string): Fault => ({
    pointer: pointerTo('jobs', job.index, field),
    detail: `Job "${job.id}" ${detail}`,
  });
  if (job.state && job.arrival > now)
    yield fault('state', `cannot be ${job.state.status} before it arrives. Set \`now\` to the present time.`);
  if (job.streamRate > 0 && job.streamEnd < arrival)
    yield fault('streamEnd', 'has a stream that ends before it arrives. Give a time on the clock, not a duration.');
  if (isUnbounded(job) && horizon === Infinity)
    yield fault('streamEnd', 'has an unbounded stream. Give it a `streamEnd`, or the request `horizonSeconds`.');
  if (!isUnbounded(job) && arrivedBy(job, job.streamEnd) / job.processingRate > TIMETABLE_LIMITS.seconds)
    yield fault('processingRate', `would run for over ${TIMETABLE_LIMITS.seconds} s. Check the units of its rates.`);
  if (Math.max(job.snapshotSeconds, job.restoreSeconds) > TIMETABLE_LIMITS.seconds)
    yield fault('stateMb', `would take over ${TIMETABLE_LIMITS.seconds} s to switch. Check the units of its state.`);
  if (job.streamRate > 0 && job.streamRate < 1e-9)
    yield fault('streamRate', 'has a stream of under 1e-9 messages a second. Use 0 for no stream.');
}

function refuseTooWide({ jobs, slots }: TimetableProblem): void {
  const faults = jobs
    .filter((job) => job.slots > slots)
    .slice(0, MOST_FAULTS)
    .map((job) => ({
      pointer: pointerTo('jobs', job.index, 'slots'),
      detail: `Job "${job.id}" needs ${job.slots} slots at once, and all the workers together have ${slots}.`,
    }));
  if (faults.length > 0) throw new Refusal('impossible', faults);
}
