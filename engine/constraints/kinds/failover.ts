import { range } from 'd3-array';
import { exceeds } from '../../lib/tolerance.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import type { Domains } from '../domains.ts';

/** Counts the tasks that would find no room if their node were lost. Reading it after a move replays every loss. */
export class FailoverGauge {
  private readonly model: Model;
  private readonly domains: Domains;
  private readonly slotOf: Int32Array;
  /** The tasks that the rule covers, in the order in which it houses them. */
  private readonly order: readonly number[];
  private readonly used: readonly Float64Array[];
  private known: number | null = 0;

  constructor(model: Model, domains: Domains, slotOf: Int32Array) {
    const { cpu, memoryMb, count } = model.tasks;
    this.model = model;
    this.domains = domains;
    this.slotOf = slotOf;
    this.order = range(count).sort((a, b) => cpu[b] - cpu[a] || memoryMb[b] - memoryMb[a] || a - b);
    this.used = model.resources.map(() => new Float64Array(model.nodes.count));
  }

  move(from: number, to: number): void {
    const { node } = this.model.slots;
    if (from === NOWHERE || to === NOWHERE || node[from] !== node[to]) this.known = null;
  }

  excess(): number {
    this.known ??= this.stranded().length;
    return this.known;
  }

  /** The tasks that the loss of their node would leave without a place. */
  private stranded(): number[] {
    const tasksOf = new Map<number, number[]>();
    for (const used of this.used) used.fill(0);
    for (const task of this.order) {
      if (this.slotOf[task] === NOWHERE) continue;
      const node = this.model.slots.node[this.slotOf[task]];
      this.take(task, node, 1);
      if (this.domains.of(task).size === this.domains.of(task).nodes[node]) continue;
      if (!tasksOf.get(node)?.push(task)) tasksOf.set(node, [task]);
    }
    return [...tasksOf].flatMap(([node, tasks]) => this.strandedBy(node, tasks));
  }

  private strandedBy(lost: number, tasks: readonly number[]): number[] {
    const hosts = tasks.map((task) => {
      const host = this.firstFit(task, lost);
      if (host !== NOWHERE) this.take(task, host, 1);
      return host;
    });
    for (let at = 0; at < tasks.length; at++) if (hosts[at] !== NOWHERE) this.take(tasks[at], hosts[at], -1);
    return tasks.filter((_, at) => hosts[at] === NOWHERE);
  }

  private firstFit(task: number, lost: number): number {
    const allowed = this.domains.of(task).nodes;
    for (let node = 0; node < allowed.length; node++)
      if (allowed[node] === 1 && node !== lost && this.hasRoom(task, node)) return node;
    return NOWHERE;
  }

  private hasRoom(task: number, node: number): boolean {
    const { resources } = this.model;
    for (let at = 0; at < resources.length; at++)
      if (exceeds(this.used[at][node] + resources[at].demand[task], resources[at].capacity[node])) return false;
    return true;
  }

  private take(task: number, node: number, sign: number): void {
    const { resources } = this.model;
    for (let at = 0; at < resources.length; at++) this.used[at][node] += sign * resources[at].demand[task];
  }
}
