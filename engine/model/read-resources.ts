import { LIMITS } from '../../schemas/limits.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import { pointerTo } from '../../schemas/refusal.ts';
import { quote } from '../lib/words.ts';
import type { Findings } from './findings.ts';
import type { Nodes, Resource } from './model.ts';
import { entryOf, left } from './read-cluster.ts';
import type { Job } from './read-job.ts';

const BUILT_IN = new Set(['cpu', 'memoryMb']);

/** The resources that can bind: some task reserves it, and some node has a finite amount. */
export function readResources(request: PlanRequest, job: Job, nodes: Nodes, findings: Findings): Resource[] {
  const resources: Resource[] = [
    { name: 'cpu', demand: job.tasks.cpu, capacity: nodes.cores },
    { name: 'memoryMb', demand: job.tasks.memoryMb, capacity: nodes.memoryMb },
  ];
  for (const name of reservedNames(request, findings)) {
    const demand = new Float64Array(job.tasks.count);
    request.topology?.components.forEach((component, index) => {
      const { first, count } = job.components[index];
      demand.fill(entryOf(component.resources, name) ?? 0, first, first + count);
    });
    const capacity = Float64Array.from(request.cluster.nodes, (node) =>
      left(entryOf(node.resources, name) ?? 0, entryOf(node.busy?.resources, name)),
    );
    resources.push({ name, demand, capacity });
  }
  return resources.filter(({ demand, capacity }) => demand.some(Boolean) && capacity.some(Number.isFinite));
}

function reservedNames({ topology }: PlanRequest, findings: Findings): Set<string> {
  const names = new Set<string>();
  topology?.components.forEach(({ resources }, index) => {
    if (!resources) return;
    for (const name of Object.keys(resources)) {
      if (names.has(name)) continue;
      const pointer = pointerTo('topology', 'components', index, 'resources', name);
      if (BUILT_IN.has(name))
        findings.fault(pointer, `${quote(name)} is a field of the component itself. Move it out of \`resources\`.`);
      else if (names.size === LIMITS.namedResources)
        findings.fault(pointer, `A job may reserve ${LIMITS.namedResources} named resources at most. Drop one.`);
      else names.add(name);
    }
  });
  return names;
}
