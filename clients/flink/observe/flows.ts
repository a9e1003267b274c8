// The traffic between a job's slots. Flink counts messages by subtask, and never by pair.
import { group, range, sum } from 'd3-array';
import type { Schemas } from '../../typescript/index.ts';
import type { Vertex } from './rates.ts';
import type { Slot } from './slots.ts';

type Flow = Schemas['Flow'];

interface Edge {
  readonly from: Vertex;
  readonly to: Vertex;
  readonly shipStrategy: string;
  /** Its part of all that `to` receives. */
  readonly share: number;
}

/** A receiver's messages are shared between its inputs by what each sends. */
function edgesOf(vertices: readonly Vertex[]): Edge[] {
  const byId = new Map(vertices.map((vertex) => [vertex.id, vertex]));
  return vertices.flatMap((to) => {
    const inputs = to.inputs.map(({ from: id, shipStrategy }) => {
      const from = byId.get(id) ?? to;
      const copies = shipStrategy === 'BROADCAST' ? to.subtasks.length : 1;
      return { from, to, shipStrategy, sent: copies * sum(from.subtasks.map(({ outRate }) => outRate)) };
    });
    const total = sum(inputs.map(({ sent }) => sent));
    return inputs.map(({ sent, ...edge }) => ({ ...edge, share: total > 0 ? sent / total : 1 / inputs.length }));
  });
}

/** As Flink wires FORWARD and RESCALE: each subtask of the narrower end gets an unbroken range of the wider. */
export function pointwisePairs(senders: number, receivers: number): [number, number][] {
  if (senders >= receivers)
    return range(senders).map((from) => [from, Math.ceil(((from + 1) * receivers) / senders) - 1]);
  return range(receivers).map((to) => [Math.floor((to * senders) / receivers), to]);
}

const orEven = (weights: number[]): number[] => (sum(weights) > 0 ? weights : weights.map(() => 1));

export function flowsOf(vertices: readonly Vertex[], slots: readonly Slot[]): Flow[] {
  const slotsByGroup = group(slots, (slot) => slot.group);
  const taskOf = new Map(
    slots.flatMap(({ task, subtasks }) => subtasks.map(({ vertex, index }) => [`${index} ${vertex}`, task] as const)),
  );
  const task = (vertex: Vertex, index: number): string => taskOf.get(`${index} ${vertex.id}`) ?? vertex.group;

  function shares(vertex: Vertex, rate: 'inRate' | 'outRate'): number[] {
    const weights = orEven(vertex.subtasks.map((subtask) => subtask[rate]));
    const byTask = new Map(weights.map((weight, index) => [task(vertex, index), weight]));
    return (slotsByGroup.get(vertex.group) ?? []).map((slot) => byTask.get(slot.task) ?? 0);
  }

  function allToAll({ from, to, share }: Edge): Flow[] {
    const ends = { from: from.group, to: to.group };
    return [{ ...ends, rate: to.rate * share, fromShares: shares(from, 'outRate'), toShares: shares(to, 'inRate') }];
  }

  function pointwise({ from, to, share }: Edge): Flow[] {
    const byReceiver = group(pointwisePairs(from.subtasks.length, to.subtasks.length), ([, receiver]) => receiver);
    return [...byReceiver].flatMap(([receiver, pairs]) => {
      const weights = orEven(pairs.map(([sender]) => from.subtasks[sender].outRate));
      const perWeight = (to.subtasks[receiver].inRate * share) / sum(weights);
      return pairs
        .map(([sender], at) => ({ from: task(from, sender), to: task(to, receiver), rate: weights[at] * perWeight }))
        .filter((flow) => flow.from !== flow.to);
    });
  }

  return edgesOf(vertices).flatMap((edge) =>
    (['FORWARD', 'RESCALE'].includes(edge.shipStrategy) ? pointwise(edge) : allToAll(edge))
      .filter(({ rate }) => rate > 0)
      .map((flow) => ({ ...flow, bytes: edge.to.bytesPerMessageIn ?? undefined })),
  );
}
