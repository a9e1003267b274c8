import type { Effort } from '../../schemas/options.ts';
import type { Model } from '../model/model.ts';

/** See `phases/solve.ts` for what each does. */
export type PhaseName =
  | 'presolve'
  | 'forcedMoves'
  | 'exact'
  | 'search'
  | 'breakout'
  | 'penaltySearch'
  | 'softRules'
  | 'exactNeighbours'
  | 'finish';

/** What an effort does, and for how long. Work is counted, not timed, so that a plan is the same on every machine. */
export interface Preset {
  readonly phases: readonly PhaseName[];
  /** A lower effort that is run too, so that this one's plan is never worse than that one's. */
  readonly baseline: Effort | null;
  /** The work of the local search, the packer and the breakout search, as multiples of the usual. */
  readonly searchWork: number;
  readonly packingWork: number;
  readonly breakoutWork: number;
  /** The steps after which the exact search of a small job gives up. */
  readonly exactWork: number;
  /** The tasks and flows that may be read in scoring whole placements, by each step of the phase `finish`. */
  readonly finishWork: number;
  /** `single`: a split or two of a sparsified graph. `evolve`: a population of them. `evolveWhole`: on every edge. */
  readonly partitioning: 'single' | 'evolve' | 'evolveWhole';
  readonly partitionWork: number;
  /** How many sets of workers a goal other than `traffic` tries, each at the effort `fast`. */
  readonly goalTrials: number;
}

const PHASES: readonly PhaseName[] = [
  'presolve',
  'forcedMoves',
  'exact',
  'search',
  'breakout',
  'penaltySearch',
  'softRules',
  'exactNeighbours',
  'finish',
];

const PRESETS: Readonly<Record<Effort, Preset>> = {
  fast: {
    phases: PHASES,
    baseline: null,
    searchWork: 0.03,
    packingWork: 0.1,
    breakoutWork: 0.05,
    exactWork: 7e6,
    finishWork: 5e4,
    partitioning: 'single',
    partitionWork: 1,
    goalTrials: 2,
  },
  default: {
    phases: PHASES,
    baseline: null,
    searchWork: 1,
    packingWork: 1,
    breakoutWork: 1,
    exactWork: 1e8,
    finishWork: 5e5,
    partitioning: 'evolve',
    partitionWork: 1,
    goalTrials: 5,
  },
  thorough: {
    phases: PHASES,
    baseline: 'default',
    searchWork: 8,
    packingWork: 6,
    breakoutWork: 8,
    exactWork: 4e8,
    finishWork: 5e6,
    partitioning: 'evolveWhole',
    partitionWork: 10,
    goalTrials: 24,
  },
};

export const presetOf = ({ settings }: Model): Preset => PRESETS[settings.effort];
