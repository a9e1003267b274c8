// Puts a draft together into the request of a run.
import { rollup } from 'd3-array';
import type { Cluster } from '../../../schemas/cluster.ts';
import { LIMITS } from '../../../schemas/limits.ts';
import type { Assignment } from '../../../schemas/plan-request.ts';
import type { Labels } from '../../../schemas/resource.ts';
import { type Draft, type EqualNodes, trafficQuestion } from './draft.ts';
import { fieldsOf, givesTraffic, type Input, type Request, standsAlone } from './inputs.ts';

const numberIn = (text: string, scale = 1): number | undefined => (text === '' ? undefined : Number(text) * scale);

export function equalCluster({ nodes, slots, racks, cores, memoryGb, networkMbps, price }: EqualNodes): Cluster {
  const [count, rackCount] = [Math.min(Number(nodes), LIMITS.nodes), Number(racks)];
  return {
    nodes: Array.from({ length: count }, (_, index) => ({
      id: `node-${index + 1}`,
      rack: rackCount > 1 ? String(Math.floor((index * rackCount) / count) + 1) : undefined,
      slots: Number(slots),
      cores: numberIn(cores),
      memoryMb: numberIn(memoryGb, 1024),
      networkMbps: numberIn(networkMbps),
      pricePerHour: numberIn(price),
    })),
  };
}

/** The nodes that a placement names, with as many slots as it uses and otherwise like the equal ones. */
export function clusterUnder(current: readonly Assignment[], fields: EqualNodes): Cluster {
  const [like] = equalCluster({ ...fields, nodes: '1', racks: '1' }).nodes;
  const slotsOf = rollup(
    current,
    (held) => held.reduce((most, { slot }) => Math.max(most, slot + 1), like.slots ?? 1),
    ({ node }) => node,
  );
  return { nodes: Array.from(slotsOf, ([id, slots]) => ({ ...like, id, slots })) };
}

const partOf = (input: Input): Partial<Request> => input.outcome?.content?.part ?? {};

/** Each snapshot of traffic, with the input that gave it. */
const snapshotsOf = (inputs: readonly Input[]) =>
  inputs.filter(givesTraffic).flatMap((input) => [partOf(input).traffic ?? []].flat().map((part) => ({ input, part })));

/** What the files and the edits give. */
export function givenBy({ inputs, edits }: Draft): Partial<Request> {
  const fields = inputs.flatMap((input) => fieldsOf(input).map((field) => [field, partOf(input)[field]]));
  const snapshots = snapshotsOf(inputs).map(({ part }) => part);
  const traffic = snapshots.length > 1 ? snapshots : snapshots[0];
  return { ...Object.fromEntries(fields), traffic, ...edits };
}

/** By JSON pointer into the request: the input that gave that part. */
export function sourcesOf({ inputs, edits }: Draft): [pointer: string, input: Input][] {
  if (inputs.some(standsAlone)) return [['', inputs[0]]];
  const snapshots = snapshotsOf(inputs);
  const isOwn = (field: string) => field !== 'traffic' && !(field in edits);
  return [
    ...inputs.flatMap((input) =>
      fieldsOf(input)
        .filter(isOwn)
        .map((field): [string, Input] => [`/${field}`, input]),
    ),
    ...snapshots.map(({ input }, at): [string, Input] => [snapshots.length > 1 ? `/traffic/${at}` : '/traffic', input]),
  ];
}

/** Why the draft cannot be sent yet, or null. */
export function obstacle(draft: Draft): string | null {
  const { inputs, reading } = draft;
  if (reading.length > 0 || inputs.some(({ isReading }) => isReading)) return 'Reading…';
  const broken = inputs.find(({ outcome }) => !outcome?.content);
  if (broken) return `Put ${broken.file.name} right, or remove it.`;
  const alone = inputs.find(standsAlone);
  if (alone) return inputs.length > 1 ? `${alone.file.name} goes with no other file. Remove it, or the others.` : null;
  if (trafficQuestion(draft)) return 'Say whether the new traffic replaces the old.';
  const { traffic, topology } = givenBy(draft);
  return traffic || topology ? null : 'Add traffic or a topology to begin.';
}

export const nameOf = ({ inputs, title }: Draft, given: Labels): string | undefined =>
  given.name ?? (title ?? (inputs.find(givesTraffic) ?? inputs.at(0))?.file.name)?.slice(0, LIMITS.idLength);

export function requestOf(draft: Draft): Request {
  const given = givenBy(draft);
  return { ...given, name: nameOf(draft, given), cluster: given.cluster ?? equalCluster(draft.equalNodes) };
}
