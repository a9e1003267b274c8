import { sum } from 'd3-array';
import {
  type Coverage,
  type DatedReport,
  DEFAULT_WINDOW_SECONDS,
  type MergeRequest,
  type Report,
} from '../../schemas/report.ts';
import type { Job } from '../model/read-job.ts';

const MOST_LISTED = 100;

/** What one report says of one task, and the share of it that no later report has covered. */
export interface ReportEntry {
  readonly task: number;
  readonly counts: Report['tasks'][number];
  readonly weight: number;
}

/** The reports that lie in a window, weighted so that each moment of each task counts once. */
export class ReportWindow {
  readonly reports: { readonly report: DatedReport; readonly entries: readonly ReportEntry[] }[] = [];
  /** By task: the seconds that its reports cover. */
  readonly seconds: Float64Array;
  private readonly counts: { readonly ended: number; readonly within: number; readonly seconds: number };
  private readonly job: Job;
  private readonly aliases: ReadonlyMap<string, string>;
  private readonly unknown = new Set<string>();

  constructor(job: Job, reports: readonly DatedReport[], request: MergeRequest, now: number) {
    this.job = job;
    this.aliases = new Map(Object.entries(request.aliases ?? {}));
    this.seconds = new Float64Array(job.tasks.count);
    const until = request.until ?? now;
    const since = until - 1000 * (request.windowSeconds ?? DEFAULT_WINDOW_SECONDS);
    const coveredFrom = new Float64Array(job.tasks.count).fill(Infinity);
    const ended = reports.filter(({ end }) => end > since && end <= until);
    // A report of over half the window seldom lies wholly in it. The default window is Berth's choice, so it gives way.
    const isLong = ({ seconds }: DatedReport): boolean =>
      !request.windowSeconds && 2 * seconds > DEFAULT_WINDOW_SECONDS;
    const within = ended.filter((report) => startOf(report) >= since || isLong(report));
    this.counts = { ended: ended.length, within: within.length, seconds: (until - since) / 1000 };
    const newestFirst = within.reverse().sort((a, b) => b.end - a.end);
    for (const report of newestFirst) this.add(report, coveredFrom);
  }

  /** The task that a report means by a name, or -1. */
  taskNamed(name: string): number {
    const task = this.job.names.get(this.aliases.get(name) ?? name) ?? -1;
    if (task < 0 && this.unknown.size < MOST_LISTED) this.unknown.add(name);
    return Math.max(task, -1);
  }

  /** Why no report counts. */
  emptiness(): string {
    const { ended, within, seconds } = this.counts;
    if (within > 0) return 'The reports in the window name no task of the topology. See `coverage.unknownTasks`.';
    if (ended === 0) return `No report of this job ended in the window of ${seconds} s. Widen \`windowSeconds\`.`;
    return `Each report that ended in the window of ${seconds} s began before it. Widen \`windowSeconds\`.`;
  }

  coverage(): Coverage {
    const { ids, count } = this.job.tasks;
    const reports = this.reports.map(({ report }) => report);
    const start = reports.reduce((earliest, report) => Math.min(earliest, startOf(report)), Infinity);
    const seconds = reports.length > 0 ? (reports[0].end - start) / 1000 : 0;
    const missing = ids.filter((_, task) => this.seconds[task] === 0);
    const covered = sum(this.seconds);
    return {
      seconds,
      reports: reports.length,
      workers: [...new Set(reports.map((report) => report.worker))].sort(),
      tasks: count > 0 ? 1 - missing.length / count : 0,
      time: seconds > 0 ? Math.min(1, covered / (seconds * count)) : 0,
      missingTasks: missing.slice(0, MOST_LISTED),
      unknownTasks: [...this.unknown],
    };
  }

  private add(report: DatedReport, coveredFrom: Float64Array): void {
    const start = startOf(report);
    const entries: ReportEntry[] = [];
    for (const counts of report.tasks) {
      const task = this.taskNamed(counts.task);
      if (task < 0 || coveredFrom[task] <= start) continue;
      entries.push({ task, counts, weight: Math.min(1, (coveredFrom[task] - start) / (1000 * report.seconds)) });
    }
    // Several entries are one task when they are its aliases.
    for (const { task, weight } of entries) {
      if (coveredFrom[task] > start) this.seconds[task] += weight * report.seconds;
      coveredFrom[task] = start;
    }
    if (entries.length > 0) this.reports.push({ report, entries });
  }
}

const startOf = (report: DatedReport): number => report.end - 1000 * report.seconds;
