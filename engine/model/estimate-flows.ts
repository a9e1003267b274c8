import { range } from 'd3-array';
import type { Topology } from '../../schemas/topology.ts';
import type { Flow as WireFlow } from '../../schemas/traffic.ts';
import { postorder } from '../lib/depth-first.ts';
import type { Component } from './model.ts';
import type { Job } from './read-job.ts';

/** What each source component is taken to emit, in messages a second. */
export const SOURCE_RATE = 1000;
/** Rates double at every diamond of the graph, and must stay finite however deep it is. */
const HIGHEST_RATE = 1e15;

/**
 * Guesses the traffic from the streams: a component sends on each of its streams as much as it receives. A stream that
 * closes a cycle carries that rate too, but adds nothing to its receiver's.
 */
export function estimateFlows(topology: Topology, job: Job): WireFlow[] {
  const { components, streams } = job;
  const outgoing = components.map((): number[] => []);
  streams.forEach(({ from, to }, index) => {
    if (components[from]?.count && components[to]?.count) outgoing[from].push(index);
  });
  const received = new Float64Array(components.length);
  const rates = new Float64Array(streams.length);
  for (const component of upstreamFirst(job, outgoing)) {
    const emitted = received[component] || SOURCE_RATE;
    for (const index of outgoing[component]) {
      const { to, grouping } = streams[index];
      rates[index] = Math.min(HIGHEST_RATE, grouping === 'all' ? emitted * components[to].count : emitted);
      received[to] += rates[index];
    }
  }
  return (topology.streams ?? []).flatMap(({ bytes }, index) => {
    const flows = rates[index] > 0 ? flowsOfStream(job, index, rates[index]) : [];
    return bytes === undefined ? flows : flows.map((flow) => ({ ...flow, bytes }));
  });
}

/** Reverse postorder of a depth-first walk that begins at the sources. Only streams that close a cycle point back. */
function upstreamFirst({ components, streams }: Job, outgoing: readonly number[][]): number[] {
  const fed = new Uint8Array(components.length);
  for (const index of outgoing.flat()) if (streams[index].from !== streams[index].to) fed[streams[index].to] = 1;
  const roots = range(components.length).sort((a, b) => fed[a] - fed[b] || a - b);
  const seen = new Set<number>();
  const receiversOf = (component: number): number[] => outgoing[component].map((index) => streams[index].to);
  return roots.flatMap((root) => (seen.has(root) ? [] : postorder(root, receiversOf, seen))).reverse();
}

function flowsOfStream(job: Job, index: number, rate: number): WireFlow[] {
  const stream = job.streams[index];
  const from = job.components[stream.from];
  const to = job.components[stream.to];
  switch (stream.grouping) {
    case 'shuffle':
      return [{ from: from.id, to: to.id, rate, routing: 'local' }];
    case 'localOrShuffle':
      return [{ from: from.id, to: to.id, rate, routing: 'sticky' }];
    case 'global':
      return [{ from: from.id, to: job.tasks.ids[to.first], rate }];
    case 'forward':
      return pointwise(job.tasks.ids, from, to, rate);
    default:
      return [{ from: from.id, to: to.id, rate }];
  }
}

/** Each task of the wider component is joined to the task at the same relative position in the narrower. */
function pointwise(ids: readonly string[], from: Component, to: Component, rate: number): WireFlow[] {
  const count = Math.max(from.count, to.count);
  const at = (end: Component, i: number): string => ids[end.first + Math.floor((i * end.count) / count)];
  return Array.from({ length: count }, (_, i) => ({ from: at(from, i), to: at(to, i), rate: rate / count }));
}
