import { sum } from 'd3-array';
import fc from 'fast-check';
import type { TimetableRequest } from '../../../schemas/timetable.ts';

const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined, freq: 2 });
const tenths = (max: number) => fc.integer({ min: 0, max: 10 * max }).map((n) => n / 10);
const between = (min: number, max: number) => fc.integer({ min, max });

const worker = fc.record({
  slots: between(1, 4),
  elastic: maybe(fc.record({ startSeconds: maybe(tenths(9)), idleSeconds: maybe(tenths(9)), up: fc.boolean() })),
});

const job = fc.record({
  priority: between(1, 5),
  arrival: tenths(40),
  backlog: between(0, 300),
  streamRate: maybe(between(0, 12)),
  streamEnd: maybe(tenths(80)),
  processingRate: between(3, 20),
  slots: between(1, 5),
  stateMb: maybe(between(0, 50)),
  deadline: maybe(tenths(100)),
});

/** Small valid requests with every feature but a present state, on a clock from 0 or on Unix time. */
export const requests: fc.Arbitrary<TimetableRequest> = fc
  .record({
    workers: fc.array(worker, { minLength: 1, maxLength: 3 }),
    jobs: fc.array(job, { maxLength: 8 }),
    quantumSeconds: fc.constantFrom(0.7, 2, 5, 30),
    ageingSeconds: maybe(fc.constantFrom(0.5, 7, 1000)),
    patienceSeconds: maybe(fc.constantFrom(0, 10)),
    startSeconds: maybe(tenths(2)),
    stopSeconds: maybe(tenths(1)),
    horizonSeconds: maybe(between(1, 150)),
    now: fc.constantFrom(0, 1.8e9),
  })
  .map(({ workers, jobs, ...rest }) => {
    const slots = sum(workers, (each) => each.slots);
    const later = (seconds?: number) => (seconds === undefined ? undefined : rest.now + seconds);
    return {
      ...rest,
      snapshotMbPerSecond: 30,
      restoreMbPerSecond: 20,
      workers: workers.map((each, index) => ({ id: `w${index}`, ...each })),
      jobs: jobs.map((each, index) => ({
        ...each,
        id: `j${index}`,
        slots: Math.min(each.slots, slots),
        arrival: later(each.arrival),
        deadline: later(each.deadline),
        streamEnd: later(
          each.streamEnd === undefined && rest.horizonSeconds
            ? undefined
            : Math.max(each.arrival, each.streamEnd ?? 50),
        ),
      })),
    };
  });
