import { mean, sum } from 'd3-array';
import type { Component } from '../model/model.ts';
import type { Job } from '../model/read-job.ts';
import type { ReportEntry, ReportWindow } from './window.ts';

/** By task: what it counted, a second. NaN for a task that gave no such count. */
export function ratesOf(window: ReportWindow, countOf: (entry: ReportEntry) => number | undefined): Float64Array {
  const rates = new Float64Array(window.seconds.length).fill(Number.NaN);
  for (const entry of window.reports.flatMap((report) => report.entries)) {
    const count = countOf(entry);
    if (count !== undefined)
      rates[entry.task] = (rates[entry.task] || 0) + (count * entry.weight) / window.seconds[entry.task];
  }
  return rates;
}

/** The mean of the component's tasks that have a rate; NaN when none has. */
export function meanOf(rates: Float64Array, { first, count }: Component): number {
  return mean(rates.subarray(first, first + count)) ?? Number.NaN;
}

/** Over the whole job, with each silent task at the mean of its component. Null when no task has a rate. */
export function totalOf({ components }: Job, window: ReportWindow, rates: Float64Array): number | null {
  if (rates.every(Number.isNaN)) return null;
  let total = 0;
  for (const component of components) {
    const { first, count } = component;
    const reported = window.seconds.subarray(first, first + count).filter((seconds) => seconds > 0).length;
    if (reported > 0) total += (sum(rates.subarray(first, first + count)) * count) / reported;
  }
  return total;
}

/**
 * By task: its cores. What a process used beyond its tasks' threads is mostly the moving of messages and the garbage
 * that they leave, so it is shared out by the messages that each task handles.
 */
export function coresOf(window: ReportWindow): Float64Array {
  const handled = messagesHandled(window);
  const overheads = new Map<ReportEntry, number>();
  for (const { report, entries } of window.reports) {
    if (report.cpuSeconds === undefined) continue;
    const own = sum(report.tasks, (counts) => counts.cpuSeconds);
    const tasks = [...new Map(entries.map((entry) => [entry.task, entry])).values()];
    const all = sum(tasks, ({ task }) => handled[task]);
    for (const entry of tasks)
      overheads.set(
        entry,
        Math.max(0, report.cpuSeconds - own) * (all > 0 ? handled[entry.task] / all : 1 / tasks.length),
      );
  }
  return ratesOf(window, (entry) => {
    const overhead = overheads.get(entry);
    return overhead === undefined ? entry.counts.cpuSeconds : overhead + (entry.counts.cpuSeconds ?? 0);
  });
}

function messagesHandled(window: ReportWindow): Float64Array {
  const handled = new Float64Array(window.seconds.length);
  for (const { task, counts, weight } of window.reports.flatMap((report) => report.entries))
    for (const { to, messages } of counts.sent ?? []) {
      const rate = (messages * weight) / window.seconds[task];
      const receiver = window.taskNamed(to);
      handled[task] += rate;
      if (receiver >= 0) handled[receiver] += rate;
    }
  return handled;
}
