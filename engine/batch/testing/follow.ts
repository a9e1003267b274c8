import { group, sum } from 'd3-array';
import type { Assignment } from '../../../schemas/plan-request.ts';
import type { ClusterPlan } from '../../batch.ts';
import { taskIdsOf } from '../../testing/requests.ts';
import type { BatchRequest } from '../requests.ts';

export interface Followed {
  /** By job. */
  readonly placements: Assignment[][];
  /** Each step that took a slot that was held, or more of a capacity than was left. */
  readonly faults: string[];
  /** By node in use: the observed cores of all jobs. */
  readonly cores: Map<string, number>;
}

/** Carries out a batch's steps as an operator would, by ids, and without the engine's code. */
export function follow({ cluster, jobs, whatIf }: BatchRequest, { outcomes, report }: ClusterPlan): Followed {
  const isLost = ({ id, rack = '' }: { id: string; rack?: string }) =>
    whatIf?.lose?.nodes?.includes(id) || whatIf?.lose?.racks?.includes(rack);
  const nodes = new Map(cluster.nodes.filter((node) => !isLost(node)).map((node) => [node.id, node]));
  const componentOf = jobs.map(
    ({ topology }) => new Map(topology?.components.flatMap((each) => taskIdsOf(each).map((task) => [task, each]))),
  );
  const placements = jobs.map((): Assignment[] => []);
  // Of two that claim a slot, the first in priority is taken to have it.
  const claimed = new Set<string>();
  for (const job of [...jobs.keys()].sort((a, b) => (jobs[b].priority ?? 0) - (jobs[a].priority ?? 0))) {
    placements[job] = (jobs[job].current ?? []).filter(({ node, slot }) => {
      const { slots = 1, busy } = nodes.get(node) ?? { slots: 0 };
      return slot < slots && !busy?.slots?.includes(slot) && !claimed.has(`${node}/${slot}`);
    });
    for (const { node, slot } of placements[job]) claimed.add(`${node}/${slot}`);
  }
  const running = () =>
    placements.flatMap((own, job) =>
      own.map((entry) => ({ ...entry, job, component: componentOf[job].get(entry.task) })),
    );

  /** By slot or capacity: how far it is overdrawn. */
  function excesses(): Map<string, number> {
    const found = new Map<string, number>();
    for (const [id, tasks] of group(running(), ({ node }) => node)) {
      const { cores = Infinity, memoryMb = Infinity, resources = {}, busy = {} } = nodes.get(id) ?? {};
      for (const [slot, own] of group(tasks, (task) => task.slot))
        found.set(
          `slot ${slot} of ${id}`,
          new Set(own.map(({ job }) => job)).size - (busy.slots?.includes(slot) ? 0 : 1),
        );
      found.set(`cpu of ${id}`, sum(tasks, ({ component }) => component?.cpu) + (busy.cores ?? 0) - cores);
      found.set(
        `memory of ${id}`,
        sum(tasks, ({ component }) => component?.memoryMb) + (busy.memoryMb ?? 0) - memoryMb,
      );
      found.set(`gpu of ${id}`, sum(tasks, ({ component }) => component?.resources?.gpu) - (resources.gpu ?? 0));
    }
    return found;
  }

  let after = excesses();
  const faults = report.order.flatMap(({ job, action }) => {
    const { assignments = [], moves = [] } = outcomes[job].plan ?? {};
    const moving = new Set(moves.map(({ task }) => task));
    const before = after;
    placements[job] = action === 'stop' ? assignments.filter(({ task }) => !moving.has(task)) : assignments;
    after = excesses();
    return [...after].flatMap(([what, over]) =>
      over > Math.max(0, before.get(what) ?? 0) + 1e-6 ? `Job ${job} overdraws the ${what}.` : [],
    );
  });
  const cores = new Map<string, number>();
  for (const { node, job, task, component } of running()) {
    const [{ cpu = {} } = {}] = [jobs[job].traffic ?? []].flat();
    cores.set(node, (cores.get(node) ?? 0) + (whatIf?.load ?? 1) * (cpu[task] ?? cpu[component?.id ?? ''] ?? 0));
  }
  return { placements, faults, cores };
}
