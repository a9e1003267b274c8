// A topology in Storm's Flux YAML. Its `components` are Java objects that it builds, not spouts or bolts.
import { LIMITS } from '../../schemas/limits.ts';
import type { Component, Topology } from '../../schemas/topology.ts';
import { conform, type Document, isRecord, type Path, wrongAt } from '../input/document.ts';
import { defined } from '../input/foreign.ts';
import { quote, quoteSome } from '../input/refuse.ts';
import type { Source } from '../input/source.ts';
import { Config, Flux, isPlaceholder, OBJECT_FIELDS, Vertex } from './flux-schema.ts';
import { ADDING_EXECUTORS, MOST_HEAP, warnOfSettings } from './settings.ts';
import { ACKER, reservationOf, SYSTEM } from './storm.ts';

function componentsOf({ spouts = [], bolts = [], config }: Flux): Topology['components'] {
  return [...spouts, ...bolts].map(
    ({ id, parallelism = 1, numTasks, cpuLoad, onHeapMemoryLoad, offHeapMemoryLoad }) => ({
      id,
      // Storm starts no executor without a task.
      parallelism: Math.min(
        parallelism,
        Math.ceil(numTasks || config?.['topology.tasks'] || Infinity),
        config?.['topology.max.task.parallelism'] || Infinity,
      ),
      ...reservationOf({
        points: cpuLoad ?? config?.['topology.component.cpu.pcore.percent'],
        onHeapMb: onHeapMemoryLoad ?? config?.['topology.component.resources.onheap.memory.mb'],
        offHeapMb: offHeapMemoryLoad ?? config?.['topology.component.resources.offheap.memory.mb'],
      }),
    }),
  );
}

const setsResources = ({ config }: Flux): boolean =>
  Object.keys(config ?? {}).some(
    (name) => name === MOST_HEAP || /^topology\.(ras\.acker|acker|component)\./.test(name),
  );

/**
 * Storm runs an acker for each worker unless told otherwise. They are added once the file says how many it wants, or
 * budgets its resources, since then they may decide whether it fits.
 */
function ackersOf(source: Source, flux: Flux): Component[] {
  const { config } = flux;
  if (!config || !setsResources(flux)) {
    source.warn(
      'ackers-left-out',
      'By default Storm also runs an acker for each worker, and the plan leaves those out. To place them, set ' +
        'topology.acker.executors to their number. For a topology without them, set it to 0.',
      [ACKER],
    );
    return [];
  }
  const perWorker = config['topology.ras.acker.executors.per.worker'] ?? 1;
  const parallelism =
    config['topology.acker.executors'] ?? Math.min(LIMITS.tasks, perWorker * (config['topology.workers'] ?? 1));
  if (parallelism === 0) return [];
  source.warn(
    'ackers-added',
    `Storm's ackers were added, as ${parallelism} of ${quote(ACKER)}. Their traffic is not estimated. ` +
      'For a topology without them, set topology.acker.executors to 0.',
    [ACKER],
  );
  const reservation = reservationOf({
    points: config['topology.acker.cpu.pcore.percent'] ?? config['topology.component.cpu.pcore.percent'],
    onHeapMb:
      config['topology.acker.resources.onheap.memory.mb'] ?? config['topology.component.resources.onheap.memory.mb'],
    offHeapMb:
      config['topology.acker.resources.offheap.memory.mb'] ?? config['topology.component.resources.offheap.memory.mb'],
  });
  return [{ id: ACKER, parallelism, ...reservation }];
}

/**
 * Only the resource-aware scheduler keeps to the largest heap, and it ignores topology.workers, so a file that has both
 * leaves open which holds. Berth's limit also counts memory off the heap.
 */
function workerMemoryOf({ config, spouts = [], bolts = [] }: Flux): number | undefined {
  if (!config) return undefined;
  const offHeap = [
    ...[...spouts, ...bolts].map(({ offHeapMemoryLoad }) => offHeapMemoryLoad),
    config['topology.component.resources.offheap.memory.mb'],
    config['topology.acker.resources.offheap.memory.mb'],
  ];
  return config['topology.workers'] === undefined && !offHeap.some(Boolean)
    ? config[MOST_HEAP] || undefined
    : undefined;
}

/** Flux would refuse a field that it does not know, so it is a slip, such as `paralellism`. */
function warnOfVertices(source: Source, { spouts = [], bolts = [], streams = [], includes }: Flux): void {
  const fields = new Set([...spouts, ...bolts].flatMap((vertex) => Object.keys(vertex)));
  const unknown = [...fields].filter((field) => !Object.hasOwn(Vertex.shape, field) && !OBJECT_FIELDS.includes(field));
  if (unknown.length > 0)
    source.warn('ignored-fields', `Flux has no such fields, and they were not used: ${quoteSome(unknown)}.`, unknown);
  const fed = new Set(streams.map(({ to }) => to));
  const unfed = bolts.map(({ id }) => id).filter((id) => !fed.has(id));
  if (unfed.length > 0 && !includes)
    source.warn(
      'unfed-bolts',
      `Flux starts no bolt that lacks an input, but ${quoteSome(unfed)} will be placed.`,
      unfed,
    );
}

function warnOfConfig(source: Source, flux: Flux, isHeapHeeded: boolean): void {
  const { value } = source.document;
  const written = isRecord(value) && isRecord(value.config) ? value.config : {};
  const unsettled = Object.keys(Config.shape).filter((name) => name !== MOST_HEAP && isPlaceholder(written[name]));
  warnOfSettings(source, written, [...ADDING_EXECUTORS, ...unsettled, ...(isHeapHeeded ? [] : [MOST_HEAP])]);
  if (flux.config?.['topology.workers'] === undefined)
    source.warn(
      'workers-not-set',
      "The file sets no topology.workers, so the plan may use every free slot. Storm's default is one worker: set it " +
        'to the number in the plan.',
    );
}

function checkWhole(
  { spouts = [], bolts = [], streams = [], includes, topologySource }: Flux,
  document: Document,
): void {
  const fix = includes ? 'Copy the spouts and bolts of the included files into this one.' : 'Add it.';
  const refuse = (path: Path, detail: string) => wrongAt(document, path, detail);
  if (topologySource)
    throw refuse(['topologySource'], "This topology is built by Java code. Run it, and use Storm UI's JSON instead.");
  if (spouts.length + bolts.length === 0) throw refuse(['includes'], `The file has no spout or bolt. ${fix}`);
  const ids = new Set([...spouts, ...bolts].map(({ id }) => id));
  streams.forEach((stream, at) => {
    for (const end of ['from', 'to'] as const)
      if (!ids.has(stream[end]) && !(end === 'from' && stream.from === SYSTEM))
        throw refuse(['streams', at, end], `No spout or bolt is ${quote(stream[end])}. ${fix}`);
  });
}

export function readFlux(source: Source): Topology {
  const { document } = source;
  const flux = conform(Flux, document, document.value);
  checkWhole(flux, document);
  const files = flux.includes?.map(({ file }) => file) ?? [];
  if (files.length > 0)
    source.warn('includes-not-read', `The included files were not read: ${quoteSome(files)}.`, files);
  const ackers = ackersOf(source, flux);
  const workerMemoryMb = workerMemoryOf(flux);
  warnOfConfig(source, flux, workerMemoryMb !== undefined);
  warnOfVertices(source, flux);
  // Ticks come from inside the receiver's own worker.
  const streams = flux.streams?.filter(({ from }) => from !== SYSTEM) ?? [];
  return defined({
    workerMemoryMb,
    workers: flux.config?.['topology.workers'],
    components: [...componentsOf(flux), ...ackers],
    streams: streams.map(({ from, to, grouping }) => ({ from, to, grouping: grouping.type })),
  });
}
