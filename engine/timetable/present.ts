import { sum } from 'd3-array';
import { pointerTo, Refusal } from '../../schemas/refusal.ts';
import type { FluidJob } from './job.ts';
import { Pool, type WorkerSlots } from './pool.ts';
import type { TimetableProblem } from './problem.ts';

/** The cluster at `now`: its free slots, and those of each job that is running or saving. */
export function present({ workers, jobs, now }: TimetableProblem): { pool: Pool; held: Map<FluidJob, WorkerSlots[]> } {
  const indexOf = new Map(workers.map((worker, index) => [worker.id, index]));
  const holders = jobs.filter((job) => job.state && job.state.status !== 'suspended');
  const held = new Map(holders.map((job) => [job, statedPlaces(job, indexOf)]));
  const inUse = new Set([...held.values()].flat().map((place) => place.worker));
  const pool = new Pool(workers, (worker) => workers[worker].up || inUse.has(worker), now);
  for (const [job, places] of held)
    for (const place of places)
      if (!pool.occupy(place))
        refuse(job, `holds a slot that worker "${workers[place.worker].id}" lacks, or that is listed twice.`);
  for (const [job, places] of held) {
    if (places.length > 0) continue;
    if (job.slots > pool.free)
      refuse(job, `holds ${job.slots} slots, but the workers that are up have only ${pool.free} left for it.`);
    held.set(job, pool.take(job.slots));
  }
  return { pool, held };
}

function statedPlaces(job: FluidJob, indexOf: ReadonlyMap<string, number>): WorkerSlots[] {
  if (!job.state || job.state.status === 'suspended' || !job.state.places) return [];
  const count = sum(job.state.places, (place) => place.slots.length);
  if (count !== job.slots) refuse(job, `needs ${job.slots} slots, but its \`places\` list ${count}.`);
  return job.state.places.map(({ worker, slots }) => ({
    worker: indexOf.get(worker) ?? refuse(job, `is on "${worker}", which is not among the workers.`),
    slots,
  }));
}

function refuse(job: FluidJob, detail: string): never {
  const pointer = pointerTo('jobs', job.index, 'state');
  throw new Refusal('invalid-request', [{ pointer, detail: `Job "${job.id}" ${detail}` }]);
}
