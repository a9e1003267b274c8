import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { afterAll, expect, test, vi } from 'vitest';
import { groupsOf, nodes, PAIRS, START, talk } from '../../engine/control/testing/pairs.ts';
import { Job, JobAssignment, type JobEvent, JobSeries, JobUpdate } from '../../schemas/job.ts';
import { JobWebhookEvent } from '../../schemas/webhook.ts';
import { onBothRuntimes } from '../testing/service.ts';

const received: { path?: string; body: unknown }[] = [];
const receiver = createServer(async (request, response) => {
  received.push({ path: request.url, body: await json(request) });
  response.end();
});
await once(receiver.listen(0, '127.0.0.1'), 'listening');
afterAll(() => void receiver.close());
const host = `127.0.0.1:${(receiver.address() as AddressInfo).port}`;

const minute = (minutes: number): string => new Date(Date.UTC(2020, 0, 1, 0, minutes)).toISOString();
const CROSSED = talk('ac', 'bd');

onBothRuntimes(
  'jobs',
  (berth) => {
    const register = (job: string, rest = {}) =>
      berth.put(`/v1/jobs/${job}`, { ...PAIRS, current: START, at: minute(0), ...rest });
    const tick = (job: string, minutes: number, throughput = 1000) =>
      berth.post(`/v1/jobs/${job}/traffic`, {
        traffic: CROSSED,
        seconds: 600,
        measured: { throughput },
        at: minute(minutes),
      });
    const eventsOf = async (job: string): Promise<JobEvent[]> =>
      (await berth.get(`/v1/jobs/${job}/events?limit=200`)).body.items.reverse();

    test('a job is changed, measured and rolled back, and tells its webhooks, its series and the metrics', async () => {
      const listen = (path: string, events?: string[]) =>
        berth.post('/v1/webhooks', { url: `http://${host}/${berth.runtime}/${path}`, job: 'loop', events });
      await Promise.all([listen('jobs', ['job.changed']), listen('runs')]);
      const registered = await register('loop', { name: 'The loop' });
      expect([registered.status, JobUpdate.parse(registered.body).status]).toEqual([201, 'no-traffic']);
      await tick('loop', 10);
      expect((await berth.get('/v1/runs?job=loop')).body.items).toEqual([]);
      expect((await tick('loop', 20)).body).toMatchObject({ status: 'pending', version: 2, appliedVersion: 1 });

      const { assignments, moves, run } = JobAssignment.parse((await berth.get('/v1/jobs/loop/assignment')).body);
      expect(groupsOf(assignments)).toEqual(['ac', 'bd']);
      expect((await berth.get(`/v1/runs/${run}`)).body).toMatchObject({
        name: 'The loop',
        plan: { assignments, moves },
      });
      const again = await berth.post('/v1/runs', (await berth.get(`/v1/runs/${run}/request`)).text);
      expect(again.body.plan.assignments).toEqual(assignments);

      await berth.post('/v1/jobs/loop/applied', { version: 2, at: minute(21) });
      await tick('loop', 30, 400);
      const actions = ['adopt', 'wait', 'wait', 'change', 'applied', 'rollback'];
      expect((await eventsOf('loop')).map(({ action }) => action)).toEqual(actions);
      expect((await berth.get(`/v1/runs/${run}/observations`)).body.items).toMatchObject([{ throughput: 400 }]);
      const { points, changes } = JobSeries.parse((await berth.get('/v1/jobs/loop/series')).body);
      expect(points.map(({ cost, measuredThroughput }) => [cost, measuredThroughput])).toEqual([
        [6000, 1000],
        [6000, 1000],
        [0, 400],
      ]);
      expect([points[0].headroom, changes.length]).toEqual([expect.any(Number), 4]);
      expect(Job.parse((await berth.get('/v1/jobs/loop')).body).description).toEqual(PAIRS);
      expect((await berth.get('/metrics')).text).toMatch(
        /berth_jobs\{status="pending"\} 1\n[\s\S]*berth_job_events_total\{action="rollback"\} 1\n/,
      );

      const ours = () => received.filter(({ path }) => path?.includes(berth.runtime));
      await vi.waitFor(() => expect(ours()).toHaveLength(2), { timeout: 30_000 });
      const told = ours().map(({ path, body }) => `${path} ${JobWebhookEvent.parse(body).data.action}`);
      expect(told.sort()).toEqual([`/${berth.runtime}/jobs change`, `/${berth.runtime}/jobs rollback`]);
    });

    test('the assignment has an ETag, and can be waited for', async () => {
      await register('poll');
      const path = '/v1/jobs/poll/assignment';
      const held = { 'if-none-match': `W/${(await berth.get(path)).headers.get('etag')}` };
      await tick('poll', 10);
      expect((await berth.get(path, held)).status).toBe(304);
      const waiting = [berth.get(`${path}?wait=30`, held), berth.get(`${path}?wait=30&after=1`)];
      await berth.put('/v1/jobs/poll', { ...PAIRS, cluster: nodes('x', 'z'), at: minute(11) });
      for (const answer of await Promise.all(waiting))
        expect(answer.body).toMatchObject({ version: 2, action: 'repair' });
    });

    test('writers at once leave one history', async () => {
      const registrations = await Promise.all([register('race'), register('race')]);
      expect(registrations.map(({ status }) => status).sort()).toEqual([200, 201]);
      const answers = await Promise.all([10, 10, 20, 20, 30, 40].map((minutes) => tick('race', minutes)));
      expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200]));
      const told = answers.flatMap(({ body }): JobEvent[] => body.events).sort((a, b) => a.sequence - b.sequence);
      expect((await eventsOf('race')).slice(2)).toEqual(told);
      expect(told.map(({ at }) => at)).toEqual([...new Set(told.map(({ at }) => at))].sort());
    });

    test('an idempotency key replays a write, and refuses another', async () => {
      const put = (rest = {}) => berth.put('/v1/jobs/once', { ...PAIRS, ...rest }, { 'idempotency-key': 'job' });
      const [first, second] = [await put(), await put()];
      expect([second.status, second.text, (await put({ name: 'other' })).status]).toEqual([201, first.text, 422]);
    });

    test("workers' reports feed a job once all of its tasks are covered, at any recorded time", async () => {
      await register('fed', { aliases: { first: 'a:0' } });
      const report = (from: string, to: string, minutes: number) => {
        const tasks = [{ task: from, sourceMessages: 6000, sent: [{ to, messages: 6000 }] }, { task: to }];
        return berth.post('/v1/jobs/fed/reports', { worker: from, seconds: 60, tasks, at: minute(minutes) });
      };
      await report('first', 'c:0', 1);
      expect((await berth.get('/v1/jobs/fed')).body.latest).toBeNull();
      await report('b:0', 'd:0', 1);
      expect((await berth.get('/v1/jobs/fed')).body.latest).toMatchObject({ rate: 200, measuredThroughput: 200 });
      await report('first', 'c:0', 6);
      await report('b:0', 'd:0', 6);
      expect(groupsOf((await berth.get('/v1/jobs/fed/assignment')).body.assignments)).toEqual(['ac', 'bd']);
    });

    test('bad writes are refused with their cause, and change nothing', async () => {
      await register('strict');
      const refusals = [
        await berth.post('/v1/jobs/strict/traffic', { traffic: talk('az') }),
        await berth.post('/v1/jobs/strict/traffic', { traffic: 'snapshot_gone' }),
        await berth.post('/v1/jobs/strict/applied', { version: 2 }),
        await berth.post('/v1/jobs/strict/applied', { version: 1, at: 'noon' }),
        await register('strict', { traffic: CROSSED }),
        await register('strict', { scheduler: 'even', options: { maxMoves: 1 } }),
        await berth.post('/v1/jobs/strict/rejected', { version: 1 }),
        await tick('unknown', 10),
      ];
      expect(refusals.map(({ status, body }) => `${status} ${body.errors[0].pointer}`)).toEqual([
        '422 /traffic/flows/0/to',
        '422 /traffic',
        '422 /version',
        '422 /at',
        '422 /traffic',
        '422 /options/maxMoves',
        '409 ',
        '404 ',
      ]);
      expect(await eventsOf('strict')).toHaveLength(2);
    });

    test('jobs are listed by cluster, limited in number, and deleted with all that they hold', async () => {
      const before = await berth.sql('select count(*) from documents');
      expect([(await register('one', { clusterName: 'k' })).status, (await register('two')).status]).toEqual([
        201, 409,
      ]);
      expect((await berth.get('/v1/jobs?clusterName=k')).body.items).toMatchObject([{ id: 'one', clusterName: 'k' }]);
      const [{ id }] = await berth.sql("select id from jobs where job = 'one'");
      expect([(await berth.delete('/v1/jobs/one')).status, (await berth.get('/v1/jobs/one')).status]).toEqual([
        204, 404,
      ]);
      expect(await berth.sql('select count(*) from documents')).toEqual(before);
      expect(
        await berth.sql('select id from job_events where job_id = ? union select name from shared_clusters', id),
      ).toEqual([]);
    });
  },
  { BERTH_WEBHOOK_HOSTS: host, BERTH_MAX_JOBS: '7' },
);
