import { Random } from '../../lib/random.ts';
import type { Flow, Model } from '../../model/model.ts';
import { shareOf } from '../../model/task-range.ts';
import { EdgeList, type Graph, graphFromEdges } from './graph.ts';

/** `fixed` reads every flow as rate × the two shares. `routed` lets senders of other flows prefer near receivers. */
export type Reading = 'fixed' | 'routed';

/** The edges that component flows may add in all, if that is more than `EDGES_PER_TASK` for each task. */
const EDGE_ALLOWANCE = 60_000;
const EDGES_PER_TASK = 8;
const MAX_ROUNDS = 32;

/** The tasks as vertices, with their loads and the traffic between them, both averaged over the snapshots. */
export function graphOf(model: Model, reading: Reading = 'fixed'): Graph {
  const flows = model.snapshots.flatMap((snapshot) => snapshot.flows).filter((flow) => !staysNear(flow, reading));
  const allowance = Math.max(EDGE_ALLOWANCE, EDGES_PER_TASK * model.tasks.count);
  return sampledGraphOf(model, reading, affordableRounds(flows, allowance));
}

/** A component flow gets at most `rounds` edges for each task at its ends: all its pairs if they are so few. */
export function sampledGraphOf({ snapshots, tasks }: Model, reading: Reading, rounds: number): Graph {
  const scale = 1 / snapshots.length;
  const loads = new Float64Array(tasks.count);
  const edges = new EdgeList(snapshots.reduce((count, { pairs }) => count + pairs.count, 0));
  for (const { pairs, load } of snapshots) {
    for (let task = 0; task < tasks.count; task++) loads[task] += scale * load[task];
    for (let i = 0; i < pairs.count; i++) edges.add(pairs.from[i], pairs.to[i], scale * pairs.weight[i]);
  }
  const random = new Random(0);
  for (const flow of snapshots.flatMap((snapshot) => snapshot.flows)) {
    const weight = scale * flow.weight;
    if (staysNear(flow, reading)) addNorthWestCorner(edges, flow, weight, null);
    else if (pairsOf(flow) <= rounds * endsOf(flow)) addAllPairs(edges, flow, weight);
    else for (let round = 0; round < rounds; round++) addNorthWestCorner(edges, flow, weight / rounds, random);
  }
  return graphFromEdges(loads, edges);
}

const staysNear = ({ routing }: Flow, reading: Reading): boolean => reading === 'routed' && routing !== 'fixed';
const pairsOf = ({ from, to }: Flow): number => from.count * to.count;
const endsOf = ({ from, to }: Flow): number => from.count + to.count;

/** How many edges a flow may have for each task at its ends. */
function affordableRounds(flows: readonly Flow[], allowance: number): number {
  const edgesAt = (rounds: number): number =>
    flows.reduce((count, flow) => count + Math.min(pairsOf(flow), rounds * endsOf(flow)), 0);
  let rounds = MAX_ROUNDS;
  while (rounds > 1 && edgesAt(rounds) > allowance) rounds >>= 1;
  return rounds;
}

function addAllPairs(edges: EdgeList, { from, to }: Flow, weight: number): void {
  for (let sender = 0; sender < from.count; sender++) {
    const sent = weight * shareOf(from, from.first + sender);
    for (let receiver = 0; receiver < to.count; receiver++) {
      edges.add(from.first + sender, to.first + receiver, sent * shareOf(to, to.first + receiver));
    }
  }
}

/**
 * The north-west corner rule for transportation problems: lays the senders' shares and the receivers' side by side and
 * joins those that overlap, so that every task keeps its exact traffic. In order, that is what a `local` flow does at
 * best. Shuffled, it is a sample of a `fixed` one.
 */
function addNorthWestCorner(edges: EdgeList, { from, to }: Flow, weight: number, shuffle: Random | null): void {
  const senders = shuffle?.permutation(from.count);
  const receivers = shuffle?.permutation(to.count);
  let reached = 0;
  let sentBefore = 0;
  let receivedBefore = 0;
  for (let i = 0, j = 0; i < from.count && j < to.count; ) {
    const sender = senders ? senders[i] : i;
    const receiver = receivers ? receivers[j] : j;
    const sent = sentBefore + shareOf(from, from.first + sender);
    const received = receivedBefore + shareOf(to, to.first + receiver);
    const overlap = Math.min(sent, received) - reached;
    if (overlap > 1e-12) edges.add(from.first + sender, to.first + receiver, weight * overlap);
    reached += overlap;
    if (sent <= received) {
      sentBefore = sent;
      i++;
    } else {
      receivedBefore = received;
      j++;
    }
  }
}
