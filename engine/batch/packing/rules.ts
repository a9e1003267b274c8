import type { Constraint } from '../../../schemas/constraint.ts';
import { type Checked, check } from '../../check/check.ts';
import { compile } from '../../model/compile.ts';
import { isBudgeted } from '../../model/model.ts';
import { readAssignments } from '../../model/read-assignments.ts';
import type { Member } from '../state/member.ts';
import type { Occupancy } from '../state/occupancy.ts';
import { onNodes } from '../state/restrict.ts';
import { assignmentsOf } from '../state/workers.ts';

/** Whether the job has a limit beyond what `allowed`, its capacities and its count of workers say. */
export const needsChecker = ({ rules, model }: Member): boolean =>
  isBudgeted(model.settings) || rules.some((rule) => rule.soft || !isOnNodesAlone(rule));

const isOnNodesAlone = (rule: Constraint): boolean =>
  rule.type === 'pin' ? rule.slot === undefined : ['require', 'avoid', 'drain'].includes(rule.type);

/** The checker's findings on the tasks that the job has placed, under these rules and its budgets. */
export function checkPlaced(
  occupancy: Occupancy,
  job: Member,
  rules: readonly Constraint[],
  hasBudgets: boolean,
): Checked {
  const { site } = occupancy;
  const { current, options, traffic } = job.request;
  const nodes = [...new Set([...occupancy.nodesOf(job), ...job.homeNodes()])].map((node) => site.nodes[node]);
  const request = {
    ...job.request,
    // Traffic is the largest part of a request, and only names the tasks or loads a link.
    traffic: !job.request.topology || rules.some(({ type }) => type === 'maxLink') ? traffic : {},
    constraints: [...rules],
    current: hasBudgets ? current : undefined,
    options: { partial: true, ...(hasBudgets && { maxMoves: options?.maxMoves, maxRestarts: options?.maxRestarts }) },
  };
  const model = compile(onNodes(request, nodes));
  const isOpen = ({ node }: { node: string }): boolean => !model.drains.some((drain) => nodes[drain.node].id === node);
  return check(model, readAssignments(model, nodes, assignmentsOf(site, occupancy.workersOf(job)).filter(isOpen)));
}
