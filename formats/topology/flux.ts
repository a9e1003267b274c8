// A topology in Storm's Flux YAML. Its `components` are Java objects that it builds, not spouts or bolts.
import { z } from 'zod';
import { Id } from '../../schemas/primitives.ts';
import type { Topology } from '../../schemas/topology.ts';
import { conform, type Document, type Path, wrongAt } from '../input/document.ts';
import { defined, numeric, perhaps } from '../input/foreign.ts';
import { quote, quoteSome } from '../input/refuse.ts';
import type { Source } from '../input/source.ts';
import { Executors, Load, reservationOf, StormGrouping } from './storm.ts';

const PLACEHOLDER = 'This is a placeholder, which Flux fills in from a properties file. Put its value in';

/** A field that Berth needs, so that it cannot be left for Flux to fill in. */
const settled = <T>(schema: z.ZodType<T>): z.ZodType<T> =>
  z
    .unknown()
    .refine((value) => typeof value !== 'string' || !/\$\{/.test(value), PLACEHOLDER)
    .pipe(schema);
const setting = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> => perhaps(settled(schema));

const Vertex = z.object({
  id: Id,
  parallelism: setting(numeric(Executors)),
  numTasks: setting(Load),
  cpuLoad: setting(Load),
  onHeapMemoryLoad: setting(Load),
  offHeapMemoryLoad: setting(Load),
});
const Flux = z.object({
  config: perhaps(
    z.object({
      'topology.workers': setting(numeric(z.int().min(1))),
      'topology.max.task.parallelism': setting(numeric(Executors)),
      'topology.component.cpu.pcore.percent': setting(Load),
      'topology.component.resources.onheap.memory.mb': setting(Load),
      'topology.component.resources.offheap.memory.mb': setting(Load),
    }),
  ),
  spouts: perhaps(z.array(Vertex)),
  bolts: perhaps(z.array(Vertex)),
  streams: perhaps(z.array(z.object({ from: Id, to: Id, grouping: z.object({ type: settled(StormGrouping) }) }))),
  includes: perhaps(z.array(z.object({ file: z.string() }))),
  topologySource: z.unknown().optional(),
});
type Flux = z.infer<typeof Flux>;

function componentsOf({ spouts = [], bolts = [], config }: Flux): Topology['components'] {
  return [...spouts, ...bolts].map(
    ({ id, parallelism = 1, numTasks, cpuLoad, onHeapMemoryLoad, offHeapMemoryLoad }) => ({
      id,
      // Storm starts no executor without a task.
      parallelism: Math.min(
        parallelism,
        Math.ceil(numTasks || Infinity),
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
      if (!ids.has(stream[end]))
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
  return defined({
    workers: flux.config?.['topology.workers'],
    components: componentsOf(flux),
    streams: (flux.streams ?? []).map(({ from, to, grouping }) => ({ from, to, grouping: grouping.type })),
  });
}
