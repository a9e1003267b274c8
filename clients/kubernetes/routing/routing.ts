// Gives each observed call its route, and the pool of replicas that the route chooses among.
import { groups, sum } from 'd3-array';
import type { Warning } from '../../../schemas/plan.ts';
import type { Geography } from '../cluster/geography.ts';
import type { Inventory } from '../cluster/inventory.ts';
import { idOf, type Service } from '../cluster/objects.ts';
import type { Workload } from '../cluster/workloads.ts';
import { warningOn } from '../warning.ts';
import type { Backends, Call } from './calls.ts';
import { distributionRoute, envoyRoute, hasUnreadSettings, ruleFor, subsetOf } from './istio.ts';
import { kubeProxyRoute, linkerdRoute } from './kube-proxy.ts';
import { EVEN, isLocal, type Link, type Route } from './route.ts';
import type { Routers } from './routers.ts';

/** By Service: the `trafficDistribution` that it is imagined to have. */
export type Distributions = ReadonlyMap<Service, string>;

const AS_IT_IS: Distributions = new Map();

export class Routing {
  constructor(
    readonly inventory: Inventory,
    readonly geography: Geography,
    readonly backends: Backends,
    readonly routers: Routers,
  ) {}

  /** Under a local route, the calls of one sender to the workloads behind one Service are one link. */
  linksOf(calls: readonly Call[], distributions = AS_IT_IS): Link[] {
    const links = calls.map((call): Link => {
      const routes = this.#routesOf(call, distributions);
      const route = call.statedRoute ?? (isMixed(routes) ? EVEN : (routes[0] ?? { kind: 'direct' }));
      const { from, bytesPerSecond } = call;
      const to = isLocal(route) && !call.statedRoute ? this.#poolOf(call) : call.to;
      return { from, to, bytesPerSecond, route, router: this.routers.of(from.pods[0]) };
    });
    return groups(links, ({ from, to, route }) => [from.id, route.kind, ...to.map(({ id }) => id)].join(' ')).map(
      ([, same]) => ({ ...same[0], bytesPerSecond: sum(same, (link) => link.bytesPerSecond) }),
    );
  }

  warningsOn(calls: readonly Call[]): Warning[] {
    const routed = calls.filter(({ statedRoute, services }) => !statedRoute && services.length > 0);
    const mixed = routed.filter((call) => isMixed(this.#routesOf(call, AS_IT_IS))).map(({ to }) => to[0].id);
    const byEnvoy = routed.filter(({ from }) => this.routers.of(from.pods[0]) === 'istio');
    const rules = byEnvoy.flatMap(({ from, services }) => ruleFor(from.pods[0], services[0], this.inventory) ?? []);
    return [
      ...this.routers.warningsOn(routed.map(({ from }) => from.pods[0])),
      ...warningOn(
        'mixed-routing',
        mixed,
        (names) => `The Services of ${names} differ in routing. It was taken as even.`,
      ),
      ...warningOn(
        'no-destination-rules',
        this.inventory.destinationRules ? [] : byEnvoy.map(({ from }) => from.id),
        (names) =>
          `Istio routes for ${names}, and Berth saw no DestinationRules, so it assumed that there are none. One with ` +
          'outlier detection already keeps traffic in its zone. Export `destinationrules` too, or allow Berth to list them.',
      ),
      ...warningOn(
        'unread-destination-rule',
        rules.filter(hasUnreadSettings).map(idOf),
        (names) => `Berth assumed that the settings by port, and the zone-aware ones, of ${names} change nothing.`,
      ),
    ];
  }

  #routesOf({ from, to, services }: Call, distributions: Distributions): Route[] {
    const { inventory, geography } = this;
    const [sender, receiver] = [from.pods[0], to[0].pods[0]];
    const router = this.routers.of(sender);
    return services.map((actual) => {
      const trafficDistribution = distributions.get(actual) ?? actual.spec.trafficDistribution;
      const service = { ...actual, spec: { ...actual.spec, trafficDistribution } };
      if (router === 'istio') return envoyRoute(sender, service, receiver, inventory, geography);
      if (router === 'ambient') return distributionRoute(service, inventory);
      return router === 'linkerd' ? linkerdRoute(service, geography) : kubeProxyRoute(service, geography);
    });
  }

  #poolOf({
    from: {
      pods: [sender],
    },
    to,
    services,
  }: Call): Workload[] {
    const pool = this.backends.behind(services);
    if (this.routers.of(sender) !== 'istio' || to.length > 1) return pool;
    const rule = ruleFor(sender, services[0], this.inventory);
    return pool.filter(({ pods }) => subsetOf(rule, pods[0]) === subsetOf(rule, to[0].pods[0]));
  }
}

const isMixed = (routes: readonly Route[]): boolean => routes.some(({ kind }) => kind !== routes[0].kind);
