// Which nodes could be switched off, if the pods on them moved to the others.
import { sum } from 'd3-array';
import type { Warning } from '../../../schemas/plan.ts';
import { CommandError } from '../../cli/failure.ts';
import { ProblemError } from '../../typescript/index.ts';
import { isControlPlane, isSpot } from '../cluster/geography.ts';
import type { Node } from '../cluster/objects.ts';
import { belongsToNode, nodeNameOf, type Workload } from '../cluster/workloads.ts';
import { HOURS_A_MONTH } from '../plan/aim.ts';
import { judge, type Planner, type Proposal } from '../plan/evictions.ts';
import { type Request, Translation } from '../plan/request.ts';
import type { Survey } from '../plan/survey.ts';
import { endsOf } from '../routing/route.ts';
import { warningOn } from '../warning.ts';

/** By a node's name, its instance type, `TYPE/spot`, `spot`, or '' for any other node that is not spot. */
export type NodePrices = ReadonlyMap<string, number>;

export interface SpareNode {
  readonly name: string;
  readonly monthlyPrice: number;
}

export interface Consolidation extends Proposal {
  readonly spare: readonly SpareNode[];
}

const INSTANCE_TYPE = 'node.kubernetes.io/instance-type';
const MOST_ROUNDS = 3;

/** A spot node never gets the price of an ordinary one, which would overstate the saving. */
function priceKeysOf(node: Node): string[] {
  const { name, labels } = node.metadata;
  const type = labels.get(INSTANCE_TYPE);
  return isSpot(node) ? [name, `${type}/spot`, 'spot'] : [name, type ?? '', ''];
}

function hourlyPricesOf(nodes: readonly Node[], prices: NodePrices): Map<string, number> {
  const known = new Set(nodes.flatMap(priceKeysOf));
  const stray = [...prices.keys()].find((key) => key && !known.has(key));
  if (stray) throw new CommandError(`--node-price ${stray} names no node, and no value of the label ${INSTANCE_TYPE}.`);
  return new Map(
    nodes.flatMap((node) => {
      const price = priceKeysOf(node)
        .map((key) => prices.get(key))
        .find((each) => each !== undefined);
      return price === undefined ? [] : [[node.metadata.name, price]];
    }),
  );
}

function spareNodesOf(
  { constraints }: Translation,
  { placement, moved }: Proposal,
  hourly: ReadonlyMap<string, number>,
): SpareNode[] {
  const used = new Set(
    [...constraints].flatMap(([workload, { pods }]) =>
      moved.has(workload) ? (placement.get(workload) ?? []) : pods.map(nodeNameOf),
    ),
  );
  return [...hourly]
    .filter(([name]) => !used.has(name))
    .map(([name, price]) => ({ name, monthlyPrice: price * HOURS_A_MONTH }));
}

/** Without distances, nothing moves but what the cheapest set of nodes takes. */
const forPrice = ({ cluster, options, ...request }: Request, hourly: ReadonlyMap<string, number>): Request => ({
  ...request,
  cluster: {
    nodes: cluster.nodes.map((node) => ({ ...node, pricePerHour: hourly.get(node.id) ?? 0 })),
    distances: { sameNode: 0, sameRack: 0, otherRack: 0 },
  },
  options: { ...options, goal: 'price' },
});

/** Only the pods of the spare nodes move, each to where its traffic is cheapest. That may not fit. */
const forTraffic = ({ constraints = [], options, ...request }: Request, spare: readonly SpareNode[]): Request => ({
  ...request,
  constraints: [...constraints, ...spare.map(({ name }) => ({ type: 'drain' as const, node: name }))],
  options: { ...options, maxMoves: 0 },
});

/** Under `internalTrafficPolicy: Local`, a sender needs a node that the DaemonSet runs on. */
const tiedToDaemons = ({ links, placement, geography }: Survey): Workload[] =>
  links
    .filter(({ route, to }) => route.kind === 'only-node' && (placement.get(to[0])?.length ?? 0) < geography.nodes.size)
    .map(({ from }) => from);

async function consolidate(
  planner: Planner,
  survey: Survey,
  hourly: ReadonlyMap<string, number>,
): Promise<Consolidation | undefined> {
  // Every pod must leave a node that goes, whether it has traffic or not, except those that go with the node.
  const links = survey.links.filter((link) => !endsOf(link).some(belongsToNode));
  const translation = new Translation(
    survey,
    links,
    survey.workloads.filter((workload) => !belongsToNode(workload)),
  );
  async function propose(request: Request): Promise<Proposal | undefined> {
    try {
      return judge(translation, await planner.plan(request, 'Fewer nodes'));
    } catch (error) {
      if (error instanceof ProblemError && ['impossible', 'none-found'].includes(error.kind)) return undefined;
      throw error;
    }
  }
  const held = new Set(tiedToDaemons(survey));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const cheapest = await propose(forPrice(translation.request(held), hourly));
    const spare = cheapest ? spareNodesOf(translation, cheapest, hourly) : [];
    if (!cheapest || spare.length === 0) return undefined;
    const nearest = cheapest.moves > 0 ? await propose(forTraffic(translation.request(held), spare)) : undefined;
    const safe = [nearest, cheapest].find((proposal) => proposal?.unsafe.length === 0);
    if (safe) return { ...safe, spare };
    for (const workload of cheapest.unsafe) held.add(workload);
  }
  return undefined;
}

export async function adviseNodes(
  planner: Planner,
  survey: Survey,
  prices: NodePrices,
): Promise<{ consolidation: Consolidation | undefined; warnings: Warning[] }> {
  const nodes = survey.inventory.nodes.filter((node) => !isControlPlane(node));
  const hourly = hourlyPricesOf(nodes, prices);
  const unpriced = nodes.map(({ metadata }) => metadata.name).filter((name) => !hourly.has(name));
  const consolidation = await consolidate(planner, survey, hourly);
  const isWorthIt =
    consolidation &&
    sum(consolidation.spare, ({ monthlyPrice }) => monthlyPrice) >= survey.options.minSaving * consolidation.moves;
  const none = {
    code: 'no-spare-nodes',
    detail:
      'No node with a price can be emptied within the limits, for what it saves. --max-fill and --allow-concentration widen them.',
    subjects: [],
  };
  return {
    consolidation: isWorthIt ? consolidation : undefined,
    warnings: [
      ...warningOn('unpriced-nodes', unpriced, (names) => `These nodes have no --node-price, so they stay: ${names}.`),
      ...(isWorthIt ? [] : [none]),
    ],
  };
}
