import { least } from 'd3-array';
import type { Costs } from '../../schemas/calibration.ts';
import type { Features } from '../../schemas/observation.ts';
import type { Component, Model, Traffic } from '../model/model.ts';
import { DEFAULT_COSTS } from './costs.ts';
import { crossingsOf, unsizedShare } from './crossings.ts';
import { headroomOf } from './forecast.ts';
import { type MessagePath, pathOf } from './path.ts';
import { asRouted } from './routing.ts';
import { componentsOfUnknownWork, type Situation, serviceDemandOf } from './service-demand.ts';
import { Shortlist } from './shortlist.ts';
import { stagesOf } from './stages.ts';
import {
  addAmounts,
  coresFor,
  emptyStation,
  forEachThread,
  type LinkLoad,
  type LocatedStation,
  linksOf,
  nodeDemands,
  nodeStation,
} from './stations.ts';

/** Links are still rated when at most this share of the messages on them has no size. */
const UNSIZED_SHARE = 0.01;

/** The placement as an open queueing network under one snapshot: threads, nodes' cores and links are its stations. */
export interface LoadAnalysis {
  readonly snapshot: number;
  readonly situation: Situation;
  readonly unknownWork: readonly Component[];
  readonly sourceRate: number | null;
  /** By node. Null when the work of some component, or the size of the messages, is not known. */
  readonly nodes: readonly (LocatedStation | null)[] | null;
  readonly links: readonly LinkLoad[] | null;
  readonly bottleneck: LocatedStation | null;
  /** Of the bottleneck; Infinity without one. */
  readonly headroom: number;
  /** Null when the inputs support no throughput. */
  readonly features: Features | null;
}

/** The analysis at the model's own costs. */
export const analyseLoad = (model: Model, slotOf: Int32Array): LoadAnalysis =>
  analyseTightestSnapshot(model, slotOf, model.calibration?.costs ?? DEFAULT_COSTS);

/** The analysis of the snapshot with the least headroom. Every task must have a slot. */
export function analyseTightestSnapshot(model: Model, slotOf: Int32Array, costs: Costs): LoadAnalysis {
  let tightest = analyseSnapshot(model, slotOf, 0, costs);
  for (let snapshot = 1; snapshot < model.snapshots.length; snapshot++) {
    const analysis = analyseSnapshot(model, slotOf, snapshot, costs);
    const known = Number(analysis.nodes !== null) - Number(tightest.nodes !== null);
    if (known > 0 || (known === 0 && analysis.headroom < tightest.headroom)) tightest = analysis;
  }
  return tightest;
}

function situationOf(model: Model, slotOf: Int32Array, observed: Traffic): Situation {
  const traffic = asRouted(model, slotOf, observed);
  const seenUnder = traffic.cpu && model.current;
  const timed = traffic.cpu !== null || model.components.some((component) => component.serviceMs !== null);
  const now = crossingsOf(model, slotOf, traffic);
  return {
    model,
    slotOf,
    traffic,
    stages: timed ? stagesOf(model, traffic, now) : null,
    now,
    before: seenUnder ? crossingsOf(model, seenUnder.slotOf, asRouted(model, seenUnder.slotOf, observed)) : null,
  };
}

function analyseSnapshot(model: Model, slotOf: Int32Array, snapshot: number, costs: Costs): LoadAnalysis {
  const situation = situationOf(model, slotOf, model.snapshots[snapshot]);
  const { stages, traffic, now } = situation;
  const unknownWork = componentsOfUnknownWork(situation);
  const cpu = unknownWork.length === 0 ? analyseCpu(situation, costs) : null;
  const sized = unsizedShare(model, slotOf, traffic, now) <= UNSIZED_SHARE;
  const links = sized ? linksOf(situation, cpu?.path ?? null) : null;
  const busiestLinks = new Shortlist('link', costs);
  for (const { station } of links ?? []) if (station?.work) busiestLinks.add(station);
  const stations = [...(cpu?.stations ?? []), ...busiestLinks.stations()];
  const { bottleneck, headroom } = firstToFill(stations, costs);
  const sourceRate = traffic.sourceRate ?? stages?.sourceRate ?? null;
  const features =
    cpu && bottleneck && sourceRate
      ? { sourceRate, stations, job: cpu.job, cores: cpu.cores, path: cpu.path?.totals ?? null }
      : null;
  return {
    snapshot,
    situation,
    unknownWork,
    sourceRate,
    nodes: cpu?.nodes ?? null,
    links,
    bottleneck,
    headroom,
    features,
  };
}

function analyseCpu(
  situation: Situation,
  costs: Costs,
): {
  nodes: (LocatedStation | null)[];
  stations: LocatedStation[];
  job: LocatedStation;
  cores: number;
  path: MessagePath | null;
} {
  const service = serviceDemandOf(situation);
  const path = situation.stages && pathOf(situation, situation.stages, service);
  const demands = nodeDemands(situation, service, path);
  const nodes = demands.map((demand) => nodeStation(demand, coresFor(demand, situation.model)));
  const job = emptyStation('node', -1);
  const cores = nodes.reduce(
    (sum, node) => (node?.tasks ? sum + coresFor(demands[node.index], situation.model) : sum),
    0,
  );
  for (const demand of demands) addAmounts(job, demand, 1 / (cores || 1));
  const busiestNodes = new Shortlist('node', costs);
  for (const station of nodes) if (station?.tasks) busiestNodes.add(station);
  const busiestThreads = new Shortlist('task', costs);
  forEachThread(situation, service, path, (station) => busiestThreads.add(station));
  return { nodes, stations: [...busiestNodes.stations(), ...busiestThreads.stations()], job, cores, path };
}

function firstToFill(stations: readonly LocatedStation[], costs: Costs): Pick<LoadAnalysis, 'bottleneck' | 'headroom'> {
  const fillable = stations.filter((station) => station.index >= 0 && headroomOf(station, costs) < Infinity);
  const bottleneck = least(fillable, (station) => headroomOf(station, costs)) ?? null;
  return { bottleneck, headroom: bottleneck ? headroomOf(bottleneck, costs) : Infinity };
}
