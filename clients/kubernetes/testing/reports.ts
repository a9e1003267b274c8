// Reports for unit tests, planned by the engine itself with no service around it.
import { evaluate, plan } from '../../../engine/index.ts';
import { PlanRequest } from '../../../schemas/plan-request.ts';
import { spansOf, textOf } from '../../cli/text.ts';
import { planEvictions } from '../plan/evictions.ts';
import { reportOn } from '../plan/report.ts';
import { Translation } from '../plan/request.ts';
import { Survey } from '../plan/survey.ts';
import { reportView } from '../plan/view.ts';
import { node } from './objects.ts';

export const NODES = ['a1', 'a2', 'b1', 'b2', 'c1'].map((name) => node(name));

/** So many MB/s, of which each costs 52.56 a month between zones. */
export const flow = (from: string, to: string, megabytes = 1) => ({ from, to, rate: 500 * megabytes, bytes: 2000 });

const planner = {
  plan: async (request) => ({ id: 'run', plan: plan(PlanRequest.parse(request)) }),
  isValid: async ({ current, ...request }) => evaluate({ ...request, assignments: current }).valid,
};

/** The options are the command's, beside the cluster's other objects and the traffic. */
export function surveyed(
  pods,
  { flows = [flow('web', 'api')], nodes = NODES, services = [], budgets = [], ...rest } = {},
) {
  const { namespaces, autoscalers, destinationRules, observer, messageBytes, ...options } = rest;
  return new Survey(
    { nodes, pods: pods.flat(), services, budgets, namespaces, autoscalers, destinationRules },
    { snapshot: { flows }, observer, messageBytes },
    { maxFill: 0.9, maxSkew: 2, minSaving: 1, pricePerGb: 0.02, effort: 'fast', ...options },
  );
}

export async function reported(pods, options?) {
  const survey = surveyed(pods, options);
  const translation = new Translation(survey, survey.links);
  return reportOn(planner, translation, await planEvictions(planner, translation, 'test'));
}

/** By the workload's name, and then by node: how many pods. */
export async function plannedCounts(pods, options?) {
  const { workloads } = await reported(pods, options);
  return Object.fromEntries(workloads.map(({ id, planned }) => [id.slice('shop/'.length), planned]));
}

export const textOfReport = (report) =>
  reportView(report)
    .map((line) => spansOf(line).map(textOf).join(''))
    .join('\n');
