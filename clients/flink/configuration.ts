// What a cluster's configuration says about how it behaves. It lists only what was set, so defaults are Flink's.

/** The values of `execution.target` under which Flink asks Kubernetes or YARN for TaskManagers as jobs need them. */
const ACTIVE_TARGETS = /^(kubernetes|yarn)-/i;
const DEFAULT_EXPIRATION_SECONDS = 3600;

export class Configuration {
  readonly #values: ReadonlyMap<string, string>;

  constructor(values: Iterable<readonly [string, string]>) {
    this.#values = new Map(values);
  }

  get startsTaskManagers(): boolean {
    return ACTIVE_TARGETS.test(this.#get('execution.target') ?? '');
  }

  get mostSlots(): number {
    return Number(this.#get('slotmanager.number-of-slots.max') ?? Infinity);
  }

  get isHighlyAvailable(): boolean {
    return !/^none$/i.test(this.#get('high-availability.type', 'high-availability') ?? 'none');
  }

  /** With high availability, whether the id of a job that has ended stays taken for good. */
  get keepsJobResults(): boolean {
    return /^false$/i.test(this.#get('job-result-store.delete-on-commit') ?? '');
  }

  /** For how long a JobManager still answers for a job that has ended. */
  get remembersSeconds(): number {
    return Number(this.#get('jobstore.expiration-time') ?? DEFAULT_EXPIRATION_SECONDS);
  }

  /** Differs after every restart of the JobManager, which names its temporary folder at random. */
  get jobManager(): string | undefined {
    return /flink-web-([\w-]+)$/.exec(this.#get('web.tmpdir') ?? '')?.[1];
  }

  get takesCheckpoints(): boolean {
    return /[1-9]/.test(this.#get('execution.checkpointing.interval') ?? '');
  }

  get hasCheckpointFolder(): boolean {
    return this.#get('execution.checkpointing.dir', 'state.checkpoints.dir') !== undefined;
  }

  get forbidsRestarts(): boolean {
    return /^(none|off|disable)$/i.test(this.#get('restart-strategy.type', 'restart-strategy') ?? '');
  }

  /** Later keys are older names of the first. */
  #get(...keys: string[]): string | undefined {
    return keys.map((key) => this.#values.get(key)).find((value) => value !== undefined);
  }
}
