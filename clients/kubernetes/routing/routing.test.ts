import { expect, test } from 'vitest';
import { DestinationRule } from '../cluster/destination-rule.ts';
import { BETA_ZONE, Namespace, ZONE } from '../cluster/objects.ts';
import { node, replicas, service } from '../testing/objects.ts';
import { flow, surveyed } from '../testing/reports.ts';

const auto = { annotations: { 'service.kubernetes.io/topology-mode': 'Auto' } };
const sameZone = { trafficDistribution: 'PreferSameZone' };
const sameNode = { trafficDistribution: 'PreferSameNode' };
const byAnnotation = { annotations: { 'networking.istio.io/traffic-distribution': 'preferclose' } };

const SENDERS = {
  'kube-proxy': {},
  istio: { initContainers: [{ name: 'istio-proxy', image: 'registry.test:5000/proxyv2:1.27.1-distroless' }] },
  'istio 1.26': { containers: [{ name: 'istio-proxy', image: 'proxyv2:1.26.0' }] },
  'istio 1.24': { containers: [{ name: 'istio-proxy', image: 'proxyv2:1.24.3@sha256:ab' }] },
  ambient: { metadata: { annotations: { 'ambient.istio.io/redirection': 'enabled' } } },
  linkerd: { containers: [{ name: 'linkerd-proxy' }] },
};

const routeOf = (sender: string, specs: object[], options = {}) =>
  surveyed([replicas('web', ['a1'], SENDERS[sender]), replicas('api', ['b1'])], {
    services: specs.map((spec) => service('api', spec)),
    ...options,
  }).links[0].route.kind;

/** The shares between nodes and between zones. */
function sharesOf(pods, options) {
  const { betweenNodes, betweenZones } = surveyed(pods, options).crossing;
  return [betweenNodes, betweenZones].map((bytes) => Number((bytes / 1e6).toFixed(4)));
}

const codesOf = (pods, options) => surveyed(pods, options).warnings.map(({ code }) => code);

test.each([
  ['kube-proxy', [{}], 'even'],
  ['kube-proxy', [{ trafficDistribution: 'PreferClose' }], 'zone'],
  ['kube-proxy', [sameZone], 'zone'],
  ['kube-proxy', [sameNode, { clusterIP: 'None' }], 'node'],
  ['kube-proxy', [sameNode, {}], 'even'],
  ['kube-proxy', [{ ...sameNode, ...auto }], 'hints'],
  ['kube-proxy', [{ internalTrafficPolicy: 'Local', ...auto }], 'only-node'],
  ['kube-proxy', [byAnnotation], 'even'],
  ['kube-proxy', [], 'direct'],
  ['istio', [auto], 'even'],
  ['istio', [{ ...sameNode, ...auto }], 'node'],
  ['istio', [byAnnotation], 'zone'],
  ['istio 1.26', [sameZone], 'even'],
  ['istio 1.26', [{ trafficDistribution: 'PreferClose' }], 'zone'],
  ['istio 1.24', [{ trafficDistribution: 'PreferClose' }], 'even'],
  ['ambient', [auto], 'even'],
  ['ambient', [sameNode], 'node'],
  ['linkerd', [sameNode], 'zone'],
  ['linkerd', [auto], 'hints'],
])('%s routes the Services %j as: %s', (sender, specs, kind) => expect(routeOf(sender, specs)).toBe(kind));

test("Istio heeds its annotation on the Service's namespace", () => {
  const namespaces = [Namespace.parse({ metadata: { name: 'shop', ...byAnnotation } })];
  expect(routeOf('istio', [{}], { namespaces })).toBe('zone');
});

const rule = (trafficPolicy: object, { namespace = 'shop', ...spec } = {}) =>
  DestinationRule.parse({ metadata: { namespace, name: 'rule' }, spec: { host: 'api', trafficPolicy, ...spec } });
const outliers = { outlierDetection: { consecutive5xxErrors: 5 } };
const locality = (localityLbSetting: object) => ({ loadBalancer: { localityLbSetting } });

test.each([
  ['zone', 'istio', {}, rule(outliers)],
  ['even', 'ambient', {}, rule(outliers)],
  ['even', 'istio', {}, rule(locality({ enabled: true }))],
  ['even', 'istio', sameZone, rule({ ...outliers, ...locality({ enabled: false }) })],
  ['node', 'istio', {}, rule({ ...outliers, ...locality({ failoverPriority: [ZONE, 'kubernetes.io/hostname'] }) })],
  ['zone', 'istio', {}, rule(outliers, { namespace: 'istio-system', host: '*.local' })],
  ['even', 'istio', {}, rule(outliers, { namespace: 'istio-system', host: '*.local', exportTo: ['.'] })],
  ['even', 'istio', {}, rule(outliers, { namespace: 'other', host: 'api.shop.svc.cluster.local' })],
  ['even', 'istio', {}, rule(outliers, { workloadSelector: { matchLabels: { app: 'other' } } })],
])('a DestinationRule leaves the route %s for %s (%#)', (kind, sender, spec, destinationRule) =>
  expect(routeOf(sender, [spec], { destinationRules: [destinationRule] })).toBe(kind),
);

test("a DestinationRule's weights divide the traffic between zones", () => {
  const distribute = [{ from: '*/a/*', to: { '*/a/*': 80, '*/b/*': 20 } }];
  const pods = [replicas('web', ['a1'], SENDERS.istio), replicas('api', ['a1', 'a2', 'b1', 'c1'])];
  expect(sharesOf(pods, { services: [service('api')], destinationRules: [rule(locality({ distribute }))] })).toEqual([
    0.6, 0.2,
  ]);
});

test('under PreferSameNode, a sender with no replica on its node keeps to its zone', () => {
  const pods = [replicas('web', ['a1', 'a2', 'b1', 'c1']), replicas('api', ['a1', 'b2'])];
  expect(sharesOf(pods, { services: [service('api', sameNode)] })).toEqual([0.75, 0.25]);
});

test.each([
  [['a2', 'b2', 'c2'], 0],
  [['a2', 'a2', 'a2', 'a2', 'b2', 'c2'], 0.3333],
  [['a2', 'a2', 'b2', 'c2'], 0.6667],
])('topology-mode with replicas on %j sends %d between zones', (places, share) => {
  const nodes = ['a1', 'a2', 'b1', 'b2', 'c1', 'c2'].map((name) => node(name));
  const pods = [replicas('web', ['a1', 'b1', 'c1']), replicas('api', places)];
  expect(sharesOf(pods, { nodes, services: [service('api', auto)] })[1]).toBe(share);
});

test('the workloads behind one Service are one pool, unless Istio has a subset for each', () => {
  const version = (name: string, nodes: string[]) => replicas(name, nodes, { labels: { app: 'api', version: name } });
  const pods = [replicas('web', ['a1'], SENDERS.istio), version('stable', ['a2']), version('canary', ['b1'])];
  const options = {
    services: [service('api', sameZone)],
    flows: [flow('web', 'stable', 0.9), flow('web', 'canary', 0.1)],
  };
  expect(sharesOf(pods, options)).toEqual([1, 0]);
  const subsets = ['stable', 'canary'].map((name) => ({ labels: { version: name } }));
  expect(sharesOf(pods, { ...options, destinationRules: [rule({}, { subsets })] })).toEqual([1, 0.1]);
});

test('says what it assumed of the router, and only then', () => {
  const pods = [replicas('web', ['a1']), replicas('api', ['b1'])];
  const services = [service('api', auto)];
  expect(routeOf('kube-proxy', [auto], { observer: 'istio' })).toBe('even');
  expect(codesOf(pods, { services, observer: 'istio' })).toEqual(['assumed-router', 'no-destination-rules']);
  expect(codesOf(pods, { services, router: 'istio', destinationRules: [] })).toEqual([]);
  expect(codesOf([...pods, replicas('kube-proxy', ['a1'])], { services })).toEqual([]);
  expect(surveyed([...pods, replicas('cilium', ['a1'])], { services }).warnings[0].detail).toContain('Cilium');
});

test('the old zone label is billed by, but not routed by', () => {
  const labelled = (key: string) => ['a1', 'b1'].map((name) => node(name, { zoneLabel: key }));
  const pods = [replicas('web', ['a1']), replicas('api', ['a1', 'b1'])];
  const options = { services: [service('api', sameZone)], router: 'kube-proxy' };
  expect(sharesOf(pods, { ...options, nodes: labelled(BETA_ZONE) })).toEqual([0.5, 0.5]);
  expect(codesOf(pods, { ...options, nodes: labelled('rack') })).toEqual(['no-zones']);
});

test('traffic may name a workload as Istio does, without its namespace, or by its Service', () => {
  const ownedBy = (kind: string, name: string) => ({ ownerReferences: [{ kind, name, uid: name, controller: true }] });
  const pods = [
    replicas('web', ['a1']),
    replicas('api', ['b1']),
    replicas('x', ['a1'], { metadata: ownedBy('Job', 'nightly-29000000') }),
    replicas('y', ['a1'], { metadata: ownedBy('ReplicationController', 'old-7'), labels: { deploymentconfig: 'old' } }),
  ];
  const flows = [flow('web', 'shop/backend'), flow('shop/nightly', 'shop/old'), flow('web', 'gone')];
  const { links, warnings } = surveyed(pods, { flows, services: [service('api', { name: 'backend' })] });
  expect(links.map(({ from, to }) => `${from.id} ${to[0].id}`)).toEqual(['shop/web shop/api', 'shop/nightly shop/old']);
  expect(warnings[0]).toMatchObject({ code: 'unknown-workload', subjects: ['gone'] });
  const twin = replicas('web', ['a1'], { metadata: { namespace: 'test' } });
  expect(() => surveyed([...pods, twin], { flows })).toThrow('could be shop/web or test/web');
  expect(() => surveyed(pods, { pin: ['web'] })).toThrow('--pin web names no workload');
});
