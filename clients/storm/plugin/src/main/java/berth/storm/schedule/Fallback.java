package berth.storm.schedule;

import berth.storm.api.Conf;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.DefaultScheduler;
import org.apache.storm.scheduler.EvenScheduler;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.IsolationScheduler;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.multitenant.MultitenantScheduler;
import org.apache.storm.scheduler.resource.ResourceAwareScheduler;
import org.apache.storm.utils.ReflectionUtils;

/**
 * Storm's usual placement, for one topology at a time. Storm's schedulers ignore the topologies handed to them and
 * would spread a packed one out again, so each works on a copy of the cluster in which no other needs scheduling.
 */
public final class Fallback implements AutoCloseable {
    private final IScheduler usual;
    private final Conf nimbusConf;

    public Fallback(Map<String, Object> conf, StormMetricsRegistry metrics) {
        nimbusConf = new Conf(conf);
        String className = nimbusConf.text("berth.fallback.scheduler", DefaultScheduler.class.getName());
        usual = ReflectionUtils.newInstance(className);
        usual.prepare(conf, metrics);
    }

    public Map<?, ?> config() {
        return usual.config();
    }

    @Override
    public void close() {
        usual.cleanup();
    }

    boolean reservesResources() {
        return usual instanceof ResourceAwareScheduler;
    }

    /** Says so if Storm's scheduler gives whole machines to topologies or users, which a plan for any other could take. */
    Optional<String> divider(Cluster cluster) {
        if (usual instanceof MultitenantScheduler) {
            return Optional.of("MultitenantScheduler divides the machines among users, which Berth does not model.");
        }
        return cluster.getTopologies().getTopologies().stream()
                .map(TopologyDetails::getName)
                .filter(name -> usual instanceof IsolationScheduler && SpecialPlacement.isIsolated(nimbusConf, name))
                .sorted()
                .findFirst()
                .map(name -> "IsolationScheduler keeps machines for " + name + ", which Berth does not model.");
    }

    void scheduleAll(Cluster cluster) {
        usual.schedule(cluster.getTopologies(), cluster);
    }

    /** Does for a topology what Storm would without the plug-in, short of evicting another. Says why if it fails. */
    Optional<String> schedule(TopologyDetails topology, Cluster cluster) {
        boolean isNeeded =
                reservesResources() ? cluster.needsSchedulingRas(topology) : cluster.needsScheduling(topology);
        return isNeeded ? run(usual, topology, cluster) : Optional.empty();
    }

    /** Houses the executors that have no slot, if it can without a restart of the workers that still run. */
    Optional<String> complete(TopologyDetails topology, Cluster cluster) {
        int running = cluster.getAssignedNumWorkers(topology);
        // DefaultScheduler would also restart every worker whose executors are not an even share.
        if (usual instanceof DefaultScheduler && running > 0 && running < topology.getNumWorkers()) {
            run(new EvenScheduler(), topology, cluster);
        }
        return cluster.needsSchedulingRas(topology) ? run(usual, topology, cluster) : Optional.empty();
    }

    private static Optional<String> run(IScheduler scheduler, TopologyDetails topology, Cluster cluster) {
        Cluster copy = new OneTopology(cluster, topology.getId());
        scheduler.schedule(copy.getTopologies(), copy);
        boolean evicts = cluster.getTopologies().getTopologies().stream()
                .filter(other -> other != topology)
                .anyMatch(other -> copy.getAssignedNumWorkers(other) < cluster.getAssignedNumWorkers(other));
        if (evicts) {
            return Optional.of("Storm could not place it without evicting another topology.");
        }
        Placement.of(topology, copy).applyTo(topology, cluster);
        if (!cluster.needsSchedulingRas(topology)) {
            return Optional.empty();
        }
        String reason = copy.getStatus(topology.getId());
        return Optional.of("Storm could not place it" + (reason == null ? "." : ": " + reason));
    }

    private static final class OneTopology extends Cluster {
        private final String id;

        OneTopology(Cluster cluster, String id) {
            super(cluster);
            this.id = id;
            getStatusMap().remove(id);
        }

        @Override
        public boolean needsScheduling(TopologyDetails topology) {
            return topology.getId().equals(id) && super.needsScheduling(topology);
        }

        @Override
        public boolean needsSchedulingRas(TopologyDetails topology) {
            return topology.getId().equals(id) && super.needsSchedulingRas(topology);
        }
    }
}
