import type { Calibration, Costs } from '../../schemas/calibration.ts';
import type { Prediction } from '../../schemas/prediction.ts';
import { type Model, NOWHERE, type Placement } from '../model/model.ts';
import { analyseTightestSnapshot, type LoadAnalysis } from './analysis.ts';
import { assumptionsOf, reasonFor, rounded } from './caveats.ts';
import { DEFAULT_COSTS } from './costs.ts';
import { latencyOf, utilisationOf } from './forecast.ts';

const FIGURES = ['throughput', 'latencyMs', 'cpu', 'link'] as const;

const figure = (value: number | null | undefined): number | null =>
  typeof value === 'number' && Number.isFinite(value) ? rounded(value) : null;

/** How the job would run under this placement. A figure that the inputs cannot support is null, with its reason. */
export function predict(
  model: Model,
  { slotOf }: Placement,
  calibration: Calibration | null = model.calibration,
): Prediction {
  if (slotOf.length === 0) return nothing('The job has no tasks.');
  if (slotOf.includes(NOWHERE)) return nothing('Some tasks are not placed, so the job cannot run as it was observed.');
  const costs = calibration?.costs ?? DEFAULT_COSTS;
  const analysis = analyseTightestSnapshot(model, slotOf, costs);
  const { features, headroom } = analysis;
  const observed = !model.estimated;
  const throughput = figure(features && features.sourceRate * headroom);
  const latencyMs = figure(features && observed && headroom > 1 ? latencyOf(features, costs, 1) : null);
  const utilisation = utilisationByNode(analysis, costs);
  const isNull = {
    throughput: throughput === null,
    latencyMs: latencyMs === null,
    cpu: utilisation.some((node) => node.cpu === null),
    link: utilisation.some((node) => node.link === null),
  };
  return {
    throughput,
    latencyMs,
    bottleneck: bottleneckOf(analysis, costs),
    sourceRate: figure(observed ? analysis.sourceRate : null),
    headroom: figure(observed && analysis.nodes ? headroom : null),
    snapshot: analysis.snapshot,
    utilisation,
    missing: FIGURES.filter((name) => isNull[name]).map((name) => ({
      figure: name,
      reason: reasonFor(name, analysis),
    })),
    assumptions: assumptionsOf(analysis, costs, calibration !== null),
    calibrated: calibration !== null,
    intervals: {
      throughput: intervalOf(throughput, calibration?.throughput),
      latencyMs: intervalOf(latencyMs, calibration?.latency),
    },
    ...(calibration && { calibration }),
  };
}

function nothing(reason: string): Prediction {
  return {
    throughput: null,
    latencyMs: null,
    bottleneck: null,
    sourceRate: null,
    headroom: null,
    snapshot: 0,
    utilisation: [],
    missing: FIGURES.map((name) => ({ figure: name, reason })),
    assumptions: [],
    calibrated: false,
    intervals: { throughput: null, latencyMs: null },
  };
}

function intervalOf(value: number | null, fit?: Calibration['latency']): Prediction['intervals']['latencyMs'] {
  if (value === null || !fit?.observations) return null;
  return { low: rounded(value / fit.spread), high: rounded(value * fit.spread) };
}

function bottleneckOf(
  { bottleneck, headroom, nodes, situation: { model } }: LoadAnalysis,
  costs: Costs,
): Prediction['bottleneck'] {
  // While the tasks' work is unknown, a link is only known to be the bottleneck once it is full.
  if (!bottleneck || (!nodes && (headroom > 1 || model.estimated))) return null;
  const { ids } = bottleneck.kind === 'task' ? model.tasks : model.nodes;
  const utilisation = model.estimated ? 1 : rounded(utilisationOf(bottleneck, costs));
  return { kind: bottleneck.kind, id: ids[bottleneck.index], utilisation };
}

function utilisationByNode(analysis: LoadAnalysis, costs: Costs): Prediction['utilisation'] {
  const { model, slotOf } = analysis.situation;
  const used = new Uint8Array(model.nodes.count);
  for (let task = 0; task < slotOf.length; task++) used[model.slots.node[slotOf[task]]] = 1;
  return model.nodes.ids.flatMap((node, index) => {
    if (!used[index]) return [];
    const cores = model.estimated ? null : analysis.nodes?.[index];
    const link = model.estimated ? null : analysis.links?.[index];
    return {
      node,
      cpu: figure(cores && utilisationOf(cores, costs)),
      link: figure(link?.station && utilisationOf(link.station, costs)),
      sentMbps: figure(link && link.sentMbps * costs.linkScale),
      receivedMbps: figure(link && link.receivedMbps * costs.linkScale),
    };
  });
}
