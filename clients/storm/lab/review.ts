import type { Plan } from '../../../schemas/plan.ts';
import type { Assignment, PlanRequest } from '../../../schemas/plan-request.ts';
import type { Prediction } from '../../../schemas/prediction.ts';
import type { Snapshot } from '../../../schemas/traffic.ts';
import { type Berth, runIn } from './berth.ts';
import type { StormCluster } from './cluster.ts';
import { type Copy, warmUp, whileRunning } from './copies.ts';
import { daemons } from './daemons.ts';
import { WINDOW_SECONDS } from './matrix.ts';

export interface Lab {
  readonly storm: StormCluster;
  readonly berth: Berth;
}

/** What the plug-in made of a topology that it had placed from its structure. */
export interface Review {
  readonly status: string;
  readonly request: PlanRequest & { readonly traffic: Snapshot };
  /** The placement that it went on with, and its prediction. */
  readonly assignments: readonly Assignment[];
  readonly prediction: Pick<Prediction, 'throughput' | 'sourceRate' | 'intervals'>;
}

/** Runs the copy at saturation for a window, and then has the plug-in measure it, ask Berth and decide. */
export async function review({ storm, berth }: Lab, copy: Copy): Promise<Review> {
  const { status, assignments } = await whileRunning(copy, async () => {
    await warmUp(copy, copy.settings[0]);
    await daemons().sleep(1000 * WINDOW_SECONDS);
    copy.panel.askForReview();
    const decided = async () => {
      const description = await storm.describe(copy.name);
      return !description.status.startsWith('Berth: Placed by') && description;
    };
    return daemons().waitFor(`the review of ${copy.name}`, decided, { everyMs: 200 });
  });
  if (!/^Berth: (Replanned|Staying put, as advised)/.test(status)) throw new Error(`${copy.name}: ${status}`);
  const run = `/v1/runs/${runIn(status)}`;
  const { plan } = await berth.call<{ plan: Plan }>(run);
  const isApplied = status.startsWith('Berth: Replanned');
  const { throughput, sourceRate, intervals } = (isApplied ? plan.prediction : plan.currentPrediction) as Prediction;
  return {
    status,
    request: await berth.call(`${run}/request`),
    assignments: isApplied ? plan.assignments : assignments,
    prediction: { throughput, sourceRate, intervals },
  };
}
