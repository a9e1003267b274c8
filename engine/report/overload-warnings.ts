import { max, sum } from 'd3-array';
import type { Warning } from '../../schemas/plan.ts';
import { exceeds } from '../lib/tolerance.ts';
import { counted, figure, percent, quote, warning } from '../lib/words.ts';
import { linkOverloadsOf } from '../measure/links.ts';
import { cpuLimitOf, peakCoresOf } from '../measure/overload.ts';
import type { Model, Placement } from '../model/model.ts';
import { left } from '../model/read-cluster.ts';
import type { Measured } from './metrics.ts';
import { withinWhatOutranks } from './outranking.ts';
import type { Author } from './rating.ts';

type Placed = Pick<Measured, 'running' | 'placement'>;

export const overloadWarnings = (measured: Placed, author: Author): Warning[] => [
  ...cpuWarnings(measured, author),
  ...linkWarnings(measured, author),
];

function cpuWarnings({ running: model, placement }: Placed, author: Author): Warning[] {
  const { nodes, settings } = model;
  const peak = peakCoresOf(model, placement.slotOf);
  const peakTotal = max(model.snapshots, ({ cpu }) => sum(cpu ?? [])) ?? 0;
  const over = [...peak.keys()].filter((node) => exceeds(peak[node], cpuLimitOf(model, node)));
  if (over.length === 0) return [];
  over.sort((a, b) => peak[b] * cpuLimitOf(model, a) - peak[a] * cpuLimitOf(model, b) || a - b);
  const chosen = new Set(Array.from(placement.workers, (slot) => model.slots.node[slot]));
  const cores = sum(chosen, (node) => Math.min(nodes.cores[node], left(nodes.allCores[node], nodes.othersCores[node])));
  const cause = exceeds(
    peakTotal,
    sum(chosen, (node) => cpuLimitOf(model, node)),
  )
    ? `The job uses ${figure(peakTotal)} cores and its workers' nodes have ${figure(cores)} free: it needs more cores or more workers.`
    : `Its workers' nodes have enough cores in all, but the load is not spread evenly enough over them.${causeOf(model, placement, author)}`;
  const [worst] = over;
  const others = nodes.othersCores[worst] > 0 ? `, and other jobs use ${figure(nodes.othersCores[worst])}` : '';
  const detail =
    `Observed CPU passes ${percent(settings.maxUtilisation)} of the free cores on ${counted(over.length, 'node')}; ` +
    `${quote(nodes.ids[worst])} uses ${figure(peak[worst])} of ${figure(nodes.cores[worst])}${others}. ${cause}`;
  const ids = over.map((node) => nodes.ids[node]);
  return [warning('over-utilised', detail, ids)];
}

function linkWarnings({ running: model, placement }: Placed, author: Author): Warning[] {
  const { ids, networkMbps } = model.nodes;
  const over = linkOverloadsOf(model, placement.slotOf);
  if (over.length === 0) return [];
  over.sort((a, b) => b.mbps / networkMbps[b.node] - a.mbps / networkMbps[a.node]);
  const [{ node, mbps }] = over;
  const detail =
    `Traffic passes ${percent(model.settings.maxUtilisation)} of the link on ${counted(over.length, 'node')}; ` +
    `${quote(ids[node])} is ${figure(mbps)} Mb/s over that, on a link of ${figure(networkMbps[node])}.` +
    `${causeOf(model, placement, author)} It needs faster links, more nodes or smaller messages.`;
  return [
    warning(
      'over-utilised-link',
      detail,
      over.map((each) => ids[each.node]),
    ),
  ];
}

const causeOf = (model: Model, placement: Placement, author: Author): string =>
  author === 'auto'
    ? ` No placement with less overload was found${withinWhatOutranks('overload', model, placement)}.`
    : '';
