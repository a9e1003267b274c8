import type { Constraint } from '../../../schemas/constraint.ts';
import { LIMITS } from '../../../schemas/limits.ts';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { Domains } from '../../constraints/domains.ts';
import { compile } from '../../model/compile.ts';
import { type Model, NOWHERE } from '../../model/model.ts';
import type { PlanContext } from '../../report/answer.ts';
import type { Site } from './site.ts';

/** A node and a slot number as one number. */
export const placeOf = (node: number, slot: number): number => node * LIMITS.slotsPerNode + slot;
export const nodeOfPlace = (place: number): number => Math.floor(place / LIMITS.slotsPerNode);

/** One job of a batch, with what the batch needs to know of it. */
export class Member {
  /** Its position in `jobs`. */
  readonly index: number;
  /** On the whole cluster, with none of the other jobs. */
  readonly request: PlanRequest;
  readonly context: PlanContext;
  /** Compiled on one node and without constraints, for its tasks, traffic and settings. */
  readonly model: Model;
  readonly taskIndex: ReadonlyMap<string, number>;
  readonly mostWorkers: number;
  /** Whether it asks to share few or cheap nodes. */
  readonly packs: boolean;
  /** By task: its place in `current`, or NOWHERE. */
  readonly homeOf: Int32Array;
  /** By place: how many tasks `current` has there. */
  readonly homes = new Map<number, number>();
  /** By task, then by node: 1 where its hard rules let it run. Null without constraints. */
  readonly allowed: readonly Uint8Array[] | null = null;
  /** For each soft rule on where tasks run, by node: 1 where it holds. */
  readonly preferred: readonly Uint8Array[] = [];
  /** Its constraints, with each cap that depends on the cluster written out, so that they mean the same on a part of it. */
  readonly rules: readonly Constraint[] = [];

  constructor(site: Site, index: number, request: PlanRequest, context: PlanContext = {}) {
    const { constraints = [], current = [] } = request;
    this.index = index;
    this.request = request;
    this.context = context;
    this.model = compile({ ...request, cluster: { ...site.cluster, nodes: [site.nodes[0]] }, constraints: undefined });
    const { tasks, settings } = this.model;
    this.taskIndex = new Map(tasks.ids.map((id, task) => [id, task]));
    this.mostWorkers = Math.min(request.topology?.workers ?? Infinity, tasks.count);
    this.packs = settings.placement === 'pack' || settings.goal === 'price';
    this.homeOf = new Int32Array(tasks.count).fill(NOWHERE);
    for (const entry of current) {
      const [node, task] = [site.indexOf.get(entry.node), this.taskIndex.get(entry.task)];
      if (node === undefined) continue;
      const place = placeOf(node, entry.slot);
      this.homes.set(place, (this.homes.get(place) ?? 0) + 1);
      if (task !== undefined) this.homeOf[task] = place;
    }
    if (constraints.length === 0) return;
    const whole = compile(request);
    const domains = new Domains(whole);
    const caps = new Map(whole.rules.flatMap((rule) => (rule.kind === 'count' ? [[rule.index, rule.max]] : [])));
    this.allowed = tasks.ids.map((_, task) => domains.of(task).nodes);
    this.preferred = whole.rules.flatMap((rule) => (rule.kind === 'allow' && rule.soft ? [rule.nodes] : []));
    this.rules = constraints.map((rule, at) => (isEvenSpread(rule) ? { ...rule, max: caps.get(at) } : rule));
  }

  /** The nodes of the site that `current` uses. */
  homeNodes(): number[] {
    return [...new Set([...this.homes.keys()].map(nodeOfPlace))];
  }
}

export const isEvenSpread = (rule: Constraint): rule is Extract<Constraint, { type: 'spread' }> =>
  rule.type === 'spread' && rule.max === undefined && rule.atLeast === undefined;
