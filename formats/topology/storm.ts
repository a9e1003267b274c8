// What Flux and Storm UI say alike.
import { z } from 'zod';
import { LIMITS } from '../../schemas/limits.ts';
import { type Component, Grouping } from '../../schemas/topology.ts';
import { POINTS_PER_CORE } from '../cluster/storm-ui.ts';
import { defined, numeric } from '../input/foreign.ts';

/** Storm runs one of these inside every worker, so it is not placed. */
export const SYSTEM = '__system';
export const ACKER = '__acker';

export const Executors = z.int().min(0).max(LIMITS.tasks);

/** Storm writes -1 for a resource that is not set. */
export const Load = numeric(z.number().max(LIMITS.magnitude / 2)).transform((load) => (load < 0 ? undefined : load));

const GROUPINGS = new Map<string, Grouping>([
  ...Grouping.options.map((grouping) => [grouping.toLowerCase(), grouping] as const),
  ['customobject', 'custom'],
  ['customserialized', 'custom'],
]);

/** `LOCAL_OR_SHUFFLE` in Flux, and `local_or_shuffle` or `local-or-shuffle` in the UI. */
export const StormGrouping = z
  .string()
  .transform((name) => GROUPINGS.get(name.normalize('NFKC').toLowerCase().replace(/[-_ ]/g, '')) ?? name)
  .pipe(Grouping);

interface Reserved {
  readonly points?: number;
  readonly onHeapMb?: number;
  readonly offHeapMb?: number;
}

export function reservationOf({ points, onHeapMb = 0, offHeapMb = 0 }: Reserved): Pick<Component, 'cpu' | 'memoryMb'> {
  return defined({ cpu: points ? points / POINTS_PER_CORE : undefined, memoryMb: onHeapMb + offHeapMb || undefined });
}
