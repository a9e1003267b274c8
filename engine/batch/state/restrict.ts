import type { Node } from '../../../schemas/cluster.ts';
import type { Constraint } from '../../../schemas/constraint.ts';
import type { PlanRequest } from '../../../schemas/plan-request.ts';

/** The request on these nodes alone. Its constraints keep their places and meaning, but name no other node. */
export function onNodes(request: PlanRequest, nodes: Node[]): PlanRequest {
  const cluster = { ...request.cluster, nodes };
  if (!request.constraints) return { ...request, cluster };
  const ids = new Set(nodes.map(({ id }) => id));
  return { ...request, cluster, constraints: request.constraints.map((rule) => restricted(rule, ids)) };
}

function restricted(rule: Constraint, ids: ReadonlySet<string>): Constraint {
  if ('nodes' in rule && rule.nodes) return { ...rule, nodes: rule.nodes.filter((id) => ids.has(id)) };
  if (!('node' in rule) || rule.node === undefined || ids.has(rule.node)) return rule;
  if (rule.type !== 'pin') return { type: 'avoid', nodes: [] };
  return { type: 'require', task: rule.task, component: rule.component, nodes: [], soft: rule.soft };
}
