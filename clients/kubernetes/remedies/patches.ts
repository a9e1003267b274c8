// Chooses the pod templates to patch: the spreads that routing needs, and affinities that approach a plan.
import type { Warning } from '../../../schemas/plan.ts';
import { movesBetween, type Workload } from '../cluster/workloads.ts';
import { NO_GAIN } from '../plan/aim.ts';
import { allows, concessionsOf } from '../plan/concentration.ts';
import type { Proposal } from '../plan/evictions.ts';
import type { Translation } from '../plan/request.ts';
import { deliver, type Placement } from '../routing/delivery.ts';
import { endsOf } from '../routing/route.ts';
import { warningOn } from '../warning.ts';
import type { RoutingChange } from './distribution.ts';
import { type Rollout, rolloutOf } from './rollout.ts';

export interface PricedRollout extends Rollout {
  /** `spread` guards a Service's routing, and `affinity` follows the plan. */
  readonly purpose: 'spread' | 'affinity';
  /** Bytes a second that no longer cross zones. */
  readonly betweenZones: number;
}

interface Candidate extends Rollout {
  readonly purpose: PricedRollout['purpose'];
  readonly leastGain: number;
}

interface Share {
  gain: number;
  betweenZones: number;
}

function changesDomains({ survey }: Translation, workload: Workload, nodes: readonly string[]): boolean {
  const domainsOf = (some: readonly string[] = []): string[] =>
    some.map((node) => survey.geography.domainOf(node, survey.aim.key));
  return movesBetween(domainsOf(survey.placement.get(workload)), domainsOf(nodes)) > 0;
}

/** A link's gain is split equally between its ends that move, so that the shares add up to the whole. */
function sharesOf(translation: Translation, placement: Placement, chosen: readonly Rollout[]): Map<Workload, Share> {
  const { survey, links } = translation;
  const moving = chosen.filter(({ workload, nodes }) => changesDomains(translation, workload, nodes));
  const shares = new Map(moving.map(({ workload }) => [workload, { gain: 0, betweenZones: 0 }]));
  for (const link of links) {
    const ends = [...new Set(endsOf(link))].flatMap((end) => shares.get(end) ?? []);
    if (ends.length === 0) continue;
    const [now, then] = [survey.placement, placement].map((each) => deliver(link, each, survey.geography));
    for (const share of ends) {
      share.gain += (survey.aim.costOf(now) - survey.aim.costOf(then)) / ends.length;
      share.betweenZones += (now.betweenZones - then.betweenZones) / ends.length;
    }
  }
  return shares;
}

/** By workload, the most wanted first. */
function candidatesOf(
  translation: Translation,
  changes: readonly RoutingChange[],
  plan: Proposal | undefined,
): Map<Workload, Candidate[]> {
  const { aim } = translation.survey;
  const candidates = new Map<Workload, Candidate[]>();
  const offer = (candidate: Candidate): unknown =>
    candidates.set(candidate.workload, [...(candidates.get(candidate.workload) ?? []), candidate]);
  for (const workload of plan?.moved.keys() ?? []) {
    const rollout = rolloutOf(translation, workload, plan?.placement.get(workload) ?? [], 'same');
    if (rollout)
      offer({ ...rollout, purpose: 'affinity', leastGain: Math.max(NO_GAIN, aim.barFor(rollout.nodes.length)) });
  }
  // A spread may cost some of what its Service saves.
  for (const { spreads, gain } of changes)
    for (const rollout of spreads)
      offer({ ...rollout, purpose: 'spread', leastGain: -gain / spreads.length - NO_GAIN });
  return candidates;
}

/** `translation` has the advised routing, and `plan` is the placement that suits it. */
export function chooseRollouts(
  translation: Translation,
  changes: readonly RoutingChange[],
  plan: Proposal | undefined,
): { rollouts: PricedRollout[]; placement: Placement } {
  const { survey, links } = translation;
  const candidates = candidatesOf(translation, changes, plan);
  for (;;) {
    const chosen = [...candidates.values()].flatMap((own) => own.slice(0, 1));
    const placement = survey.with(chosen.map(({ workload, nodes }) => [workload, nodes]));
    const shares = sharesOf(translation, placement, chosen);
    const overloaded = survey.overloadsOf(links, placement);
    const causes = new Set(links.filter(({ to }) => to.some((each) => overloaded.has(each))).flatMap(endsOf));
    const riskier = concessionsOf(survey.placement, placement, survey.geography).filter(
      ({ risk }) => !allows(survey.options, risk),
    );
    const isBad = ({ workload, leastGain }: Candidate): boolean =>
      (shares.get(workload)?.gain ?? 0) < leastGain ||
      (causes.has(workload) && shares.has(workload)) ||
      riskier.some((each) => each.workload === workload.id);
    const bad = chosen.filter(isBad);
    if (bad.length === 0)
      return {
        placement,
        rollouts: chosen.map((each) => ({ ...each, betweenZones: shares.get(each.workload)?.betweenZones ?? 0 })),
      };
    // An affinity that goes may be all that was wrong with a spread.
    const affinities = bad.filter(({ purpose }) => purpose === 'affinity');
    for (const { workload } of affinities.length > 0 ? affinities : bad) candidates.get(workload)?.shift();
  }
}

/** No preference holds a workload to the part of it that is on spot nodes now, and its own are never replaced. */
export function spotWarnings(rollouts: readonly Rollout[]): Warning[] {
  return warningOn(
    'restart-on-spot',
    rollouts.filter(({ risksSpot }) => risksSpot).map(({ workload }) => workload.id),
    (names) =>
      `The patches restart ${names}, and cannot keep their pods off spot nodes. The scheduler may put more there.`,
  );
}
