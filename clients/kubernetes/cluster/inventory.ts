// What the cluster holds, from its API or from what `kubectl get -o json` wrote.
import type { z } from 'zod';
import { readDocuments } from '../../../formats/index.ts';
import { CommandError } from '../../cli/failure.ts';
import { type Input, parsing } from '../../cli/files.ts';
import { type KubeApi, KubeError } from './api.ts';
import { DestinationRule } from './destination-rule.ts';
import { Autoscaler, DisruptionBudget, idOf, Namespace, Node, Pod, Service } from './objects.ts';

/** The optional kinds are undefined when Berth could not see whether there are any. */
export interface Inventory {
  readonly nodes: readonly Node[];
  readonly pods: readonly Pod[];
  readonly services: readonly Service[];
  readonly budgets: readonly DisruptionBudget[];
  readonly namespaces?: readonly Namespace[];
  readonly autoscalers?: readonly Autoscaler[];
  readonly destinationRules?: readonly DestinationRule[];
}

export const NODES = '/api/v1/nodes';
export const PODS = '/api/v1/pods?fieldSelector=status.phase!%3DSucceeded,status.phase!%3DFailed';

const EXPORT = 'kubectl get nodes,namespaces,pods,services,pdb,hpa -A -o json';
/** Just under the longest string that Node can hold. */
const MAX_BYTES = 500_000_000;
/** kubectl's own notes, and the containers' logs in what `kubectl cluster-info dump` prints. */
const CHATTER = /^==== START logs [\s\S]*?^==== END logs .*|^(Warning: |No resources found|[IWE]\d{4} \d\d:).*/gm;

/** A kind that is not installed has no objects. A role from an earlier release may not be allowed to list it. */
async function listOptional<Item>(api: KubeApi, path: string, schema: z.ZodType<Item>): Promise<Item[] | undefined> {
  try {
    return (await api.list(path, schema)).items;
  } catch (error) {
    if (!(error instanceof KubeError) || ![403, 404].includes(error.status)) throw error;
    return error.status === 404 ? [] : undefined;
  }
}

export async function fetchInventory(api: KubeApi): Promise<Inventory> {
  return {
    nodes: (await api.list(NODES, Node)).items,
    pods: (await api.list(PODS, Pod)).items,
    services: (await api.list('/api/v1/services', Service)).items,
    budgets: (await api.list('/apis/policy/v1/poddisruptionbudgets', DisruptionBudget)).items,
    namespaces: await listOptional(api, '/api/v1/namespaces', Namespace),
    autoscalers: await listOptional(api, '/apis/autoscaling/v1/horizontalpodautoscalers', Autoscaler),
    destinationRules: await listOptional(api, '/apis/networking.istio.io/v1beta1/destinationrules', DestinationRule),
  };
}

interface Found {
  readonly file: string;
  readonly kind: string;
  readonly object: { metadata?: { name?: string } };
}

/** The items of the API's own lists, such as a PodList, do not repeat their kind. */
function objectsIn(file: string, document: unknown, listed?: string): Found[] {
  if (Array.isArray(document)) return document.flatMap((item) => objectsIn(file, item, listed));
  const { kind = listed, items } = (document ?? {}) as { kind?: unknown; items?: unknown };
  if (typeof kind !== 'string' || typeof document !== 'object' || document === null)
    throw new CommandError(`${file} does not hold Kubernetes objects. Write it with \`${EXPORT}\`.`);
  if (!Array.isArray(items)) return [{ file, kind, object: document }];
  return items.flatMap((item) => objectsIn(file, item, kind.replace(/List$/, '')));
}

/** An object that is in several files counts once. */
function ofKind<Item extends Namespace>(found: readonly Found[], wanted: string, schema: z.ZodType<Item>): Item[] {
  const items = new Map<string, Item>();
  for (const { file, kind, object } of found) {
    if (kind !== wanted) continue;
    const { success, data, error } = schema.safeParse(object);
    if (success) items.set(idOf(data), data);
    else {
      const [{ path, message }] = error.issues;
      throw new CommandError(`${file}: in \`${path.join('.')}\` of the ${kind} ${object.metadata?.name}: ${message}.`);
    }
  }
  return [...items.values()];
}

export async function readInventory(inputs: readonly Input[]): Promise<Inventory> {
  let found: Found[] = [];
  for (const { name, bytes, fileName } of inputs) {
    if (/^\s*(NAMESPACE +)?NAME {2}|^Name: {2}/.test(new TextDecoder().decode(bytes.subarray(0, 200))))
      throw new CommandError(
        `${name} holds kubectl's text for people, which lacks fields. Write it with \`${EXPORT}\`.`,
      );
    const documents = await parsing(name, () => readDocuments(bytes, CHATTER, { fileName, maxBytes: MAX_BYTES }));
    found = found.concat(objectsIn(name, documents));
  }
  const [nodes, pods] = [ofKind(found, 'Node', Node), ofKind(found, 'Pod', Pod)];
  if (nodes.length === 0 || pods.length === 0)
    throw new CommandError(
      `The files hold no ${nodes.length === 0 ? 'nodes' : 'pods'}. Write them with \`${EXPORT}\`.`,
    );
  const ifAny = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  return {
    nodes,
    pods,
    services: ofKind(found, 'Service', Service),
    budgets: ofKind(found, 'PodDisruptionBudget', DisruptionBudget),
    namespaces: ifAny(ofKind(found, 'Namespace', Namespace)),
    autoscalers: ifAny(ofKind(found, 'HorizontalPodAutoscaler', Autoscaler)),
    destinationRules: ifAny(ofKind(found, 'DestinationRule', DestinationRule)),
  };
}
