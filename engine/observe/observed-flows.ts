import { sum } from 'd3-array';
import { LIMITS } from '../../schemas/limits.ts';
import type { Level } from '../../schemas/primitives.ts';
import { Refusal } from '../../schemas/refusal.ts';
import type { Routing } from '../../schemas/traffic.ts';
import type { Component } from '../model/model.ts';
import { LEVEL_COUNT, LEVEL_INDEX, LEVELS } from '../model/network.ts';
import type { Job } from '../model/read-job.ts';
import type { ReportWindow } from './window.ts';

const TOO_WIDE = `The reported flows have over ${LIMITS.flowEnds} tasks at their ends. Group small components into larger ones.`;

/** Two of `fixed` flows, one of `local`, and one of `sticky` for each set of levels. */
const KINDS = 3 + (1 << LEVEL_COUNT);

/** Messages a second, and the bytes of those whose size was given. */
export class MessageTotals {
  rate = 0;
  private sizedRate = 0;
  private byteRate = 0;

  add(rate: number, bytes: number | undefined): void {
    this.rate += rate;
    if (bytes === undefined) return;
    this.sizedRate += rate;
    this.byteRate += rate * bytes;
  }

  get meanBytes(): number | undefined {
    return this.sizedRate > 0 ? this.byteRate / this.sizedRate : undefined;
  }
}

/** All that was counted from one component to another under one routing. Tasks are named by their place in each. */
export interface ObservedFlow {
  readonly from: Component;
  readonly to: Component;
  readonly routing: Routing;
  /** Of a `sticky` flow, smallest first. Empty when the reports give none. */
  readonly within: readonly Level[];
  /** True when what each receiver got is chance or the work of the present placement, and says nothing of the job. */
  readonly even: boolean;
  readonly total: MessageTotals;
  /** How many messages the rates rest on. */
  messages: number;
  readonly sent: Float64Array;
  /** By `sender * to.count + receiver`. Empty when `even`. */
  readonly pairs: Map<number, MessageTotals>;
}

/** In the order of the topology, whatever the order of the reports. */
export function observedFlowsOf({ tasks, components }: Job, window: ReportWindow): ObservedFlow[] {
  const flows = new Map<number, ObservedFlow>();
  let ends = 0;
  for (const { task, counts, weight } of window.reports.flatMap((report) => report.entries))
    for (const { to: name, messages, bytes, routing = 'fixed', within, uniform = false } of counts.sent ?? []) {
      const receiver = window.taskNamed(name);
      const rate = (messages * weight) / window.seconds[task];
      if (receiver < 0 || rate === 0) continue;
      const levels = routing === 'sticky' && within ? LEVELS.filter((level) => [within].flat().includes(level)) : [];
      const mask = sum(levels, (level) => 1 << LEVEL_INDEX[level]);
      const kind = routing === 'fixed' ? Number(uniform) : 2 + Number(routing === 'sticky') + mask;
      const key = (tasks.component[task] * components.length + tasks.component[receiver]) * KINDS + kind;
      const [from, to] = [components[tasks.component[task]], components[tasks.component[receiver]]];
      if (!flows.has(key)) ends += from.count + to.count;
      if (ends > LIMITS.flowEnds) throw new Refusal('too-large', [{ pointer: '/topology', detail: TOO_WIDE }]);
      const flow = flows.get(key) ?? emptyFlow(from, to, routing, levels, kind > 0);
      flows.set(key, flow);
      flow.messages += messages * weight;
      flow.total.add(rate, bytes);
      flow.sent[task - from.first] += rate;
      if (!flow.even) pairOf(flow, (task - from.first) * to.count + receiver - to.first).add(rate, bytes);
    }
  return [...flows].sort(([a], [b]) => a - b).map(([, flow]) => flow);
}

function emptyFlow(from: Component, to: Component, routing: Routing, within: Level[], even: boolean): ObservedFlow {
  const sent = new Float64Array(from.count);
  return { from, to, routing, within, even, total: new MessageTotals(), messages: 0, sent, pairs: new Map() };
}

function pairOf({ pairs }: ObservedFlow, key: number): MessageTotals {
  const volume = pairs.get(key) ?? new MessageTotals();
  pairs.set(key, volume);
  return volume;
}

/** Components that get most of their messages by `local` or `sticky` routing, so that their tasks differ only by place. */
export function routedComponents(flows: readonly ObservedFlow[]): Set<Component> {
  const balance = new Map<Component, number>();
  for (const { to, routing, total } of flows)
    balance.set(to, (balance.get(to) ?? 0) + (routing === 'fixed' ? -total.rate : total.rate));
  return new Set([...balance].filter(([, routed]) => routed > 0).map(([component]) => component));
}
