import type { Random } from '../../lib/random.ts';
import { mapProgress, type Steps } from '../../lib/steps.ts';
import type { Graph } from './graph.ts';
import { outranks, type PartitionQuality, type Parts, qualityOf } from './parts.ts';
import { Refiner } from './refine.ts';
import { Regrouper } from './regroup.ts';
import { anySlackUsed, Splitter } from './split.ts';

export interface PartitionBudget {
  /** Edge visits in all. One partition is made however few they are. */
  readonly work: number;
  /** The share of the work that goes into fresh partitions. The rest improves the best of them. */
  readonly initialShare: number;
  /** How often the costliest bisections of the first partition, and of every third after it, are tried. */
  readonly tries: number;
}

const POPULATION = 6;
const FEW_TRIES = 5;
/** The share of the improving that goes into regrouping rather than V-cycles. */
const REGROUPING = 0.4;

interface RatedPartition extends PartitionQuality {
  readonly partOf: Int32Array;
}

/**
 * A memetic partitioner, after Sanders and Schulz's KaFFPaE: it makes many partitions, then recombines the best few by
 * V-cycles. We mutate by regrouping sibling blocks, and narrow the population to one as the work runs out.
 */
export function* evolvePartition(
  graph: Graph,
  parts: Parts,
  random: Random,
  allowance: PartitionBudget,
): Steps<Int32Array> {
  const { work, initialShare, tries } = allowance;
  const splitter = new Splitter(graph, parts, random);
  const refiner = new Refiner(graph, parts, random);
  const regrouper = new Regrouper(graph, parts, random);
  const progress = (): number => Math.min(1, (splitter.work + refiner.work + regrouper.work) / Math.max(1, work));
  const population: RatedPartition[] = [];
  const enter = (partOf: Int32Array): void => {
    const member = { partOf, ...qualityOf(graph, parts, partOf) };
    const beaten = population.findIndex((other) => outranks(member, other));
    population.splice(beaten < 0 ? population.length : beaten, 0, member);
    population.splice(POPULATION);
  };
  const unbeatable = (): boolean => population[0].excess === 0 && population[0].cost === 0;

  for (let turn = 0; turn === 0 || (progress() < initialShare && !unbeatable()); turn++) {
    const triesNow = turn % 3 === 0 ? tries : Math.min(tries, FEW_TRIES);
    const partOf = yield* mapProgress(splitter.split(triesNow, turn > 0 ? anySlackUsed(random) : undefined), progress);
    refiner.polish(partOf);
    enter(partOf);
    yield progress();
  }
  while (progress() < 1 && !unbeatable()) {
    const contenders = Math.ceil((population.length * (1 - progress())) / (1 - initialShare));
    const mate = population[random.below(population.length)].partOf;
    const [{ partOf }] = population.splice(random.below(contenders), 1);
    refiner.cycle(partOf, mate);
    while (regrouper.work < REGROUPING * (progress() - initialShare) * work && progress() < 1)
      regrouper.regroup(partOf);
    enter(partOf);
    yield progress();
  }
  return population[0].partOf;
}
