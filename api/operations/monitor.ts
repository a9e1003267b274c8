import { isUnavailable } from '../../db/errors.ts';
import { JobAction, type JobEvent } from '../../schemas/job.ts';
import type { Asker, ComputationName, Compute, InputOf, OutputOf } from '../compute/compute.ts';
import { expectedError } from '../http/problem.ts';
import { describeError, type Log } from './log.ts';
import { Durations, figure, figures } from './metrics.ts';

/** Background work tries again several times a second, and would fill the log with one fault. */
const REPEAT_AFTER_MS = 10_000;

export interface RequestRecord {
  requestId: string;
  method: string;
  /** The path as the route table spells it. The path as sent might hold anything. */
  route: string;
  status: number;
  durationMs: number;
  tenant?: string;
  keyId?: string;
  /** The id of what was made, read or deleted. */
  subject?: string;
  /** The kind of problem that was answered. */
  problem?: string;
}

const PROBES = new Set(['/healthz', '/readyz', '/metrics']);
const METHODS = new Set(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']);

/** What the operator sees of one process or isolate: its log and its metrics. */
export class Monitor {
  readonly log: Log;
  readonly #runtimeMetrics: () => string[];
  readonly #requests = new Durations('berth_http_request_duration_seconds', 'Time to answer a request.');
  readonly #computations = new Durations(
    'berth_computation_duration_seconds',
    'Time to parse and plan, with any wait for a thread.',
  );
  readonly #gauges = new Map<string, () => string>();
  readonly #faults = { database: 0, internal: 0 };
  readonly #decisions = new Map(JobAction.options.map((action) => [action, 0]));
  #lastFault = { message: '', at: 0 };

  constructor(log: Log, runtimeMetrics: () => string[] = () => []) {
    this.log = log;
    this.#runtimeMetrics = runtimeMetrics;
  }

  /** Adds a figure that is read at each scrape. */
  watch(name: string, help: string, read: () => number): void {
    this.#gauges.set(name, () => figure(name, help, read()));
  }

  answered(record: RequestRecord): void {
    const { method, route, status, durationMs } = record;
    this.#requests.observe({ method: METHODS.has(method) ? method : 'other', route, status }, durationMs / 1000);
    if (status >= 500) this.log.error(record, 'request');
    else if (status >= 400) this.log.warn(record, 'request');
    else if (!PROBES.has(route)) this.log.info(record, 'request');
  }

  /** Counts a job's event, once it is stored. */
  decided({ tenant, job }: { tenant: string; job: string }, { action, version, run }: JobEvent): void {
    this.#decisions.set(action, (this.#decisions.get(action) ?? 0) + 1);
    if (action !== 'wait') this.log.info({ tenant, subject: job, action, version, run }, 'job');
  }

  /** Tells of a fault that is not the sender's. */
  fault(cause: unknown, requestId?: string): void {
    this.#faults[isUnavailable(cause) ? 'database' : 'internal']++;
    const error = describeError(cause);
    if (requestId === undefined) {
      const { message, at } = this.#lastFault;
      if (error.message === message && Date.now() - at < REPEAT_AFTER_MS) return;
      this.#lastFault = { message: error.message, at: Date.now() };
    }
    this.log.error({ requestId, error }, 'fault');
  }

  /** The same `compute`, with each computation counted by how it ended. */
  timed(compute: Compute): Compute {
    return async <Name extends ComputationName>(
      name: Name,
      input: InputOf<Name>,
      asker: Asker,
    ): Promise<OutputOf<Name>> => {
      const startedAt = performance.now();
      let outcome = 'done';
      try {
        return await compute(name, input, asker);
      } catch (error) {
        outcome = asker.signal?.aborted ? 'cancelled' : (expectedError(error)?.kind ?? 'internal');
        throw error;
      } finally {
        this.#computations.observe({ name, outcome }, (performance.now() - startedAt) / 1000);
      }
    };
  }

  metrics(): string[] {
    const { database, internal } = this.#faults;
    return [
      String(this.#requests),
      String(this.#computations),
      figures(
        'berth_job_events_total',
        "Jobs' decisions, and their orchestrators' answers.",
        'action',
        this.#decisions,
      ),
      figure('berth_database_faults_total', 'Times the database was full, busy or out of reach.', database),
      figure('berth_internal_faults_total', "Faults of Berth's own.", internal),
      ...[...this.#gauges.values()].map((gauge) => gauge()),
      ...this.#runtimeMetrics(),
    ];
  }
}
