import { range, sum } from 'd3-array';
import { CsrBuilder, type CsrMatrix, transpose } from '../lib/csr-matrix.ts';
import { postorder } from '../lib/depth-first.ts';
import type { SentAndReceived, TaskVolumes } from '../measure/traffic.ts';
import type { Model, Traffic } from '../model/model.ts';

const NONE = -1;
const LEAST_FROM_SOURCES = 0.005;

/** The job as a pipeline. A stage is a component, or a task where components show no direction. */
export interface Stages {
  /** By task. */
  readonly of: Int32Array;
  /** By stage: 1 where messages enter the job. */
  readonly isSource: Uint8Array;
  /** The stage that closes a cycle by confirming messages to their source, as Storm's ackers do; else -1. */
  readonly acker: number;
  /** What the sources send, a second. */
  readonly sourceRate: number;
  /** By stage: how often the mean message is handed to it on its way. */
  readonly arrivals: Float64Array;
  /** By stage: how often the mean message is served by it. Differs from `arrivals` only for sources. */
  readonly visits: Float64Array;
  /** True when a cycle other than the acker's was cut open. */
  readonly feedback: boolean;
}

/** Null when messages have no source, as among the ranks of an MPI program. */
export function stagesOf(model: Model, traffic: Traffic, byTask: SentAndReceived<TaskVolumes>): Stages | null {
  const { component, count } = model.tasks;
  const byComponent = trace(component, inputsOf(traffic, component, model.components.length));
  if (byComponent || traffic.flows.length > 0 || model.components.length === count || !tasksHaveSources(byTask))
    return byComponent;
  const itself = component.map((_, task) => task);
  return trace(itself, inputsOf(traffic, itself, count));
}

/** A mesh whose pairs are each listed once has a corner that only sends, but too little to be its source. */
function tasksHaveSources({ sent, received }: SentAndReceived<TaskVolumes>): boolean {
  return sum(sent.all, (rate, task) => (received.all[task] === 0 ? rate : 0)) > LEAST_FROM_SOURCES * sum(sent.all);
}

/** A row for each stage: the other stages that send to it, with their rates. */
function inputsOf({ pairs, flows }: Traffic, stageOf: Int32Array, stages: number): CsrMatrix {
  const builder = new CsrBuilder(stages > 1 ? pairs.count + flows.length : 0);
  const add = (from: number, to: number, rate: number): void => {
    if (stageOf[from] !== stageOf[to]) builder.add(stageOf[to], stageOf[from], rate);
  };
  for (let pair = 0; pair < pairs.count; pair++) add(pairs.from[pair], pairs.to[pair], pairs.rate[pair]);
  for (const { from, to, rate } of flows) add(from.first, to.first, rate);
  return builder.build(stages, stages);
}

const inDegree = ({ start }: CsrMatrix, stage: number): number => start[stage + 1] - start[stage];

/**
 * An acker hears from more stages than any other does, and answers only stages that it hears from and that have no
 * other input. Those pass their messages on, which tells them from a service that merely answers its caller.
 */
function findAcker(inputs: CsrMatrix): number {
  const stages = inputs.start.length - 1;
  let hub = 0;
  for (let stage = 1; stage < stages; stage++) if (inDegree(inputs, stage) > inDegree(inputs, hub)) hub = stage;
  const heard = new Set(inputs.column.subarray(inputs.start[hub], inputs.start[hub + 1]));
  const answered = new Set<number>();
  for (let stage = 0; stage < stages; stage++)
    if (inDegree(inputs, stage) === 1 && inputs.column[inputs.start[stage]] === hub && heard.has(stage))
      answered.add(stage);
  for (const stage of heard)
    for (let at = inputs.start[stage]; at < inputs.start[stage + 1]; at++)
      if (answered.has(inputs.column[at])) return hub;
  return NONE;
}

/** Stages upstream first, by a depth-first walk from the sources. An edge that runs against this order is feedback. */
function downstreamOrder({ start, column }: CsrMatrix, isSource: Uint8Array, acker: number): number[] {
  const sources = range(isSource.length).filter((stage) => isSource[stage]);
  const seen = new Set([...sources, acker]);
  const receiversOf = (stage: number): Int32Array => column.subarray(start[stage], start[stage + 1]);
  return sources.flatMap((source) => postorder(source, receiversOf, seen)).reverse();
}

function trace(of: Int32Array, inputs: CsrMatrix): Stages | null {
  if (inputs.column.length === 0) return null;
  const outputs = transpose(inputs, inputs.start.length - 1);
  const acker = findAcker(inputs);
  const isSource = new Uint8Array(inputs.start.length - 1).map((_, stage) => {
    const onlyAcked = inDegree(inputs, stage) === 1 && inputs.column[inputs.start[stage]] === acker;
    return inDegree(outputs, stage) > 0 && (inDegree(inputs, stage) === 0 || onlyAcked) ? 1 : 0;
  });
  const order = downstreamOrder(outputs, isSource, acker);
  const { visits, sent, feedback } = walkUpstream(inputs, order);
  const sourceRate = sent.reduce((sum, rate, stage) => (isSource[stage] ? sum + rate : sum), 0);
  if (sourceRate === 0) return null;
  if (acker !== NONE) visits[acker] = 1;
  const arrivals = visits.map((count, stage) => (inDegree(inputs, stage) > 0 ? count : 0));
  return { of, isSource, acker, sourceRate, arrivals, visits, feedback };
}

/** Follows the messages that end at each stage back to their sources, and counts the stages that they passed. */
function walkUpstream(
  inputs: CsrMatrix,
  order: readonly number[],
): { visits: Float64Array; sent: Float64Array; feedback: boolean } {
  const stages = inputs.start.length - 1;
  const rank = new Int32Array(stages).fill(stages);
  for (const [position, stage] of order.entries()) rank[stage] = position;
  const sent = new Float64Array(stages);
  const passed = new Float64Array(stages);
  let ended = 0;
  let feedback = false;
  for (const stage of order.toReversed()) {
    let received = 0;
    for (let at = inputs.start[stage]; at < inputs.start[stage + 1]; at++) {
      const sender = rank[inputs.column[at]];
      if (sender < rank[stage]) received += inputs.value[at];
      else if (sender < stages) feedback = true;
    }
    const ending = Math.max(0, received - sent[stage]);
    ended += ending;
    passed[stage] += ending;
    for (let at = inputs.start[stage]; at < inputs.start[stage + 1]; at++) {
      const sender = inputs.column[at];
      if (rank[sender] >= rank[stage]) continue;
      sent[sender] += inputs.value[at];
      passed[sender] += (passed[stage] * inputs.value[at]) / received;
    }
  }
  return { visits: passed.map((count) => (ended > 0 ? count / ended : 0)), sent, feedback };
}
