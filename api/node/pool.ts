// Shares the planning threads between tenants, by max-min fairness with preemption: a free thread goes to the tenant
// that has fewest, and one with two more than a waiting tenant loses its newest. One more thread is reserved for small
// work, in short time slices, so that it never waits behind a plan. A computation changes nothing, so one that is
// interrupted simply starts again.
import { greatest, least, sum } from 'd3-array';
import type { ServiceLimits } from '../../schemas/service-limits.ts';
import type { Asker, ComputationName, Compute, InputOf, OutputOf } from '../compute/compute.ts';
import { ApiError } from '../http/problem.ts';
import { type Computation, PlanningThread } from './planning-thread.ts';
import { hasFewBytes } from './thread-messages.ts';

/** Work is not interrupted before it has run this long. */
const SLICE_MS = 50;
/** How often small work may start on the reserved thread. After that it waits for a planning thread. */
const SLICES = 3;
/** For this long after a tenant's last computation, the others leave it a thread. */
const ACTIVE_MS = 10_000;

interface Work extends Computation {
  readonly tenant: Tenant;
  slicesLeft: number;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

interface Tenant {
  readonly waiting: Work[];
  /** How many planning threads it has. */
  threads: number;
  activeAt: number;
  /** When it last got a planning thread, and the reserved one. */
  servedAt: number;
  slicedAt: number;
}

interface Slot {
  readonly thread: PlanningThread;
  /** Whose work it runs, or ran last. */
  tenant?: Tenant;
  work?: Work;
}

const isNew = (work: Work): boolean => work.slicesLeft === SLICES;

const stopped = (): ApiError =>
  new ApiError('unavailable', 'Berth stopped before the work was done. Send the request again.', {
    'retry-after': '5',
  });

export class Pool {
  readonly #limits: ServiceLimits;
  readonly #planners: readonly Slot[];
  readonly #reserved: Slot;
  readonly #tenants = new Map<string, Tenant>();
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;
  readonly threads: number;

  constructor(threadFile: URL, threads: number, limits: ServiceLimits) {
    this.threads = threads;
    this.#limits = limits;
    this.#planners = Array.from({ length: threads }, () => ({ thread: new PlanningThread(threadFile, limits) }));
    this.#reserved = { thread: new PlanningThread(threadFile, limits, true) };
  }

  /** How many computations wait for a thread. */
  get waiting(): number {
    return sum(this.#tenants.values(), ({ waiting }) => waiting.length);
  }

  readonly compute: Compute = async <Name extends ComputationName>(name: Name, input: InputOf<Name>, asker: Asker) => {
    const { signal } = asker;
    signal?.throwIfAborted();
    if (this.#isClosed) throw stopped();
    const tenant = this.#tenantOf(asker);
    if (tenant.waiting.length >= this.#limits.queueDepth)
      throw new ApiError(
        'queue-full',
        `${tenant.waiting.length} of your requests wait for a planning thread. Try again shortly.`,
        { 'retry-after': '1' },
      );
    let abandon = () => {};
    const output = new Promise((resolve, reject) => {
      const slicesLeft = hasFewBytes(input) ? SLICES : 0;
      const work: Work = { name, input, asker, tenant, slicesLeft, resolve, reject };
      abandon = () => this.#abandon(work);
      tenant.waiting.push(work);
    });
    signal?.addEventListener('abort', abandon);
    this.#dispatch();
    return (await output.finally(() => signal?.removeEventListener('abort', abandon))) as OutputOf<Name>;
  };

  /** Without a warm-up, the reserved thread starts when it is first needed. */
  async warmUp(milliseconds: number): Promise<void> {
    const warming = this.#planners.map(({ thread }) => thread.warmUp(milliseconds));
    await Promise.all([...warming, milliseconds > 0 && this.#reserved.thread.warmUp(milliseconds / 4)]);
  }

  /** Whatever is unfinished fails as `unavailable`. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    const slots = [...this.#planners, this.#reserved];
    const waiting = [...this.#tenants.values()].flatMap((tenant) => tenant.waiting.splice(0));
    for (const work of [...waiting, ...slots.map((slot) => slot.work)]) work?.reject(stopped());
    await Promise.all(slots.map(({ thread }) => thread.close()));
  }

  #tenantOf(asker: Asker): Tenant {
    const tenant = this.#tenants.get(asker.tenant) ?? {
      waiting: [],
      threads: 0,
      activeAt: 0,
      servedAt: 0,
      slicedAt: 0,
    };
    this.#tenants.set(asker.tenant, tenant);
    return tenant;
  }

  #abandon(work: Work): void {
    const { waiting } = work.tenant;
    if (waiting.includes(work)) waiting.splice(waiting.indexOf(work), 1);
    [...this.#planners, this.#reserved].find((slot) => slot.work === work)?.thread.interrupt();
    work.reject(work.asker.signal?.reason);
  }

  #dispatch(): void {
    if (this.#isClosed) return;
    const tenants = this.#activeTenants();
    while (this.#startOnPlanner(tenants));
    this.#shareReserved(tenants);
    this.#preempt(tenants);
    if (this.waiting === 0) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#dispatch();
    }, SLICE_MS / 5);
  }

  /** Forgets the others. */
  #activeTenants(): Tenant[] {
    const now = performance.now();
    for (const [name, tenant] of this.#tenants)
      if (tenant.waiting.length + tenant.threads > 0 || this.#reserved.work?.tenant === tenant) tenant.activeAt = now;
      else if (now - tenant.activeAt > ACTIVE_MS) this.#tenants.delete(name);
    return [...this.#tenants.values()];
  }

  #startOnPlanner(tenants: readonly Tenant[]): boolean {
    const free = this.#planners.filter((slot) => !slot.work);
    const tenant = neediestOf(tenants);
    if (!tenant || free.length === 0) return false;
    const isLeftForAnother = free.length === 1 && tenant.threads > 0 && tenants.some(({ threads }) => threads === 0);
    if (isLeftForAnother) return false;
    // A tenant keeps to its thread, whose code is hot and whose heap holds no garbage of another's.
    const slot = free.find((each) => each.tenant === tenant) ?? free[0];
    tenant.servedAt = performance.now();
    this.#run(slot, tenant.waiting.splice(0, 1)[0]);
    return true;
  }

  /** New work goes first, and takes the thread from work that has had its slice. */
  #shareReserved(tenants: readonly Tenant[]): void {
    const { thread, work } = this.#reserved;
    if (work) {
      if (thread.busyMs > SLICE_MS && tenants.some(({ waiting }) => waiting.some(isNew))) thread.interrupt();
      return;
    }
    const inTurn = tenants.toSorted((a, b) => a.slicedAt - b.slicedAt).flatMap(({ waiting }) => waiting);
    const next = inTurn.find(isNew) ?? inTurn.find(({ slicesLeft }) => slicesLeft > 0);
    if (!next) return;
    next.tenant.waiting.splice(next.tenant.waiting.indexOf(next), 1);
    next.tenant.slicedAt = performance.now();
    next.slicesLeft--;
    this.#run(this.#reserved, next);
  }

  #preempt(tenants: readonly Tenant[]): void {
    const [neediest, richest] = [neediestOf(tenants), greatest(tenants, ({ threads }) => threads)];
    if (!neediest || !richest || richest.threads < neediest.threads + 2) return;
    if (this.#planners.some(({ work, thread }) => !work || thread.isInterrupted)) return;
    const held = this.#planners.filter(({ tenant }) => tenant === richest).map(({ thread }) => thread);
    const newest = least(held, ({ busyMs }) => busyMs);
    if (newest && newest.busyMs > SLICE_MS) newest.interrupt();
  }

  async #run(slot: Slot, work: Work): Promise<void> {
    const { tenant, asker } = work;
    const held = slot === this.#reserved ? 0 : 1;
    Object.assign(slot, { tenant, work });
    tenant.threads += held;
    const outcome = await slot.thread.run(work).catch(work.reject);
    if (outcome && 'output' in outcome) work.resolve(outcome.output);
    else if (outcome && 'refused' in outcome) work.reject(new ApiError(outcome.refused.kind, outcome.refused.faults));
    else if (outcome && !asker.signal?.aborted) {
      if (outcome.unfinished === 'large') work.slicesLeft = 0;
      tenant.waiting.unshift(work);
    }
    tenant.threads -= held;
    tenant.activeAt = performance.now();
    slot.work = undefined;
    this.#dispatch();
  }
}

/** Of the tenants that wait, the one with the fewest threads, and then the one that was served longest ago. */
const neediestOf = (tenants: readonly Tenant[]): Tenant | undefined =>
  least(
    tenants.filter(({ waiting }) => waiting.length > 0),
    (a, b) => a.threads - b.threads || a.servedAt - b.servedAt,
  );
