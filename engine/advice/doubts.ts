// When the measurements cannot justify fewer tasks. Too many tasks cost money, but too few stall the job, so a
// component in doubt may grow and never shrinks.
import { sum } from 'd3-array';
import type { AdviceRequest } from '../../schemas/advice.ts';
import type { Warning } from '../../schemas/plan.ts';
import { figure, quote, warning } from '../lib/words.ts';
import { incoming, isBroadcast, isSource, mean, peak, type Stage, type StageGraph } from './graph.ts';
import { isConstraint, isHeldBack, isSaturated, overfillsTime } from './pressure.ts';

export interface Doubt {
  readonly code: 'contradictory-metrics' | 'backlog-draining' | 'demand-unknown';
  /** Where it shows. */
  readonly stage: Stage;
  readonly detail: string;
}

export interface Doubts {
  /** The first doubt about a stage, or about one that feeds it. */
  readonly about: ReadonlyMap<Stage, Doubt>;
  /** Metrics that contradict each other, which their owner should mend whether or not anything would shrink. */
  readonly warnings: readonly Warning[];
}

/** Timers alone keep a task that has no input less busy than this. */
const WORKING = 0.1;
/** Rates that are sampled apart differ by less than this share. */
const NOISE = 0.2;
/** A backlog of less than this much input is what is in flight anyway. */
const IN_FLIGHT_SECONDS = 10;
/** A backlog that falls by less than this share of the rate is only wavering. */
const WAVERING = 0.05;

/** A task with its share of the messages and no busy time, beside tasks that have some. */
function lacksBusyTime({ load: { busy, rate }, rate: total, parallelism }: Stage): boolean {
  if (!Array.isArray(busy) || !Array.isArray(rate) || peak(busy) < WORKING) return false;
  return busy.some((share, task) => share === 0 && rate[task] > total / parallelism / 2);
}

const hasSpareTime = (stage: Stage): boolean =>
  stage.load.busy !== undefined &&
  (stage.load.backPressured !== undefined || stage.outputs.length === 0) &&
  peak(stage.load.busy) + peak(stage.load.backPressured) < 0.5 &&
  !isConstraint(stage);

function contradictionIn(stage: Stage): string | undefined {
  const { load, rate, outputs, parallelism } = stage;
  if (rate === 0 && peak(load.busy) > WORKING) return 'is busy, but reports a rate of 0';
  if (rate === 0 && outputs.some((edge) => edge.rate > 0)) return 'reports a rate of 0, but its receivers get messages';
  const received = sum(incoming(stage), (edge) => edge.rate * (isBroadcast(edge) ? parallelism : 1));
  if (!isSource(stage) && received < rate * (1 - NOISE))
    return `processes ${figure(rate)} messages a second, but its \`streamRates\` bring it ${figure(received)}`;
  if (lacksBusyTime(stage)) return 'has a task that processes messages in no time';
  if (rate + (load.backlogGrowth ?? 0) < -rate * NOISE) return 'has a backlog that falls faster than it is read';
  if (mean(load.backPressured) > 0.5 && outputs.length > 0 && outputs.every(({ to }) => hasSpareTime(to)))
    return 'is blocked most of the time, but none of its receivers is busy or blocked';
  return undefined;
}

const hasBacklog = ({ load, rate }: Stage): boolean => (load.backlog ?? 0) > rate * IN_FLIGHT_SECONDS;

function isDraining(stage: Stage): boolean {
  const { backlog, backlogGrowth = 0 } = stage.load;
  return backlogGrowth < 0 && backlog !== 0 && (hasBacklog(stage) || -backlogGrowth > stage.rate * WAVERING);
}

/** The stage and all that `next` leads to from it. Stages in `passed` are left out, and the others are added to it. */
function reach(start: Stage, passed: Set<Stage>, next: (stage: Stage) => Stage[]): Stage[] {
  const found = passed.has(start) ? [] : [start];
  passed.add(start);
  for (const stage of found)
    for (const other of next(stage)) if (passed.size < passed.add(other).size) found.push(other);
  return found;
}

const receivers = ({ outputs }: Stage): Stage[] => outputs.flatMap(({ to }) => (isSource(to) ? [] : to));
const senders = ({ inputs }: Stage): Stage[] => inputs.map(({ from }) => from);

/** A job that cannot keep up reads less than arrives for it, and only its backlog's growth says how much less. */
function sourcesOfUnknownDemand({ targetRate }: AdviceRequest, stages: readonly Stage[]): Stage[] {
  if (targetRate !== undefined) return [];
  const throttled = new Set<Stage>();
  for (const stage of stages.filter(isSaturated)) reach(stage, throttled, senders);
  return stages
    .filter((stage) => isSource(stage) && stage.load.targetRate === undefined && stage.load.backlogGrowth === undefined)
    .filter((source) => throttled.has(source) || isHeldBack(source) || hasBacklog(source));
}

export function doubtsOf(request: AdviceRequest, { stages }: StageGraph): Doubts {
  const doubt = (code: Doubt['code'], stage: Stage, words: string): Doubt => ({
    code,
    stage,
    detail: `${quote(stage.id)} ${words}`,
  });
  const contradictions = stages.flatMap((stage) => {
    const found = contradictionIn(stage);
    return found ? doubt('contradictory-metrics', stage, `${found}. Check its metrics.`) : [];
  });
  const spreading = [
    ...contradictions,
    ...stages
      .filter(isDraining)
      .map((stage) => doubt('backlog-draining', stage, 'is still working off a backlog. Ask again when it is gone.')),
    ...sourcesOfUnknownDemand(request, stages).map((stage) =>
      doubt('demand-unknown', stage, 'may be reading less than arrives. Give its `backlogGrowth`, or a `targetRate`.'),
    ),
  ];
  const about = new Map<Stage, Doubt>();
  const passed = new Set<Stage>();
  for (const each of spreading) for (const stage of reach(each.stage, passed, receivers)) about.set(stage, each);
  // These put the stage's own speed in doubt, but not what it passes on.
  for (const stage of stages.filter((each) => !about.has(each))) {
    const own = (words: string): Doubt => doubt('contradictory-metrics', stage, `${words}. Check its metrics.`);
    if (overfillsTime(stage)) about.set(stage, own('is busy and blocked for more than all of its time'));
    else if (isConstraint(stage) && !isSaturated(stage)) about.set(stage, own('has time to spare, but a long queue'));
  }
  return { about, warnings: contradictions.map(({ code, detail, stage }) => warning(code, detail, [stage.id])) };
}
