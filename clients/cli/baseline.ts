// What a plan is shown against: the current placement, or else round robin.
import { BerthError, type Client, type Plan, type Run, type Schemas } from '../typescript/index.ts';
import { withProgress } from './progress.ts';
import type { Baseline } from './views/gain.ts';

/** Undefined when the plan carries its own, or round robin cannot be measured. The plan is worth showing without. */
async function baselineFor(plan: Plan, measure: () => Promise<Schemas['Evaluation']>): Promise<Baseline | undefined> {
  if (plan.currentMetrics) return undefined;
  try {
    const { assignments, metrics, prediction, valid } = await withProgress('Comparing with round robin', measure);
    // Under `partial` the two may leave out different numbers of tasks, and with them their traffic.
    if (assignments.length !== plan.assignments.length) return undefined;
    const { throughput, latencyMs, headroom } = prediction;
    return { name: 'round robin', metrics, throughput, latencyMs, headroom, breaksLimits: !valid };
  } catch (error) {
    if (error instanceof BerthError) return undefined;
    throw error;
  }
}

export async function baselineOfRun(berth: Client, { id, scheduler, plan }: Run): Promise<Baseline | undefined> {
  if (!plan || scheduler === 'even') return undefined;
  return baselineFor(plan, () => berth.getRunRoundRobin({ id, retries: 0 }));
}

export function baselineOfEvaluation(
  berth: Client,
  { assignments, ...request }: Schemas['NewEvaluation'],
  evaluation: Plan,
): Promise<Baseline | undefined> {
  return baselineFor(evaluation, () => berth.evaluateRoundRobin({ body: request, retries: 0 }));
}
