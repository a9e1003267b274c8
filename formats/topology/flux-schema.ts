// The parts of a Flux file that Berth reads.
import { z } from 'zod';
import { Id } from '../../schemas/primitives.ts';
import { numeric, perhaps } from '../input/foreign.ts';
import { MOST_HEAP } from './settings.ts';
import { Executors, Load, StormGrouping } from './storm.ts';

const PLACEHOLDER = 'This is a placeholder, which Flux fills in from a properties file. Put its value in';

export const isPlaceholder = (value: unknown): boolean => typeof value === 'string' && value.includes('${');

/** A field that Berth needs, so that it cannot be left for Flux to fill in. */
const settled = <T>(schema: z.ZodType<T>): z.ZodType<T> =>
  z
    .unknown()
    .refine((value) => !isPlaceholder(value), PLACEHOLDER)
    .pipe(schema);
const setting = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> => perhaps(settled(schema));
/** A field that Berth can do without. It is named in a warning if it is a placeholder. */
const ifSettled = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> =>
  z.preprocess((value) => (isPlaceholder(value) ? undefined : value), perhaps(schema)).optional();

export const Vertex = z.looseObject({
  id: Id,
  parallelism: setting(numeric(Executors)),
  numTasks: setting(Load),
  cpuLoad: setting(Load),
  onHeapMemoryLoad: setting(Load),
  offHeapMemoryLoad: setting(Load),
});
/** The fields with which Flux builds a Java object. */
export const OBJECT_FIELDS = ['className', 'constructorArgs', 'properties', 'configMethods', 'factory', 'factoryArgs'];
export const Config = z.looseObject({
  'topology.workers': setting(numeric(z.int().min(1))),
  'topology.max.task.parallelism': setting(numeric(Executors)),
  'topology.tasks': ifSettled(Load),
  'topology.acker.executors': ifSettled(numeric(Executors)),
  'topology.ras.acker.executors.per.worker': ifSettled(numeric(Executors)),
  'topology.acker.cpu.pcore.percent': ifSettled(Load),
  'topology.acker.resources.onheap.memory.mb': ifSettled(Load),
  'topology.acker.resources.offheap.memory.mb': ifSettled(Load),
  [MOST_HEAP]: ifSettled(Load),
  'topology.component.cpu.pcore.percent': setting(Load),
  'topology.component.resources.onheap.memory.mb': setting(Load),
  'topology.component.resources.offheap.memory.mb': setting(Load),
});
export const Flux = z.object({
  config: perhaps(Config),
  spouts: perhaps(z.array(Vertex)),
  bolts: perhaps(z.array(Vertex)),
  streams: perhaps(z.array(z.object({ from: Id, to: Id, grouping: z.object({ type: settled(StormGrouping) }) }))),
  includes: perhaps(z.array(z.object({ file: z.string() }))),
  topologySource: z.unknown().optional(),
});
export type Flux = z.infer<typeof Flux>;
