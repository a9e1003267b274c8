import type { Options } from '../../schemas/options.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import { quote } from '../lib/words.ts';
import type { Findings } from './findings.ts';
import type { Prices, Traffic } from './model.ts';

export function readPrices({ cluster: { nodes, pricePerGb } }: PlanRequest, findings: Findings): Prices | null {
  const example = nodes.find((node) => node.pricePerHour !== undefined);
  for (const [index, { id, pricePerHour }] of nodes.entries())
    if (example && pricePerHour === undefined)
      findings.fault(
        `/cluster/nodes/${index}/pricePerHour`,
        `Node ${quote(id)} has no \`pricePerHour\`, but ${quote(example.id)} has. Give it for all nodes or none.`,
      );
  if (!example && pricePerGb === undefined) return null;
  return { perHour: Float64Array.from(nodes, (node) => node.pricePerHour ?? 0), perGb: pricePerGb ?? 0 };
}

/** Whether bytes can cost anything. */
export const chargesForBytes = ({ cluster: { nodes, pricePerGb = 0 } }: PlanRequest): boolean =>
  pricePerGb > 0 && nodes.some(({ rack }) => rack !== nodes[0].rack);

/** `spread` is the default, so stating it is no fault. But whoever does may count on it to outlive a node. */
export function checkGoalPlacement({ goal = 'traffic', placement }: Options, findings: Findings): void {
  if (goal !== 'traffic' && placement === 'spread')
    findings.warn(
      'not-spread',
      `The goal "${goal}" chooses how many nodes to use, even under \`placement: "spread"\`, and may use one. To keep a component on several, give it a \`spread\` constraint.`,
      [],
    );
}

/** Names whatever the request lacks for measuring its goal, or its price. */
export function checkGoalInputs(request: PlanRequest, snapshots: readonly Traffic[], findings: Findings): void {
  const goal = request.options?.goal;
  if (goal === 'throughput') checkThroughputInputs(request, snapshots, findings);
  if (goal === 'price') checkPriceInputs(request, findings);
  else if (chargesForBytes(request) && !(request.traffic && snapshots.every(isSized)))
    findings.warn(
      'partial-price',
      '`monthlyPrice` does not count all the bytes between racks. Send observed traffic, with `bytes` on every flow.',
      [],
    );
}

const isSized = ({ pairs, flows }: Traffic): boolean =>
  !pairs.bytes.subarray(0, pairs.count).includes(NaN) && !flows.some(({ bytes }) => Number.isNaN(bytes));

function checkThroughputInputs(
  { cluster, topology, traffic }: PlanRequest,
  snapshots: readonly Traffic[],
  findings: Findings,
): void {
  if (cluster.nodes.every(({ cores }) => cores === undefined))
    findings.fault('/cluster/nodes/0/cores', 'The goal "throughput" needs the size of each node. Give them `cores`.');
  if (snapshots.some(({ cpu }) => cpu) || topology?.components.some(({ serviceMs }) => serviceMs !== undefined)) return;
  // A job without tasks has no work to give.
  if (snapshots.every(({ load }) => load.length === 0)) return;
  const fix = [traffic ?? []].flat().some(({ cpu }) => cpu)
    ? 'No task was seen to use any `cpu`. Observe the job under load'
    : 'Send `traffic` with observed `cpu`';
  findings.fault(
    traffic ? `/traffic${Array.isArray(traffic) ? '/0' : ''}/cpu` : '/traffic',
    `The goal "throughput" needs the work of each task. ${fix}, or give components a \`serviceMs\`.`,
  );
}

function checkPriceInputs(request: PlanRequest, findings: Findings): void {
  const { cluster, traffic } = request;
  if (cluster.pricePerGb === undefined && cluster.nodes.every(({ pricePerHour }) => pricePerHour === undefined))
    findings.fault(
      '/cluster/nodes/0/pricePerHour',
      'The goal "price" needs prices. Give each node a `pricePerHour`, the cluster a `pricePerGb`, or both.',
    );
  if (!traffic && chargesForBytes(request))
    findings.fault(
      '/traffic',
      'The goal "price" cannot charge `pricePerGb` for estimated rates. Send observed `traffic`, or leave `pricePerGb` out.',
    );
}
