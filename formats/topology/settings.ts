// Settings of a Storm topology that change what runs or where, and that a Berth topology cannot hold.
import { quoteSome } from '../input/refuse.ts';
import type { Source } from '../input/source.ts';

export const MOST_HEAP = 'topology.worker.max.heap.size.mb';

const PLACEMENT = [
  'topology.isolate.machines',
  'topology.ras.constraints',
  'topology.ras.one.executor.per.worker',
  'topology.ras.one.component.per.worker',
  'topology.spread.components',
  'topology.scheduler.favored.nodes',
  'topology.scheduler.unfavored.nodes',
  'topology.component.resources.map',
  'topology.disable.loadaware.messaging',
];
/** Each starts executors of Storm's own, which a running topology lists and a Flux file does not. */
export const ADDING_EXECUTORS = [
  'topology.eventlogger.executors',
  'topology.metrics.consumer.register',
  'topology.state.provider',
];

const isInForce = (value: unknown): boolean =>
  typeof value === 'object' && value !== null
    ? Object.keys(value).length > 0
    : !/^(|0|false)$/i.test(String(value ?? ''));

/** `others` are the settings that this reader leaves out besides. */
export function warnOfSettings(source: Source, config: Record<string, unknown>, others: readonly string[]): void {
  const names = [...others, ...PLACEMENT].filter((name) => isInForce(config[name]));
  if (names.length === 0) return;
  source.warn(
    'settings-not-read',
    `These settings change what Storm runs, or where, and the plan does not heed them: ${quoteSome(names, names.length)}. ` +
      "State them in the request, as constraints, components or the topology's `workerMemoryMb`.",
    names,
  );
}
