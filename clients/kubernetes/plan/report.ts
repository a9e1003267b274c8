// Works out each remedy, and states it in bytes and money. This is what `--json` prints.
import { sum } from 'd3-array';
import type { Verdict, Warning } from '../../../schemas/plan.ts';
import { counted } from '../../cli/numbers.ts';
import { countBy, nodeNameOf } from '../cluster/workloads.ts';
import { type Change, changeOfRollout, changesOfRouting, type Withheld, withheldOf } from '../remedies/changes.ts';
import { adviseRouting, restartsOf } from '../remedies/distribution.ts';
import { adviseNodes, type Consolidation, type SpareNode } from '../remedies/nodes.ts';
import { chooseRollouts, spotWarnings } from '../remedies/patches.ts';
import { ranked } from '../remedies/ranking.ts';
import { type Crossing, crossingOf, deliver, type Placement } from '../routing/delivery.ts';
import type { Link, Route, Router } from '../routing/route.ts';
import { someOf } from '../warning.ts';
import { type Concession, concessionsOf } from './concentration.ts';
import { type Evictions, type Planner, planEvictions } from './evictions.ts';
import { Translation } from './request.ts';
import type { Survey } from './survey.ts';
import { undoingWarnings } from './undoing.ts';

export interface Figures extends Crossing {
  /** Against the present placement and routing. Null when the traffic is not known in bytes. */
  readonly monthlySaving: number | null;
}

export interface Remedy extends Figures {
  readonly id: 'routing' | 'component' | 'evictions' | 'routing-and-evictions' | 'nodes';
  readonly summary: string;
  /** The pods that it evicts or restarts. */
  readonly restarts: number;
  readonly givenUp: readonly Concession[];
}

export interface WorkloadPlan {
  readonly id: string;
  /** By node: how many of its pods. */
  readonly now: Record<string, number>;
  readonly planned: Record<string, number>;
  readonly moves: number;
  readonly pinnedBecause: string | null;
}

export interface FlowReport extends Crossing {
  readonly from: string;
  readonly to: readonly string[];
  readonly bytesPerSecond: number;
  readonly router: Router;
  readonly route: Route['kind'];
}

/** One value on every evenly routed Service, whether or not that is safe. */
export interface Alternative {
  readonly trafficDistribution: 'PreferSameZone' | 'PreferSameNode';
  /** The workloads whose Services would have it. */
  readonly receivers: readonly string[];
  readonly now: Figures;
  /** With the evictions that suit the advised routing. */
  readonly planned: Figures;
}

export interface Report {
  /** When false, every message counts as 1,000 bytes, so only shares of the traffic mean anything. */
  readonly isSized: boolean;
  readonly bytesPerSecond: number;
  /** The part of it that Services spread over several replicas, wherever they run. */
  readonly evenlyRouted: number;
  readonly pricePerGb: number;
  readonly now: Figures;
  readonly flows: readonly FlowReport[];
  /** The best first. */
  readonly remedies: readonly Remedy[];
  /** What `--output` writes. */
  readonly changes: readonly Change[];
  readonly withheld: readonly Withheld[];
  /** With node prices: those that the remedy `nodes` switches off. */
  readonly spareNodes: readonly SpareNode[];
  readonly alternatives: readonly Alternative[];
  /** From here to `workloads`: the evictions under the present routing, which `--apply` carries out. */
  readonly runId: string;
  readonly verdict: Verdict;
  readonly planned: Figures;
  readonly moves: number;
  readonly maxMoves: number | null;
  readonly workloads: readonly WorkloadPlan[];
  readonly warnings: readonly Warning[];
}

const isEvenlyRouted = ({ route, to }: Link): boolean =>
  route.kind === 'even' && to.flatMap(({ pods }) => pods).length > 1;

function figuresOf({ geography, aim, crossing }: Survey, links: readonly Link[], placement: Placement): Figures {
  const then = crossingOf(links, placement, geography);
  return { ...then, monthlySaving: aim.savingOf(crossing.betweenZones - then.betweenZones) };
}

function workloadPlans({ constraints }: Translation, { placement, moved }: Evictions): WorkloadPlan[] {
  return [...constraints].map(([workload, { pods, pinnedBecause = null }]) => {
    const now = Object.fromEntries(countBy(pods, nodeNameOf));
    const planned = moved.has(workload) ? Object.fromEntries(countBy(placement.get(workload) ?? [], String)) : now;
    return { id: workload.id, now, planned, moves: moved.get(workload) ?? 0, pinnedBecause };
  });
}

const flowsOf = ({ links, placement, geography }: Survey): FlowReport[] =>
  links.map((link) => {
    const { from, to, bytesPerSecond, router, route } = link;
    const { betweenNodes, betweenZones } = deliver(link, placement, geography);
    return {
      from: from.id,
      to: to.map(({ id }) => id),
      bytesPerSecond,
      router,
      route: route.kind,
      betweenNodes,
      betweenZones,
    };
  });

function alternativesOf(survey: Survey, placement: Placement): Alternative[] {
  const { routing, calls, geography } = survey;
  const receivers = new Set(survey.links.filter(isEvenlyRouted).flatMap(({ to }) => to));
  const services = [...receivers].flatMap((workload) => routing.backends.servicesOf(workload));
  const values = (['PreferSameZone', 'PreferSameNode'] as const).slice(geography.zones.length > 1 ? 0 : 1);
  return (receivers.size > 0 ? values : []).map((trafficDistribution) => {
    const links = routing.linksOf(calls, new Map(services.map((service) => [service, trafficDistribution])));
    const [now, planned] = [survey.placement, placement].map((each) => figuresOf(survey, links, each));
    return { trafficDistribution, receivers: [...receivers].map(({ id }) => id), now, planned };
  });
}

type Candidate = Remedy & { readonly netGain: number };

function remedyOf(
  survey: Survey,
  id: Remedy['id'],
  summary: string,
  restarts: number,
  links: readonly Link[],
  placement: Placement,
): Candidate {
  const { aim, geography } = survey;
  const figures = figuresOf(survey, links, placement);
  const netGain = aim.costOf(survey.crossing) - aim.costOf(figures) - aim.barFor(restarts);
  return { id, summary, restarts, ...figures, givenUp: concessionsOf(survey.placement, placement, geography), netGain };
}

/** Its saving is the nodes' price, less what the moves add to the bill for traffic. */
function remedyOfNodes(survey: Survey, { spare, moves, placement }: Consolidation): Candidate {
  const summary = `Remove ${counted(spare.length, 'node')}: ${someOf(spare.map(({ name }) => name))}`;
  const remedy = remedyOf(survey, 'nodes', summary, moves, survey.links, placement);
  const price = sum(spare, ({ monthlyPrice }) => monthlyPrice);
  const gain = survey.aim.gainOf(price);
  return {
    ...remedy,
    monthlySaving: price + (remedy.monthlySaving ?? 0),
    // Where traffic is free, the bar for restarts is infinite too. `adviseNodes` has checked that they pay.
    netGain: gain === Infinity ? gain : remedy.netGain + gain,
  };
}

/** `evictions` are those under the present routing. */
export async function reportOn(planner: Planner, translation: Translation, evictions: Evictions): Promise<Report> {
  const { survey } = translation;
  const { links, placement, options } = survey;
  const advice = adviseRouting(translation);
  const safe = advice.changes.filter(({ withheldBecause }) => !withheldBecause);
  const services = safe.flatMap((change) => change.services);
  const rerouted =
    services.length > 0
      ? new Translation(
          survey,
          survey.routing.linksOf(survey.calls, new Map(services.map((service) => [service, advice.value]))),
        )
      : translation;
  const further = rerouted === translation ? evictions : await planEvictions(planner, rerouted, `If ${advice.value}`);
  const isAdvised = ({ verdict }: Evictions): boolean => verdict.action === 'apply';
  const component = chooseRollouts(rerouted, advice.changes, isAdvised(further) ? further : undefined);

  const setting = `${advice.value} on ${counted(services.length, 'Service')}`;
  const templates = `scheduling preferences on ${counted(component.rollouts.length, 'workload')}`;
  const remedies: Candidate[] = [];
  if (services.length > 0) remedies.push(remedyOf(survey, 'routing', `Set ${setting}`, 0, rerouted.links, placement));
  if (component.rollouts.length > 0) {
    const summary = services.length > 0 ? `Set ${setting}, and ${templates}` : `Set ${templates}`;
    remedies.push(
      remedyOf(survey, 'component', summary, restartsOf(component.rollouts), rerouted.links, component.placement),
    );
  }
  if (isAdvised(evictions))
    remedies.push(
      remedyOf(
        survey,
        'evictions',
        `Evict ${counted(evictions.moves, 'pod')}`,
        evictions.moves,
        links,
        evictions.placement,
      ),
    );
  if (further !== evictions && isAdvised(further)) {
    const summary = `Set ${setting}, and evict ${counted(further.moves, 'pod')}`;
    remedies.push(remedyOf(survey, 'routing-and-evictions', summary, further.moves, rerouted.links, further.placement));
  }
  const nodes = options.nodePrice && (await adviseNodes(planner, survey, options.nodePrice));
  const fewerNodes = nodes?.consolidation && remedyOfNodes(survey, nodes.consolidation);
  if (fewerNodes && fewerNodes.netGain > 0) remedies.push(fewerNodes);

  const changes = [
    ...safe.flatMap((change) => changesOfRouting(survey, change, advice.value)),
    ...component.rollouts.map((rollout) => changeOfRollout(survey, rollout)),
  ];
  const evicted = isAdvised(evictions) ? evictions : further;
  return {
    isSized: survey.aim.isSized,
    bytesPerSecond: sum(links, (link) => link.bytesPerSecond),
    evenlyRouted: sum(links.filter(isEvenlyRouted), (link) => link.bytesPerSecond),
    pricePerGb: options.pricePerGb,
    now: figuresOf(survey, links, placement),
    flows: flowsOf(survey),
    remedies: ranked(remedies).map(({ netGain: _, ...remedy }) => remedy),
    changes: changes.sort((a, b) => (b.monthlySaving ?? 0) - (a.monthlySaving ?? 0)),
    withheld: withheldOf(survey, advice.changes, component.rollouts),
    spareNodes: fewerNodes && remedies.includes(fewerNodes) ? (nodes?.consolidation?.spare ?? []) : [],
    alternatives: alternativesOf(survey, further.placement),
    runId: evictions.run.id,
    verdict: evictions.verdict,
    planned: figuresOf(survey, links, evictions.placement),
    moves: evictions.moves,
    maxMoves: options.maxMoves ?? null,
    workloads: workloadPlans(translation, evictions),
    warnings: [
      ...survey.warnings,
      ...advice.warnings,
      ...translation.warnings,
      ...evictions.warnings,
      ...spotWarnings(component.rollouts),
      ...(nodes?.warnings ?? []),
      ...undoingWarnings(survey, [...evicted.moved.keys()], evicted.placement),
    ],
  };
}
