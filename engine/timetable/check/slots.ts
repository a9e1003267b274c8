import { group } from 'd3-array';
import type { Lease, Timetable, TimetableRequest, TimetableWorker } from '../../../schemas/timetable.ts';

/** Every turn is on slots that exist, are up, and hold nobody else. The turns are in order of start. */
export function* checkSlots(request: TimetableRequest, answer: Timetable): Generator<string> {
  const leasesOf = group(answer.leases, (lease) => lease.worker);
  const books = new Map(
    request.workers.map((worker) => [
      worker.id,
      {
        worker,
        takenUntil: new Float64Array(worker.slots ?? 1),
        lastTurn: new Int32Array(worker.slots ?? 1).fill(-1),
        leases: leasesOf.get(worker.id) ?? [],
        lease: 0,
      },
    ]),
  );
  const continuing = answer.turns.filter((turn) => turn.begins === 'continue');
  const inUseNow = new Set(continuing.flatMap((turn) => turn.places.map((place) => place.worker)));
  for (const { worker, leases } of books.values()) yield* checkLeases(worker, leases, inUseNow.has(worker.id));
  const faults: string[] = [];
  answer.turns.forEach(({ job, places, start, end }, turn) => {
    for (const { worker, slots } of places) {
      const book = books.get(worker);
      if (!book) {
        faults.push(`Job "${job}" is on "${worker}", which is no worker.`);
        continue;
      }
      while (book.lease < book.leases.length && book.leases[book.lease].releasedAt < end) book.lease++;
      if (book.worker.elastic && !(book.leases[book.lease]?.readyAt <= start))
        faults.push(`Job "${job}" is on "${worker}" while that is not up.`);
      for (const slot of slots) {
        if (book.takenUntil[slot] === undefined) faults.push(`Worker "${worker}" has no slot ${slot}.`);
        if (book.lastTurn[slot] === turn) faults.push(`Job "${job}" lists a slot of "${worker}" twice.`);
        if (book.takenUntil[slot] > start) faults.push(`Slot ${slot} of "${worker}" is double-booked at ${start} s.`);
        book.takenUntil[slot] = end;
        book.lastTurn[slot] = turn;
      }
    }
  });
  yield* faults;
}

function* checkLeases(
  { id, elastic }: TimetableWorker,
  leases: readonly Lease[],
  inUseNow: boolean,
): Generator<string> {
  for (const [index, { requestedAt, readyAt }] of leases.entries()) {
    const alreadyUp = index === 0 && (elastic?.up || inUseNow);
    if (!alreadyUp && readyAt < requestedAt + (elastic?.startSeconds ?? 0)) yield `Worker "${id}" starts too quickly.`;
    if (index > 0 && requestedAt < leases[index - 1].releasedAt) yield `Worker "${id}" is leased twice at once.`;
  }
}
