// Which pods are worth evicting. Berth proposes a placement, and each proposal is judged by the real routing. Whatever
// is unsafe or saves too little is then held in place, and Berth plans again.
import { greatest, sum } from 'd3-array';
import type { Verdict, Warning } from '../../../schemas/plan.ts';
import { amount, counted, percent } from '../../cli/numbers.ts';
import type { Plan } from '../../typescript/index.ts';
import { ZONE } from '../cluster/objects.ts';
import { movesBetween, type Workload } from '../cluster/workloads.ts';
import { crossingOf, type Placement } from '../routing/delivery.ts';
import { endsOf } from '../routing/route.ts';
import { warningOn } from '../warning.ts';
import { NO_GAIN } from './aim.ts';
import { breaksDefaultSpread } from './concentration.ts';
import type { Request, Translation } from './request.ts';

export interface Run {
  readonly id: string;
  readonly plan: Pick<Plan, 'assignments' | 'warnings'>;
}

export interface Planner {
  plan(request: Request, name: string): Promise<Run>;
  /** Whether the request's `current` keeps its hard limits. */
  isValid(request: Request): Promise<boolean>;
}

export interface Proposal {
  readonly run: Run;
  readonly placement: Placement;
  /** For the workloads that move: how many of their pods. */
  readonly moved: ReadonlyMap<Workload, number>;
  readonly moves: number;
  readonly gain: number;
  /** Moved workloads that overload a replica, or break the scheduler's default spread. */
  readonly unsafe: readonly Workload[];
}

export interface Evictions extends Proposal {
  readonly verdict: Verdict;
  readonly warnings: readonly Warning[];
}

/** The only workloads that may move for a gain, and why if there are none. */
export interface Permission {
  readonly workloads: ReadonlySet<string>;
  readonly reason: string;
}

const MOST_ROUNDS = 5;
const DEFAULT_MIN_GAIN = 0.05;
/** The others are about loads and workers, which the report judges for itself or Kubernetes does not have. */
const PLANNER_WARNINGS = ['soft-rule'];

export function judge(translation: Translation, run: Run): Proposal {
  const { survey, links } = translation;
  const placement = translation.placementOf(run.plan.assignments);
  const changed = [...placement].filter(([workload, nodes]) => nodes !== survey.placement.get(workload));
  const before = (workload: Workload): readonly string[] => survey.placement.get(workload) ?? [];
  const moved = new Map(changed.map(([workload, nodes]) => [workload, movesBetween(before(workload), nodes)]));
  const [already, overloaded] = [survey.placement, placement].map((each) => survey.overloadsOf(links, each));
  const causes = new Set(
    links.filter(({ to }) => to.some((each) => overloaded.has(each) && !already.has(each))).flatMap(endsOf),
  );
  const unsafe = changed
    .filter(
      ([workload, nodes]) =>
        causes.has(workload) ||
        breaksDefaultSpread(workload, [before(workload), nodes], survey.geography, survey.options),
    )
    .map(([workload]) => workload);
  const gain = survey.costOf(links, survey.placement) - survey.costOf(links, placement);
  return { run, placement, moved, moves: sum(moved.values()), gain, unsafe };
}

/** The workloads without whose moves too little would be lost. */
function unprofitable({ survey, links }: Translation, { placement, moved }: Proposal): Workload[] {
  const trial = new Map(placement);
  return [...moved.keys()].filter((workload) => {
    const own = links.filter((link) => endsOf(link).includes(workload));
    trial.set(workload, survey.placement.get(workload) ?? []);
    const loss = survey.costOf(own, trial) - survey.costOf(own, placement);
    trial.set(workload, placement.get(workload) ?? []);
    return loss < survey.aim.barFor(moved.get(workload) ?? 0) - NO_GAIN;
  });
}

/**
 * `--min-gain` is a share of the cost. A plan for one namespace, or of a few moves, would never reach it in a large
 * cluster, so it is scaled to the traffic that the plan can reach. Where restarts have a price, that is bar enough.
 */
function leastGain({ survey, links, constraints }: Translation): number {
  const { minGain = survey.aim.barFor(1) > 0 ? 0 : DEFAULT_MIN_GAIN, maxMoves = Infinity } = survey.options;
  const movable = new Set([...constraints.keys()].filter((workload) => !constraints.get(workload)?.pinnedBecause));
  const reached = links.filter((link) => endsOf(link).some((end) => movable.has(end)));
  const pods = sum(movable, (workload) => workload.pods.length);
  return Math.max(NO_GAIN, minGain * survey.costOf(reached, survey.placement) * Math.min(1, maxMoves / pods || 0));
}

function effectOf({ survey, links }: Translation, { placement, moves }: Proposal): string {
  const [now, then] = [survey.placement, placement].map((each) => crossingOf(links, each, survey.geography));
  const saving = survey.aim.savingOf(now.betweenZones - then.betweenZones);
  const level = now.betweenZones - then.betweenZones >= NO_GAIN ? 'betweenZones' : 'betweenNodes';
  const name = level === 'betweenZones' ? 'zones' : 'nodes';
  const effect =
    saving && saving > 0
      ? `save ${amount(saving)} a month`
      : `cut the traffic between ${name} by ${percent(1 - then[level] / now[level])}`;
  return `${counted(moves, 'eviction')} would ${effect}`;
}

function reasonToKeep(translation: Translation, first: Proposal): string {
  const { aim, options } = translation.survey;
  if (first.gain < NO_GAIN)
    return `No move within the limits lowers the traffic between ${aim.key === ZONE ? 'zones' : 'nodes'}.`;
  const effect = effectOf(translation, first);
  if (first.gain < aim.barFor(first.moves))
    return `${effect}, and --min-saving asks for ${options.minSaving} from each.`;
  if (first.unsafe.length > 0)
    return `${effect}, but would overload a replica or break the scheduler's default spread.`;
  return `${effect}, which is under --min-gain.`;
}

class EvictionSearch {
  readonly #leastGain: number;

  constructor(
    readonly planner: Planner,
    readonly translation: Translation,
    readonly name: string,
  ) {
    this.#leastGain = leastGain(translation);
  }

  netGain = ({ gain, moves }: Proposal): number => gain - this.translation.survey.aim.barFor(moves);

  isAcceptable = (proposal: Proposal): boolean =>
    proposal.unsafe.length === 0 && proposal.gain >= this.#leastGain && this.netGain(proposal) >= 0;

  async propose(held: ReadonlySet<Workload>, maxMoves: number | undefined, sameRack?: number): Promise<Proposal> {
    const { cluster, ...request } = this.translation.request(held, maxMoves);
    const distances = { ...cluster.distances, sameRack: sameRack ?? cluster.distances?.sameRack };
    const changed = { ...request, cluster: { ...cluster, distances } };
    return judge(this.translation, await this.planner.plan(changed, this.name));
  }

  /** `first`, and ever smaller plans. */
  async shrink(first: Proposal, alreadyHeld: ReadonlySet<Workload>): Promise<Proposal[]> {
    const { aim, options } = this.translation.survey;
    const [proposals, held] = [[first], new Set(alreadyHeld)];
    for (let [last, maxMoves] = [first, options.maxMoves]; proposals.length < MOST_ROUNDS && last.moves > 0; ) {
      const affordable = Math.floor(last.gain / aim.barFor(1));
      if (last.gain > 0 && affordable < last.moves) maxMoves = affordable;
      else {
        const idle = last.unsafe.length > 0 ? last.unsafe : unprofitable(this.translation, last);
        if (idle.length === 0) break;
        for (const workload of idle) held.add(workload);
      }
      if (maxMoves === 0) break;
      last = await this.propose(held, maxMoves);
      proposals.push(last);
    }
    return proposals;
  }

  /** A search for money alone takes any node in the right zone. The pods that move anyway may as well get the best. */
  async chooseNodes(best: Proposal): Promise<Proposal> {
    const { survey, constraints } = this.translation;
    if (survey.aim.distances.sameRack > 0) return best;
    const held = new Set([...constraints.keys()].filter((workload) => !best.moved.has(workload)));
    const other = await this.propose(held, best.moves, 0.001);
    return this.isAcceptable(other) && this.netGain(other) >= this.netGain(best) - NO_GAIN ? other : best;
  }
}

const staying = ({ survey }: Translation, run: Run, reason: string): Evictions => ({
  ...{ run, placement: survey.placement, moved: new Map(), moves: 0, gain: 0, unsafe: [] },
  verdict: { action: 'keep', reason },
  warnings: [],
});

const concluded = (proposal: Proposal, action: Verdict['action'], reason: string): Evictions => ({
  ...proposal,
  verdict: { action, reason },
  warnings: [
    ...proposal.run.plan.warnings.filter(({ code }) => PLANNER_WARNINGS.includes(code)),
    ...warningOn(
      'unsafe-moves',
      proposal.unsafe.map(({ id }) => id),
      (names) => `Moving ${names} overloads a replica, or breaks the scheduler's default spread.`,
    ),
  ],
});

/** `name` is that of the runs. */
export async function planEvictions(
  planner: Planner,
  translation: Translation,
  name: string,
  permission?: Permission,
): Promise<Evictions> {
  const { aim, options, workloads } = translation.survey;
  const search = new EvictionSearch(planner, translation, name);
  if (options.rules?.length && !(await planner.isValid(translation.request()))) {
    // Moves that a rule forces are free of the budget.
    const forced = await search.propose(new Set(), 0).catch(() => search.propose(new Set(), options.maxMoves));
    return concluded(
      forced,
      'apply',
      'Pods break a rule of --constraints where they are, so they move whatever that saves.',
    );
  }
  const held = new Set(workloads.filter(({ id }) => permission?.workloads.has(id) === false));
  const first = await search.propose(held, options.maxMoves);
  if (permission?.workloads.size === 0) return staying(translation, first.run, permission.reason);
  const best = greatest((await search.shrink(first, held)).filter(search.isAcceptable), search.netGain);
  if (!best) return staying(translation, first.run, reasonToKeep(translation, first));
  const effect = effectOf(translation, best);
  if (aim.needsSizes)
    return concluded(best, 'keep', `${effect}, but without bytes that has no price. --min-saving 0 asks for none.`);
  return concluded(await search.chooseNodes(best), 'apply', `${effect}.`);
}
