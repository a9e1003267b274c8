import { range, sum } from 'd3-array';
import { groupedBy } from '../../lib/collections.ts';
import type { Model } from '../../model/model.ts';
import { contentionOn } from '../../objective/terms/contention.ts';
import { Symmetry } from '../symmetry.ts';

/** The steps after which listing gives up, and the fewer that it spends on sets that differ only in contention. */
const MOST_WORK = 40_000;
const MOST_WORK_FOR_TIES = 2000;

/** The fewest and the most workers that a node may have. */
export type WorkerRange = (node: number) => readonly [number, number];

interface Combination {
  readonly slots: readonly number[];
  readonly nodes: number;
}

/** A slot, a node or a rack. Parts with the same key list equivalent choices in the same order. */
interface Subtree {
  readonly key: string;
  readonly least: number;
  readonly most: number;
  readonly choices: (workers: number) => readonly Combination[];
}

/** The sets of so many workers on at most so many nodes, or null when there are too many to list. */
export type WorkerSetLister = (workers: number, mostNodes?: number) => Int32Array[] | null;

/**
 * Contention can make every node unique, yet it only breaks ties. So when there are too many sets, nodes that differ in
 * nothing else count as equivalent, and the one with the least contention stands for the others in its rack.
 */
export function workerSetLister(model: Model, symmetry: Symmetry, bounds: WorkerRange): WorkerSetLister {
  const { nodes } = model;
  const idle = {
    ...model,
    nodes: { ...nodes, busy: nodes.busy.map(() => 0), busyShare: nodes.busyShare.map(() => 0) },
  };
  const enumerations = nodes.busy.includes(1)
    ? [
        new WorkerSets(model, symmetry, bounds, MOST_WORK_FOR_TIES),
        new WorkerSets(model, new Symmetry(idle), bounds, MOST_WORK),
      ]
    : [new WorkerSets(model, symmetry, bounds, MOST_WORK)];
  return (workers, mostNodes = Infinity) => {
    for (const enumeration of enumerations) {
      enumeration.mostNodes = mostNodes;
      const sets = enumeration.of(workers);
      if (sets) return sets;
    }
    return null;
  };
}

/** Enumeration up to isomorphism: lists the sets of workers that differ in more than the names of their slots, nodes and racks. */
class WorkerSets {
  /** The most nodes that a set may span. It may be lowered between calls. */
  mostNodes = Infinity;
  private readonly cluster: Subtree;
  private readonly workerCount: number;
  private readonly mostWork: number;
  private work = 0;

  constructor(model: Model, symmetry: Symmetry, bounds: WorkerRange, mostWork: number) {
    this.mostWork = mostWork;
    this.workerCount = model.workerCount;
    const nodes = range(model.nodes.count).filter((node) => bounds(node)[1] > 0);
    // Of equivalent nodes the first are listed.
    nodes.sort((a, b) => contentionOn(model, a) - contentionOn(model, b));
    const racks = groupedBy(nodes, (node) => model.nodes.rack[node]);
    this.cluster = this.joined(racks.map((rack) => this.joined(rack.map((node) => this.node(node, symmetry, bounds)))));
  }

  /** The sets of this many workers, or null when there are too many to list. */
  of(workers: number): Int32Array[] | null {
    const choices = this.cluster.choices(workers);
    return this.work > this.mostWork ? null : choices.map(({ slots }) => Int32Array.from(slots).sort());
  }

  private node(node: number, symmetry: Symmetry, bounds: WorkerRange): Subtree {
    const slot = (key: string, index: number): Subtree => ({
      key,
      least: 0,
      most: 1,
      choices: (workers) => [{ slots: workers === 0 ? [] : [index], nodes: 0 }],
    });
    const [least, most] = bounds(node);
    const { special, plain } = symmetry.slotsOf(node);
    const slots = this.joined([
      ...special.map((each) => slot(`${each}`, each)),
      ...plain.slice(0, most).map((each) => slot('', each)),
    ]);
    return {
      key: `${symmetry.classOf(node)}:${least}:${most}${slots.key}`,
      least,
      most: Math.min(most, slots.most),
      choices: (workers) => slots.choices(workers).map((choice) => ({ ...choice, nodes: Math.sign(workers) })),
    };
  }

  private joined(all: readonly Subtree[]): Subtree {
    const runs = groupedBy(all, (part) => part.key)
      .map((run) => run.slice(0, this.workerCount))
      .sort((a, b) => (a[0].key < b[0].key ? -1 : 1));
    const known = new Map<number, Combination[]>();
    return {
      key: `(${runs.map((run) => `${run.length}×${run[0].key}`).join()})`,
      least: sum(runs.flat(), (part) => part.least),
      most: sum(runs.flat(), (part) => part.most),
      choices: (workers) => {
        const choices = known.get(workers) ?? this.combine(runs, workers);
        known.set(workers, choices);
        return choices;
      },
    };
  }

  /** A run is a list of equivalent parts. Its choices are in descending order, so no result is a permutation of another. */
  private combine(runs: readonly (readonly Subtree[])[], workers: number): Combination[] {
    const mostFrom = new Int32Array(runs.length + 1);
    const leastFrom = new Int32Array(runs.length + 1);
    for (let run = runs.length - 1; run >= 0; run--) {
      mostFrom[run] = mostFrom[run + 1] + runs[run].length * runs[run][0].most;
      leastFrom[run] = leastFrom[run + 1] + runs[run].length * runs[run][0].least;
    }
    const results: Combination[] = [];
    const fromRun = (first: number, sofar: Combination): void => {
      const left = workers - sofar.slots.length;
      if (left === 0 && leastFrom[first] === 0) results.push(sofar);
      for (let run = first; left > 0 && left <= mostFrom[run] && this.work++ <= this.mostWork; run++) {
        fromPart(run, 0, sofar, Infinity, Infinity);
        if (runs[run][0].least > 0) break;
      }
    };
    const fromPart = (run: number, at: number, sofar: Combination, mostWorkers: number, lastIndex: number): void => {
      const part = runs[run][at];
      const left = workers - sofar.slots.length;
      const needed = Math.ceil((left - mostFrom[run + 1]) / (runs[run].length - at));
      const spare = left - leastFrom[run + 1] - part.least * (runs[run].length - at - 1);
      for (let count = Math.min(part.most, mostWorkers, spare); count >= Math.max(1, part.least, needed); count--)
        for (const [index, choice] of part.choices(count).entries()) {
          if ((count === mostWorkers && index > lastIndex) || this.work++ > this.mostWork) break;
          const next = { slots: [...sofar.slots, ...choice.slots], nodes: sofar.nodes + choice.nodes };
          if (next.nodes > this.mostNodes) continue;
          if (at + 1 < runs[run].length) fromPart(run, at + 1, next, count, index);
          if (at + 1 === runs[run].length || part.least === 0) fromRun(run + 1, next);
        }
    };
    fromRun(0, { slots: [], nodes: 0 });
    return results;
  }
}
