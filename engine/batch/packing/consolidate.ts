import { max, range, sum } from 'd3-array';
import { descending, groupedBy } from '../../lib/collections.ts';
import type { Steps } from '../../lib/steps.ts';
import { exceeds } from '../../lib/tolerance.ts';
import { type Member, nodeOfPlace, placeOf } from '../state/member.ts';
import type { Occupancy } from '../state/occupancy.ts';
import { MEMORY, TRANSFER } from '../state/site.ts';
import { assignmentsOf, groupOf, staysOf, usesNetwork, type Worker, workerOf } from '../state/workers.ts';
import { type MoveRules, Mover } from './mover.ts';
import { PackingProblem } from './problem.ts';
import { checkPlaced, needsChecker } from './rules.ts';

// Bin elimination over the workers of many jobs at once: one node after another is emptied into the rest. It starts from
// where the jobs are, so each node that goes costs only the moves that emptying it took.

/** Each stage may eject more workers to empty a node, and gives up after so many nodes in a row have failed. */
const STAGES = [
  { ejections: 0, patience: Infinity },
  { ejections: 3, patience: 24 },
  { ejections: 30, patience: 8 },
  { ejections: 300, patience: 4 },
];
/** The later stages restart many workers for one node, which is not worth it this near to the bound. */
const NEAR_ENOUGH = 1.04;
const LAST_CHEAP_STAGE = 1;
/** How many kinds of idle node, and how many nodes in use, are tried for an exchange. */
const MOST_EXCHANGED = 8;
/** For each strategy, in the mover's unit. */
const WORK = { base: 1e6, perWorker: 1e4, perCheck: 2000 };

/** Moves these jobs off overloaded nodes, and then onto few or cheap ones. */
export function* consolidate(occupancy: Occupancy, before: Occupancy, jobs: ReadonlySet<Member>): Steps<void> {
  if (jobs.size > 0) yield* new Consolidation(occupancy, before, jobs).run();
}

type NodeOrder = (nodes: number[]) => number[];

class Consolidation {
  private readonly occupancy: Occupancy;
  private readonly jobs: ReadonlySet<Member>;
  private readonly problem: PackingProblem;
  private readonly mover: Mover;
  /** For each job that needs the checker: the soft rules that it breaks to begin with. */
  private readonly softBroken = new Map<Member, number>();
  private readonly networked: ReadonlySet<Member>;
  private readonly minGain: number;
  private workLimit = Infinity;

  constructor(occupancy: Occupancy, before: Occupancy, jobs: ReadonlySet<Member>) {
    this.occupancy = occupancy;
    this.jobs = jobs;
    this.problem = new PackingProblem(occupancy, jobs);
    this.mover = new Mover(occupancy, before);
    this.networked = new Set([...jobs].filter((job) => usesNetwork(occupancy.site, job)));
    this.minGain = this.problem.isByPrice ? (max(jobs, ({ model }) => model.settings.minGain) ?? 0) : 0;
    for (const job of jobs)
      if (needsChecker(job))
        this.softBroken.set(job, checkPlaced(occupancy, job, job.rules, true).brokenSoftRules.length);
  }

  *run(): Steps<void> {
    const { occupancy, problem } = this;
    this.allowWork();
    for (const node of occupancy.nodesInUse()) {
      this.relieve(node);
      yield 0;
    }
    const restartsOn = (node: number): number =>
      sum(
        occupancy.workersOn[node],
        (worker) => Number(worker.isIntact) + this.mover.sizeOf(worker) / 8 + worker.tasks.length / 1e6,
      );
    const easiest: NodeOrder = (nodes) => descending(nodes, (node) => problem.weights[node] / restartsOn(node));
    const wasteful: NodeOrder = (nodes) => descending(easiest(nodes), (node) => -problem.efficiencyOf(node));
    const isUniform = new Set(this.usable().map((node) => problem.kindOf(node))).size <= 1;
    const strategies = [
      () => this.eliminate(easiest),
      ...(isUniform ? [] : [() => this.eliminate(wasteful), () => this.upgrade(wasteful)]),
    ];
    const margin = this.minGain * (max(this.removable(), (node) => problem.weights[node]) ?? 0);
    const start = occupancy.mark();
    let best = this.result();
    for (const strategy of strategies) {
      this.allowWork();
      yield* strategy();
      if (!isUniform) yield* this.exchange(wasteful);
      this.sendHome();
      const rival = this.result();
      const saving = best.weight - rival.weight;
      if (saving > margin + 1e-9 || (saving > -1e-9 && rival.disruption < best.disruption)) best = rival;
      occupancy.rollBack(start);
    }
    for (const job of this.jobs) occupancy.replace(job, []);
    for (const worker of best.workers) occupancy.add(worker);
  }

  private allowWork(): void {
    this.workLimit =
      this.mover.work + WORK.base + WORK.perWorker * sum(this.jobs, (job) => this.occupancy.workersOf(job).length);
  }

  private result() {
    const workers = [...this.jobs].flatMap((job) => this.occupancy.workersOf(job));
    const staying = sum(workers, (worker) => Number(worker.isIntact) + staysOf(worker).length / 1e6);
    return { workers, weight: this.weight(), disruption: -staying };
  }

  /** What the consolidation minimises. */
  private weight(): number {
    const { occupancy, problem } = this;
    const transfer = problem.isByPrice ? sum(occupancy.used, (used) => used[TRANSFER]) : 0;
    return transfer + sum(this.removable(), (node) => problem.weights[node]);
  }

  private nodesWhere(holds: (node: number) => boolean): number[] {
    this.mover.work += this.occupancy.used.length / 4;
    return range(this.occupancy.used.length).filter(holds);
  }

  private usable(): number[] {
    return this.nodesWhere((node) => !this.problem.isFixed[node] && this.problem.cover.sizes[node] > 0);
  }

  private removable(): number[] {
    return this.nodesWhere((node) => this.problem.weights[node] > 0 && this.occupancy.workersOn[node].length > 0);
  }

  /** The most efficient first. */
  private idle(): number[] {
    const idle = this.usable().filter((node) => this.occupancy.workersOn[node].length === 0);
    return descending(idle, (node) => this.problem.efficiencyOf(node));
  }

  private rulesOf(open: readonly number[], ejections: number, spare?: readonly number[]): MoveRules {
    return { open, spare, ejections, mayEject: ({ job }) => this.jobs.has(job), isValid: (job) => this.isValid(job) };
  }

  private isValid(job: Member): boolean {
    const broken = this.softBroken.get(job);
    if (broken === undefined) return true;
    this.mover.work += WORK.perCheck;
    const { violations, brokenSoftRules } = checkPlaced(this.occupancy, job, job.rules, true);
    return violations.length === 0 && brokenSoftRules.length <= broken;
  }

  /**
   * Keeps a change if `change` succeeds and no node is the more overloaded for it. A task carries its traffic along as it
   * was, which is only a guess at its load on the new link, so that is measured again here.
   */
  private tryChange(change: () => boolean): boolean {
    const { occupancy } = this;
    const mark = occupancy.mark();
    const overloaded = this.networked.size > 0 ? this.nodesWhere((node) => occupancy.overloadOf(node) > 0) : [];
    const overloads = new Map(overloaded.map((node) => [node, occupancy.overloadOf(node)]));
    if (change()) {
      const moved = new Set(occupancy.changedSince(mark).flatMap(({ job }) => (this.networked.has(job) ? job : [])));
      for (const job of moved) occupancy.place(job, assignmentsOf(occupancy.site, occupancy.workersOf(job)));
      const nodes = [...moved].flatMap((job) => occupancy.nodesOf(job));
      if (!nodes.some((node) => exceeds(occupancy.overloadOf(node), overloads.get(node) ?? 0))) return true;
    }
    occupancy.rollBack(mark);
    return false;
  }

  /** Keeps the changes of `change` only if they save at least `minGain` of the node's weight. */
  private tryToSave(node: number, change: () => boolean): boolean {
    const [mark, before] = [this.occupancy.mark(), this.weight()];
    if (change() && before - this.weight() > Math.max(1e-9, this.minGain) * this.problem.weights[node]) return true;
    this.occupancy.rollBack(mark);
    return false;
  }

  private evacuate(node: number, ejections: number, spare: readonly number[] = []): boolean {
    const { occupancy } = this;
    const open = this.nodesWhere(
      (other) => other !== node && (this.problem.isFixed[other] || occupancy.workersOn[other].length > 0),
    );
    if (occupancy.workersOn[node].length === 0 || !this.problem.couldHold([...open, ...spare])) return false;
    return this.tryChange(() => this.mover.rehouse(occupancy.workersOn[node], this.rulesOf(open, ejections, spare)));
  }

  /** Overload that `current` has within `slack` is noise, and moves nothing. */
  private relieve(node: number): void {
    const { occupancy, mover } = this;
    const movable = (): Worker[] => occupancy.workersOn[node].filter(({ job }) => this.jobs.has(job));
    const slack = occupancy.workersOn[node].every(({ isIntact }) => isIntact)
      ? max(movable(), ({ job }) => job.model.settings.slack)
      : 0;
    if (!exceeds(occupancy.site.peak(node, occupancy.used[node]), occupancy.maxUtilisationOf(node) + (slack ?? 0)))
      return;
    const overloadWithout = (worker: Worker): number => {
      const mark = occupancy.mark();
      occupancy.remove(worker);
      const overload = occupancy.overloadOf(node);
      occupancy.rollBack(mark);
      return overload;
    };
    const tryWorker = (worker: Worker, ejections: number): boolean => {
      const overload = occupancy.overloadOf(node);
      if (mover.work > this.workLimit || !exceeds(overload, overloadWithout(worker))) return false;
      const rules = this.rulesOf(occupancy.nodesInUse(), ejections, this.idle());
      const mark = occupancy.mark();
      if (this.tryChange(() => mover.rehouse([worker], rules)) && exceeds(overload, occupancy.overloadOf(node)))
        return true;
      occupancy.rollBack(mark);
      return false;
    };
    for (const { ejections } of STAGES.slice(0, 3))
      for (let isEased = true; isEased && occupancy.overloadOf(node) > 0; ) {
        const smallest = descending(movable(), (worker) => -Number(worker.isIntact) - mover.sizeOf(worker));
        isEased = descending(smallest, (worker) => -overloadWithout(worker)).some((worker) =>
          tryWorker(worker, ejections),
        );
      }
  }

  private *eliminate(order: NodeOrder): Steps<void> {
    for (const [stage, { ejections, patience }] of STAGES.entries()) {
      const enough = this.problem.leastWeight * (stage > LAST_CHEAP_STAGE ? NEAR_ENOUGH : 1);
      const isOver = (): boolean =>
        (enough < Infinity && !exceeds(this.weight(), enough)) || (stage > 0 && this.mover.work > this.workLimit);
      let failures = 0;
      for (const node of order(this.removable())) {
        if (failures >= patience || isOver()) break;
        const others = this.nodesWhere(
          (other) => other !== node && (this.problem.isFixed[other] || this.occupancy.workersOn[other].length > 0),
        );
        if (!this.problem.couldHold(others)) continue;
        failures = this.tryToSave(node, () => this.evacuate(node, ejections)) ? 0 : failures + 1;
        yield 0;
      }
    }
  }

  /** Empties nodes into idle ones that hold more for their weight, whatever each step saves, and then eliminates. */
  private *upgrade(order: NodeOrder): Steps<void> {
    const { problem } = this;
    const idle = this.idle();
    for (const node of order(this.removable())) {
      const isBetter = (other: number): boolean => exceeds(problem.efficiencyOf(other), problem.efficiencyOf(node));
      const spare = idle.filter((other) => isBetter(other) && this.occupancy.workersOn[other].length === 0);
      if (spare.length === 0) break;
      this.evacuate(node, 0, spare);
      yield 0;
    }
    yield* this.eliminate(order);
  }

  /** Opens idle nodes of one kind, where that lets dearer or more nodes go. This is what shrinks a node that is half empty. */
  private *exchange(order: NodeOrder): Steps<void> {
    const { problem } = this;
    const { ejections } = STAGES[LAST_CHEAP_STAGE];
    this.workLimit = Math.max(this.workLimit, this.mover.work + WORK.base);
    for (let isChanged = true; isChanged && exceeds(this.weight(), problem.leastWeight); ) {
      isChanged = false;
      for (const spare of groupedBy(this.idle(), (node) => problem.kindOf(node)).slice(0, MOST_EXCHANGED)) {
        const candidates = order(this.removable()).slice(0, MOST_EXCHANGED);
        const tryNode = (first: number, opened: readonly number[]): boolean =>
          this.mover.work <= this.workLimit &&
          this.tryToSave(first, () => {
            if (!this.evacuate(first, ejections, opened)) return false;
            for (const node of candidates) this.evacuate(node, ejections);
            return true;
          });
        isChanged = candidates.some(
          (node) => tryNode(node, spare.slice(0, 1)) || (spare.length > 1 && tryNode(node, spare)),
        );
        yield 0;
        if (isChanged) break;
      }
    }
  }

  /** Takes back each move that turns out not to be needed. */
  private sendHome(): void {
    for (let isChanged = true; isChanged; ) {
      isChanged = false;
      for (const job of this.jobs)
        for (const [place, count] of job.homes) if (this.restore(job, place, count)) isChanged = true;
    }
  }

  /** Puts one worker of `current` together again, if its node is still on and has room. */
  private restore(job: Member, place: number, count: number): boolean {
    const { occupancy } = this;
    const { site } = occupancy;
    const node = nodeOfPlace(place);
    const slot = place - placeOf(node, 0);
    const holder = occupancy.holderOf(node, slot);
    if (
      holder?.isIntact ||
      (holder && holder.job !== job) ||
      !occupancy.isInUse(node) ||
      !site.slots[node].includes(slot)
    )
      return false;
    const isFromHere = ({ index }: { index: number }): boolean => job.homeOf[index] === place;
    const hosts = occupancy.workersOf(job).filter(({ tasks }) => tasks.some(isFromHere));
    const whole = groupOf(
      site,
      job,
      hosts.flatMap(({ tasks }) => tasks.filter(isFromHere)),
    );
    const mayRun = whole.tasks.every(({ index }) => job.allowed?.[index][node] ?? true);
    if (whole.tasks.length < count || !mayRun || holder?.tasks.some((task) => !isFromHere(task))) return false;
    const [mark, before] = [occupancy.mark(), this.weight()];
    const isRestored = this.tryChange(() => {
      for (const host of hosts) {
        const rest = host.tasks.filter((task) => !isFromHere(task));
        occupancy.remove(host);
        if (rest.length > 0) occupancy.add(workerOf(groupOf(site, job, rest), host.node, host.slot));
      }
      if (!occupancy.hasRoom(node, whole, []) || exceeds(whole.demand[MEMORY], job.model.workerMemoryMb)) return false;
      occupancy.add(workerOf(whole, node, slot));
      return occupancy.workersOf(job).length <= job.mostWorkers && this.isValid(job);
    });
    if (isRestored && !exceeds(this.weight(), before)) return true;
    occupancy.rollBack(mark);
    return false;
  }
}
