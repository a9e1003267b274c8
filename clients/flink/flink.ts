// Flink's REST API.

import { createHash, randomBytes } from 'node:crypto';
import type { SecureContextOptions } from 'node:tls';
import { sum } from 'd3-array';
import { Agent, FormData, fetch } from 'undici';
import { z } from 'zod';
import { CommandError, EXIT } from '../cli/failure.ts';
import * as answers from './answers.ts';
import { Configuration } from './configuration.ts';

const TIMEOUT_MS = 30_000;
/** An upload may be large, and a submission runs the job's `main`. */
const SUBMIT_TIMEOUT_MS = 300_000;
/** A job without checkpoints has the largest interval that Java can hold. */
const NEVER = 2 ** 63;
const Anything = z.unknown();

export class FlinkError extends CommandError {
  /** Undefined when no answer came, and so the request may or may not have taken effect. */
  readonly status: number | undefined;

  constructor(words: string, status?: number) {
    super(words, status === undefined ? EXIT.unreachable : EXIT.failed);
    this.status = status;
  }

  /** Worth retrying: Flink or its proxy is unreachable, is electing a leader, or timed out. */
  get isTransient(): boolean {
    return this.status === undefined || this.status > 500 || this.message.includes('AskTimeoutException');
  }
}

export interface Submission {
  jobId: string;
  entryClass?: string;
  programArgsList?: string[];
  parallelism: number;
  savepointPath?: string;
  /** Defaults for the job, which its own code may override. */
  flinkConfiguration?: Record<string, string>;
}

export interface Credentials {
  readonly authorization?: string;
  readonly tls?: SecureContextOptions;
}

/** Flink's ids of jobs and triggers are 16 bytes. */
export const newFlinkId = (): string => randomBytes(16).toString('hex');

/** The last cause in a Java stack trace is the one that says what went wrong. */
export function rootCause(trace: string): string {
  const causes = [...trace.matchAll(/^Caused by: (.*)$/gm)];
  return (causes.at(-1)?.[1] ?? trace.trim().split('\n')[0]).slice(0, 500);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export class Flink {
  readonly url: string;
  readonly #headers: Record<string, string>;
  readonly #dispatcher: Agent | undefined;

  constructor(url: string, { authorization, tls }: Credentials = {}) {
    this.url = url.replace(/\/+$/, '');
    this.#headers = authorization ? { authorization } : {};
    this.#dispatcher = tls && new Agent({ connect: tls });
  }

  async taskManagers(): Promise<answers.TaskManager[]> {
    const { taskmanagers } = await this.#call('GET', '/taskmanagers', answers.TaskManagers);
    return taskmanagers.sort((one, other) => (one.id < other.id ? -1 : 1));
  }

  async configuration(): Promise<Configuration> {
    const entries = await this.#call('GET', '/jobmanager/config', answers.Configuration);
    return new Configuration(entries.map(({ key, value }) => [key, value]));
  }

  /** The slots that are free, and those that a job can get: on native Kubernetes and YARN, Flink starts more. */
  async slots(configuration: Configuration): Promise<{ free: number; obtainable: number }> {
    const managers = await this.taskManagers();
    const free = sum(managers, ({ freeSlots }) => freeSlots);
    const unstarted = configuration.mostSlots - sum(managers, ({ slotsNumber }) => slotsNumber);
    return { free, obtainable: free + (configuration.startsTaskManagers ? Math.max(0, unstarted) : 0) };
  }

  async version(): Promise<string | undefined> {
    return (await this.#call('GET', '/config', answers.WebSettings))['flink-version'];
  }

  /** For how long Flink may answer from its caches. */
  async cacheSeconds(): Promise<number> {
    return (await this.#call('GET', '/config', answers.WebSettings))['refresh-interval'] / 1000;
  }

  async jobs(): Promise<answers.JobSummary[]> {
    return (await this.#call('GET', '/jobs/overview', answers.Jobs)).jobs;
  }

  job(id: string): Promise<answers.Job | undefined> {
    return this.#find(`/jobs/${id}`, answers.Job);
  }

  async subtasks(job: string, vertex: string): Promise<answers.Subtask[]> {
    const { subtasks } = await this.#call('GET', `/jobs/${job}/vertices/${vertex}`, answers.Subtasks);
    return subtasks.sort((one, other) => one.subtask - other.subtask);
  }

  /** Each metric of a vertex whose name matches, summed over its subtasks. */
  async metrics(job: string, vertex: string, pattern: RegExp): Promise<z.infer<typeof answers.Metrics>> {
    const path = `/jobs/${job}/vertices/${vertex}/subtasks/metrics`;
    const names = (await this.#call('GET', path, answers.Metrics)).map(({ id }) => id).filter((id) => pattern.test(id));
    if (names.length === 0) return [];
    return this.#call('GET', `${path}?agg=sum&get=${names.map(encodeURIComponent).join(',')}`, answers.Metrics);
  }

  async checkpoints(job: string): Promise<answers.LatestCheckpoints> {
    return (await this.#find(`/jobs/${job}/checkpoints`, answers.Checkpoints))?.latest ?? {};
  }

  /** Whether the job restarts after a failure. Without a strategy of its own, it does if it takes checkpoints. */
  async restarts(job: string, configuration: Configuration): Promise<boolean> {
    const settings = await this.#call('GET', `/jobs/${job}/config`, answers.JobSettings);
    const strategy = settings['execution-config']?.['restart-strategy'] ?? 'default';
    if (!/default/i.test(strategy)) return !/deactivated/i.test(strategy);
    const checkpoints = await this.#find(`/jobs/${job}/checkpoints/config`, answers.CheckpointSettings);
    return !configuration.forbidsRestarts && (checkpoints?.interval ?? NEVER) < NEVER;
  }

  async stateByVertex(job: string, checkpoint: number): Promise<Record<string, { state_size: number }>> {
    return (await this.#find(`/jobs/${job}/checkpoints/details/${checkpoint}`, answers.CheckpointDetails))?.tasks ?? {};
  }

  requirements(job: string): Promise<answers.Requirements> {
    return this.#call('GET', `/jobs/${job}/resource-requirements`, answers.Requirements);
  }

  async require(job: string, requirements: answers.Requirements): Promise<void> {
    await this.#call('PUT', `/jobs/${job}/resource-requirements`, Anything, requirements);
  }

  /** Gives the jar's id. It is named by its content, so it is sent only when Flink lacks it. */
  async upload(jar: Uint8Array<ArrayBuffer>): Promise<string> {
    const name = `berth-${createHash('sha256').update(jar).digest('hex').slice(0, 24)}.jar`;
    const known = (await this.#call('GET', '/jars', answers.Jars)).files.find((file) => file.name === name);
    if (known) return known.id;
    const form = new FormData();
    form.set('jarfile', new Blob([jar], { type: 'application/x-java-archive' }), name);
    return (await this.#call('POST', '/jars/upload', answers.Upload, form)).filename.replace(/^.*[/\\]/, '');
  }

  async submit(jar: string, submission: Submission): Promise<void> {
    await this.#call('POST', `/jars/${encodeURIComponent(jar)}/run`, Anything, submission);
  }

  /** Draining would close every open window, and so split the sessions that span the stop. */
  async stop(job: string, triggerId: string, targetDirectory: string): Promise<void> {
    await this.#call('POST', `/jobs/${job}/stop`, Anything, { triggerId, targetDirectory, drain: false });
  }

  trigger(job: string, triggerId: string): Promise<answers.Trigger | undefined> {
    return this.#find(`/jobs/${job}/savepoints/${triggerId}`, answers.Trigger);
  }

  async cancel(job: string): Promise<void> {
    await this.#call('PATCH', `/jobs/${job}?mode=cancel`, Anything, {});
  }

  async #find<Answer>(path: string, schema: z.ZodType<Answer>): Promise<Answer | undefined> {
    try {
      return await this.#call('GET', path, schema);
    } catch (error) {
      if (error instanceof FlinkError && error.status === 404) return undefined;
      throw error;
    }
  }

  async #call<Answer>(method: string, path: string, schema: z.ZodType<Answer>, body?: object): Promise<Answer> {
    const { status, text } = await this.#send(method, path, body);
    const json = parseJson(text);
    const failure = answers.Failure.safeParse(json).data;
    if (failure)
      throw new FlinkError(`Flink refused ${method} ${path}: ${rootCause(failure.errors.join('\n'))}`, status);
    const answer = schema.safeParse(json);
    if (status < 300 && answer.success) return answer.data;
    const hint = [401, 403].includes(status)
      ? 'Check FLINK_AUTHORIZATION.'
      : 'Check that it is the REST API of Flink 2.';
    // This answer is not from Flink, so even a 404 does not mean that the job is unknown.
    throw new FlinkError(`${this.url} answered ${status} to ${method} ${path}, and not as Flink does. ${hint}`);
  }

  async #send(method: string, path: string, body?: object): Promise<{ status: number; text: string }> {
    const isJson = body !== undefined && !(body instanceof FormData);
    try {
      const response = await fetch(this.url + path, {
        method,
        headers: { ...this.#headers, ...(isJson && { 'content-type': 'application/json' }) },
        body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
        dispatcher: this.#dispatcher,
        signal: AbortSignal.timeout(path.startsWith('/jars/') ? SUBMIT_TIMEOUT_MS : TIMEOUT_MS),
      });
      return { status: response.status, text: await response.text() };
    } catch (error) {
      const { message } = ((error as Error).cause ?? error) as Error;
      const more = /^https:/i.test(this.url)
        ? ', NODE_EXTRA_CA_CERTS and, if Flink asks for one, FLINK_CLIENT_CERT'
        : '';
      throw new FlinkError(`Flink does not answer at ${this.url} (${message.trim()}). Check --flink-url${more}.`);
    }
  }
}
