import type { Random } from '../../lib/random.ts';
import type { Steps } from '../../lib/steps.ts';
import type { Model } from '../../model/model.ts';
import { evolvePartition, type PartitionBudget } from '../partition/evolve.ts';
import { type Graph, withLoads } from '../partition/graph.ts';
import type { Parts } from '../partition/parts.ts';
import { Refiner } from '../partition/refine.ts';
import { commonLoad } from '../partition/split.ts';
import { graphOf } from '../partition/task-graph.ts';
import { thinned } from '../partition/thin.ts';
import { type Preset, presetOf } from '../presets.ts';
import type { SearchInput } from '../problem/input.ts';
import { partitionInputOf } from './partition-input.ts';

const MOST_TRIES = 8;
const INITIAL_SHARE = 0.5;
/** Uneven loads make partitions differ more from one to the next, so more work pays. */
const UNEVEN_EXTRA = 1.35;

const graphs = new WeakMap<Model, { whole: Graph; thin: Graph }>();

/** A slot for each task, found by splitting the task graph over racks, then nodes, then workers. Rules are not read. */
export function* partitionStart(input: SearchInput, random: Random, share = 1): Steps<Int32Array> {
  const { model, workers } = input;
  if (workers.length === 1 || model.tasks.count === 0) return new Int32Array(model.tasks.count).fill(workers[0]);
  const { whole, thin } = graphsOf(model);
  const { parts, slots, loads } = partitionInputOf(input);
  const preset = presetOf(model);
  const searched = preset.partitioning === 'evolveWhole' ? whole : thin;
  const budget = budgetFor(thin, parts, preset, share * input.workShare);
  const partOf = yield* evolvePartition(withLoads(searched, loads), parts, random, budget);
  if (searched !== whole && preset.partitioning !== 'single')
    new Refiner(withLoads(whole, loads), parts, random).polish(partOf);
  return partOf.map((part) => slots[part]);
}

function graphsOf(model: Model): { whole: Graph; thin: Graph } {
  let known = graphs.get(model);
  if (!known) {
    const whole = graphOf(model, 'routed');
    known = { whole, thin: thinned(whole) };
    graphs.set(model, known);
  }
  return known;
}

/** Small graphs get many partitions for their size and large ones a few, which keeps the time near linear. */
function budgetFor(graph: Graph, parts: Parts, preset: Preset, share: number): PartitionBudget {
  const size = graph.edgeEnds + 6 * graph.size;
  if (preset.partitioning === 'single')
    return { work: share * Math.min(100 * size, 3e5), initialShare: 1, tries: size < 20_000 ? 2 : 1 };
  const oneSplit = 10 * size * (32 - Math.clz32(parts.count));
  const extra = commonLoad(graph) > 0 ? 1 : UNEVEN_EXTRA;
  const usual = Math.max(2 * oneSplit, extra * Math.min(500 * size, 1.3e6 + 240 * size, 6e6 + 200 * size));
  const work = share * usual * preset.partitionWork;
  return {
    work,
    initialShare: INITIAL_SHARE,
    tries: Math.max(2, Math.min(MOST_TRIES, Math.floor((2 * work) / oneSplit))),
  };
}
