// Asks Berth for each vertex's parallelism, and applies it through Flink's adaptive scheduler.

import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'd3-array';
import { CommandError, EXIT } from '../cli/failure.ts';
import { counted } from '../cli/numbers.ts';
import type { Schemas } from '../typescript/index.ts';
import { hasEnded, isProcessing, type Requirements } from './answers.ts';
import { type Flink, FlinkError } from './flink.ts';
import type { Observation } from './observe/observation.ts';
import type { Vertex } from './observe/rates.ts';

type Advice = Schemas['StoredAdvice'];
type Stream = Schemas['Stream'];

const POLL_MS = 500;
const GROUPINGS = new Map<string, Stream['grouping']>([
  ['HASH', 'fields'],
  ['REBALANCE', 'shuffle'],
  ['RESCALE', 'shuffle'],
  ['SHUFFLE', 'shuffle'],
  ['FORWARD', 'forward'],
  ['BROADCAST', 'all'],
  ['GLOBAL', 'global'],
]);

function streamsInto({ id, inputs }: Vertex): Stream[] {
  const bySender = new Map(inputs.map(({ from, shipStrategy }) => [from, GROUPINGS.get(shipStrategy) ?? 'custom']));
  return [...bySender].map(([from, grouping]) => ({ from, to: id, grouping }));
}

function loadOf(vertex: Vertex): Schemas['ComponentLoad'] {
  const { id, inputs, subtasks, maxParallelism } = vertex;
  const busy = subtasks.flatMap((subtask) => subtask.busy ?? []);
  const isKeyed = inputs.some(({ shipStrategy }) => shipStrategy === 'HASH');
  return {
    id,
    rate: inputs.length === 0 ? vertex.rate : subtasks.map(({ inRate }) => inRate),
    outRate: sum(subtasks.map(({ outRate }) => outRate)),
    busy: busy.length === subtasks.length ? busy : undefined,
    backPressured: subtasks.map(({ backPressured }) => backPressured),
    backlog: vertex.backlog ?? undefined,
    backlogGrowth: vertex.backlogGrowth ?? undefined,
    ...(isKeyed ? { keyGroups: maxParallelism } : { maxParallelism }),
    slotSharingGroup: vertex.group,
  };
}

export const adviceRequest = (vertices: readonly Vertex[]): Schemas['NewAdvice'] => ({
  topology: {
    components: vertices.map(({ id, subtasks }) => ({ id, parallelism: subtasks.length })),
    streams: vertices.flatMap(streamsInto),
  },
  load: vertices.map(loadOf),
});

/** A lower bound is never raised, so that the job can still run on fewer slots when it loses a TaskManager. */
export function requirementsFor(
  vertices: readonly Vertex[],
  sizes: readonly number[],
  now: Requirements,
): Requirements {
  const bounds = ({ flinkId }: Vertex, upperBound: number): Requirements[string] => ({
    parallelism: { lowerBound: Math.min(now[flinkId]?.parallelism.lowerBound ?? 1, upperBound), upperBound },
  });
  return Object.fromEntries(vertices.map((vertex, at) => [vertex.flinkId, bounds(vertex, sizes[at])]));
}

/** Short of slots, Flink would accept the request and quietly run the job at a lower parallelism. */
async function checkSlots(flink: Flink, held: number, needed: number): Promise<void> {
  const configuration = await flink.configuration();
  const { obtainable } = await flink.slots(configuration);
  if (needed <= held + obtainable) return;
  const lacking = counted(needed - held - obtainable, 'slot');
  const [state, fix] = configuration.startsTaskManagers
    ? ['to be had', `Raise \`slotmanager.number-of-slots.max\` by ${lacking}`]
    : ['free', `Add ${lacking}`];
  throw new CommandError(
    `Nothing was changed: the advice needs ${counted(needed, 'slot')}, and the job has ${held} with ${obtainable} more ` +
      `${state}. ${fix}, or lower --target-rate.`,
    EXIT.pastLimits,
  );
}

async function presentRequirements(flink: Flink, job: string): Promise<Requirements> {
  try {
    return await flink.requirements(job);
  } catch (error) {
    if (!(error instanceof FlinkError) || error.isTransient) throw error;
    const fix =
      'Nothing was changed: rescaling needs a streaming job on a cluster with `jobmanager.scheduler: adaptive`.';
    throw new CommandError([fix, error.message], EXIT.failed);
  }
}

async function waitForSizes(flink: Flink, id: string, wanted: Requirements, seconds: number): Promise<void> {
  for (const deadline = performance.now() + seconds * 1000; performance.now() < deadline; await sleep(POLL_MS)) {
    const job = await flink.job(id);
    if (!job || hasEnded(job))
      throw new CommandError(`The job is ${job?.state ?? 'gone'} after the rescale. See Flink's log.`, EXIT.failed);
    const isSized = job.vertices.every((vertex) => vertex.parallelism === wanted[vertex.id]?.parallelism.upperBound);
    if (isSized && isProcessing(job)) return;
  }
  throw new CommandError(
    `Flink accepted the new parallelism, but is not running at it after ${seconds} s. The request stands: ` +
      'Flink may be waiting for slots, a checkpoint or the end of its cooldown.',
    EXIT.failed,
  );
}

export async function rescale(flink: Flink, observation: Observation, advice: Advice, seconds: number): Promise<void> {
  const { job, vertices, slots } = observation;
  if (advice.warnings.some(({ code }) => code === 'target-estimated'))
    throw new CommandError(
      'Nothing was changed: a source is held back and reports no backlog, so the rate it needs is a guess. ' +
        'Give --target-rate.',
    );
  const sizes = advice.components.map(({ parallelism }) => parallelism);
  const wanted = requirementsFor(vertices, sizes, await presentRequirements(flink, job.id));
  await checkSlots(flink, slots.length, advice.needs.workers);
  await flink.require(job.id, wanted);
  await waitForSizes(flink, job.id, wanted, seconds);
}
