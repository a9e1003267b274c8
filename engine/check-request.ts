import type { PlanRequest } from '../schemas/plan-request.ts';
import { Refusal } from '../schemas/refusal.ts';
import { listed } from './lib/words.ts';
import { compile } from './model/compile.ts';
import type { Model } from './model/model.ts';
import { analyseLoad } from './predict/analysis.ts';
import { schedule } from './schedulers/registry.ts';

/** Throws the `Refusal` that `plan` would for an invalid request or an option that cannot be honoured. Plans nothing. */
export function checkRequest(request: PlanRequest): void {
  schedule(request.scheduler ?? 'auto', compileForGoal(request));
}

/**
 * `compile`, and the one check of a goal's inputs that it cannot make: only the prediction knows which components are
 * sources and ackers, which need no `serviceMs`.
 */
export function compileForGoal(request: PlanRequest): Model {
  const model = compile(request);
  const { settings, snapshots, tasks, slots, components } = model;
  if (settings.goal !== 'throughput' || snapshots.some(({ cpu }) => cpu) || tasks.count * slots.count === 0)
    return model;
  const { unknownWork } = analyseLoad(model, new Int32Array(tasks.count));
  if (unknownWork.length === 0) return model;
  const pointer = `/topology/components/${components.indexOf(unknownWork[0])}/serviceMs`;
  const detail = `The goal "throughput" needs the work of ${listed(unknownWork.map(({ id }) => id))}. Give a \`serviceMs\`, or send observed \`cpu\` with the traffic.`;
  throw new Refusal('invalid-request', [{ pointer, detail }]);
}
