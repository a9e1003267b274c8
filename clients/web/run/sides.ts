// The two placements that a run's page shows: the plan, and what it is measured against.
import type { Metrics, Plan, Violation, Warning } from '../../../schemas/plan.ts';
import type { Assignment, PlanRequest } from '../../../schemas/plan-request.ts';
import type { Prediction } from '../../../schemas/prediction.ts';
import { type Client, ConnectionError } from '../../typescript/index.ts';
import { type Arrangement, arrange, type Placement } from '../picture/arrangement.ts';
import { type Job, jobOf } from '../picture/job.ts';
import { type Matrix, matrixOf } from '../picture/matrix.ts';

export interface Side {
  name: 'Planned' | 'Current' | 'Round robin';
  arrangement: Arrangement;
  matrix: Matrix;
}

export interface Sides {
  request: PlanRequest;
  job: Job;
  /** Absent when Berth gives no round robin: it may find no room where the plan did. */
  before?: Side;
  after: Side;
  baseline: Baseline;
}

/** The placement before, and what Berth measures of it. */
export interface Baseline {
  assignments?: Assignment[];
  metrics?: Metrics;
  prediction?: Prediction;
  workers?: Plan['workers'];
  violations?: Violation[];
  /** Why it is not measured: a key that may only read, say. */
  gap?: string;
}

/** A lost connection is left to be tried again. */
function gapOf(error: Error): Baseline {
  if (error instanceof ConnectionError) throw error;
  return { gap: error.message };
}

/** Neither call stores anything, so looking at a run changes nothing. */
async function loadBaseline(
  client: Client,
  id: string,
  request: PlanRequest,
  plan: Plan,
  signal: AbortSignal,
): Promise<Baseline> {
  const { current: assignments } = request;
  if (!assignments?.length) return client.getRunRoundRobin({ id, signal }).catch(gapOf);
  const measured: Baseline = await client.evaluatePlacement({ body: { ...request, assignments }, signal }).catch(gapOf);
  const { currentMetrics: metrics = measured.metrics, currentPrediction: prediction = measured.prediction } = plan;
  return { ...measured, assignments, metrics, prediction };
}

export async function loadSides(client: Client, id: string, plan: Plan, signal: AbortSignal): Promise<Sides> {
  // A stored request has its inputs inline.
  const request = (await client.getRunRequest({ id, signal })) as PlanRequest;
  const job = jobOf(request, plan);
  const loading = loadBaseline(client, id, request, plan, signal);
  async function side(name: Side['name'], placement: Placement): Promise<Side> {
    const arrangement = arrange(job, request.cluster.nodes, placement);
    return { name, arrangement, matrix: await matrixOf(job, arrangement, signal) };
  }
  const [after, baseline] = await Promise.all([side('Planned', plan), loading]);
  const { assignments, workers } = baseline;
  const name = request.current?.length ? 'Current' : 'Round robin';
  const before = assignments && (await side(name, { assignments, workers }));
  return { request, job, before, after, baseline };
}

/** The placements to draw, from left to right. */
export const drawn = ({ before, after }: Sides): Side[] => (before ? [before, after] : [after]);

/** Whether the plan or `current` lacks tasks. It then lacks their traffic too, so neither's figures are a yardstick. */
export const lacksTasks = ({ unplaced, warnings }: Plan): boolean =>
  Boolean(unplaced?.length) || warnings.some(({ code }) => code === 'partial-current');

/** Whether it says that `current` names what the request does not have. */
export const mayTellOfSlip = ({ code }: Warning): boolean => ['gone-node', 'gone-slot', 'gone-task'].includes(code);
