import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Timetable, TimetablePolicy, TimetableRequest } from '../../schemas/timetable.ts';
import { seeded } from '../../scripts/testing/seeds.ts';
import { requests } from './testing/requests.ts';
import { requestAt } from './testing/state-at.ts';
import { timetable } from './timetable.ts';

const runs = seeded(120);
const policies = fc.constantFrom(...TimetablePolicy.options);

// `timetable` throws when the checker finds a fault, so each call below is also a check.
test('every answer fits its schema, and its figures add up', () => {
  fc.assert(
    fc.property(requests, policies, (request, policy) => {
      const answer = Timetable.parse(timetable(TimetableRequest.parse({ ...request, policy })));
      expect(answer.metrics.utilisation).toBeLessThanOrEqual(answer.metrics.occupancy + 1e-5);
      expect(answer.metrics.occupancy).toBeLessThanOrEqual(1 + 1e-9);
      for (const job of answer.jobs.filter((each) => each.finish !== null)) {
        const held = answer.turns.reduce((sum, turn) => sum + (turn.job === job.id ? turn.end - turn.start : 0), 0);
        expect(job.waitingSeconds + held).toBeCloseTo(job.turnaroundSeconds, 4);
      }
    }),
    runs,
  );
});

test('auto is never worse than fifo or smeras on weighted turnaround', () => {
  fc.assert(
    fc.property(requests, (request) => {
      const [auto, smeras, fifo] = TimetablePolicy.options.map((policy) => timetable({ ...request, policy }));
      expect(auto.metrics.weightedTurnaroundSeconds).toBeLessThanOrEqual(
        Math.min(smeras.metrics.weightedTurnaroundSeconds, fifo.metrics.weightedTurnaroundSeconds),
      );
      expect(auto.baselines).toEqual({ fifo: fifo.metrics, smeras: smeras.metrics });
    }),
    runs,
  );
});

test('any moment of any timetable can be replanned under any policy', () => {
  fc.assert(
    fc.property(requests, policies, policies, fc.integer({ min: 1, max: 99 }), (request, first, policy, percent) => {
      const answer = timetable({ ...request, policy: first });
      const now = request.now + (((answer.turns.at(-1)?.end ?? request.now) - request.now) * percent) / 100;
      const next = TimetableRequest.parse({ ...requestAt(request, answer, now), policy });
      const continuing = timetable(next).turns.filter((turn) => turn.begins === 'continue');
      const holding = answer.turns.filter((turn) => turn.start < now && now < turn.end);
      const where = (turns) => new Map(turns.map((turn) => [turn.job, turn.places]));
      expect(where(continuing)).toEqual(where(holding));
    }),
    runs,
  );
});

test('smeras on one slot equals round robin played second by second', () => {
  const jobs = fc.array(fc.tuple(fc.nat(20), fc.integer({ min: 1, max: 12 })), { minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(jobs, fc.integer({ min: 1, max: 5 }), (list, quantumSeconds) => {
      const left = list.map(([, burst]) => burst);
      const finishes = [];
      const ready = [];
      let running: number | undefined;
      for (let second = 0, used = 0; left.some(Boolean); second++) {
        ready.push(...[...list.keys()].filter((job) => list[job][0] === second));
        if (running !== undefined && left[running] > 0 && used === quantumSeconds) ready.push(running);
        if (running === undefined || left[running] === 0 || used === quantumSeconds)
          [running, used] = [ready.shift(), 0];
        if (running === undefined) continue;
        used++;
        if (--left[running] === 0) finishes[running] = second + 1;
      }
      const answer = timetable({
        policy: 'smeras',
        quantumSeconds,
        workers: [{ id: 'cpu' }],
        jobs: list.map(([arrival, backlog], index) => ({ id: `${index}`, arrival, backlog, processingRate: 1 })),
      });
      expect(answer.jobs.map((job) => job.finish)).toEqual(finishes);
    }),
    runs,
  );
});
