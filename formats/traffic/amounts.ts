// From the numbers of a file to messages a second.
import type { TrafficFileOptions } from '../../schemas/files.ts';
import { LIMITS } from '../../schemas/limits.ts';
import type { Flow } from '../../schemas/traffic.ts';
import { unreadable } from '../input/refuse.ts';
import type { Source } from '../input/source.ts';

/** Traffic that is known only in bytes is cut into messages of this size, which leaves rate × bytes exact. */
const NOMINAL_MESSAGE_BYTES = 1000;

/** The time that a file's counts cover. `what` names them in the warning. */
export function secondsCounted(source: Source, { seconds }: TrafficFileOptions, what: string): number {
  if (seconds === undefined)
    source.warn(
      'counts-as-rates',
      `${what} are counts, not rates, and were read as if they covered one second. That does not change which ` +
        'placement is best, but rates and predictions are too high. Set the option `seconds` to the time they cover.',
    );
  return seconds ?? 1;
}

export function flowOfBytes(source: Source, from: string, to: string, bytesPerSecond: number): Flow {
  source.warn(
    'bytes-only',
    `Traffic that is given only in bytes was read as messages of ${NOMINAL_MESSAGE_BYTES} bytes. ` +
      'Plan with the objective `bytes` to weigh it exactly.',
  );
  return { from, to, rate: bytesPerSecond / NOMINAL_MESSAGE_BYTES, bytes: NOMINAL_MESSAGE_BYTES };
}

/** The flow for a bare number, which is a rate of messages unless the options say otherwise. */
export function flowOf(source: Source, options: TrafficFileOptions, from: string, to: string, amount: number): Flow {
  const rate = amount / (options.seconds ?? 1);
  return options.unit === 'bytes' ? flowOfBytes(source, from, to, rate) : { from, to, rate };
}

export function tasksIn(flows: readonly Flow[]): Set<string> {
  const tasks = new Set<string>();
  for (const { from, to } of flows) tasks.add(from).add(to);
  return tasks;
}

/** A task is known by its flows, so one that has none gets an idle flow to itself. */
export function withIdleTasks(flows: Flow[], tasks: readonly string[]): Flow[] {
  const heard = tasksIn(flows);
  return flows.concat(tasks.filter((task) => !heard.has(task)).map((task) => ({ from: task, to: task, rate: 0 })));
}

/** Sums and quotients may leave the range that each number in the file kept to. */
export function checkMagnitudes(flows: readonly Flow[]): void {
  if (flows.every(({ rate, bytes = 0 }) => rate <= LIMITS.magnitude && bytes <= LIMITS.magnitude)) return;
  throw unreadable(`A rate or a message size comes to more than ${LIMITS.magnitude.toExponential()}. Check the units.`);
}
