import { group, sum } from 'd3-array';
import type { AdviceRequest, ComponentLoad } from '../../schemas/advice.ts';
import type { Component, Stream } from '../../schemas/topology.ts';
import { quote } from '../lib/words.ts';
import { Findings } from '../model/findings.ts';
import { orderFrom } from './order.ts';

/** A component with its measurements and its streams. */
export interface Stage {
  readonly id: string;
  readonly component: Component;
  readonly load: ComponentLoad;
  readonly parallelism: number;
  /** Messages processed a second, over all of its tasks. */
  readonly rate: number;
  readonly inputs: StageEdge[];
  /** A source's incoming streams, such as Storm's acks. They are traffic, but do not set its rate. */
  readonly replies: StageEdge[];
  readonly outputs: StageEdge[];
}

export interface StageEdge {
  readonly stream: Stream;
  readonly from: Stage;
  readonly to: Stage;
  /** Messages a second as observed. A broadcast counts once, however many tasks receive it. */
  rate: number;
}

export interface StageGraph {
  readonly stages: readonly Stage[];
  /** Every stage after all that feed it, except by a stream that leads back. */
  readonly downstream: readonly Stage[];
  /** Those taken for sources because nothing else feeds their cycles. */
  readonly assumedSources: readonly Stage[];
}

type PerTask = number | readonly number[] | undefined;
const listOf = (value: PerTask): readonly number[] => (typeof value === 'object' ? value : [value ?? 0]);
export const mean = (value: PerTask): number => sum(listOf(value)) / listOf(value).length;
export const peak = (value: PerTask): number => listOf(value).reduce((most, each) => Math.max(most, each), 0);
export const isSource = (stage: Stage): boolean => stage.inputs.length === 0;
export const incoming = (stage: Stage): StageEdge[] => [...stage.inputs, ...stage.replies];
export const isBroadcast = (edge: StageEdge): boolean => edge.stream.grouping === 'all';

const SOURCE_FIELDS = ['targetRate', 'backlog', 'backlogGrowth', 'partitions'] as const;

/** Takes a request whose topology has passed `checkInput`. */
export function readGraph(request: AdviceRequest): StageGraph {
  const findings = new Findings();
  const byId = readStages(request, findings);
  findings.refuseIfFaulty();
  connect(request, byId);
  const graph = ordered([...byId.values()]);
  for (const [index, { id }] of request.load.entries()) {
    const stage = byId.get(id);
    if (stage)
      checkLoad(stage, byId, (detail, field) => findings.fault(`/load/${index}/${field}`, `${quote(id)} ${detail}`));
  }
  rateEdges(request, graph.stages, findings);
  findings.refuseIfFaulty();
  return graph;
}

function readStages({ topology, load: loads }: AdviceRequest, findings: Findings): Map<string, Stage> {
  const known = new Set(topology.components.map((component) => component.id));
  const loadOf = new Map<string, ComponentLoad>();
  for (const [index, load] of loads.entries()) {
    if (!known.has(load.id)) findings.unknown(`/load/${index}/id`, 'component', load.id, known);
    if (loadOf.has(load.id)) findings.fault(`/load/${index}/id`, `${quote(load.id)} has two entries. Keep one.`);
    loadOf.set(load.id, load);
  }
  const stages = new Map<string, Stage>();
  for (const [index, component] of topology.components.entries()) {
    const { id, tasks, parallelism = tasks?.length ?? 1 } = component;
    const load = loadOf.get(id);
    const fault = (detail: string): void => findings.fault(`/topology/components/${index}`, `${quote(id)} ${detail}`);
    if (parallelism === 0) fault('has no tasks, so nothing is known of it. Leave it out.');
    if (!load) fault('has no entry in `load`. Add one, with its `rate`.');
    else
      stages.set(id, {
        id,
        component,
        load,
        parallelism,
        rate: sum(listOf(load.rate)),
        inputs: [],
        replies: [],
        outputs: [],
      });
  }
  return stages;
}

function connect({ topology }: AdviceRequest, byId: ReadonlyMap<string, Stage>): void {
  for (const stream of topology.streams ?? []) {
    const [from, to] = [byId.get(stream.from), byId.get(stream.to)];
    if (!from || !to) continue;
    const edge = { stream, from, to, rate: 0 };
    from.outputs.push(edge);
    (to.load.source ? to.replies : to.inputs).push(edge);
  }
}

/** A cycle that nothing feeds is entered at a stage that has a source's fields, or else at its first. */
function ordered(stages: readonly Stage[]): StageGraph {
  const looksLikeSource = ({ load }: Stage): boolean => SOURCE_FIELDS.some((field) => load[field] !== undefined);
  const { downstream, entries } = orderFrom(stages.filter(isSource), [...stages.filter(looksLikeSource), ...stages]);
  for (const { inputs, replies } of entries) for (const edge of inputs.splice(0)) replies.push(edge);
  return { stages, downstream, assumedSources: entries };
}

function checkLoad(
  stage: Stage,
  byId: ReadonlyMap<string, Stage>,
  report: (detail: string, field: string) => void,
): void {
  const { load, parallelism } = stage;
  for (const field of ['rate', 'busy', 'backPressured', 'queue'] as const) {
    const values = load[field];
    if (Array.isArray(values) && values.length !== parallelism)
      report(
        `has ${parallelism} tasks, but ${values.length} values of \`${field}\`. Give one for each task, or one number.`,
        field,
      );
  }
  for (const field of SOURCE_FIELDS)
    if (load[field] !== undefined && !isSource(stage))
      report(
        `has inputs, and only a source has \`${field}\`. Leave it out, or set \`source\` if they are acks.`,
        field,
      );
  const namesake = load.slotSharingGroup === undefined ? undefined : byId.get(load.slotSharingGroup);
  if (namesake && namesake.load.slotSharingGroup === undefined)
    report(
      `is in a group with the name of ${quote(namesake.id)}, which is not in it. Rename the group.`,
      'slotSharingGroup',
    );
  if (parallelism > (load.keyGroups ?? Infinity)) report('cannot have more tasks than key groups.', 'keyGroups');
  if ((load.minParallelism ?? 1) > Math.min(load.maxParallelism ?? Infinity, load.keyGroups ?? Infinity))
    report('has a `minParallelism` above its `maxParallelism` or `keyGroups`.', 'minParallelism');
}

/** What a receiver processes beyond its stated streams is shared among the others by what their senders emit. */
function rateEdges({ streamRates = [] }: AdviceRequest, stages: readonly Stage[], findings: Findings): void {
  const keyOf = ({ from, to }: Stream): string => JSON.stringify([from, to]);
  const unclaimed = group(stages.flatMap(incoming).reverse(), (edge) => keyOf(edge.stream));
  const stated = new Set<StageEdge>();
  const copies = (edge: StageEdge): number => (isBroadcast(edge) ? edge.to.parallelism : 1);
  for (const [index, entry] of streamRates.entries()) {
    const edge = unclaimed.get(keyOf(entry))?.pop();
    if (!edge)
      findings.fault(
        `/streamRates/${index}`,
        `No stream is left from ${quote(entry.from)} to ${quote(entry.to)}. Give one rate for each stream of the topology.`,
      );
    else stated.add(Object.assign(edge, { rate: entry.rate / copies(edge) }));
  }
  const emitted = ({ from }: StageEdge): number => from.load.outRate ?? from.rate;
  for (const stage of stages) {
    const inputs = incoming(stage);
    const open = inputs.filter((edge) => !stated.has(edge));
    const rest = Math.max(0, stage.rate - sum(inputs.map((edge) => edge.rate * copies(edge))));
    const offered = sum(open.map((edge) => emitted(edge) * copies(edge)));
    for (const edge of open)
      edge.rate = rest * (offered > 0 ? emitted(edge) / offered : 1 / open.length / copies(edge));
  }
}
