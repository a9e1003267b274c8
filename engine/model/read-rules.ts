import { range } from 'd3-array';
import type { Node } from '../../schemas/cluster.ts';
import type { Constraint } from '../../schemas/constraint.ts';
import type { Level } from '../../schemas/primitives.ts';
import { pointerTo } from '../../schemas/refusal.ts';
import { counted, figure, listed, percent, quote } from '../lib/words.ts';
import type { Findings } from './findings.ts';
import { NOWHERE, type TaskRange } from './model.ts';
import { blockCountOf, slotCountOf } from './network.ts';
import { type CompiledCluster, entryOf, noSuchSlot, slotAt } from './read-cluster.ts';
import { idsOf, type Job, rangeOf } from './read-job.ts';
import type { AllowRule, CountRule, HeapRule, LinkRule, Rule } from './rule.ts';

export interface RuleContext {
  readonly job: Job;
  readonly cluster: CompiledCluster;
  readonly givenNodes: readonly Node[];
  readonly workerCount: number;
  readonly findings: Findings;
}

type Of<Type extends Constraint['type']> = Extract<Constraint, { type: Type }>;

const NO_TASKS: TaskRange = { first: 0, count: 0 };
/** Storm's `topology.component.resources.onheap.memory.mb`. */
const DEFAULT_TASK_HEAP_MB = 128;

export function readRules(constraints: readonly Constraint[], context: RuleContext): Rule[] {
  const readers = constraints.map((constraint, index) => new ConstraintReader(constraint, index, context));
  // A spread's default cap depends on where the other rules let the component run.
  const allows = readers.map((reader) => reader.allowRule());
  const hardAllows = allows.filter((rule): rule is AllowRule => rule !== null && !rule.soft);
  return readers.flatMap((reader, index) => allows[index] ?? reader.otherRule(hardAllows) ?? []);
}

/** Turns one constraint into a rule. After a fault the rule is meaningless, and the request is refused. */
class ConstraintReader {
  private readonly constraint: Constraint;
  private readonly context: RuleContext;
  private readonly base: Pick<Rule, 'index' | 'type' | 'soft'>;

  constructor(constraint: Constraint, index: number, context: RuleContext) {
    this.constraint = constraint;
    this.context = context;
    this.base = { index, type: constraint.type, soft: constraint.soft ?? false };
  }

  allowRule(): AllowRule | null {
    const { constraint } = this;
    if (constraint.type === 'pin') return this.pin(constraint);
    if (constraint.type === 'require' || constraint.type === 'avoid') return this.selection(constraint);
    return constraint.type === 'drain' ? this.drain(constraint) : null;
  }

  otherRule(hardAllows: readonly AllowRule[]): Rule | null {
    const { constraint } = this;
    switch (constraint.type) {
      case 'together':
        return this.group(constraint, constraint.within ?? 'node');
      case 'apart':
        return this.group(constraint, constraint.over ?? 'node');
      case 'spread':
        return this.spread(constraint, hardAllows);
      case 'maxTasks':
        return this.maxTasks(constraint);
      case 'minHeap':
        return this.minHeap(constraint);
      case 'maxLink':
        return this.maxLink(constraint);
      case 'failover':
        return { ...this.base, kind: 'failover', label: 'leave room to lose any one node' };
      case 'pin':
      case 'require':
      case 'avoid':
      case 'drain':
        return null;
    }
  }

  private pin(pin: Of<'pin'>): AllowRule {
    const { cluster, givenNodes } = this.context;
    if (pin.task === undefined && pin.component === undefined) this.fault('', 'Give the `task` or `component` to pin.');
    const { tasks, name } = this.subject(pin);
    const node = this.node(pin.node, '/node');
    const nodes = new Uint8Array(cluster.nodes.count);
    let slot: number | null = null;
    if (node >= 0 && pin.slot !== undefined) {
      if (pin.slot >= (givenNodes[node].slots ?? 1)) this.fault('/slot', noSuchSlot(givenNodes[node], pin.slot));
      slot = slotAt(cluster, node, pin.slot);
    }
    // A slot that is busy or drained leaves the tasks nowhere to run.
    if (slot === NOWHERE) slot = null;
    else if (node >= 0) nodes[node] = 1;
    const label = `pin ${name} to ${pin.slot === undefined ? '' : `slot ${pin.slot} of `}node ${quote(pin.node)}`;
    return { ...this.base, kind: 'allow', label, tasks, nodes, slot };
  }

  private selection(rule: Of<'require' | 'avoid'>): AllowRule {
    const { tasks, name } = this.subject(rule);
    const labels = Object.entries(rule.labels ?? {}).map(([key, value]) => ({ key, values: [value].flat() }));
    if (labels.length === 0 && !rule.nodes) this.fault('', 'Give `labels` or `nodes` to say which nodes are meant.');
    const named = rule.nodes && new Set(rule.nodes.map((id, i) => this.node(id, `/nodes/${i}`)));
    const wanted = labels.map(({ key, values }) => ({ key, values: new Set<string | undefined>(values) }));
    const matches = (node: Node, index: number): boolean =>
      (!named || named.has(index)) && wanted.every(({ key, values }) => values.has(entryOf(node.labels, key)));
    const keep = rule.type === 'require';
    const nodes = Uint8Array.from(this.context.givenNodes, (node, index) => (matches(node, index) === keep ? 1 : 0));
    const having = labels.map(({ key, values }) => `${key}=${values.join('|')}`).join(', ');
    const which = `nodes${rule.nodes ? ` ${listed(rule.nodes)}` : ''}${having && ` labelled ${having}`}`;
    return {
      ...this.base,
      kind: 'allow',
      label: `keep ${name} ${keep ? 'on' : 'off'} ${which}`,
      tasks,
      nodes,
      slot: null,
    };
  }

  private drain(drain: Of<'drain'>): AllowRule | null {
    const node = this.node(drain.node, '/node');
    if (!drain.soft) return null;
    const nodes = new Uint8Array(this.context.cluster.nodes.count).map((_, index) => (index === node ? 0 : 1));
    const { tasks } = this.subject({});
    return { ...this.base, kind: 'allow', label: `drain node ${quote(drain.node)}`, tasks, nodes, slot: null };
  }

  private group({ type, components }: Of<'together' | 'apart'>, level: Level): Rule {
    const seen = new Set<string>();
    const groups = components.map((id, i) => {
      if (seen.has(id))
        this.fault(
          `/components/${i}`,
          `${quote(id)} is listed twice. List it once; \`spread\` separates its own tasks.`,
        );
      seen.add(id);
      return this.component(id, `/components/${i}`);
    });
    const how = type === 'together' ? `together in one ${level}` : `in separate ${level}s`;
    return { ...this.base, kind: type, label: `keep ${listed(components)} ${how}`, groups, level };
  }

  private spread(spread: Of<'spread'>, hardAllows: readonly AllowRule[]): CountRule {
    const { component, over: level = 'node', atLeast = 0 } = spread;
    const tasks = this.component(component, '/component');
    const evenly = (): number =>
      Math.max(1, Math.ceil(tasks.count / usableBlocks(tasks, level, hardAllows, this.context)));
    const max = spread.max ?? (atLeast > 0 ? Infinity : evenly());
    const over = atLeast > 0 ? `at least ${counted(atLeast, level)}` : `${level}s`;
    const label = `spread ${quote(component)} over ${over}${max < Infinity ? `, at most ${max} in each` : ''}`;
    return { ...this.base, kind: 'count', label, tasks, level, max, atLeast };
  }

  private maxTasks({ perWorker, component }: Of<'maxTasks'>): CountRule {
    const { tasks, name } = this.subject({ component });
    const label = `at most ${counted(perWorker, 'task')}${component === undefined ? '' : ` of ${name}`} in each worker`;
    return { ...this.base, kind: 'count', label, tasks, level: 'worker', max: perWorker, atLeast: 0 };
  }

  private minHeap({ workerMb, taskMb = DEFAULT_TASK_HEAP_MB, componentMb }: Of<'minHeap'>): HeapRule {
    for (const id of Object.keys(componentMb ?? {})) this.component(id, pointerTo('componentMb', id));
    const groups: { first: number; count: number; mb: number }[] = [];
    for (const { id, first, count } of this.context.job.components) {
      const mb = entryOf(componentMb, id) ?? taskMb;
      const last = groups.at(-1);
      if (last?.mb === mb) last.count += count;
      else if (count > 0) groups.push({ first, count, mb });
    }
    const label = `give each worker at least ${figure(workerMb)} MB of heap`;
    return { ...this.base, kind: 'heap', label, groups, workerMb, leftOutMb: 0 };
  }

  private maxLink(link: Of<'maxLink'>): LinkRule {
    const { nodes } = this.context.cluster;
    const { utilisation = 1 } = link;
    if ((link.mbps === undefined) === (link.utilisation === undefined))
      this.fault('', 'Give exactly one of `mbps` and `utilisation`.');
    const named = link.node === undefined ? range(nodes.count) : [this.node(link.node, '/node')];
    const capped = named.filter((node) => node >= 0);
    const mbps = new Map(capped.map((node) => [node, link.mbps ?? utilisation * nodes.networkMbps[node]]));
    const unrated = capped.filter((node) => Number.isNaN(mbps.get(node))).map((node) => nodes.ids[node]);
    if (link.utilisation !== undefined && unrated.length > 0)
      this.fault('/utilisation', `It needs the \`networkMbps\` of ${listed(unrated)}. Give that, or use \`mbps\`.`);
    const whose = link.node === undefined ? 'each node' : `node ${quote(link.node)}`;
    const cap = link.mbps === undefined ? percent(utilisation) : `${figure(link.mbps)} Mb/s`;
    return { ...this.base, kind: 'link', label: `cap the link of ${whose} at ${cap}`, mbps };
  }

  private subject({ task, component }: { task?: string; component?: string }): { tasks: TaskRange; name: string } {
    const { job, findings } = this.context;
    if (task !== undefined && component !== undefined) this.fault('', 'Give `task` or `component`, not both.');
    if (component !== undefined) return { tasks: this.component(component, '/component'), name: quote(component) };
    if (task === undefined) return { tasks: { first: 0, count: job.tasks.count }, name: 'every task' };
    const named = job.names.get(task);
    if (named === undefined) findings.unknown(this.pointer('/task'), 'task', task, job.tasks.ids);
    else if (named < 0) this.fault('/task', `${quote(task)} is a component. Give it as \`component\`.`);
    return { tasks: named === undefined ? NO_TASKS : rangeOf(job, named), name: quote(task) };
  }

  /** Without a topology, each task is a component of its own. */
  private component(id: string, field: string): TaskRange {
    const { job, findings } = this.context;
    const named = job.names.get(id);
    if (named !== undefined && (named < 0 || job.components[job.tasks.component[named]].id === id))
      return rangeOf(job, named);
    findings.unknown(this.pointer(field), 'component', id, idsOf(job.components));
    return NO_TASKS;
  }

  private node(id: string, field: string): number {
    const { cluster, findings } = this.context;
    const node = cluster.nodeIndex.get(id);
    if (node === undefined) findings.unknown(this.pointer(field), 'node', id, cluster.nodes.ids);
    return node ?? -1;
  }

  private pointer(field: string): string {
    return `/constraints/${this.base.index}${field}`;
  }

  private fault(field: string, detail: string): void {
    this.context.findings.fault(this.pointer(field), detail);
  }
}

/** The blocks with a free slot that no hard rule bars the whole component from; at most W and at least 1. */
function usableBlocks(tasks: TaskRange, level: Level, hardAllows: readonly AllowRule[], context: RuleContext): number {
  const { nodes } = context.cluster;
  const binding = hardAllows.filter(
    (rule) => rule.tasks.first <= tasks.first && rule.tasks.first + rule.tasks.count >= tasks.first + tasks.count,
  );
  const open = range(nodes.count).filter(
    (node) => slotCountOf(context.cluster, node) > 0 && binding.every((rule) => rule.nodes[node]),
  );
  const isPinned = level === 'worker' && binding.some((rule) => rule.slot !== null);
  return Math.max(
    1,
    Math.min(isPinned ? open.length : blockCountOf(context.cluster, open, level), context.workerCount),
  );
}
