// Turns two readings of the counters into rates. Flink's own rates average over a minute, and lag as much.
import { mean, sum } from 'd3-array';
import { CommandError, EXIT } from '../../cli/failure.ts';
import { inputsOf, type Job, type Subtask } from '../answers.ts';
import { clockMs, type Sample, type VertexSample } from './sample.ts';

export interface SubtaskLoad {
  readonly taskManager: string;
  readonly inRate: number;
  readonly outRate: number;
  /** Shares of its time. */
  readonly busy: number | null;
  readonly backPressured: number;
}

export interface Vertex {
  /** Its name, made unique: the component's id in advice. */
  readonly id: string;
  readonly flinkId: string;
  readonly group: string;
  readonly maxParallelism: number;
  readonly inputs: readonly { readonly from: string; readonly shipStrategy: string }[];
  readonly subtasks: readonly SubtaskLoad[];
  /** Messages a second that it takes in; for a source, that it reads. */
  readonly rate: number;
  /** Its most loaded subtask's messages over the mean. */
  readonly skew: number | null;
  readonly bytesPerMessageIn: number | null;
  readonly backlog: number | null;
  readonly backlogGrowth: number | null;
  /** In the latest checkpoint. */
  readonly stateBytes: number | null;
}

type Counter = keyof Subtask['metrics'];
const LONGEST_NAME = 60;

/** The vertices of a SQL job are named by whole query plans, and two may have one name. */
export function vertexNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    const short = [...name.replace(/\s+/g, ' ').trim()].slice(0, LONGEST_NAME).join('') || 'vertex';
    let unique = short;
    for (let copy = 2; taken.has(unique); copy++) unique = `${short} #${copy}`;
    taken.add(unique);
    return unique;
  });
}

/** Flink tells only a random id for each slot-sharing group, so they are numbered in the job's order. */
function groupNames({ vertices }: Job): string[] {
  const ids = [...new Set(vertices.map((vertex) => vertex.slotSharingGroupId))];
  return vertices.map(({ slotSharingGroupId }) => `group-${ids.indexOf(slotSharingGroupId) + 1}`);
}

function checkSameAttempt(before: Sample, after: Sample): void {
  const starts = ({ vertices }: Sample): string =>
    vertices.map(({ subtasks }) => subtasks.map((subtask) => subtask['start-time'])).join(';');
  if (starts(before) !== starts(after))
    throw new CommandError(
      'The job restarted while it was observed, which reset its counters. Try again.',
      EXIT.failed,
    );
}

const grown = (before: Subtask, after: Subtask, counter: Counter): number =>
  Math.max(0, (after.metrics[counter] ?? 0) - (before.metrics[counter] ?? 0));

const ownWindowMs = (before: Subtask, after: Subtask): number => (clockMs(after) ?? 0) - (clockMs(before) ?? 0);

function subtaskLoad(before: Subtask, after: Subtask, windowMs: number): SubtaskLoad {
  const perSecond = (counter: Counter): number => (grown(before, after, counter) * 1000) / windowMs;
  const share = (counter: Counter): number => Math.min(1, perSecond(counter) / 1000);
  return {
    taskManager: after['taskmanager-id'],
    inRate: perSecond('read-records'),
    outRate: perSecond('write-records'),
    // A clock that stands still shows that Flink fetched no metrics from this subtask, not that it was idle.
    busy: ownWindowMs(before, after) > 0 ? share('accumulated-busy-time') : null,
    backPressured: share('accumulated-backpressured-time'),
  };
}

type Load = Omit<Vertex, 'id' | 'flinkId' | 'group' | 'maxParallelism' | 'inputs' | 'stateBytes'>;

/** A subtask's own clock is read together with its counters, so a late fetch does not distort its rates. */
function vertexLoad(before: VertexSample, after: VertexSample, isSource: boolean, wallMs: number): Load {
  const pairs = after.subtasks.map((subtask, at) => [before.subtasks[at], subtask] as const);
  const windows = pairs.map((pair) => (ownWindowMs(...pair) > 0 ? ownWindowMs(...pair) : wallMs));
  const subtasks = pairs.map((pair, at) => subtaskLoad(...pair, windows[at]));
  const growth = (field: 'backlog' | 'read'): number | null => {
    const [from, to] = [before[field], after[field]];
    return from === null || to === null ? null : ((to - from) * 1000) / (mean(windows) ?? wallMs);
  };
  const rates = subtasks.map(({ inRate, outRate }) => (isSource ? outRate : inRate));
  const received = (counter: Counter): number => sum(pairs.map((pair) => grown(...pair, counter)));
  return {
    subtasks,
    // A filter may be chained to a source, whose backlog is counted before it.
    rate: Math.max(0, growth('read') ?? sum(rates)),
    skew: sum(rates) > 0 ? (Math.max(...rates) * rates.length) / sum(rates) : null,
    bytesPerMessageIn: received('read-records') > 0 ? received('read-bytes') / received('read-records') : null,
    backlog: after.backlog,
    backlogGrowth: growth('backlog'),
  };
}

export function verticesOf(before: Sample, after: Sample, state: Record<string, { state_size: number }>): Vertex[] {
  checkSameAttempt(before, after);
  const { job } = after;
  const names = vertexNames(job.vertices.map(({ name }) => name));
  const nameOf = new Map(job.vertices.map(({ id }, at) => [id, names[at]]));
  const groups = groupNames(job);
  return job.vertices.map(({ id, maxParallelism }, at) => {
    const inputs = inputsOf(job, id).map((input) => ({
      from: nameOf.get(input.id) ?? input.id,
      shipStrategy: input.ship_strategy ?? 'CUSTOM',
    }));
    const load = vertexLoad(before.vertices[at], after.vertices[at], inputs.length === 0, after.atMs - before.atMs);
    const stateBytes = state[id]?.state_size ?? null;
    return { id: names[at], flinkId: id, group: groups[at], maxParallelism, inputs, ...load, stateBytes };
  });
}
