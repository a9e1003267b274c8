import { pointerTo } from '../../schemas/refusal.ts';
import type { Snapshot } from '../../schemas/traffic.ts';
import { counted, figure, listed } from '../lib/words.ts';
import type { Findings } from './findings.ts';
import type { FlowEnd, Traffic } from './model.ts';
import type { Job } from './read-job.ts';

interface LoadContext {
  readonly job: Job;
  readonly findings: Findings;
}

/** The measure that balance uses: observed CPU, else traffic in plus out, else 1. */
export function readLoad(
  snapshot: Snapshot,
  at: string,
  traffic: Pick<Traffic, 'pairs' | 'flows'>,
  context: LoadContext,
): Pick<Traffic, 'load' | 'cpu'> {
  const cpu = snapshot.cpu ? readCpu(snapshot.cpu, at, context) : null;
  if (cpu) return { cpu, load: cpu };
  const { pairs, flows } = traffic;
  const load = new Float64Array(context.job.tasks.count);
  if (pairs.count + flows.length === 0) return { cpu, load: load.fill(1) };
  for (let i = 0; i < pairs.count; i++) {
    load[pairs.from[i]] += pairs.rate[i];
    load[pairs.to[i]] += pairs.rate[i];
  }
  for (const { from, to, rate } of flows) {
    addEnd(load, from, rate);
    addEnd(load, to, rate);
  }
  return { cpu, load };
}

function addEnd(load: Float64Array, { first, count, shares }: FlowEnd, rate: number): void {
  for (let i = 0; i < count; i++) load[first + i] += shares ? rate * shares[i] : rate / count;
}

/** Null when no task was seen to use any CPU, since zeros alone give nothing to balance. */
function readCpu(entries: Record<string, number>, at: string, { job, findings }: LoadContext): Float64Array | null {
  const { tasks, components, names } = job;
  const cpu = new Float64Array(tasks.count).fill(NaN);
  const ofComponent = new Float64Array(components.length).fill(NaN);
  for (const name of Object.keys(entries)) {
    const named = names.get(name);
    if (named === undefined) findings.unknown(at + pointerTo('cpu', name), 'task or component', name, names.keys());
    else if (named >= 0) cpu[named] = entries[name];
    else ofComponent[~named] = entries[name];
  }
  const gaps: number[] = [];
  let total = 0;
  for (let task = 0; task < tasks.count; task++) {
    if (Number.isNaN(cpu[task])) cpu[task] = ofComponent[tasks.component[task]];
    if (Number.isNaN(cpu[task])) gaps.push(task);
    else total += cpu[task];
  }
  if (total === 0) return null;
  if (gaps.length === 0) return cpu;
  const mean = total / (tasks.count - gaps.length);
  for (const task of gaps) cpu[task] = mean;
  const ids = gaps.map((task) => tasks.ids[task]);
  const detail = `No \`cpu\` was observed for ${counted(ids.length, 'task')} (${listed(ids)}), so each is given the mean, ${figure(mean)} cores.`;
  findings.warn('cpu-gap', detail, ids);
  return cpu;
}
