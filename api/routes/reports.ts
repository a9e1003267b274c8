import { z } from 'zod';
import { newOwned } from '../../db/ids.ts';
import { LARGEST_REPORT_BYTES } from '../../db/reports.ts';
import { MergedReports, MergeRequest, Report } from '../../schemas/report.ts';
import { defineRoute } from '../dispatch/route.ts';
import { merged } from '../http/json.ts';
import { ApiError } from '../http/problem.ts';
import { jobOf } from '../jobs/present.ts';
import { feedJob } from '../jobs/reports.ts';
import { TOPOLOGY } from './examples.ts';
import { snapshotType } from './snapshots.ts';
import { created } from './stored.ts';

const REPORT: Report = {
  worker: 'a:6700',
  seconds: 10,
  tasks: [{ task: 'spout:0', sourceMessages: 5000, sent: [{ to: 'split:1', messages: 5000, routing: 'local' }] }],
};

const JobSnapshot = MergedReports.extend({
  id: z.string().nullable().describe("The stored snapshot's, to give as a run's `traffic`."),
}).meta({ id: 'JobSnapshot' });

const report = defineRoute({
  id: 'createReport',
  method: 'post',
  path: '/v1/jobs/{id}/reports',
  scope: 'report',
  tag: 'Jobs',
  summary: "Report one worker's traffic",
  description:
    "`id` is the job's name. A registered job takes its reports in as traffic; any other can merge them into " +
    'snapshots. Sending a report twice does no harm.',
  body: { schema: Report, example: REPORT },
  answers: { 204: { description: 'It is kept for two hours.' } },
  async handle(call) {
    const { store } = call.services;
    const [job, owned] = [jobOf(call), newOwned('report', call.caller)];
    const { end, seconds, json } = await call.compute('readReport', { body: call.body, now: owned.createdAt });
    const packed = await store.documents.pack(json);
    if (packed.bytes.length > LARGEST_REPORT_BYTES)
      throw new ApiError('too-large', `A report may take ${LARGEST_REPORT_BYTES} bytes in gzip. Split it by task.`);
    // Not a `change`: the record of changes would grow for ever with rows that themselves expire.
    const writes = [store.reports.insert({ ...owned, job, endedAt: end, ...packed })];
    return { status: 204, writes, afterCommit: async () => void (await feedJob(call, { end, seconds })) };
  },
});

const merge = defineRoute({
  id: 'createJobSnapshot',
  method: 'post',
  path: '/v1/jobs/{id}/snapshots',
  scope: 'write',
  tag: 'Jobs',
  summary: "Merge a job's recent reports into a snapshot",
  description: "`id` is the job's name. `coverage` says how much of the job the reports describe.",
  body: { schema: MergeRequest, example: { topology: TOPOLOGY, windowSeconds: 60 } },
  answers: {
    200: { description: 'No task reported in the window, and nothing is stored.', schema: JobSnapshot },
    201: { description: 'The snapshot is stored.', schema: JobSnapshot },
  },
  async handle(call) {
    const input = { job: jobOf(call), body: call.body, now: Date.now() };
    const { answer, snapshot } = await call.compute('mergeJobReports', input);
    if (!snapshot) return { status: 200, body: merged({ id: null }, answer) };
    const reply = await created(call, snapshotType, snapshot);
    return { ...reply, body: merged({ id: reply.change.subject }, answer) };
  },
});

export const reportRoutes = [report, merge];
