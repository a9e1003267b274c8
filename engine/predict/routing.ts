// Cost takes each flow on its own. The prediction also follows what one flow's routing does to the flows after it.
import { group, sum } from 'd3-array';
import { postorder } from '../lib/depth-first.ts';
import { type Layout, layoutOf } from '../measure/layout.ts';
import { routesOf } from '../measure/routes.ts';
import type { Flow, FlowEnd, Model, TaskRange, Traffic } from '../model/model.ts';
import { LEVELS } from '../model/network.ts';

/** The snapshot's flows as they would run under the placement. */
export function asRouted(model: Model, slotOf: Int32Array, traffic: Traffic): Traffic {
  const { localAcker: acker } = traffic;
  const isAck = ({ from, to }: Flow): boolean => acker !== undefined && (isSame(from, acker) || isSame(to, acker));
  // The planner still takes such flows as `local`, which rewards giving each worker receivers in proportion to its senders.
  const keepsNear = (flow: Flow): boolean => flow.routing === 'local' && !model.settings.spill;
  const data = traffic.flows
    .filter((flow) => !isAck(flow))
    .map((flow): Flow => (keepsNear(flow) ? { ...flow, routing: 'sticky', within: LEVELS } : flow));
  if (!acker && !data.some(({ routing }) => routing === 'sticky')) return traffic;
  const layout = layoutOf(model, slotOf);
  const passingOn = sendersFollowingInput(layout, data);
  const acks = acker ? followingSources(layout, traffic.flows.filter(isAck).map(passingOn), acker) : [];
  return { ...traffic, flows: [...data.map(passingOn), ...acks] };
}

const isSame = (one: TaskRange, other: TaskRange): boolean => one.first === other.first && one.count === other.count;
const keyOf = ({ first, count }: TaskRange): string => `${first}+${count}`;

/** By receiver: its share of all that the flows bring, which have the same receivers. */
function receivedShares(layout: Layout, flows: readonly Flow[]): Float64Array {
  const shares = new Float64Array(flows[0].to.count);
  const total = sum(flows, ({ rate }) => rate);
  for (const flow of flows) {
    const { received } = routesOf(layout, flow);
    for (let i = 0; i < shares.length; i++) shares[i] += (received[i] * flow.rate) / total;
  }
  return shares;
}

/** Has the receivers of `sticky` flows send in proportion to what they get, in a flow that states no shares for them. */
function sendersFollowingInput(layout: Layout, data: readonly Flow[]): (flow: Flow) => Flow {
  const inputsOf = group(data, ({ to }) => keyOf(to));
  const sendersOf = (key: string): string[] => (inputsOf.get(key) ?? []).map(({ from }) => keyOf(from));
  const sharesOf = new Map<string, Float64Array>();
  const following = (flow: Flow): Flow => {
    const shares = flow.from.shares ?? sharesOf.get(keyOf(flow.from)) ?? null;
    return shares === flow.from.shares ? flow : { ...flow, from: { ...flow.from, shares } };
  };
  const seen = new Set<string>();
  for (const receivers of inputsOf.keys())
    for (const key of seen.has(receivers) ? [] : postorder(receivers, sendersOf, seen)) {
      const inputs = (inputsOf.get(key) ?? []).map(following);
      if (inputs.some(({ routing }) => routing === 'sticky')) sharesOf.set(key, receivedShares(layout, inputs));
    }
  return following;
}

/** A source uses the ackers in its worker, or all if it has none. Every other ack of its messages goes the same way. */
function followingSources(layout: Layout, acks: readonly Flow[], acker: TaskRange): readonly Flow[] {
  const sources = acks.filter(({ to }) => !isSame(to, acker)).map(({ to }) => to);
  const isFromSource = ({ from }: Flow): boolean => sources.some((source) => isSame(source, from));
  const first = acks.filter(isFromSource).map((flow): Flow => ({ ...flow, routing: 'sticky', within: ['worker'] }));
  if (first.length === 0) return acks;
  const ackers: FlowEnd = { first: acker.first, count: acker.count, shares: receivedShares(layout, first) };
  const later = acks
    .filter((flow) => !isFromSource(flow))
    .map((flow) => (isSame(flow.to, acker) ? { ...flow, to: ackers } : { ...flow, from: ackers }));
  return [...first, ...later];
}
