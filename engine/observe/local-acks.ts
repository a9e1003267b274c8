import { group } from 'd3-array';
import type { Component } from '../model/model.ts';
import type { Job } from '../model/read-job.ts';
import type { ObservedFlow } from './observed-flows.ts';
import type { ReportWindow } from './window.ts';

/** The component that the sources name as their `localAcker`, if the topology has it. */
export function localAckerOf({ components }: Job, window: ReportWindow): Component | undefined {
  const named = new Set(window.reports.flatMap(({ entries }) => entries.map(({ counts }) => counts.localAcker)));
  return components.find(({ id }) => named.has(id));
}

/**
 * An ack goes to the worker of its message's source, so it is as local as the message has been. That holds for the
 * sources, and for each component that is fed only by `local` or `sticky` flows from such components. After any other
 * flow a message's source could be anywhere, and its acks stay a `fixed` flow.
 */
export function withLocalAcks(flows: readonly ObservedFlow[], acker: Component): ObservedFlow[] {
  const data = flows.filter(({ from, to }) => from !== acker && to !== acker);
  const outputsOf = group(data, ({ from }) => from);
  const scattered = new Set(data.filter(({ routing }) => routing === 'fixed').map(({ to }) => to));
  for (const component of scattered) for (const { to } of outputsOf.get(component) ?? []) scattered.add(to);
  const isLocal = ({ from, to }: ObservedFlow): boolean => from === acker || (to === acker && !scattered.has(from));
  return flows.map((flow) => (flow.routing === 'fixed' && isLocal(flow) ? { ...flow, routing: 'local' } : flow));
}
