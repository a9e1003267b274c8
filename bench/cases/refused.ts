import { range, sum } from 'd3-array';
import type { Constraint } from '../../schemas/constraint.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';

const COMPONENTS = 5;

/** A pipeline whose tasks reserve 2 or 4 cores. It would fill its nodes exactly if `room` were 1. */
function job(tasks: number, room: number) {
  const nodes = 2 * Math.max(1, Math.round(Math.sqrt(tasks) / 2));
  const components = range(COMPONENTS).map((at) => ({
    id: `c${at}`,
    parallelism: tasks / COMPONENTS,
    cpu: 2 + 2 * (at % 2),
  }));
  const cores = (room * sum(components, ({ parallelism, cpu }) => parallelism * cpu)) / nodes;
  return {
    cluster: { nodes: range(nodes).map((at) => ({ id: `n${at}`, rack: `r${at % 2}`, slots: 2, cores })) },
    topology: { components },
    traffic: { flows: range(1, COMPONENTS).map((at) => ({ from: `c${at - 1}`, to: `c${at}`, rate: 1e4, bytes: 1e3 })) },
  };
}

const ruled = (tasks: number, constraints: Constraint[]): PlanRequest => ({ ...job(tasks, 2.5), constraints });

/** Running on half of the nodes, which is too few, and with two components together that must be apart. */
function crowded(tasks: number, options: PlanRequest['options']): PlanRequest {
  const request = job(tasks, 1.8);
  const { nodes } = request.cluster;
  const current = request.topology.components.flatMap(({ id, parallelism }) =>
    range(parallelism).map((at) => ({ task: `${id}:${at}`, node: nodes[at % (nodes.length / 2)].id, slot: 0 })),
  );
  return { ...request, current, constraints: [{ type: 'apart', components: ['c0', 'c2'] }], options };
}

/** The cores of the nodes add up, but every node has an odd one that no task can use. */
function fragmented(tasks: number, spare: number): PlanRequest {
  const request = job(tasks, 1);
  const { nodes } = request.cluster;
  const pairs = (tasks / COMPONENTS) * 7 - 1;
  const cores = (at: number): number => 2 * Math.floor((pairs + at) / nodes.length) + 1 + spare;
  return { ...request, cluster: { nodes: nodes.map((node, at) => ({ ...node, cores: cores(at) })) } };
}

const apart = (one: number, other: number): Constraint => ({
  type: 'apart',
  components: [`c${one}`, `c${other}`],
  over: 'rack',
});
const pinned: Constraint[] = [apart(0, 1), { type: 'pin', task: 'c0:0', node: 'n0' }];

/** By route to a refusal: a request that takes it, and the same job with a limit eased so that it has a plan. */
export const REFUSED: Record<string, (tasks: number, isEased: boolean) => PlanRequest> = {
  capacity: (tasks, isEased) => job(tasks, isEased ? 1.5 : 0.9),
  conflict: (tasks, isEased) => ruled(tasks, [...pinned, { type: 'pin', task: 'c0:0', node: isEased ? 'n0' : 'n1' }]),
  'moves, far short': (tasks, isEased) => crowded(tasks, { maxMoves: isEased ? tasks : 1 }),
  'moves, just short': (tasks, isEased) => {
    const request = crowded(tasks, { maxMoves: isEased ? tasks : tasks / COMPONENTS });
    return { ...request, constraints: [...(request.constraints ?? []), { type: 'apart', components: ['c1', 'c3'] }] };
  },
  restarts: (tasks, isEased) => crowded(tasks, { maxRestarts: isEased ? tasks : 0 }),
  fragments: (tasks, isEased) => fragmented(tasks, isEased ? 8 : 0),
  'odd cycle': (tasks, isEased) => ruled(tasks, [apart(0, 1), apart(1, 2), apart(2, isEased ? 3 : 0)]),
  link: (tasks, isEased) => ruled(tasks, [apart(0, 1), { type: 'maxLink', mbps: isEased ? 1e4 : 0.01 }]),
};
