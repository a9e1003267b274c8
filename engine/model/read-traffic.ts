import { sum } from 'd3-array';
import type { Snapshot, Flow as WireFlow } from '../../schemas/traffic.ts';
import { counted, listed, quote } from '../lib/words.ts';
import type { Findings } from './findings.ts';
import type { Flow, FlowEnd, Pairs, TaskRange, Traffic } from './model.ts';
import { LEVEL_INDEX } from './network.ts';
import { idsOf, type Job, rangeOf } from './read-job.ts';
import { readLoad } from './read-load.ts';
import { cellsInUse } from './size.ts';

export interface TrafficContext {
  readonly job: Job;
  readonly findings: Findings;
  /** Whether cost counts bytes. */
  readonly weighBytes: boolean;
  /** What needs the size of every message, in words; null when nothing does. */
  readonly bytesNeededBy: string | null;
}

class PairList {
  count = 0;
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly rate: Float64Array;
  readonly bytes: Float64Array;

  constructor(room: number) {
    this.from = new Int32Array(room);
    this.to = new Int32Array(room);
    this.rate = new Float64Array(room);
    this.bytes = new Float64Array(room);
  }

  add(from: number, to: number, rate: number, bytes: number): void {
    const at = this.count++;
    this.from[at] = from;
    this.to[at] = to;
    this.rate[at] = rate;
    this.bytes[at] = bytes;
  }

  finish(weighBytes: boolean): Pairs {
    const { count } = this;
    const rate = this.rate.subarray(0, count);
    const bytes = this.bytes.subarray(0, count);
    const weight = weighBytes ? rate.map((each, i) => each * bytes[i]) : rate;
    return { count, from: this.from.subarray(0, count), to: this.to.subarray(0, count), rate, bytes, weight };
  }
}

/** `at` is the snapshot's pointer. */
export function readTraffic(snapshot: Snapshot, at: string, context: TrafficContext): Traffic {
  const given = snapshot.flows ?? [];
  const list = new PairList(given.length + cellsInUse(snapshot));
  const flows: Flow[] = [];
  const others = readPlainPairs(given, list, context);
  for (const index of others) {
    const flow = readFlow(given[index], `${at}/flows/${index}`, context);
    if (!flow) continue;
    if (flow.from.count > 1 || flow.to.count > 1) flows.push(flow);
    else list.add(flow.from.first, flow.to.first, flow.rate, flow.bytes);
  }
  if (snapshot.matrix) readMatrix(snapshot.matrix, `${at}/matrix`, list, context);
  warnOfIdleFields(
    others.map((index) => given[index]),
    context,
  );
  const pairs = list.finish(context.weighBytes);
  return {
    pairs,
    flows,
    sourceRate: snapshot.sourceRate ?? null,
    localAcker: readLocalAcker(snapshot, at, context),
    ...readLoad(snapshot, at, { pairs, flows }, context),
  };
}

function readLocalAcker(
  { localAcker }: Snapshot,
  at: string,
  { job, findings }: TrafficContext,
): TaskRange | undefined {
  if (localAcker === undefined) return undefined;
  const component = job.components.find(({ id }) => id === localAcker);
  if (!component) findings.unknown(`${at}/localAcker`, 'component', localAcker, idsOf(job.components));
  return component;
}

/** Takes the faultless flows between two tasks, which may be very many, and returns the positions of the rest. */
function readPlainPairs(given: readonly WireFlow[], list: PairList, context: TrafficContext): number[] {
  const { names } = context.job;
  const needsBytes = context.bytesNeededBy !== null;
  const others: number[] = [];
  for (let index = 0; index < given.length; index++) {
    const flow = given[index];
    const from = names.get(flow.from) ?? -1;
    const to = names.get(flow.to) ?? -1;
    const plain = from >= 0 && to >= 0 && !flow.fromShares && !flow.toShares && !flow.within;
    if (!plain || (needsBytes && flow.bytes === undefined)) others.push(index);
    else if (flow.rate > 0) list.add(from, to, flow.rate, flow.bytes ?? NaN);
  }
  return others;
}

function readFlow(given: WireFlow, at: string, context: TrafficContext): Flow | null {
  const { rate, bytes = NaN, routing = 'fixed' } = given;
  const within = readWithin(given.within, at, context.findings);
  const from = readEnd(given, 'from', at, context);
  const to = readEnd(given, 'to', at, context);
  if (rate > 0) requireBytes(given.bytes, at, context);
  if (!from?.count || !to?.count || rate === 0) return null;
  return { from, to, rate, bytes, weight: context.weighBytes ? rate * bytes : rate, routing, within };
}

function readWithin(given: WireFlow['within'], at: string, findings: Findings): Flow['within'] {
  const levels = typeof given === 'object' ? given : [given ?? 'worker'];
  const misplaced = levels.findIndex((level, i) => i > 0 && LEVEL_INDEX[level] <= LEVEL_INDEX[levels[i - 1]]);
  if (misplaced >= 0)
    findings.fault(
      `${at}/within/${misplaced}`,
      `${quote(levels[misplaced])} would never be tried after ${quote(levels[misplaced - 1])}. List each block once, smallest first.`,
    );
  return levels;
}

export function requireBytes(bytes: number | undefined, at: string, context: TrafficContext): void {
  if (bytes !== undefined || context.bytesNeededBy === null) return;
  context.findings.fault(`${at}/bytes`, `${context.bytesNeededBy} needs the mean size of a message. Give \`bytes\`.`);
}

function readEnd(flow: WireFlow, side: 'from' | 'to', at: string, { job, findings }: TrafficContext): FlowEnd | null {
  const name = flow[side];
  const named = job.names.get(name);
  if (named === undefined) {
    findings.unknown(`${at}/${side}`, 'task or component', name, job.names.keys());
    return null;
  }
  const { first, count } = rangeOf(job, named);
  const weights = side === 'from' ? flow.fromShares : flow.toShares;
  if (!weights) return { first, count, shares: null };
  const pointer = `${at}/${side}Shares`;
  if (weights.length !== count) {
    const misfit = `It has ${counted(weights.length, 'weight')}, but ${quote(name)} has ${counted(count, 'task')}.`;
    findings.fault(pointer, `${misfit} Give one for each task.`);
    return null;
  }
  checkWeights(weights, flow.rate, pointer, findings);
  if (weights.every((weight) => weight === weights[0])) return { first, count, shares: null };
  const total = sum(weights);
  return { first, count, shares: new Float64Array(weights).map((weight) => weight / total) };
}

export function checkWeights(weights: readonly number[], rate: number, pointer: string, findings: Findings): void {
  if (rate > 0 && weights.length > 0 && !weights.some(Boolean))
    findings.fault(pointer, 'Every weight is 0. Make one positive, or leave them out for equal shares.');
}

function readMatrix(
  { tasks, rates, bytes }: NonNullable<Snapshot['matrix']>,
  at: string,
  list: PairList,
  context: TrafficContext,
): void {
  const { findings } = context;
  const taskAt = readMatrixTasks(tasks, at, context);
  const misfit = (found: number, what: string): string =>
    `It has ${counted(found, what)}, but \`tasks\` lists ${tasks.length}. Give one for each task.`;
  if (rates.length !== tasks.length) findings.fault(`${at}/rates`, misfit(rates.length, 'row'));
  const before = list.count;
  rates.forEach((row, i) => {
    if (row.length !== tasks.length) findings.fault(`${at}/rates/${i}`, misfit(row.length, 'rate'));
    else for (let j = 0; j < row.length; j++) if (row[j] > 0) list.add(taskAt[i], taskAt[j], row[j], bytes ?? NaN);
  });
  if (list.count > before) requireBytes(bytes, at, context);
}

function readMatrixTasks(ids: readonly string[], at: string, { job, findings }: TrafficContext): Int32Array {
  const seen = new Set<number>();
  return Int32Array.from(ids, (id, i) => {
    const named = job.names.get(id);
    if (named === undefined) {
      findings.unknown(`${at}/tasks/${i}`, 'task', id, job.tasks.ids);
      return 0;
    }
    const { first, count } = rangeOf(job, named);
    if (count !== 1)
      findings.fault(
        `${at}/tasks/${i}`,
        `${quote(id)} is a component. List its tasks, or send its traffic in \`flows\`.`,
      );
    else if (seen.has(first))
      findings.fault(`${at}/tasks/${i}`, `${quote(id)} is listed twice. Merge its rows and columns.`);
    else seen.add(first);
    return first;
  });
}

function warnOfIdleFields(flows: readonly WireFlow[], { job, findings }: TrafficContext): void {
  const empty = new Set(job.components.filter(({ count }) => count === 0).map(({ id }) => id));
  const ends = empty.size === 0 ? [] : flows.flatMap(({ from, to, rate }) => (rate > 0 ? [from, to] : []));
  const unheard = [...new Set(ends.filter((name) => empty.has(name)))];
  if (unheard.length > 0)
    findings.warn('empty-component', `Flows to or from ${listed(unheard)} are left out: no tasks run there.`, unheard);
  const senders = [
    ...new Set(flows.filter((flow) => flow.within && flow.routing !== 'sticky').map(({ from }) => from)),
  ];
  if (senders.length > 0)
    findings.warn(
      'within-without-sticky',
      `Flows from ${listed(senders)} give \`within\`, which has no effect unless \`routing\` is "sticky".`,
      senders,
    );
}
