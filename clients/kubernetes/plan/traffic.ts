// Who talks to whom, from Prometheus or from a file.
import { type Reading, readTraffic } from '../../../formats/index.ts';
import { TrafficFileOptions } from '../../../schemas/files.ts';
import type { Snapshot } from '../../../schemas/traffic.ts';
import { CommandError, EXIT } from '../../cli/failure.ts';
import { parsing, readInput } from '../../cli/files.ts';
import { knownQueries, ownQuery } from './queries.ts';

export interface TrafficFlags extends Omit<TrafficFileOptions, 'format'> {
  traffic?: string;
  trafficFormat?: TrafficFileOptions['format'];
  prometheus?: string;
  window: string;
  query?: string;
}

const QUERY_MS = 120_000;
const NO_SERIES = /"result":\s*\[\s*\]/;

async function ask(address: string, query: string): Promise<Uint8Array> {
  if (!/^https?:\/\/[^/@?#]+(\/[^?#]*)?$/i.test(address) || !URL.canParse(address))
    throw new CommandError('--prometheus must be an address like http://localhost:9090, with no password in it.');
  const token = process.env.PROMETHEUS_TOKEN?.trim();
  if (token && !/^[!-~]+$/.test(token)) throw new CommandError('PROMETHEUS_TOKEN has a stray character in it.');
  try {
    const response = await fetch(`${address.replace(/\/$/, '')}/api/v1/query?${new URLSearchParams({ query })}`, {
      headers: token ? { authorization: `Bearer ${token}` } : {},
      signal: AbortSignal.timeout(QUERY_MS),
    });
    // A query that it refuses comes back as JSON with the reason, which the reader reports.
    if (response.headers.get('content-type')?.includes('json')) return new Uint8Array(await response.arrayBuffer());
    throw new Error(`it answered ${response.status}, and not in JSON`);
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new CommandError(`Cannot query Prometheus at ${address}: ${message}.`, EXIT.unreachable);
  }
}

export async function loadTraffic(flags: TrafficFlags): Promise<Reading<Snapshot>> {
  const { traffic, prometheus, unit } = flags;
  const options = Object.fromEntries(Object.entries(flags).filter(([name]) => name in TrafficFileOptions.shape));
  if (traffic !== undefined && prometheus === undefined) {
    const { name, bytes, fileName } = await readInput(traffic);
    return parsing(name, () => readTraffic(bytes, { ...options, fileName, format: flags.trafficFormat }), 'traffic');
  }
  if (prometheus === undefined || traffic !== undefined)
    throw new CommandError('Give the traffic with either --prometheus <address> or --traffic <file>.');
  for (const query of flags.query === undefined ? knownQueries(flags.window) : [ownQuery(flags.query)]) {
    const answer = await ask(prometheus, query.promql);
    if (flags.query === undefined && NO_SERIES.test(new TextDecoder().decode(answer))) continue;
    const known = flags.query === undefined && { values: 'rates' as const, unit: query.unit };
    const read = () => readTraffic(answer, { ...options, format: 'prometheus', unit: unit ?? query.unit, ...known });
    return parsing('Prometheus', read, 'traffic');
  }
  throw new CommandError(
    `Prometheus has no metrics of Istio, Linkerd, Beyla, a service graph or Hubble for the last ${flags.window}. ` +
      'Give a longer --window, or a --query of your own.',
  );
}
