// The scheduler extender. It has no filter and binds nothing, so at worst a pod is placed as if it were not there.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import { reportFailure } from '../../cli/failure.ts';
import { interruptibly } from '../../cli/interrupt.ts';
import { counted } from '../../cli/numbers.ts';
import { note } from '../../cli/output.ts';
import { connect, type KubeApi } from '../cluster/api.ts';
import { Informer, scoped } from '../cluster/informer.ts';
import { PODS } from '../cluster/inventory.ts';
import type { ClusterFlags } from '../cluster/kubeconfig.ts';
import { ConfigMap, Pod } from '../cluster/objects.ts';
import { workloadIdOf } from '../cluster/workloads.ts';
import { type Layout, PlanConfigMap, readLayout } from './layout.ts';
import { Ranker } from './ranker.ts';

export interface ExtenderFlags extends ClusterFlags {
  host: string;
  port: number;
  configMap: string;
}

/** Scores are whole numbers up to this. A fraction would void the answer. */
const TOP_SCORE = 10;
const MAX_BODY_BYTES = 64 * 2 ** 20;
const CATCH_UP_MS = 200;
const RETRY_MS = 1000;
const IDLE_MS = 60_000;

/** The scheduler sends `NodeNames` under `nodeCacheCapable`, and otherwise `Nodes`. */
const Question = z.object({
  Pod,
  NodeNames: z.array(z.string()).nullish(),
  Nodes: z.object({ items: z.array(z.object({ metadata: z.object({ name: z.string() }) })) }).nullish(),
});

export function extenderApp(choose: (pod: Pod, candidates: string[]) => Promise<string | undefined>): Hono {
  return new Hono()
    .get('/healthz', (context) => context.text('ok'))
    .post('/prioritize', bodyLimit({ maxSize: MAX_BODY_BYTES }), async (context) => {
      const { data } = Question.safeParse(await context.req.json().catch(() => undefined));
      if (!data) return context.text("Send kube-scheduler's ExtenderArgs: a Pod, with NodeNames or Nodes.", 400);
      const node = await choose(
        data.Pod,
        data.NodeNames ?? data.Nodes?.items.map(({ metadata }) => metadata.name) ?? [],
      );
      return context.json(node ? [{ Host: node, Score: TOP_SCORE }] : []);
    });
}

/** Tells `--apply` that its plan is in force. It evicts nothing before that. */
async function acknowledge(
  api: KubeApi,
  configMap: PlanConfigMap,
  plans: Informer<ConfigMap>,
  signal: AbortSignal,
): Promise<void> {
  let acknowledged: string | undefined;
  function unacknowledged(): Layout | undefined {
    const layout = readLayout(plans.all()[0]);
    return layout?.id === acknowledged ? undefined : layout;
  }
  while (!signal.aborted) {
    try {
      const layout = await plans.until(unacknowledged, IDLE_MS, signal);
      if (!layout) continue;
      await api.send(configMap.path, { method: 'PATCH', body: { data: { steering: layout.id } }, signal });
      acknowledged = layout.id;
      note([`Steering ${counted(layout.counts.size, 'workload')} to the plan ${layout.id}.`]);
    } catch (error) {
      if (!signal.aborted) reportFailure(error);
      await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
    }
  }
}

async function steer(api: KubeApi, configMap: PlanConfigMap, flags: ExtenderFlags, signal: AbortSignal): Promise<void> {
  const pods = await new Informer(api, PODS, Pod).start(signal);
  const plans = await new Informer(api, configMap.listPath, ConfigMap).start(signal);
  const ranker = new Ranker();
  let layout = readLayout(plans.all()[0]);
  plans.onChange(() => {
    layout = readLayout(plans.all()[0]);
  });
  pods.onChange(() => ranker.settle(pods.items));
  const app = extenderApp(async (pod, candidates) => {
    // While the watch is failing the counts may be stale, so the choice is left to the scheduler.
    if (pods.failure || !layout?.counts.has(workloadIdOf(pod))) return undefined;
    // Events come in order, so once the watch shows this pod it has also shown the eviction of the one it replaces.
    await pods.until(() => pods.items.get(pod.metadata.uid), CATCH_UP_MS, signal);
    return layout && ranker.choose(pod, candidates, { layout, pods: pods.items, now: Date.now() });
  });
  const server = serve({ fetch: app.fetch, hostname: flags.host, port: flags.port });
  await once(server, 'listening');
  note([`The extender is listening on http://${flags.host}:${(server.address() as AddressInfo).port}`]);
  await acknowledge(api, configMap, plans, signal);
  server.close();
}

export async function runExtender(flags: ExtenderFlags): Promise<void> {
  const configMap = new PlanConfigMap(flags.configMap);
  const api = await connect(flags);
  await interruptibly((signal) => scoped(signal, (own) => steer(api, configMap, flags, own)));
}
