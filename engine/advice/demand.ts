import { sum } from 'd3-array';
import type { AdviceRequest } from '../../schemas/advice.ts';
import { LIMITS } from '../../schemas/limits.ts';
import type { Warning } from '../../schemas/plan.ts';
import { Refusal } from '../../schemas/refusal.ts';
import { exceeds, TOLERANCE } from '../lib/tolerance.ts';
import { figure, listed, quote, warning } from '../lib/words.ts';
import { isSource, mean, type Stage, type StageEdge, type StageGraph } from './graph.ts';
import { isHeldBack, overfillsTime } from './pressure.ts';

/** What would pass through each stage and stream if nothing held the sources back. */
export interface Demand {
  readonly total: number;
  readonly rate: (at: Stage | StageEdge) => number;
  /** Messages that already wait upstream of it or in its own queues. */
  readonly backlog: (at: Stage) => number;
  readonly warnings: readonly Warning[];
}

/** A source that is always blocked would seem to want an infinite rate. */
const MOST_BLOCKED = 0.95;

/**
 * Back-pressure slows every rate in a job but leaves their ratios alone. So the sources' targets are carried down by
 * each stream's selectivity, and a stage behind the bottleneck is sized for what it will get, not what it gets now.
 */
export function demandOf(request: AdviceRequest, graph: StageGraph): Demand {
  const sources = graph.stages.filter(isSource);
  const targets = sourceTargets(request, sources);
  const rates = new Map<Stage | StageEdge, number>(sources.map((source, index) => [source, targets[index]]));
  const backlogs = new Map<Stage | StageEdge, number>();
  const rate = (at: Stage | StageEdge): number => rates.get(at) ?? 0;
  const backlog = (at: Stage | StageEdge): number => backlogs.get(at) ?? 0;
  const emitted = sum(sources, (source) => source.rate);
  const growth = emitted > 0 ? sum(targets) / emitted : 1;
  const silent: Stage[] = [];
  for (const stage of graph.downstream) {
    const { load, inputs } = stage;
    // What comes back round a loop is not known yet, and grows in proportion to what enters it.
    const entering = inputs.filter((edge) => rates.has(edge));
    const observed = isSource(stage) ? stage.rate : sum(inputs.map((edge) => edge.rate));
    const entered = sum(entering.map((edge) => edge.rate));
    const rounds = entered > 0 ? observed / entered : 1;
    if (!isSource(stage)) rates.set(stage, rounds * sum(entering.map(rate)));
    const waiting = (load.backlog ?? 0) + mean(load.queue) * stage.parallelism;
    backlogs.set(stage, waiting + rounds * sum(entering.map(backlog)));
    if (!(rate(stage) <= LIMITS.magnitude && backlog(stage) <= LIMITS.magnitude * 1e9)) refuseOverflow(stage);
    if (observed === 0 && rate(stage) > 0 && stage.outputs.length > 0) silent.push(stage);
    for (const edge of stage.outputs) {
      const selectivity = observed > 0 ? edge.rate / observed : 1;
      // What a stage sends although it reports no input cannot be carried down, so it grows as the sources do.
      rates.set(edge, Math.max(rate(stage) * selectivity, observed > 0 ? 0 : edge.rate * growth));
      backlogs.set(edge, backlog(stage) * selectivity);
    }
  }
  const guessed = request.targetRate === undefined ? sources.filter(isGuessed) : [];
  const warnings = [
    ...about(
      'target-estimated',
      guessed,
      'is held back, so its rate is estimated from its blocked time. Give a `targetRate`.',
    ),
    ...about(
      'source-assumed',
      graph.assumedSources,
      'is taken for a source, as nothing else feeds its cycle. Set `source` in the `load` of every source.',
    ),
    ...about(
      'busy-includes-blocked',
      graph.stages.filter(overfillsTime),
      'is busy and blocked for more than all of its time, so it may get too many tasks. Leave blocked time out of `busy`.',
    ),
    ...about('selectivity-unknown', silent, 'processed nothing, and is taken to emit one message for each.'),
  ];
  return { total: sum(targets), rate, backlog, warnings };
}

function about(code: string, stages: readonly Stage[], detail: string): Warning[] {
  const ids = stages.map((stage) => stage.id);
  return ids.length > 0 ? [warning(code, `${ids.length > 1 ? 'Each of ' : ''}${listed(ids)} ${detail}`, ids)] : [];
}

const isGuessed = (stage: Stage): boolean =>
  stage.load.targetRate === undefined && stage.load.backlogGrowth === undefined && isHeldBack(stage);

function arriving({ load, rate }: Stage): number {
  if (load.backlogGrowth !== undefined) return Math.max(0, rate + load.backlogGrowth);
  return rate / (1 - Math.min(MOST_BLOCKED, mean(load.backPressured)));
}

/** Sources with a target of their own keep it. The others share the rest in proportion to what arrives for them. */
function sourceTargets({ targetRate }: AdviceRequest, sources: readonly Stage[]): number[] {
  if (targetRate === undefined) return sources.map((source) => source.load.targetRate ?? arriving(source));
  const open = sources.filter((source) => source.load.targetRate === undefined);
  const own = sum(sources.map((source) => source.load.targetRate ?? 0));
  if (exceeds(own, targetRate) || (open.length === 0 && own < targetRate * (1 - TOLERANCE))) {
    const detail = `The sources' own targets add up to ${figure(own)}, not ${figure(targetRate)}. Leave one out.`;
    throw new Refusal('invalid-request', [{ pointer: '/targetRate', detail }]);
  }
  const weight = sum(open.map(arriving));
  const share = (source: Stage): number => (weight > 0 ? arriving(source) / weight : 1 / open.length);
  return sources.map((source) => source.load.targetRate ?? Math.max(0, targetRate - own) * share(source));
}

function refuseOverflow({ id }: Stage): never {
  const detail = `These rates imply over ${LIMITS.magnitude} messages at ${quote(id)}. Check their units.`;
  throw new Refusal('invalid-request', [{ pointer: '/load', detail }]);
}
