import type { ReportRange } from '../../db/reports.ts';
import { mergeReports } from '../../engine/index.ts';
import { Refusal } from '../../schemas/refusal.ts';
import {
  type DatedReport,
  DEFAULT_WINDOW_SECONDS,
  LONGEST_WINDOW_SECONDS,
  type MergedReports,
  MergeRequest,
  Report,
} from '../../schemas/report.ts';
import { encodeJson } from '../http/json.ts';
import { parseBody } from '../validation/parse.ts';
import type { Context } from './compute.ts';
import type { NewResource } from './new-resource.ts';
import { summariseSnapshot } from './stored-inputs.ts';

interface Received {
  readonly body: Uint8Array;
  readonly now: number;
}

export function readReport(
  { body, now }: Received,
  { limits }: Context,
): { end: number; seconds: number; json: Uint8Array } {
  const { at, ...report } = parseBody(Report, body, limits);
  if (at !== undefined && report.end !== undefined)
    throw new Refusal('invalid-request', [{ pointer: '/at', detail: '`at` and `end` say the same. Give only one.' }]);
  const { end = at === undefined ? now : Date.parse(at) } = report;
  if (at === undefined && Math.abs(end - now) > 1000 * LONGEST_WINDOW_SECONDS) {
    const detail = `It is over an hour from Berth's clock, which reads ${now}. Give milliseconds since 1970, or leave it out.`;
    throw new Refusal('invalid-request', [{ pointer: '/end', detail }]);
  }
  return { end, seconds: report.seconds, json: encodeJson({ ...report, end }) };
}

export async function readReports(range: ReportRange, { limits, lookups }: Context): Promise<DatedReport[]> {
  const stored = await lookups.reports(range, limits.bodyBytes);
  if (!stored) {
    const detail = `The reports in this window are over ${limits.bodyBytes} bytes. Shorten it, or report less often.`;
    throw new Refusal('too-large', [{ pointer: '/windowSeconds', detail }]);
  }
  const decoder = new TextDecoder();
  return stored.map((json): DatedReport => JSON.parse(decoder.decode(json)));
}

export interface Merged {
  /** The JSON of a `MergedReports`. */
  readonly answer: Uint8Array;
  /** Absent when the window is empty. */
  readonly snapshot?: NewResource;
}

export async function mergeJobReports(
  { job, body, now }: Received & { job: string },
  context: Context,
): Promise<Merged> {
  const request = parseBody(MergeRequest, body, context.limits);
  const { until = now, windowSeconds = DEFAULT_WINDOW_SECONDS } = request;
  const reports = await readReports({ job, since: until - 1000 * windowSeconds, until }, context);
  const merged: MergedReports = mergeReports(reports, request, now);
  const { snapshot } = merged;
  return {
    answer: encodeJson(merged),
    snapshot: snapshot ? { job, summary: summariseSnapshot(snapshot), content: encodeJson(snapshot) } : undefined,
  };
}
