// From Prometheus's series to flows, with each message counted once.
import { sum } from 'd3-array';
import type { TrafficFileOptions } from '../../../schemas/files.ts';
import { LIMITS } from '../../../schemas/limits.ts';
import type { Flow } from '../../../schemas/traffic.ts';
import { startsAsJson } from '../../input/document.ts';
import { quoteSome, unreadable } from '../../input/refuse.ts';
import type { Source } from '../../input/source.ts';
import { flowOfBytes } from '../amounts.ts';
import { ofOneCluster } from './clusters.ts';
import { parseExposition, startsWithSample } from './exposition.ts';
import { endsOf, hasEnds, KEEP_OWNERS, type Mesh, meshOf, type Role, rolesOf } from './meshes.ts';
import { parseQueryResult } from './query.ts';
import { rateReader } from './rates.ts';
import { countedOnce, warnOfDoubleCounts } from './reporters.ts';
import type { Series } from './series.ts';

interface Pair {
  readonly from: string;
  readonly to: string;
  readonly series: Series[];
}

function pairsOf(source: Source, all: readonly Series[], mesh: Mesh): Pair[] {
  const pairs = new Map<string, Pair>();
  const cutOff = new Set<string>();
  let fix = '';
  for (const series of all) {
    const [from, to] = endsOf(series, mesh);
    if (from === undefined || to === undefined) {
      // Linkerd's inbound series never name the sender, and repeat what it has counted.
      if (series.labels.get('direction') === 'inbound') continue;
      cutOff.add(from ?? to ?? 'unknown');
      if (series.labels.get('dst_namespace')) fix = ` ${KEEP_OWNERS}`;
      continue;
    }
    if (Math.max(from.length, to.length) > LIMITS.idLength)
      throw series.refuse(`A name is over ${LIMITS.idLength} characters.`);
    const key = JSON.stringify([from, to]);
    if (!pairs.get(key)?.series.push(series)) pairs.set(key, { from, to, series: [series] });
  }
  const names = [...cutOff];
  if (names.length > 0)
    source.warn('unknown-ends', `Traffic between ${quoteSome(names)} and an unnamed end was left out.${fix}`, names);
  return [...pairs.values()];
}

function flowsOfPair(source: Source, { from, to }: Pair, total: (role: Role) => number | undefined): Flow[] {
  const [rate, payload, stream] = [total('messages'), total('payload'), total('stream')];
  const loose = rate ? stream : (payload ?? stream) === undefined ? undefined : (payload ?? 0) + (stream ?? 0);
  const counted = { from, to, rate: rate ?? 0, ...(rate && payload !== undefined && { bytes: payload / rate }) };
  if (!loose) return [counted];
  return [...(rate ? [counted] : []), flowOfBytes(source, from, to, loose)];
}

export function readPrometheus(source: Source, options: TrafficFileOptions): Flow[] {
  const isJson = startsAsJson(source.text) && !startsWithSample(source);
  const all = isJson ? parseQueryResult(source) : parseExposition(source);
  if (all.length === 0) throw unreadable('The file has no series. Check the query, and its time range.');
  const mesh = meshOf(all, options);
  const present = new Set(all.filter((series) => hasEnds(series, mesh)).map(({ metric }) => metric));
  const roles = rolesOf(present, mesh, options);
  const counted = all.filter(({ metric }) => roles.has(metric));
  const local = (mesh.name ?? options.clusterName) ? ofOneCluster(counted, options.clusterName) : counted;
  const wanted = mesh.select?.(source, local) ?? local;
  source.observer = mesh.name;
  const bucket = wanted.find(({ labels }) => labels.has('le') || labels.has('quantile'));
  if (bucket)
    throw bucket.refuse("A histogram's buckets overlap, so they cannot be added. Use its _count or its _sum.");
  warnOfDoubleCounts(source, wanted, options);
  const rateOf = rateReader(source, wanted, options);
  const pairs = pairsOf(source, wanted, mesh);
  if (pairs.length === 0) throw unreadable('No series has both its ends inside the mesh. Check the query.');
  return pairs.flatMap((pair) =>
    flowsOfPair(source, pair, (role) => {
      const series = countedOnce(
        pair.series.filter(({ metric }) => roles.get(metric) === role),
        options,
      );
      return series.length > 0 ? sum(series, (each) => rateOf(each)) : undefined;
    }),
  );
}
