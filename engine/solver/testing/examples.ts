import type { Plan } from '../../../schemas/plan.ts';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { plan } from '../../plan.ts';

/** Each example runs at both: three components of 4 tasks go to the exact search, and of 8 to the other. */
export const SIZES = [4, 8];

/** `web` talks to `app`, and `app` to `db`. */
export function shop(
  size: number,
  reserved: Record<string, object> = {},
  topology: object = {},
): Pick<PlanRequest, 'topology' | 'traffic'> {
  return {
    topology: {
      ...topology,
      components: ['web', 'app', 'db'].map((id) => ({ id, parallelism: size, ...reserved[id] })),
    },
    traffic: {
      flows: [
        { from: 'web', to: 'app', rate: 1000, bytes: 1000 },
        { from: 'app', to: 'db', rate: 500, bytes: 1000 },
      ],
    },
  };
}

export const planFast = (request: PlanRequest): Plan =>
  plan({ ...request, options: { effort: 'fast', ...request.options } });

/** By node: how many tasks it has whose ids begin so. */
export function census({ assignments }: Plan, prefix = ''): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { task, node } of assignments) if (task.startsWith(prefix)) counts[node] = (counts[node] ?? 0) + 1;
  return counts;
}

export const nodesOf = (planned: Plan, prefix = ''): string[] => Object.keys(census(planned, prefix)).sort();
export const workersOf = ({ workers }: Plan): string[] => workers.map(({ node, slot }) => `${node}/${slot}`);
export const codesOf = ({ warnings }: Plan): string[] => warnings.map(({ code }) => code);
