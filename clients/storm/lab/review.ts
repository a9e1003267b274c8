import type { Job } from '../../../schemas/job.ts';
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
  readonly prediction: Pick<Prediction, 'throughput' | 'sourceRate'>;
}

/** A job that stays put stores no run, so this makes one of its description and the window that the plug-in merged. */
async function planAgain(berth: Berth, job: string, current: readonly Assignment[]): Promise<string> {
  const { policy: _, aliases: __, ...request } = (await berth.call<Job>(`/v1/jobs/${job}`)).description;
  const { items } = await berth.call<{ items: { id: string }[] }>(`/v1/snapshots?job=${job}&limit=1`);
  return (await berth.call<{ id: string }>('/v1/runs', { ...request, job, traffic: items[0].id, current })).id;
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
  const isApplied = status.startsWith('Berth: Replanned');
  const run = `/v1/runs/${isApplied ? runIn(status) : await planAgain(berth, copy.name, assignments)}`;
  const { plan } = await berth.call<{ plan: Plan }>(run);
  const { throughput, sourceRate } = (isApplied ? plan.prediction : plan.currentPrediction) as Prediction;
  return {
    status,
    request: await berth.call(`${run}/request`),
    assignments: isApplied ? plan.assignments : assignments,
    prediction: { throughput, sourceRate },
  };
}
