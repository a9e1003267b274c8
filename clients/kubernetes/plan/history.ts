// Lets a stored job decide whether a gain has lasted, so that a nightly run does not follow one night's traffic.
import { type Client, ProblemError } from '../../typescript/index.ts';
import type { Permission } from './evictions.ts';
import { type Translation, workloadIdOfTask } from './request.ts';

/** The job only advises, since it is `--apply` that decides what moves. A Kubernetes node loses no work to a move. */
const POLICY = { mode: 'advise', cooldownSeconds: 0, reviewSeconds: 0, settleSeconds: 0, restartSeconds: 0 } as const;
/** A job's means reach back 40 minutes and six hours. At this weight, that is four runs and 36. */
const SECONDS_A_RUN = 600;

export interface HistoryOptions {
  readonly job: string;
  /** How long a gain, or a shift in the traffic, must last. */
  readonly confirmSeconds: number;
  readonly signal?: AbortSignal;
}

/**
 * The traffic goes to the job as it was last described, and the new description follows. In the other order, each
 * change of a replica count would start the wait anew.
 */
export async function consultHistory(
  berth: Client,
  translation: Translation,
  options: HistoryOptions,
): Promise<Permission> {
  const { job: id, confirmSeconds, signal } = options;
  const { traffic, ...request } = translation.request();
  const body = { ...request, options: { ...request.options, minGain: 0 }, policy: { ...POLICY, confirmSeconds } };
  const stored = await berth.getJob({ id, signal }).catch((error) => {
    if (error instanceof ProblemError && error.status === 404) return undefined;
    throw error;
  });
  if (!stored) await berth.putJob({ id, body, signal });
  const known = new Set((stored?.description ?? request).topology.components.map((component) => component.id));
  const flows = translation.flows.filter(({ from, to }) => known.has(from) && known.has(to));
  const { advice, reason, events } = await berth.sendJobTraffic({
    id,
    body: { traffic: { flows }, seconds: SECONDS_A_RUN },
    signal,
  });
  const isUnusual = events.some(({ cause }) => cause === 'shifting');
  const { moves = [] } = advice && !isUnusual ? await berth.getPlan({ id: advice, signal }) : {};
  if (stored) await berth.putJob({ id, body, signal });
  return {
    workloads: new Set(moves.map(({ task }) => workloadIdOfTask(task))),
    reason: `The job ${id} says to wait. ${reason}`,
  };
}
