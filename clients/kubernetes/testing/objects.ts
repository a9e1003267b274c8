// Small clusters for unit tests, written as Kubernetes writes them.
import { DisruptionBudget, Node, Pod, Service, ZONE } from '../cluster/objects.ts';

/** `a1` is in zone `a`. */
export const node = (name: string, { labels = {}, cpu = '4', zoneLabel = ZONE, version, ...spec } = {}) =>
  Node.parse({
    metadata: { name, uid: name, labels: { [zoneLabel]: name[0], ...labels } },
    spec,
    status: {
      allocatable: { cpu, memory: '8Gi', pods: '110' },
      conditions: [{ type: 'Ready', status: 'True' }],
      nodeInfo: { kubeletVersion: version },
    },
  });

/** The pods of a Deployment in the namespace `shop`, one on each node named. */
export const replicas = (
  app: string,
  nodes: string[],
  { cpu = '500m', labels = {}, metadata = {}, status = {}, ...spec } = {},
) =>
  nodes.map((nodeName, at) =>
    Pod.parse({
      metadata: {
        namespace: 'shop',
        name: `${app}-5d8f-${at}`,
        uid: `${app}-${at}`,
        labels: { app, 'pod-template-hash': '5d8f', ...labels },
        ownerReferences: [{ kind: 'ReplicaSet', name: `${app}-5d8f`, uid: app, controller: true }],
        ...metadata,
      },
      spec: { nodeName, containers: [{ resources: { requests: { cpu, memory: '256Mi' } } }], ...spec },
      status: { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }], ...status },
    }),
  );

export const service = (app: string, { annotations = {}, name = app, ...spec } = {}) =>
  Service.parse({ metadata: { namespace: 'shop', name, annotations }, spec: { selector: { app }, ...spec } });

export const budget = (app: string, disruptionsAllowed: number) =>
  DisruptionBudget.parse({
    metadata: { namespace: 'shop', name: app },
    spec: { selector: { matchLabels: { app } } },
    status: { disruptionsAllowed },
  });

export const term = (app: string, topologyKey: string) => ({ topologyKey, labelSelector: { matchLabels: { app } } });

export const required = (kind: 'podAffinity' | 'podAntiAffinity', app: string, topologyKey: string) => ({
  affinity: { [kind]: { requiredDuringSchedulingIgnoredDuringExecution: [term(app, topologyKey)] } },
});

export const spread = (app: string, topologyKey: string, maxSkew = 1, whenUnsatisfiable = 'DoNotSchedule') => ({
  topologySpreadConstraints: [{ ...term(app, topologyKey), maxSkew, whenUnsatisfiable }],
});
