package berth.storm.schedule;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.storm.Config;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/** One topology in one round of Nimbus's scheduling. `now` is in nanoseconds, from any origin. */
record Round(Settings settings, TopologyDetails topology, Cluster cluster, long now, Set<WorkerSlot> claimed,
        Supplier<Map<String, Double>> othersCores) {
    Placement current() {
        return Placement.of(topology, cluster);
    }

    Situation situation() {
        return Situation.of(settings, topology, cluster, othersCores.get());
    }

    Map<String, Object> settingsButMode() {
        Map<String, Object> values = new HashMap<>(topology.getConf());
        values.remove("berth.mode");
        values.put(Config.TOPOLOGY_WORKERS, topology.getNumWorkers());
        return values;
    }

    Optional<String> faultOf(Placement next) {
        return new PlanCheck(settings, topology, cluster).faultOf(next);
    }

    boolean canReturnTo(Placement earlier) {
        return new PlanCheck(settings, topology, cluster).faultOfReturningTo(earlier).isEmpty();
    }

    void apply(Placement next) {
        next.applyTo(topology, cluster);
    }

    /** A topology whose workers have all died still has an assignment, though an empty one. */
    boolean isNewOrRebalanced() {
        return cluster.getAssignmentById(topology.getId()) == null;
    }

    /** A worker outlives its supervisor, but could not be started again there. */
    boolean hasStrandedWorker() {
        return cluster.getUsedSlotsByTopologyId(topology.getId()).stream()
                .map(WorkerSlot::getNodeId)
                .anyMatch(node -> cluster.getSupervisorById(node) == null || cluster.isBlackListed(node));
    }
}
