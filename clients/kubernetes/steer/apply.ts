// Carries out a plan one eviction at a time. The workload's controller makes each replacement, and the extender steers it.
import { sum } from 'd3-array';
import { CommandError, EXIT } from '../../cli/failure.ts';
import { type KubeApi, KubeError } from '../cluster/api.ts';
import { Informer, scoped } from '../cluster/informer.ts';
import { NODES, PODS } from '../cluster/inventory.ts';
import { ConfigMap, idOf, isLive, isReady, Node, Pod } from '../cluster/objects.ts';
import { nodeNameOf, workloadIdOf } from '../cluster/workloads.ts';
import { type PlanConfigMap, readLayout, writeLayout } from './layout.ts';
import { evictable, type Goal, mismatchesOf } from './moves.ts';

export interface Move {
  readonly pod: string;
  readonly from: string;
  readonly to: string;
}

export interface Outcome {
  readonly evictions: number;
  /** The moves that the plan still lacks. */
  readonly remaining: number;
  /** Null when the plan was reached. */
  readonly stoppedBecause: string | null;
}

export interface ApplyOptions {
  readonly configMap: PlanConfigMap;
  readonly maxMoves: number;
  /** For the extender, for each replacement, and for room or a disruption budget. */
  readonly waitSeconds: number;
  readonly onMove: (move: Move) => void;
  readonly signal: AbortSignal;
}

const RETRY_MS = 1000;
const EXTENDER_SECONDS = 30;

const stop = (reason: string): CommandError => new CommandError(reason, EXIT.failed);

class Evictor {
  evictions = 0;
  readonly pods: Informer<Pod>;
  readonly #nodes: Informer<Node>;
  readonly #plans: Informer<ConfigMap>;
  readonly #api: KubeApi;
  readonly #goal: Goal;
  readonly #options: ApplyOptions;

  constructor(api: KubeApi, goal: Goal, options: ApplyOptions) {
    this.pods = new Informer(api, PODS, Pod);
    this.#nodes = new Informer(api, NODES, Node);
    this.#plans = new Informer(api, options.configMap.listPath, ConfigMap);
    this.#api = api;
    this.#goal = goal;
    this.#options = options;
  }

  get remaining(): number {
    return sum(mismatchesOf(this.pods.all(), this.#goal.layout), ({ moves }) => moves);
  }

  async start(): Promise<void> {
    const { configMap, signal } = this.#options;
    for (const informer of [this.pods, this.#nodes, this.#plans]) await informer.start(signal);
    if (this.#plans.items.size === 0) throw stop("The plan's ConfigMap is missing. Install the manifests first.");
    await this.#api.send(configMap.path, {
      method: 'PATCH',
      body: { data: { plan: writeLayout(this.#goal.layout) } },
      signal,
    });
  }

  async run(): Promise<void> {
    const { maxMoves, waitSeconds, signal } = this.#options;
    const isSteered = (): true | undefined =>
      this.#plans.all()[0]?.data.get('steering') === this.#goal.layout.id || undefined;
    if (!(await this.#plans.until(isSteered, Math.min(waitSeconds, EXTENDER_SECONDS) * 1000, signal)))
      throw stop('No extender has taken up the plan. Check that `berth kube extender` is running.');
    for (let lastMove = Date.now(); this.remaining > 0; ) {
      if (this.evictions >= maxMoves) throw stop('--max-moves is spent.');
      const obstacle = await this.#moveOne();
      if (obstacle === undefined) lastMove = Date.now();
      else if (Date.now() - lastMove >= waitSeconds * 1000) throw stop(obstacle);
      else await this.pods.until(() => undefined, RETRY_MS, signal);
    }
  }

  /** Returns the reason if no pod could be moved. */
  async #moveOne(): Promise<string | undefined> {
    const failure = this.pods.failure ?? this.#nodes.failure ?? this.#plans.failure;
    if (failure) return failure.message;
    if (readLayout(this.#plans.all()[0])?.id !== this.#goal.layout.id)
      throw stop('Another plan has replaced this one.');
    const known = new Set(this.pods.items.keys());
    let obstacle = 'No planned node can take any of the pods that are left, or their workloads are not ready.';
    for (const pod of evictable({ nodes: this.#nodes.all(), pods: this.pods.all() }, this.#goal)) {
      const refusal = await this.#evict(pod);
      if (refusal === undefined) {
        await this.#awaitReplacement(pod, known);
        return undefined;
      }
      obstacle = `${idOf(pod)} may not be evicted. ${refusal}`;
    }
    return obstacle;
  }

  /** Returns the message of a refusal worth retrying: a spent disruption budget, a deleted pod, or a missing role. */
  async #evict({ metadata: { namespace, name, uid } }: Pod): Promise<string | undefined> {
    const body = {
      apiVersion: 'policy/v1',
      kind: 'Eviction',
      metadata: { namespace, name },
      deleteOptions: { preconditions: { uid } },
    };
    try {
      await this.#api.send(`/api/v1/namespaces/${namespace}/pods/${name}/eviction`, { method: 'POST', body });
      this.evictions++;
      return undefined;
    } catch (error) {
      if (!(error instanceof KubeError)) throw error;
      if (error.status === 403)
        return `${error.message}. Bind the role berth-evict in ${namespace}, or pin its workloads.`;
      if ([404, 409, 429].includes(error.status)) return error.message;
      throw error;
    }
  }

  async #awaitReplacement(evicted: Pod, known: ReadonlySet<string>): Promise<void> {
    const { waitSeconds, signal, onMove } = this.#options;
    const id = workloadIdOf(evicted);
    const replicas = (): Pod[] => this.pods.all().filter((pod) => isLive(pod) && workloadIdOf(pod) === id);
    const isOffPlan = (node: string): boolean =>
      replicas().filter((pod) => nodeNameOf(pod) === node).length > (this.#goal.layout.counts.get(id)?.get(node) ?? 0);
    const settled = (): Pod | undefined =>
      replicas().find(
        (pod) => !known.has(pod.metadata.uid) && (isReady(pod) || isOffPlan(nodeNameOf(pod))) && nodeNameOf(pod),
      );
    const replacement = await this.pods.until(settled, waitSeconds * 1000, signal);
    if (!replacement) throw stop(`No replacement for ${idOf(evicted)} was ready within ${waitSeconds} s.`);
    const to = nodeNameOf(replacement);
    if (isOffPlan(to)) throw stop(`The replacement for ${idOf(evicted)} landed on ${to}, which is off the plan.`);
    onMove({ pod: idOf(evicted), from: nodeNameOf(evicted), to });
  }
}

/** Once the plan is published, a failure is part of the outcome, so that the evictions made are always reported. */
export const applyPlan = (api: KubeApi, goal: Goal, options: ApplyOptions): Promise<Outcome> =>
  scoped(options.signal, async (signal) => {
    const evictor = new Evictor(api, goal, { ...options, signal });
    await evictor.start();
    const stoppedBecause = await evictor.run().then(
      () => null,
      (error: unknown) => {
        if (error instanceof CommandError) return error.message;
        throw error;
      },
    );
    return { evictions: evictor.evictions, remaining: evictor.remaining, stoppedBecause };
  });
