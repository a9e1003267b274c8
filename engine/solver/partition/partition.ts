import type { Random } from '../../lib/random.ts';
import { asPart, runToEnd, type Steps } from '../../lib/steps.ts';
import type { Graph } from './graph.ts';
import { outranks, type Parts, qualityOf } from './parts.ts';
import { Refiner } from './refine.ts';
import { Splitter } from './split.ts';

const BISECTION_TRIES = 2;

/** A part for each vertex, with the least load beyond the limits, and then the least cost, that it can find. */
export function* partitionSteps(graph: Graph, parts: Parts, random: Random, tries = 1): Steps<Int32Array> {
  let best: Int32Array = new Int32Array(graph.size);
  if (parts.count < 2 || graph.size === 0) return best;
  const splitter = new Splitter(graph, parts, random);
  const refiner = new Refiner(graph, parts, random);
  for (let attempt = 0; attempt < tries; attempt++) {
    const partOf = yield* asPart(splitter.split(BISECTION_TRIES), 2 * attempt, 2 * tries);
    refiner.polish(partOf);
    yield (attempt + 0.5) / tries;
    refiner.cycle(partOf, attempt > 0 ? best : null);
    if (attempt === 0 || outranks(qualityOf(graph, parts, partOf), qualityOf(graph, parts, best))) best = partOf;
  }
  return best;
}

export function partition(graph: Graph, parts: Parts, random: Random, tries = 1): Int32Array {
  return runToEnd(partitionSteps(graph, parts, random, tries));
}
