// One Prometheus may hold several clusters, whose workloads have the same names.
import { quote, quoteSome, unreadable } from '../../input/refuse.ts';
import type { Series } from './series.ts';

/** Istio's pair, Beyla's label, and the usual external label of a shared Prometheus. */
const CLUSTER_LABELS = [['source_cluster', 'destination_cluster'], ['k8s_cluster_name'], ['cluster']];

const clustersOf = ({ labels }: Series, names: readonly string[]): string[] =>
  names.map((name) => labels.get(name) ?? '').filter((value) => value !== '' && value !== 'unknown');

/** The series with both ends in the wanted cluster. It need not be named when there is only one. */
export function ofOneCluster(all: readonly Series[], wanted: string | undefined): readonly Series[] {
  const found = (series: readonly Series[], names: readonly string[]): string[] =>
    [...new Set(series.flatMap((each) => clustersOf(each, names)))].sort();
  const naming = CLUSTER_LABELS.filter((names) => wanted !== undefined && found(all, names).includes(wanted));
  if (wanted !== undefined && naming.length === 0)
    throw unreadable(
      `No series is of the cluster ${quote(wanted)}. They name: ${quoteSome(found(all, CLUSTER_LABELS.flat()), 16) || 'none'}.`,
    );
  const kept = all.filter((series) => clustersOf(series, naming.flat()).every((cluster) => cluster === wanted));
  const several = CLUSTER_LABELS.map((names) => found(kept, names)).find((clusters) => clusters.length > 1);
  if (!several) return kept;
  const fix = wanted === undefined ? 'Set the option `clusterName` to one' : 'Select one in the query';
  throw unreadable(`The series are of several clusters: ${quoteSome(several, 16)}. ${fix}.`);
}
