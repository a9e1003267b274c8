import type { Node } from '../../schemas/cluster.ts';
import type { Constraint } from '../../schemas/constraint.ts';
import type { Violation } from '../../schemas/plan.ts';
import type { Assignment, PlanRequest } from '../../schemas/plan-request.ts';
import { quote } from '../lib/words.ts';

/**
 * A model has no busy or drained slots, but a placement made elsewhere may use some. This gives the request with those
 * slots open, so that the placement can be measured where it really is, or the same request when it uses none. The
 * drain of such a node becomes a rule, which the checker then finds broken; busy slots come back as `violations`.
 */
export function reopen(
  request: PlanRequest,
  assignments: readonly Assignment[],
): { request: PlanRequest; violations: Violation[] } {
  const used = new Map<string, Set<number>>();
  for (const { node, slot } of assignments) used.set(node, (used.get(node) ?? new Set<number>()).add(slot));
  const violations: Violation[] = [];
  const nodes = request.cluster.nodes.map((node, index): Node => {
    const taken = node.busy?.slots?.filter((slot) => used.get(node.id)?.has(slot)) ?? [];
    if (taken.length === 0) return node;
    violations.push({
      code: 'busy-slot',
      pointer: `/cluster/nodes/${index}/busy/slots`,
      detail: `It uses slot ${taken.join(', ')} of node ${quote(node.id)}, which another job holds.`,
      subjects: taken.map((slot) => `${node.id}/${slot}`),
    });
    return { ...node, busy: { ...node.busy, slots: node.busy?.slots?.filter((slot) => !taken.includes(slot)) } };
  });
  const isIgnored = (rule: Constraint): rule is Extract<Constraint, { type: 'drain' }> =>
    rule.type === 'drain' && !rule.soft && used.has(rule.node) && nodes.some(({ id }) => id === rule.node);
  if (violations.length === 0 && !request.constraints?.some(isIgnored)) return { request, violations };
  const constraints = request.constraints?.map(
    (rule): Constraint => (isIgnored(rule) ? { type: 'avoid', nodes: [rule.node] } : rule),
  );
  return { request: { ...request, cluster: { ...request.cluster, nodes }, constraints }, violations };
}
