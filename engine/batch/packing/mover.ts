import { least, range, sum } from 'd3-array';
import { descending } from '../../lib/collections.ts';
import { Random } from '../../lib/random.ts';
import { withMargin } from '../../lib/tolerance.ts';
import { NOWHERE } from '../../model/model.ts';
import { type Member, nodeOfPlace, placeOf } from '../state/member.ts';
import type { Occupancy } from '../state/occupancy.ts';
import { MEMORY, TRANSFER } from '../state/site.ts';
import { groupOf, type TaskGroup, totalOf, type Worker, workerOf } from '../state/workers.ts';

// Vector bin packing by best fit decreasing, with the ejection pool of Nagata and Bräysy's route minimisation: an item
// that fits nowhere takes the place of those that have been easiest to place. Our items are workers of any job. A worker
// moves whole where it can, since that restarts no other, and is otherwise merged into another of its job or split.

export interface MoveRules {
  /** The nodes that may take workers. */
  readonly open: readonly number[];
  /** Nodes that take a worker only if no open one can, in order of preference. They are open from then on. */
  readonly spare?: readonly number[];
  readonly ejections: number;
  readonly mayEject: (worker: Worker) => boolean;
  /** Whether the tasks that the job has placed keep its rules and budgets. */
  readonly isValid: (job: Member) => boolean;
  /** In place of the jobs' own `maxUtilisation`. */
  readonly utilisation?: number;
  /** How many nodes with room are enough to choose from. Default: all. */
  readonly choices?: number;
}

/** A way to house a group: in a new worker on the node, or in one that the job has there. */
interface Option {
  readonly node: number;
  readonly host: Worker | null;
  readonly victims: readonly Worker[];
  readonly score: number;
}

/** How many options in a row may break a job's rules before the rest are taken to do so too. */
const MOST_TRIES = 16;
const NODES_TO_EJECT_FROM = 48;
/** Pairs of victims are tried on nodes with up to this many workers. */
const MOST_FOR_PAIRS = 10;
/** In the unit of a score, which is the room of an average node. */
const PENALTY = { restart: 8, slot: 0.25, otherRack: 0.25, pricedRack: 2, awayFromHome: 4 };
/** More than a batch has. */
const MANY_JOBS = 1024;
const WORK_PER_VICTIMS = 2;
const WORK_PER_CHANGE = 200;
const NONE: readonly Worker[] = [];

export class Mover {
  /** Counts the nodes and sets of victims that were looked at. */
  work = 0;
  private readonly occupancy: Occupancy;
  private readonly before: Occupancy;
  private readonly random = new Random(1);
  /** By dimension: what makes amounts comparable. The scarcer a resource, the more it weighs. */
  private readonly scale: Float64Array;
  /** By job and first task: how often a group found no room, in the present call. */
  private readonly failures = new Map<number, number>();

  /** `before` is where jobs run now. Its slots are the last to be taken, so that one job seldom waits for another. */
  constructor(occupancy: Occupancy, before: Occupancy) {
    const { site } = occupancy;
    this.occupancy = occupancy;
    this.before = before;
    const demand = totalOf(site.dimensions, occupancy.workersOn.flat());
    const finite = (amount: number): number => (amount < Infinity ? amount : 0);
    const supply = demand.map((_, at) => sum(site.free, (free) => finite(free[at])));
    const scarcity = demand.map((amount, at) => (supply[at] > 0 ? amount / supply[at] : 0));
    this.scale = scarcity.map((share, at) => share && (share / sum(scarcity) / supply[at]) * site.nodes.length);
  }

  sizeOf({ demand }: TaskGroup): number {
    let size = 0;
    for (let at = 0; at < demand.length; at++) size += this.scale[at] * demand[at];
    return size;
  }

  /** Finds the workers' tasks other places. If it cannot, nothing has changed. */
  rehouse(workers: readonly Worker[], rules: MoveRules): boolean {
    const mark = this.occupancy.mark();
    for (const worker of workers) this.occupancy.remove(worker);
    this.failures.clear();
    const isDone = this.drain(
      descending(workers, (worker) => -this.sizeOf(worker)),
      rules,
    );
    if (!isDone) this.occupancy.rollBack(mark);
    return isDone;
  }

  /** `pool` is a stack, with the largest on top. */
  private drain(pool: TaskGroup[], rules: MoveRules): boolean {
    const open = [...rules.open];
    const spare = new Set(rules.spare);
    let { ejections } = rules;
    for (let group = pool.pop(); group; group = pool.pop()) {
      if (group.tasks.length === 0 || this.take(group, this.optionsFor(group, open, rules), rules)) continue;
      const opened = this.take(group, this.spareOptionsFor(group, spare, rules), rules);
      if (opened) {
        spare.delete(opened.node);
        open.push(opened.node);
        continue;
      }
      const maySplit = group.tasks.length > 1 && group.job.mostWorkers > 1;
      const mayEject = ejections > 0 && !(maySplit && this.random.below(3) === 0);
      const ejection = mayEject ? this.take(group, this.ejectionsFor(group, open, rules), rules) : null;
      if (ejection) {
        ejections--;
        this.failures.set(keyOf(group), 1 + (this.failures.get(keyOf(group)) ?? 0));
        pool.push(...descending(ejection.victims, (victim) => -this.sizeOf(victim)));
      } else if (maySplit) pool.push(...this.halvesOf(group));
      else return false;
    }
    return true;
  }

  /** Each half gets a part of every component, so that it carries about half of each load. */
  private halvesOf({ job, tasks }: TaskGroup): TaskGroup[] {
    const ordered = tasks.toSorted((a, b) => a.index - b.index);
    const halves = [0, 1].map((half) =>
      groupOf(
        this.occupancy.site,
        job,
        ordered.filter((_, at) => at % 2 === half),
      ),
    );
    return descending(halves, (half) => -this.sizeOf(half));
  }

  /** Carries out the best of the options that keeps the job's rules. */
  private take(group: TaskGroup, options: Option[], rules: MoveRules): Option | null {
    const { occupancy } = this;
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const option = least(options, ({ score }) => score);
      if (!option) break;
      const { node, host, victims } = option;
      const mark = occupancy.mark();
      for (const worker of host ? [host, ...victims] : victims) occupancy.remove(worker);
      occupancy.add(workerOf(this.joined(group, host), node, host?.slot ?? this.slotFor(group, node)));
      this.work += WORK_PER_CHANGE;
      if (rules.isValid(group.job)) return option;
      occupancy.rollBack(mark);
      options.splice(options.indexOf(option), 1);
    }
    return null;
  }

  private joined(group: TaskGroup, host: Worker | null): TaskGroup {
    return host ? groupOf(this.occupancy.site, group.job, [...host.tasks, ...group.tasks]) : group;
  }

  private slotFor({ job, tasks }: TaskGroup, node: number): number {
    const free = this.occupancy.site.slots[node].filter((slot) => !this.occupancy.holderOf(node, slot));
    const home = free.find((slot) => placeOf(node, slot) === job.homeOf[tasks[0].index]);
    return home ?? free.find((slot) => !this.before.holderOf(node, slot)) ?? free[0];
  }

  /** The job's workers that may take the group in, each with what it would then hold. */
  private hostsFor(group: TaskGroup, open: readonly number[], mayRun: (node: number) => boolean) {
    const room = withMargin(group.job.model.workerMemoryMb) - group.demand[MEMORY];
    return this.occupancy
      .workersOf(group.job)
      .filter((host) => host.demand[MEMORY] <= room && mayRun(host.node) && open.includes(host.node))
      .map((host) => ({ host, whole: { ...group, demand: totalOf(group.demand.length, [host, group]) } }));
  }

  private optionsFor(
    group: TaskGroup,
    open: readonly number[],
    { utilisation, choices = Infinity }: MoveRules,
  ): Option[] {
    const { occupancy } = this;
    const { job } = group;
    const mayRun = domainOf(group);
    const scoreOf = this.scorerFor(group);
    const options = this.hostsFor(group, open, mayRun)
      .filter(({ host, whole }) => occupancy.hasRoom(host.node, whole, [host], utilisation))
      .map(({ host }): Option => ({ node: host.node, host, victims: NONE, score: scoreOf(host.node, host) }));
    if (occupancy.workersOf(job).length >= job.mostWorkers) return options;
    const first = choices < open.length ? this.random.below(open.length) : 0;
    for (let at = 0; at < open.length && options.length < choices; at++, this.work++) {
      const node = open[(first + at) % open.length];
      if (occupancy.freeSlotsOn(node) > 0 && occupancy.hasRoom(node, group, NONE, utilisation) && mayRun(node))
        options.push({ node, host: null, victims: NONE, score: scoreOf(node, null) });
    }
    return options;
  }

  private spareOptionsFor(group: TaskGroup, spare: ReadonlySet<number>, { utilisation }: MoveRules): Option[] {
    const { occupancy } = this;
    const options: Option[] = [];
    if (occupancy.workersOf(group.job).length >= group.job.mostWorkers) return options;
    const mayRun = domainOf(group);
    for (const node of spare) {
      this.work++;
      if (occupancy.freeSlotsOn(node) === 0 || !occupancy.hasRoom(node, group, NONE, utilisation) || !mayRun(node))
        continue;
      if (options.push({ node, host: null, victims: NONE, score: options.length }) === MOST_TRIES) break;
    }
    return options;
  }

  /** Less is better: few restarts, then the job's own racks and the tightest fit. */
  private scorerFor({ job, tasks, demand }: TaskGroup): (node: number, host: Worker | null) => number {
    const { occupancy, scale } = this;
    const { site } = occupancy;
    const others = occupancy.workersOf(job);
    const racks = new Set(others.map(({ node }) => site.nodes[node].rack));
    const home = job.homeOf[tasks[0].index];
    const otherRack = site.cluster.pricePerGb ? PENALTY.pricedRack : PENALTY.otherRack;
    // The job's last worker must also take whatever of the job is still without a place, so it goes where there is room.
    const isLast =
      others.length === job.mostWorkers - 1 &&
      sum(others, (each) => each.tasks.length) + tasks.length < job.model.tasks.count;
    const weighed = range(scale.length).filter((at) => at !== TRANSFER && scale[at] > 0);
    return (node, host) => {
      let leftOver = 0;
      for (const at of weighed) {
        const limit = site.limit(node, at, job.model.settings.maxUtilisation);
        if (limit < Infinity) leftOver += scale[at] * (limit - occupancy.used[node][at] - demand[at]);
      }
      return (
        (isLast && !host ? -leftOver : leftOver) +
        (host ? Number(host.isIntact) * PENALTY.restart : PENALTY.slot) +
        (racks.size > 0 && !racks.has(site.nodes[node].rack) ? otherRack : 0) +
        (home !== NOWHERE && nodeOfPlace(home) !== node ? PENALTY.awayFromHome : 0)
      );
    };
  }

  /** For some nodes, the one or two workers whose leaving makes room, and that are likeliest to find another place. */
  private ejectionsFor(group: TaskGroup, open: readonly number[], rules: MoveRules): Option[] {
    const { occupancy, random } = this;
    const mayRun = domainOf(group);
    const sites: { node: number; host: Worker | null; whole: TaskGroup }[] = this.hostsFor(group, open, mayRun).map(
      (each) => ({ ...each, node: each.host.node }),
    );
    const spareWorkers = group.job.mostWorkers - occupancy.workersOf(group.job).length;
    const first = random.below(open.length);
    for (let at = 0; at < open.length && sites.length < NODES_TO_EJECT_FROM && spareWorkers > 0; at++, this.work++) {
      const node = open[(first + at) % open.length];
      if (mayRun(node) && occupancy.hasRoom(node, group, occupancy.workersOn[node], rules.utilisation))
        sites.push({ node, host: null, whole: group });
    }
    return sites.flatMap(({ node, host, whole }) => {
      const movable = occupancy.workersOn[node].filter((worker) => worker !== host && rules.mayEject(worker));
      const costs = movable.map((worker) => this.ejectionCostOf(worker) * (1 + random.fraction()));
      let best: Option | null = null;
      const consider = (victims: Worker[], score: number): void => {
        this.work++;
        if (best && best.score <= score) return;
        this.work += WORK_PER_VICTIMS;
        if (occupancy.hasRoom(node, whole, host ? [host, ...victims] : victims, rules.utilisation))
          best = { node, host, victims, score };
      };
      for (const [at, worker] of movable.entries()) {
        consider([worker], costs[at]);
        for (let other = 0; other < at && movable.length <= MOST_FOR_PAIRS; other++)
          consider([worker, movable[other]], costs[at] + costs[other]);
      }
      if (best) return best;
      // A large item among small ones needs more of them to leave.
      const cheapest = descending(movable.keys(), (at) => -costs[at] / (this.sizeOf(movable[at]) || 1));
      for (let count = 2; !best && count <= cheapest.length; count++) {
        const some = cheapest.slice(0, count);
        consider(
          some.map((at) => movable[at]),
          sum(some, (at) => costs[at]),
        );
      }
      return best ?? [];
    });
  }

  private ejectionCostOf(worker: Worker): number {
    const failures = this.failures.size > 0 ? (this.failures.get(keyOf(worker)) ?? 0) : 0;
    return (1 + 2 * failures) * (this.sizeOf(worker) + (worker.isIntact ? 0.2 : 0.05));
  }
}

const keyOf = ({ job, tasks }: TaskGroup): number => (tasks[0]?.index ?? 0) * MANY_JOBS + job.index;

/** Whether the hard rules let every task of the group run on a node. */
function domainOf({ job: { allowed }, tasks }: TaskGroup): (node: number) => boolean {
  const domains = allowed ? [...new Set(tasks.map(({ index }) => allowed[index]))] : [];
  return (node) => domains.every((domain) => domain[node] === 1);
}
