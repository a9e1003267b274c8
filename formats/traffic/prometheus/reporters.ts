// A message may be counted at both its ends, and each count scraped by two servers. Only one count of it is kept.
import { group } from 'd3-array';
import type { TrafficFileOptions } from '../../../schemas/files.ts';
import { quoteSome } from '../../input/refuse.ts';
import type { Source } from '../../input/source.ts';
import type { Series } from './series.ts';

/** Values by which a label of any name, such as `reporter` or `span_kind`, says which end did the counting. */
const SIDES = {
  source: /^(span_kind_)?(source|client|sender|caller|producer|outbound|egress)$/i,
  destination: /^(span_kind_)?(destination|server|receiver|callee|consumer|inbound|ingress)$/i,
};
/** The labels that tell apart the servers of a highly available Prometheus. */
const REPLICA_LABELS = ['prometheus_replica', '__replica__'];

const valuesOf = (series: readonly Series[], label: string): string[] =>
  [...new Set(series.map(({ labels }) => labels.get(label) ?? ''))].filter(Boolean).sort();

const having = (series: readonly Series[], label: string, value: string | undefined): readonly Series[] =>
  value === undefined ? series : series.filter(({ labels }) => labels.get(label) === value);

/** Istio counts at each proxy that a message passes, and Linkerd in each direction and at each side of a proxy. */
function byMeshLabels(series: readonly Series[], reporter: string): readonly Series[] {
  const preferences = {
    reporter: [reporter, 'source', 'waypoint', 'destination'],
    direction: ['outbound'],
    peer: ['dst'],
  };
  return Object.entries(preferences).reduce((kept, [label, values]) => {
    const present = valuesOf(kept, label);
    const best = values.find((value) => present.includes(value));
    return having(kept, label, best);
  }, series);
}

function bySide(series: readonly Series[], side: keyof typeof SIDES): readonly Series[] {
  const other = SIDES[side === 'source' ? 'destination' : 'source'];
  const names = new Set(series.flatMap(({ labels }) => [...labels.keys()]));
  return [...names].reduce((kept, label) => {
    const hasSide = kept.some(({ labels }) => SIDES[side].test(labels.get(label) ?? ''));
    return hasSide ? kept.filter(({ labels }) => !other.test(labels.get(label) ?? '')) : kept;
  }, series);
}

/** Takes the series of one sender and one receiver. */
export function countedOnce(series: readonly Series[], { reporter = 'source' }: TrafficFileOptions): readonly Series[] {
  if (series.length < 2) return series;
  const kept = REPLICA_LABELS.reduce(
    (rest, label) => having(rest, label, valuesOf(rest, label)[0]),
    bySide(byMeshLabels(series, reporter), reporter),
  );
  const reporters = [...new Set(kept.map(({ labels }) => labels.get('reporter') || 'no one named'))].sort();
  if (reporters.length > 1)
    throw kept[0].refuse(
      `This flow is reported by ${quoteSome(reporters)}, which may have counted the same messages. ` +
        'Select one `reporter` in the query, or sum that label away if their counts add up.',
    );
  return kept;
}

export function warnOfDoubleCounts(source: Source, all: readonly Series[], { reporter }: TrafficFileOptions): void {
  const isUnsure = ({ labels }: Series): boolean =>
    source.observer !== 'hubble' && labels.has('source_workload') && !labels.has('reporter');
  if (reporter === undefined && all.some(isUnsure))
    source.warn(
      'reporter-unknown',
      'Istio counts a message at both its ends, and these series do not say whose count they are. Unless the query ' +
        'chose one, rates are doubled. Keep `reporter` in its `sum by`, or set the option `reporter` to the one it chose.',
    );
  const replicated = all.filter(({ labels }) => labels.has('replica'));
  const rest = ({ labels }: Series): string => JSON.stringify([...labels].filter(([name]) => name !== 'replica'));
  if (group(replicated, rest).size < replicated.length)
    source.warn(
      'replicas-added',
      'Series that differ only in the label `replica` were added. If those are replicas of Prometheus itself, ' +
        'rates are too high: select one in the query.',
    );
}
