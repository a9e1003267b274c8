import type { Random } from '../../lib/random.ts';
import { violatesLimits } from '../../objective/order.ts';
import { type Clustering, condense, contract, expand, type Problem } from '../problem/problem.ts';
import { SearchState } from '../problem/search-state.ts';
import { anneal, type Candidate, type Cooling } from './anneal.ts';
import { clusterUnits } from './clustering.ts';
import { fillGreedily } from './greedy-fill.ts';
import { growRegion, Region } from './region.ts';
import { affordableRegion, giveBackRestarts } from './restart-budget.ts';

/** A cluster's size, where 1 fills a worker. */
const SMALLEST_CLUSTER = 0.1;
const LARGEST_CLUSTER = 1;
/** A region's size in units. Clusters are fewer than units, so their regions are wider. */
const SMALLEST_REGION = 30;
const LARGEST_REGION = 150;
const WIDER_FOR_CLUSTERS = 3;
const LARGE_PROBLEM = 4000;
const UNCLUSTERED_CHANCE = 0.3;
const EVERYWHERE_CHANCE = 0.3;
const COOLING = { range: 10, sweeps: 100 };
/** After clusters have moved, the units only need to settle. */
const SETTLING = { heatShare: 0.3, sweeps: 30 };
/** Annealing that loses more of its region's cost than this was too hot. */
const TOLERABLE_LOSS = 0.03;
const HEAT_STEP = 1.25;

type Operator = 'units' | 'clusters' | 'crossover';

/**
 * Large-neighbourhood search (Shaw). A neighbourhood is a region of a few workers with traffic between them. It is not
 * destroyed and rebuilt but annealed, often on a coarsened problem first, so that tight clusters move as one.
 */
export class LargeNeighbourhoodSearch {
  readonly problem: Problem;
  readonly random: Random;
  /** By operator: its temperature, which is steered to where annealing just begins to lose ground, since colder finds nothing new. */
  private readonly heat: Record<Operator, number> = { units: 0.05, clusters: 0.05, crossover: 0.05 };
  private readonly state: SearchState;
  private readonly everywhere: Region;
  private coarseWork = 0;

  constructor(problem: Problem, random: Random) {
    this.problem = problem;
    this.random = random;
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
    const cooling = { heat: 0.3, range: 50, sweeps: (0.7 * work) / clustering.count };
    const rough = anneal(coarse, this.everywhere, cooling, random);
    this.coarseWork += coarse.work;
    return this.polish(expand(clustering, rough.workerOf), {
      heat: 0.02,
      range: COOLING.range,
      sweeps: (0.3 * work) / problem.count,
    });
  }

  /**
   * Anneals part of the parent: unit by unit, or first in clusters. With a mate, only units that are together in both
   * are clustered, which crosses the two. `evaluate` or `polish` must have been called before.
   */
  vary(parent: Candidate, mate: Candidate | null): Candidate {
    const { problem, random, state } = this;
    state.moveTo(parent.workerOf);
    const operator = mate ? 'crossover' : random.fraction() < UNCLUSTERED_CHANCE ? 'units' : 'clusters';
    const region = this.chooseRegion(operator);
    const heat = this.heat[operator] * this.between(0.5, 2);
    const strict = (violatesLimits(parent.score) || state.constraints !== null) && random.fraction() < 0.5;
    const cooling = { ...COOLING, heat, strict };
    const gentle = {
      ...cooling,
      heat: SETTLING.heatShare * Math.min(heat, this.heat.units),
      sweeps: SETTLING.sweeps,
      keepStart: true,
    };
    if (operator !== 'units') this.annealClusters(region, mate, cooling);
    const child = anneal(state, region, operator === 'units' ? cooling : gentle, random);
    const tolerable = parent.score.cost * (1 + (TOLERABLE_LOSS * region.workers.length) / problem.hierarchy.workers);
    this.heat[operator] =
      child.score.cost > tolerable
        ? Math.max(1e-4, this.heat[operator] / HEAT_STEP)
        : Math.min(1, this.heat[operator] * HEAT_STEP);
    return child;
  }

  private chooseRegion(operator: Operator): Region {
    const { problem, random, state } = this;
    const { maxMoves, maxRestarts } = problem.input.model.settings;
    if (maxRestarts < problem.hierarchy.workers && random.fraction() < 0.8) {
      giveBackRestarts(state, random.below(4), random);
      return affordableRegion(state, random);
    }
    // A move budget is shared by all workers, so only annealing all of them can shift it to where it buys most.
    if (operator === 'crossover' || (maxMoves < problem.count && random.fraction() < EVERYWHERE_CHANCE))
      return this.everywhere;
    const usual = this.between(SMALLEST_REGION, LARGEST_REGION) * (operator === 'units' ? 1 : WIDER_FOR_CLUSTERS);
    // Setting a region up takes a pass over the whole problem, which must not outweigh annealing it.
    const units = usual * Math.max(1, problem.count / LARGE_PROBLEM);
    return growRegion(state, Math.max(3, Math.round((units * problem.hierarchy.workers) / problem.count)), random);
  }

  private annealClusters(region: Region, mate: Candidate | null, cooling: Cooling): void {
    const { problem, random, state } = this;
    const cells = new Map<number, number>();
    const cellOf = state.workerOf.map((worker, unit) => {
      if (!region.open[worker]) return -1 - worker;
      const key = worker * problem.hierarchy.workers + (mate?.workerOf[unit] ?? 0);
      return cells.get(key) ?? cells.set(key, cells.size).size - 1;
    });
    const clustering = clusterUnits(problem, cellOf, this.between(SMALLEST_CLUSTER, LARGEST_CLUSTER), random);
    const coarse = this.contract(clustering).load(condense(clustering, state.workerOf));
    const rough = anneal(coarse, region, cooling, random);
    this.coarseWork += coarse.work;
    state.moveTo(expand(clustering, rough.workerOf));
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
