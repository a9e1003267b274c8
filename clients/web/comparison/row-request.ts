import type { SchedulerInfo } from '../../../schemas/scheduler.ts';
import type { Request } from '../compose/inputs.ts';

/** The run that gives a row's plan again. As in the comparison, only `auto` gets the goal, and each its own parameters. */
export function requestOfRow(compared: Request, { id, parameters }: SchedulerInfo): Request {
  const { options = {} } = compared;
  const own = Object.entries(options.parameters ?? {}).filter(([key]) => parameters.some(({ name }) => name === key));
  const losesGoal = id !== 'auto' && (options.goal ?? 'traffic') !== 'traffic';
  return {
    ...compared,
    scheduler: id,
    options: {
      ...options,
      ...(losesGoal && { goal: undefined, imbalance: options.imbalance ?? undefined }),
      parameters: own.length > 0 ? Object.fromEntries(own) : undefined,
    },
  };
}
