import type { Calibration } from '../../schemas/calibration.ts';
import type { Effort, Goal } from '../../schemas/options.ts';
import type { Warning } from '../../schemas/plan.ts';
import type { Assignment } from '../../schemas/plan-request.ts';
import type { Level } from '../../schemas/primitives.ts';
import type { SchedulerParameters } from '../../schemas/scheduler.ts';
import type { Grouping } from '../../schemas/topology.ts';
import type { Routing, Flow as WireFlow } from '../../schemas/traffic.ts';
import type { Drain, Rule } from './rule.ts';

/** Stands for "no slot" in a placement. */
export const NOWHERE = -1;

export const DEFAULT_IMBALANCE = 0.1;
export const DEFAULT_UTILISATION = 0.8;

/** A request compiled into arrays. Everything is named by its index; ids are only for messages and answers. */
export interface Model {
  readonly tasks: Tasks;
  readonly components: readonly Component[];
  readonly streams: readonly Stream[];
  readonly nodes: Nodes;
  readonly slots: Slots;
  /** W: the least of `topology.workers`, the free slots and the tasks. */
  readonly workerCount: number;
  /** Infinity when there is no limit. */
  readonly workerMemoryMb: number;
  /** Only those that can bind: some task reserves it, and some node has a finite amount. */
  readonly resources: readonly Resource[];
  /** By level: what leaving a worker, a node and a rack each add to the cost of a message. */
  readonly levelCosts: readonly number[];
  /** Null when the cluster gives none. */
  readonly prices: Prices | null;
  /** What predictions use in place of the default costs. */
  readonly calibration: Calibration | null;
  /** At least one. */
  readonly snapshots: readonly Traffic[];
  /** True when the request had no traffic, so that rates were estimated from the streams. */
  readonly estimated: boolean;
  /** The flows that were estimated, as the answer lists them. Empty when the request had traffic. */
  readonly estimatedFlows: readonly WireFlow[];
  /** What was assumed or left out in reading the request. */
  readonly warnings: readonly Warning[];
  readonly rules: readonly Rule[];
  readonly drains: readonly Drain[];
  readonly current: Current | null;
  readonly settings: Settings;
}

export interface Tasks {
  readonly count: number;
  readonly ids: readonly string[];
  readonly component: Int32Array;
  /** Reserved, not observed. */
  readonly cpu: Float64Array;
  readonly memoryMb: Float64Array;
}

/** Tasks `first` to `first + count - 1`. The tasks of a component are adjacent. */
export interface TaskRange {
  readonly first: number;
  readonly count: number;
}

/** Without a topology, each task is a component of its own. */
export interface Component extends TaskRange {
  readonly id: string;
  readonly serviceMs: number | null;
  readonly moveCost: number;
}

export interface Stream {
  readonly from: number;
  readonly to: number;
  readonly grouping: Grouping;
}

export interface Nodes {
  readonly count: number;
  readonly ids: readonly string[];
  readonly rack: Int32Array;
  readonly rackIds: readonly string[];
  /** What is left after `busy`; Infinity when the request gives none. */
  readonly cores: Float64Array;
  readonly memoryMb: Float64Array;
  /** What a node's share of the load is in proportion to: its free cores, or 1 when cores are not given. */
  readonly weight: Float64Array;
  /** NaN when not given. */
  readonly ghz: Float64Array;
  readonly networkMbps: Float64Array;
  /** Before `busy`. */
  readonly allCores: Float64Array;
  /** What other jobs are seen to use. */
  readonly othersCores: Float64Array;
  readonly othersSentMbps: Float64Array;
  readonly othersReceivedMbps: Float64Array;
  /** 1 where another job holds a slot, cores or memory, or is seen to use CPU. */
  readonly busy: Uint8Array;
  /** From 0 to 1: the mean share that other jobs hold of its slots, cores and memory, as far as it states them. */
  readonly busyShare: Float64Array;
  /** The free slots of node n are `firstSlot[n]` to `firstSlot[n + 1] - 1`. */
  readonly firstSlot: Int32Array;
}

/** The free slots, by node and then by number. A node under a hard `drain` has none. */
export interface Slots {
  readonly count: number;
  readonly node: Int32Array;
  /** The slot's number on its node, as the user knows it. */
  readonly number: Int32Array;
}

export interface Prices {
  /** By node. */
  readonly perHour: Float64Array;
  /** For 10⁹ bytes between racks. */
  readonly perGb: number;
}

export interface Resource {
  /** `cpu`, `memoryMb` or the user's own name. */
  readonly name: string;
  /** By task. */
  readonly demand: Float64Array;
  /** By node, after `busy`. */
  readonly capacity: Float64Array;
}

/** One snapshot. Flows with no rate, or with an end that has no tasks, are left out. */
export interface Traffic {
  readonly pairs: Pairs;
  readonly flows: readonly Flow[];
  /** By task: the measure that balance uses. */
  readonly load: Float64Array;
  /** By task: observed cores, gaps filled with the mean. Null when the snapshot has none. */
  readonly cpu: Float64Array | null;
  /** Messages a second that entered the job. Null when not given. */
  readonly sourceRate: number | null;
  /** The ackers, if a source's messages are confirmed by those in its own worker. */
  readonly localAcker?: TaskRange;
}

/** The flows with one task at each end, where routing makes no difference. A pair may repeat, and `from` may equal `to`. */
export interface Pairs {
  readonly count: number;
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly rate: Float64Array;
  /** NaN when not given. */
  readonly bytes: Float64Array;
  /** What cost counts: the rate, or rate × bytes. */
  readonly weight: Float64Array;
}

/** A flow with several tasks at one end or both. It is never expanded into pairs. */
export interface Flow {
  readonly from: FlowEnd;
  readonly to: FlowEnd;
  readonly rate: number;
  /** NaN when not given. */
  readonly bytes: number;
  /** What cost counts: the rate, or rate × bytes. */
  readonly weight: number;
  readonly routing: Routing;
  /** Only read under `sticky`: the levels to try, smallest first. A receiver whose share is 0 does not count as one. */
  readonly within: readonly Level[];
}

export interface FlowEnd extends TaskRange {
  /** One for each task, summing to 1. Null when they are equal. */
  readonly shares: Float64Array | null;
}

export interface Current {
  /** By task: its slot now, or NOWHERE when `current` lacks the task or the slot is gone, busy or drained. */
  readonly slotOf: Int32Array;
  /** By task: 1 when its move is free, since it has no slot or a hard rule now forbids the one it has. */
  readonly forced: Uint8Array;
  /** By slot: 1 when it restarts whatever the plan, since it holds a task that is gone or forced to move. */
  readonly restartsAnyway: Uint8Array;
  /** By task: its entry in `current`, whether or not that slot still exists. */
  readonly entries: readonly (Assignment | undefined)[];
  /** The entries of tasks that are gone. */
  readonly gone: readonly Assignment[];
}

/** The request's options, with defaults filled in. */
export interface Settings {
  readonly imbalance: number | null;
  readonly seed: number;
  readonly effort: Effort;
  readonly goal: Goal;
  /** Under `byGoal`, the goal chooses the workers, which are just the slots that hold tasks. */
  readonly placement: 'spread' | 'pack' | 'byGoal';
  readonly objective: 'messages' | 'bytes';
  readonly maxUtilisation: number;
  readonly maxSkew: number;
  readonly spill: boolean;
  readonly partial: boolean;
  /** Infinity when there is no budget. A move that is not forced spends its component's `moveCost`. */
  readonly maxMoves: number;
  /**
   * Infinity when there is no budget. Counts the workers of `current` that lose or gain a task whose move is not forced,
   * except those that restart anyway or that take in a forced task.
   */
  readonly maxRestarts: number;
  /**
   * The most workers that restart for free because they take in a forced task. It is no option: it is Infinity as
   * compiled, and the solver or an evaluation lowers it to the fewest that are needed.
   */
  readonly freeRestarts: number;
  readonly slack: number;
  readonly minGain: number;
  readonly budgets: readonly number[];
  readonly parameters: SchedulerParameters;
}

export const isBudgeted = ({ maxMoves, maxRestarts }: Settings): boolean => Math.min(maxMoves, maxRestarts) < Infinity;

export interface Placement {
  /** By task: a slot, or NOWHERE under `partial`. */
  readonly slotOf: Int32Array;
  /** The slots chosen as workers, ascending. Each has its share of the load even if it stays empty. */
  readonly workers: Int32Array;
  /** What only the scheduler knows that it gave up. Balance, skew, utilisation and soft rules are warned of for it. */
  readonly warnings?: readonly Warning[];
  /** Under the goal `throughput`: the best placement found for each number of workers, ascending. */
  readonly alternatives?: readonly Placement[];
}
