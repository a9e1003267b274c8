// Where each job stands. It follows from the journal's steps alone, so a new process knows what a killed one did.
import { CommandError } from '../../cli/failure.ts';
import type { Step } from './journal.ts';
import type { SharedJob } from './workload.ts';

/** One run of a job, from a start to a stop or its end. Flink sees each as a new job. Times are as in a timetable. */
export interface Turn {
  readonly flinkId: string;
  start: number;
  /** The JobManager process that it was sent to. Older journals do not say. */
  jobManager?: string;
  runFrom?: number;
  /** When a stop last failed. The job then gets a new quantum. */
  stopFailedAt?: number;
  triggerId?: string;
  runUntil?: number;
  end?: number;
  processed?: number;
  isPreempted?: boolean;
}

export interface Progress {
  readonly job: SharedJob;
  status: 'waiting' | 'starting' | 'running' | 'stopping' | 'finished' | 'failed';
  readonly turns: Turn[];
  /** Where its next turn resumes. */
  savepoint?: string;
  failure?: string;
  /** Messages processed so far in this turn, and when Flink first said so. Not recorded. */
  live?: { readonly processed: number; readonly at: number };
}

export const turnOf = ({ turns }: Progress): Turn => turns[turns.length - 1];
export const slotsOf = ({ job }: Progress): number => job.slots ?? 1;
export const holdsSlots = ({ status }: Progress): boolean => ['starting', 'running', 'stopping'].includes(status);
export const isOver = ({ status }: Progress): boolean => status === 'finished' || status === 'failed';
export const queuedAt = ({ turns, job }: Progress): number => turns.at(-1)?.end ?? job.arrival ?? 0;

const STUCK_SECONDS = 60;

/** Flink may retry a start, or wait on a savepoint, without end. Such a job holds its slots, so the user must hear of it. */
export function stuckWarnings(progress: Progress, now: number): string[] {
  const { status, job } = progress;
  if (status !== 'starting' && status !== 'stopping') return [];
  const { flinkId, start, runUntil = start } = turnOf(progress);
  if (now - runUntil < STUCK_SECONDS) return [];
  return [
    `"${job.id}" has been ${status} for over a minute, and holds its slots. ` +
      `Look at the job ${flinkId} in Flink. If it is stuck, cancel it there, and the others go on.`,
  ];
}

function effectOf(step: Step, turn: Turn): [Progress['status'], Partial<Turn>] {
  const { at } = step;
  const runUntil = Math.min(at, turn.runUntil ?? at);
  switch (step.step) {
    case 'start':
      return ['starting', { start: at, jobManager: step.jobManager }];
    case 'running':
      return ['running', { runFrom: at }];
    case 'stop':
      return ['stopping', { runUntil: at, triggerId: step.triggerId }];
    case 'stop-failed':
      return ['running', { runUntil: undefined, triggerId: undefined, stopFailedAt: at }];
    case 'stopped':
      return ['waiting', { runUntil, end: at, processed: step.processed, isPreempted: true }];
    case 'finished':
      return ['finished', { runUntil: at, end: at, processed: step.processed }];
    case 'failed':
      return ['failed', { runUntil, end: at }];
  }
}

export function advance(progress: Progress, step: Step): void {
  if (step.step === 'start' && progress.turns.at(-1)?.flinkId !== step.flinkId) {
    progress.turns.push({ flinkId: step.flinkId, start: step.at });
    progress.live = undefined;
  }
  if (step.step === 'stopped') progress.savepoint = step.savepoint;
  if (step.step === 'failed') progress.failure = step.reason;
  const [status, changes] = effectOf(step, turnOf(progress));
  progress.status = status;
  Object.assign(turnOf(progress), changes);
}

export function replay(jobs: readonly SharedJob[], steps: readonly Step[]): Progress[] {
  const all = jobs.map((job): Progress => ({ job, status: 'waiting', turns: [], savepoint: job.savepoint }));
  const byId = new Map(all.map((progress) => [progress.job.id, progress]));
  for (const step of steps) {
    const progress = byId.get(step.job);
    if (!progress || (progress.turns.length === 0 && step.step !== 'start'))
      throw new CommandError(`The journal is damaged: it has a step of "${step.job}", which it never started.`);
    advance(progress, step);
  }
  return all;
}
