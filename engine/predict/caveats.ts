import type { Costs } from '../../schemas/calibration.ts';
import type { Prediction } from '../../schemas/prediction.ts';
import { NOWHERE } from '../model/model.ts';
import type { LoadAnalysis } from './analysis.ts';

type Figure = Prediction['missing'][number]['figure'];

const ESTIMATED = 'The rates were estimated, not observed. Send `traffic`.';
const NO_SOURCE = 'Messages have no source: everything that sends also receives.';

export const rounded = (value: number, digits = 5): number => Number(value.toPrecision(digits));

function unknownWork({ unknownWork, situation }: LoadAnalysis): string | null {
  if (unknownWork.length === 0) return null;
  const some = unknownWork.length < situation.model.components.length;
  const others = unknownWork.length > 1 ? ` and ${unknownWork.length - 1} more` : '';
  const subject = some ? `"${unknownWork[0].id}"${others}` : 'the tasks';
  return `The work of ${subject} is not known. Send observed \`cpu\` with the traffic, or give components a \`serviceMs\`.`;
}

function noThroughput(analysis: LoadAnalysis): string {
  if (analysis.bottleneck && analysis.nodes)
    return `${NO_SOURCE} Give the snapshot a \`sourceRate\`, or read \`headroom\` in its place.`;
  return unknownWork(analysis) ?? 'No task, node or link of known capacity has any load.';
}

function noLatency(analysis: LoadAnalysis): string {
  const { model, stages } = analysis.situation;
  if (model.estimated) return ESTIMATED;
  if (analysis.nodes && !stages) return `${NO_SOURCE} So they have no path to time.`;
  if (!analysis.features) return noThroughput(analysis);
  return 'The placement cannot sustain the observed rate with room to spare, so queues grow until the source is held back.';
}

/** Why each of these figures is null. */
export function reasonFor(figure: Figure, analysis: LoadAnalysis): string {
  if (figure === 'throughput') return noThroughput(analysis);
  if (figure === 'latencyMs') return noLatency(analysis);
  if (analysis.situation.model.estimated) return ESTIMATED;
  if (figure === 'cpu') return unknownWork(analysis) ?? 'Nodes have no `cores`, or none that are free.';
  return analysis.links ? 'Some nodes have no `networkMbps`.' : 'Flows that leave their node have no `bytes`.';
}

function workAssumption({ situation: { model, traffic } }: LoadAnalysis): string {
  if (!traffic.cpu)
    return '`serviceMs` is all CPU and includes no serialisation. A source or acker without it does no work.';
  if (!model.current)
    return 'Without `current`, observed CPU is taken to include no serialisation, which understates throughput.';
  return model.current.slotOf.includes(NOWHERE)
    ? 'Observed CPU includes the serialisation under `current`; a task with no place there serialised all its messages.'
    : 'Observed CPU includes the serialisation under `current`, so only the difference is added.';
}

export function assumptionsOf(analysis: LoadAnalysis, costs: Costs, calibrated: boolean): string[] {
  const { model, stages } = analysis.situation;
  const { othersCores, othersSentMbps, othersReceivedMbps } = model.nodes;
  const isShared = othersSentMbps.some(Boolean) || othersReceivedMbps.some(Boolean);
  const links = `A link carries ${rounded(costs.linkScale, 3)} bytes for each byte of a message, and ${isShared ? 'the traffic of others that `busy` gives' : "no other job's traffic"}.`;
  if (!analysis.nodes) return analysis.links ? [links] : [];
  const acker = stages && stages.acker >= 0 ? model.tasks.component[stages.of.indexOf(stages.acker)] : -1;
  const unrated = analysis.links?.some((link) => !link.station && link.sentMbps + link.receivedMbps > 0) ?? true;
  return [
    'Every flow, and the work of every task, grows in proportion to the source rate.',
    workAssumption(analysis),
    `A message that leaves its worker takes ${rounded(costs.workerHopCpuUs, 3)} µs of CPU, ${rounded(costs.byteCpuNs, 3)} ns ` +
      `a byte and ${rounded(costs.workerHopMs, 3)} ms, ${calibrated ? 'as fitted to this job' : 'as on Apache Storm'}.`,
    analysis.situation.before &&
      `Up to ${rounded(costs.workerCores, 2)} cores of each worker's observed CPU go on its connections, ` +
        `${rounded(costs.flushCores, 2)} on small batches, and ${rounded(costs.idleCores, 2)} of each task's on polling. ` +
        'None of these grows with the rate.',
    !model.settings.spill &&
      'The senders of a `local` flow keep to the receivers in their worker, or else the nearest.',
    analysis.situation.traffic.localAcker &&
      "Every ack goes to the worker of its message's source, if an acker is there.",
    'A task is one thread, unless it reserves or was seen to use more than one core.',
    unrated ? 'Links whose speed or load is not known never fill.' : links,
    model.nodes.cores[0] === Infinity && 'Nodes never run out of cores.',
    othersCores.some(Boolean) &&
      "Other jobs' load stays as it was observed. A full node is shared in proportion to demand.",
    model.estimated && 'Rates were estimated from the streams: each component sends on as much as it receives.',
    acker >= 0 && `"${model.components[acker].id}" confirms messages to their source. Latency includes that.`,
    stages?.feedback && 'Latency counts each cycle once.',
  ].filter((text) => typeof text === 'string');
}
