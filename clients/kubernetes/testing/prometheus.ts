// A real Prometheus, which scrapes counters shaped like Istio's for the shops' flows.
import { once } from 'node:events';
import { createServer } from 'node:http';
import getPort from 'get-port';
import type { ControlPlane } from './control-plane.ts';
import { FLOWS } from './shops.ts';

const SHARES = {
  istio_request_bytes_sum: 0.1,
  istio_response_bytes_sum: 0.4,
  istio_tcp_sent_bytes_total: 0.3,
  istio_tcp_received_bytes_total: 0.2,
};

/** Each sample carries its time, so the rate between two of them is exact. */
function exposition(startedAt: number) {
  const now = Date.now();
  const lines = Object.entries(SHARES).flatMap(([metric, share]) =>
    FLOWS.flatMap(({ shop, from, to, bytes }) =>
      ['source', 'destination'].map(
        (reporter) =>
          `${metric}{reporter="${reporter}",source_workload_namespace="${shop}",source_workload="${from}",` +
          `destination_workload_namespace="${shop}",destination_workload="${to}"} ` +
          `${(bytes * share * (now - startedAt)) / 1000} ${now}\n`,
      ),
    ),
  );
  return lines.join('');
}

export async function startPrometheus(plane: ControlPlane) {
  const startedAt = Date.now() - 3_600_000;
  const mesh = createServer((_, response) => response.end(exposition(startedAt))).listen(0, '127.0.0.1');
  await once(mesh.unref(), 'listening');
  const port = await getPort({ host: '127.0.0.1' });
  const targets = [`127.0.0.1:${mesh.address().port}`];
  const config = { scrape_configs: [{ job_name: 'mesh', scrape_interval: '2s', static_configs: [{ targets }] }] };
  plane.startDaemon('prometheus', [
    `--config.file=${plane.file('prometheus.yml', config)}`,
    `--web.listen-address=127.0.0.1:${port}`,
  ]);
  return `http://127.0.0.1:${port}`;
}
