import { setWhere, sizeOf } from '../../lib/bit-set.ts';
import type { Steps } from '../../lib/steps.ts';
import { type Model, NOWHERE, type Placement } from '../../model/model.ts';
import { Objective } from '../../objective/objective.ts';
import { isSmall, newWorkLimit, optimumOf } from '../exact/exact.ts';
import { disprove } from '../infeasibility/disprove.ts';
import { searchWorkers } from '../phases/search-workers.ts';
import { solve } from '../phases/solve.ts';
import { workersFor } from '../phases/tight.ts';
import { withoutPreferences } from '../variants.ts';
import { reduced, restored } from './reduce.ts';
import { shed } from './shed.ts';
import { packWhatFits, placedCountOf } from './what-fits.ts';

/** What it takes to set up the search of one set of tasks, in the exact search's units of work. */
const WORK_PER_SET = 1e5;

/** Chooses as many tasks as it can fit, then plans the job as if it had no others. */
export function* placeWhatFits(model: Model): Steps<Placement> {
  const packed = shed(model, yield* packWhatFits(model));
  const chosen = isSmall(model) ? yield* withMoreTasks(model, packed) : packed;
  const planned = shed(model, yield* replanned(model, chosen));
  const slotOf = placedCountOf(planned) < placedCountOf(chosen) ? chosen : planned;
  return { slotOf, workers: workersFor(model, slotOf) };
}

function* replanned(model: Model, chosen: Int32Array): Steps<Int32Array> {
  const job = reduced(model, chosen);
  if (job.tasks.count === 0) return chosen;
  const selection = { workers: workersFor(job, chosen), start: chosen.filter((slot) => slot !== NOWHERE) };
  const best = (yield* solve(job)) ?? (yield* searchWorkers(new Objective(job), selection));
  return best ? restored(chosen, best.slotOf) : chosen;
}

/** Tries every set of one task more, among those that keep the running tasks, until none fits. */
function* withMoreTasks(model: Model, packed: Int32Array): Steps<Int32Array> {
  const { count } = model.tasks;
  const running = setWhere(
    count,
    (task) => packed[task] !== NOWHERE && (model.current?.slotOf[task] ?? NOWHERE) !== NOWHERE,
  );
  const workLimit = newWorkLimit();
  let best = packed;
  for (let size = placedCountOf(packed) + 1; size < count && placedCountOf(best) === size - 1; size++)
    for (let set = 0; set < 1 << count && workLimit.left > 0 && placedCountOf(best) < size; set++) {
      if (sizeOf(set) !== size || (set & running) !== running) continue;
      const members = packed.map((_, task) => (set & (1 << task) ? 0 : NOWHERE));
      const job = withoutPreferences(reduced(model, members));
      workLimit.left -= WORK_PER_SET;
      const found = disprove(job) ? null : (yield* optimumOf(new Objective(job), workLimit)).best;
      const slotOf = found && shed(model, restored(members, found.slotOf));
      if (slotOf && placedCountOf(slotOf) === size) best = slotOf;
    }
  return best;
}
