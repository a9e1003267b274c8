// What the nodes' labels say: their zones, which of them are spot, and the version of Kubernetes.
import { min } from 'd3-array';
import { BETA_ZONE, domainOf, type Node, ZONE } from './objects.ts';
import { minorVersionOf } from './version.ts';

/** Karpenter's, EKS's, GKE's two and AKS's. */
export const SPOT_LABELS = [
  ['karpenter.sh/capacity-type', 'spot'],
  ['eks.amazonaws.com/capacityType', 'SPOT'],
  ['cloud.google.com/gke-spot', 'true'],
  ['cloud.google.com/gke-preemptible', 'true'],
  ['kubernetes.azure.com/scalesetpriority', 'spot'],
] as const;

export const isSpot = ({ metadata }: Node): boolean =>
  SPOT_LABELS.some(([key, value]) => metadata.labels.get(key) === value);

export const isControlPlane = ({ metadata }: Node): boolean =>
  ['control-plane', 'master'].some((role) => metadata.labels.has(`node-role.kubernetes.io/${role}`));

export class Geography {
  readonly nodes: ReadonlyMap<string, Node>;
  /** The named ones, sorted. */
  readonly zones: readonly string[];
  /** kube-proxy's zone routing works only with `ZONE`. */
  readonly zoneLabel: typeof ZONE | typeof BETA_ZONE;
  /** Of the oldest node. The API server is no older, and kube-proxy usually has its node's version. */
  readonly minorVersion: number | undefined;

  constructor(nodes: readonly Node[]) {
    this.nodes = new Map(nodes.map((node) => [node.metadata.name, node]));
    this.zones = [...new Set(nodes.map((node) => domainOf(node, ZONE) ?? ''))].filter(Boolean).sort();
    const hasOnlyBeta = ({ metadata: { labels } }: Node): boolean => labels.has(BETA_ZONE) && !labels.has(ZONE);
    this.zoneLabel = nodes.some(hasOnlyBeta) ? BETA_ZONE : ZONE;
    this.minorVersion = min(nodes, ({ status }) => minorVersionOf(status.nodeInfo?.kubeletVersion));
  }

  /** Nodes without the key share the domain ''. */
  domainOf(name: string, key: string): string {
    const node = this.nodes.get(name);
    return (node && domainOf(node, key)) ?? '';
  }

  readonly zoneOf = (name: string): string => this.domainOf(name, ZONE);

  readonly isSpot = (name: string): boolean => {
    const node = this.nodes.get(name);
    return node !== undefined && isSpot(node);
  };
}
