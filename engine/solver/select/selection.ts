import { type Model, NOWHERE } from '../../model/model.ts';

/** Workers to try, and a placement on them within the hard limits if one is known. */
export interface WorkerSelection {
  readonly workers: Int32Array;
  readonly start: Int32Array | null;
}

export const hasChoiceOfWorkers = ({ settings, workerCount, slots }: Model): boolean =>
  settings.placement === 'pack' || workerCount < slots.count;

/** Ascending. */
export const slotsUsedBy = (slotOf: Int32Array): Int32Array =>
  Int32Array.from(new Set(slotOf))
    .filter((slot) => slot !== NOWHERE)
    .sort();
