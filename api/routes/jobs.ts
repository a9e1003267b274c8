import {
  AssignmentQuery,
  Job,
  JobApplied,
  JobAssignment,
  JobDeletionQuery,
  JobEvent,
  JobItem,
  JobListQuery,
  JobRejected,
  JobRequest,
  JobSeries,
  JobTraffic,
  JobUpdate,
} from '../../schemas/job.ts';
import { PageQuery, pageOf } from '../../schemas/page.ts';
import { RunRequest } from '../../schemas/run.ts';
import { defineRoute, deleted, ok } from '../dispatch/route.ts';
import { contentWithField } from '../http/streamed.ts';
import { getAssignment } from '../jobs/assignment.ts';
import { jobOf, presentJob, readJob } from '../jobs/present.ts';
import { afterLeaving, writeJob } from '../jobs/write.ts';
import { CLUSTER, SNAPSHOT, TOPOLOGY } from './examples.ts';

const tag = 'Jobs';
const decided = { description: 'The job, once whatever this set off is stored.', schema: JobUpdate };
const write = { tag, retriesConflicts: true, problems: ['conflict'], answers: { 200: decided } } as const;

const put = defineRoute({
  ...write,
  id: 'putJob',
  method: 'put',
  path: '/v1/jobs/{id}',
  scope: 'write',
  summary: 'Register a job, or say what has changed',
  description:
    '`id` is a name of your choice. Until it has traffic, a job stays at `current`, or else is placed from its ' +
    'structure. A placement that no longer fits is repaired at once.',
  body: { schema: JobRequest, example: { cluster: CLUSTER, topology: TOPOLOGY } },
  answers: { 200: decided, 201: { description: 'The job is registered.', schema: JobUpdate } },
  handle: (call) => writeJob(call, { kind: 'describe', body: call.body }),
});

const sendTraffic = defineRoute({
  ...write,
  id: 'sendJobTraffic',
  method: 'post',
  path: '/v1/jobs/{id}/traffic',
  scope: 'report',
  summary: "Send a job's recent traffic",
  description: 'A snapshot that ends no later than the last one is ignored.',
  body: { schema: JobTraffic, example: { traffic: SNAPSHOT, seconds: 60, measured: { throughput: 1000 } } },
  handle: (call) => writeJob(call, { kind: 'traffic', body: call.body }),
});

const assignment = defineRoute({
  id: 'getJobAssignment',
  method: 'get',
  path: '/v1/jobs/{id}/assignment',
  scope: 'read',
  tag,
  summary: "Get where a job's tasks should run, or wait for a change",
  query: AssignmentQuery,
  headers: { 'If-None-Match': 'The `ETag` of the assignment that the caller has.' },
  answers: {
    200: { description: 'The assignment.', schema: JobAssignment },
    304: { description: 'It is the one that `If-None-Match` names.' },
  },
  handle: getAssignment,
});

const confirm = defineRoute({
  ...write,
  id: 'confirmJobAssignment',
  method: 'post',
  path: '/v1/jobs/{id}/applied',
  scope: 'write',
  summary: 'Say that an assignment has been carried out',
  body: { schema: JobApplied, example: { version: 1 } },
  handle: (call) => writeJob(call, { kind: 'applied', body: call.body }),
});

const reject = defineRoute({
  ...write,
  id: 'rejectJobAssignment',
  method: 'post',
  path: '/v1/jobs/{id}/rejected',
  scope: 'write',
  summary: 'Say that an assignment could not be carried out',
  description: 'The last applied placement becomes the assignment again, under a new version.',
  body: { schema: JobRejected, example: { version: 1, reason: 'Node b did not answer.' } },
  handle: (call) => writeJob(call, { kind: 'rejected', body: call.body }),
});

const list = defineRoute({
  id: 'listJobs',
  method: 'get',
  path: '/v1/jobs',
  scope: 'read',
  tag,
  summary: 'List the registered jobs',
  query: JobListQuery,
  answers: { 200: { description: 'A page of jobs.', schema: pageOf(JobItem) } },
  async handle({ services, caller, query }) {
    const page = await services.store.jobs.list(caller.tenant, query);
    return ok({ ...page, items: page.items.map(presentJob) });
  },
});

const get = defineRoute({
  id: 'getJob',
  method: 'get',
  path: '/v1/jobs/{id}',
  scope: 'read',
  tag,
  summary: "Get a job's state and description",
  answers: { 200: { description: 'The job.', schema: Job } },
  async handle(call) {
    const { row, contents } = await readJob(call, 'description');
    return { status: 200, ...(await contentWithField(presentJob(row), 'description', contents[0])) };
  },
});

const getRequest = defineRoute({
  id: 'getJobRequest',
  method: 'get',
  path: '/v1/jobs/{id}/request',
  scope: 'read',
  tag,
  summary: 'Get a job as the request of a run',
  description: 'To try a change on it, or to review it in a batch. It lacks a goal that its traffic cannot yet serve.',
  answers: {
    200: { description: 'With its smoothed traffic, and the applied placement as `current`.', schema: RunRequest },
  },
  handle: async (call) => ({ status: 200, body: await call.compute('writeJobRequest', jobOf(call)) }),
});

const listEvents = defineRoute({
  id: 'listJobEvents',
  method: 'get',
  path: '/v1/jobs/{id}/events',
  scope: 'read',
  tag,
  summary: "List a job's decisions, each with its reason",
  query: PageQuery,
  answers: { 200: { description: 'A page of events.', schema: pageOf(JobEvent) } },
  async handle(call) {
    const page = await call.services.store.jobEvents.list((await readJob(call)).row, call.query);
    return ok({ ...page, items: page.items.map(({ event }) => event) });
  },
});

const getSeries = defineRoute({
  id: 'getJobSeries',
  method: 'get',
  path: '/v1/jobs/{id}/series',
  scope: 'read',
  tag,
  summary: "Get a job's traffic, headroom and throughput over time",
  answers: { 200: { description: 'As far back as its events go.', schema: JobSeries } },
  async handle(call) {
    const rows = await call.services.store.jobEvents.all((await readJob(call)).row);
    const series: JobSeries = {
      points: rows.flatMap(({ point }) => point ?? []),
      changes: rows.flatMap(({ isWait, event }) => (isWait ? [] : event)),
    };
    return ok(series);
  },
});

const remove = defineRoute({
  id: 'deleteJob',
  method: 'delete',
  path: '/v1/jobs/{id}',
  scope: 'write',
  tag,
  summary: 'Delete a job',
  query: JobDeletionQuery,
  answers: { 204: { description: 'It is deleted, with its traffic and events. Its runs and observations stay.' } },
  problems: ['conflict'],
  retriesConflicts: true,
  async handle(call) {
    const { jobs, sharedClusters } = call.services.store;
    const { row } = await readJob(call);
    const { job, tenant, clusterName } = row;
    if (clusterName === null) return deleted(job, jobs.delete(row));
    const at = call.query.at === undefined ? Date.now() : Date.parse(call.query.at);
    return {
      ...deleted(job, [...jobs.delete(row), ...sharedClusters.touch(tenant, clusterName)]),
      afterCommit: async () => void (await afterLeaving(call, clusterName, at)),
    };
  },
});

export const jobRoutes = [
  put,
  sendTraffic,
  assignment,
  confirm,
  reject,
  list,
  get,
  getRequest,
  listEvents,
  getSeries,
  remove,
];
