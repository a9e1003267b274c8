import type { Random } from '../../lib/random.ts';
import { violatesLimits } from '../../objective/order.ts';
import { type Clustering, condense, contract, expand, type Problem } from '../problem/problem.ts';
import { SearchState } from '../problem/search-state.ts';
import { anneal, type Candidate, type Cooling } from './anneal.ts';
import { clusteringByLabel, clusterUnits } from './clustering.ts';
import { fillGreedily } from './greedy-fill.ts';
import { type Operator, Operators } from './operators.ts';
import { drawCostly, drawOverfull, growRegion, Region } from './region.ts';
import { repack } from './repack.ts';
import { affordableRegion, giveBackRestarts } from './restart-budget.ts';

/** A cluster's size, where 1 fills a worker. */
const SMALLEST_CLUSTER = 0.1;
const LARGEST_CLUSTER = 1;
/** A region's size in units. Clusters are fewer than units, so their regions are wider. */
const SMALLEST_REGION = 30;
const LARGEST_REGION = 150;
const WIDER_FOR_CLUSTERS = 3;
const LARGE_PROBLEM = 4000;
/** How often a costly region is only two to four workers, so that mending one place does not upset a dozen others. */
const NARROW_CHANCE = 0.5;
const COOLING = { range: 10, sweeps: 100 };
/** After clusters have moved, the units only need to settle. */
const SETTLING = { heatShare: 0.3, sweeps: 30 };
/** How often a round under rules, or one that begins over a limit, never trades a limit for cost. */
const STRICT_CHANCE = 0.4;
const METHODS = { anneal, repack };

/**
 * Large-neighbourhood search (Shaw). A neighbourhood is a region of a few workers. It is not destroyed and rebuilt but
 * annealed or repacked, often on a coarsened problem first, so that tight clusters move as one.
 */
export class LargeNeighbourhoodSearch {
  readonly problem: Problem;
  readonly random: Random;
  private readonly operators: Operators;
  private readonly state: SearchState;
  private readonly everywhere: Region;
  private coarseWork = 0;

  constructor(problem: Problem, random: Random) {
    this.problem = problem;
    this.random = random;
    this.operators = new Operators(problem);
    this.state = new SearchState(problem);
    this.everywhere = Region.everywhere(problem.hierarchy);
  }

  get work(): number {
    return this.state.work + this.coarseWork;
  }

  evaluate(workerOf: Int32Array): Candidate {
    return { workerOf, score: this.state.load(workerOf).score() };
  }

  /** Anneals the whole placement. The result is never worse. */
  polish(workerOf: Int32Array, cooling: Cooling): Candidate {
    return anneal(this.state.load(workerOf), this.everywhere, { ...cooling, keepStart: true }, this.random);
  }

  /** Clusters the units by their traffic alone, and anneals the clusters from a placement that ignores it. */
  fromScratch(work: number): Candidate {
    const { problem, random } = this;
    const clustering = clusterUnits(
      problem,
      new Int32Array(problem.count),
      this.between(2 * SMALLEST_CLUSTER, LARGEST_CLUSTER / 2),
      random,
    );
    const coarse = this.contract(clustering);
    coarse.load(fillGreedily(coarse.problem, new Int32Array(clustering.count).fill(-1)));
    const cooling = {
      heat: 0.3,
      range: 50,
      sweeps: (0.7 * work) / clustering.count,
    };
    const rough = anneal(coarse, this.everywhere, cooling, random);
    this.coarseWork += coarse.work;
    return this.polish(expand(clustering, rough.workerOf), {
      heat: 0.02,
      range: COOLING.range,
      sweeps: (0.3 * work) / problem.count,
    });
  }

  /**
   * One round: varies part of the parent by the operator whose turn it is. `mate` is another placement to cross it with.
   * `evaluate` or `polish` must have been called before.
   */
  vary(parent: Candidate, mate: Candidate | null): Candidate {
    const { problem, random, state, operators } = this;
    const begun = this.work;
    state.moveTo(parent.workerOf);
    const operator = operators.next(mate !== null);
    const region = this.chooseRegion(operator);
    const heat = operator.heat * this.between(0.5, 2);
    const strict = (violatesLimits(parent.score) || state.constraints !== null) && random.fraction() < STRICT_CHANCE;
    const cooling = { ...COOLING, heat, strict };
    const method = METHODS[operator.method];
    let child: Candidate;
    if (operator.moves === 'units') child = method(state, region, cooling, random);
    else {
      const clustering = this.clusteringFor(operator, region, mate);
      const coarse = this.contract(clustering).load(condense(clustering, state.workerOf));
      state.moveTo(expand(clustering, method(coarse, region, cooling, random).workerOf));
      this.coarseWork += coarse.work;
      const settlingHeat = SETTLING.heatShare * Math.min(heat, operators.unitHeat);
      child = anneal(
        state,
        region,
        { ...cooling, heat: settlingHeat, sweeps: SETTLING.sweeps, keepStart: true },
        random,
      );
    }
    operators.record(
      operator,
      parent.score,
      child.score,
      this.work - begun,
      region.workers.length / problem.hierarchy.workers,
    );
    return child;
  }

  private chooseRegion({ moves, region }: Operator): Region {
    const { problem, random, state } = this;
    const { workers } = problem.hierarchy;
    if (problem.input.model.settings.maxRestarts < workers && random.fraction() < 0.8) {
      giveBackRestarts(state, random.below(4), random);
      return affordableRegion(state, random);
    }
    if (region === 'everywhere') return this.everywhere;
    const usual = this.between(SMALLEST_REGION, LARGEST_REGION) * (moves === 'units' ? 1 : WIDER_FOR_CLUSTERS);
    // Setting a region up takes a pass over the whole problem, which must not outweigh annealing it.
    const units = usual * Math.max(1, problem.count / LARGE_PROBLEM);
    const wide = Math.max(3, Math.round((units * workers) / problem.count));
    const isNarrow = region === 'costly' && random.fraction() < NARROW_CHANCE;
    const size = isNarrow ? Math.min(wide, 2 + random.below(3)) : wide;
    if (size >= workers) return this.everywhere;
    const seeds = region === 'costly' ? drawCostly(state, Math.ceil(0.7 * size), random) : drawOverfull(state, random);
    return growRegion(state, seeds, size, random);
  }

  private clusteringFor({ moves }: Operator, region: Region, mate: Candidate | null): Clustering {
    const { problem, random, state } = this;
    const { workers } = problem.hierarchy;
    if (moves === 'workers') return clusteringByLabel(state.workerOf, workers);
    const mateOf = moves === 'crossover' ? mate?.workerOf : undefined;
    const cells = new Map<number, number>();
    const cellOf = state.workerOf.map((worker, unit) => {
      if (!region.open[worker]) return -1 - worker;
      const key = worker * workers + (mateOf?.[unit] ?? 0);
      return cells.get(key) ?? cells.set(key, cells.size).size - 1;
    });
    return clusterUnits(problem, cellOf, this.between(SMALLEST_CLUSTER, LARGEST_CLUSTER), random);
  }

  private contract(clustering: Clustering): SearchState {
    const { count, pairs, shares } = this.problem;
    this.coarseWork += 2 * count + pairs.column.length / 8 + shares.column.length;
    const coarse = new SearchState(contract(this.problem, clustering));
    coarse.movePenalty = this.state.movePenalty;
    return coarse;
  }

  /** Uniform on a logarithmic scale. */
  private between(least: number, most: number): number {
    let value = least;
    for (let bit = 0, factor = Math.sqrt(most / least); bit < 6; bit++, factor = Math.sqrt(factor))
      if (this.random.bits() & 1) value *= factor;
    return value;
  }
}
