import type { ServiceLimits } from '../../schemas/service-limits.ts';
import { Hold } from '../http/hold.ts';
import { computations } from './computations.ts';
import {
  type Asker,
  type ComputationName,
  type Compute,
  type Context,
  type InputOf,
  type OutputOf,
  SMALL_SIZE,
} from './compute.ts';

export async function runComputation<Name extends ComputationName>(
  name: Name,
  input: InputOf<Name>,
  context: Context,
): Promise<OutputOf<Name>> {
  const computation = computations[name] as (input: InputOf<Name>, context: Context) => Promise<OutputOf<Name>>;
  return computation(input, context);
}

const TURN_POLL_MS = 25;

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Computes on the calling thread, for Workers and for an embedded app. Work that is large or watched pauses as it goes,
 * to let other requests in. A tenant's large requests take turns, since together they would exhaust the memory.
 */
export function inlineCompute(limits: ServiceLimits): Compute {
  const turns = new Map<string, Hold>();

  return async <Name extends ComputationName>(
    name: Name,
    input: InputOf<Name>,
    asker: Asker,
  ): Promise<OutputOf<Name>> => {
    const { tenant, lookups, onProgress, signal } = asker;
    let isLarge = false;
    let turn: Hold | undefined;

    function onSized(size: number): void {
      isLarge ||= size > SMALL_SIZE;
    }

    async function takeTurn(): Promise<void> {
      while (turns.get(tenant)?.isLive) {
        await pause(TURN_POLL_MS);
        signal?.throwIfAborted();
      }
      turn = new Hold();
      turns.set(tenant, turn);
    }

    async function report(progress: number): Promise<void> {
      if (!onProgress && !isLarge) return;
      await onProgress?.(progress);
      await pause(0);
      signal?.throwIfAborted();
    }

    const beforeStep = () => (isLarge && !onProgress && !turn ? takeTurn() : undefined);
    try {
      return await runComputation(name, input, { limits: { ...limits, onSized }, lookups, report, beforeStep });
    } finally {
      turn?.release();
    }
  };
}
