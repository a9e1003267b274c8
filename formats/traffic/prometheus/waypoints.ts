// In Istio's ambient mode a waypoint reports client to server, while ztunnel reports the two hops that the bytes take.
import { rollup } from 'd3-array';
import type { Source } from '../../input/source.ts';
import type { Series } from './series.ts';

const endOf = ({ labels }: Series, end: 'source' | 'destination'): string =>
  `${labels.get(`${end}_workload_namespace`)}/${labels.get(`${end}_workload`)}`;

const isByWaypoint = ({ labels }: Series): boolean => labels.get('reporter') === 'waypoint';

/** Drops a waypoint's own count wherever the hops through it are there. */
export function withoutShortcuts(source: Source, all: readonly Series[]): readonly Series[] {
  if (!all.some(isByWaypoint)) return all;
  const hops = rollup(
    all.filter((series) => !isByWaypoint(series)),
    (own) => new Set(own.map((series) => endOf(series, 'destination'))),
    (series) => endOf(series, 'source'),
  );
  const hasHops = (series: Series): boolean =>
    [...(hops.get(endOf(series, 'source')) ?? [])].some((via) => hops.get(via)?.has(endOf(series, 'destination')));
  const kept = all.filter((series) => !isByWaypoint(series) || !hasHops(series));
  if (kept.some(isByWaypoint))
    source.warn(
      'waypoint-hops',
      'Some traffic is reported only by a waypoint, and was read as going straight from client to server. For the ' +
        'hops through the waypoint, query `istio_tcp_sent_bytes_total` and `istio_tcp_received_bytes_total` too.',
    );
  return kept;
}
