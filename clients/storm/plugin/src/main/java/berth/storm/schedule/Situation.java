package berth.storm.schedule;

import berth.storm.api.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/** All that Berth is told about a topology, taken in one round. */
record Situation(Settings settings, TopologyView topology, ClusterView cluster, Placement current) {
    /** A `maxUtilisation` that no node reaches. */
    private static final int UNLIMITED = 1000;

    /** `traffic` is a snapshot, the id of a stored one, or null. Each rejected plan moves the seed on by one. */
    record Ask(Object traffic, boolean isOverloaded, int maxRestarts, int rejectedPlans, Set<WorkerSlot> claimed) {}

    /** `othersCores` is by supervisor: the CPU that the other topologies are seen to use. */
    static Situation of(Settings settings, TopologyDetails topology, Cluster cluster, Map<String, Double> othersCores) {
        Placement current = Placement.of(topology, cluster);
        return new Situation(
                settings,
                new TopologyView(topology, settings.reservations(), current.workers().size()),
                ClusterView.of(topology, cluster, settings.reservations(), othersCores),
                current);
    }

    Map<String, Object> snapshotRequest() {
        return Json.object(
                "topology", topology.toJson(),
                "aliases", topology.aliases(),
                "windowSeconds", settings.window().toMillis() / 1000.0);
    }

    Object currentAssignments() {
        return cluster.assignmentsOf(current, topology);
    }

    boolean isRepair() {
        int placed = current.workers().values().stream().mapToInt(Set::size).sum();
        return placed > 0 && placed < topology.executors().size();
    }

    /** Only `auto` can house the executors of lost workers without moving the rest. */
    String scheduler() {
        return isRepair() ? Settings.AUTO : settings.scheduler();
    }

    /** By supervisor: the cores that the topology uses where it runs now, from a snapshot's `cpu`. */
    Map<String, Double> coresBySupervisor(Json cpu) {
        Map<String, Double> cores = new HashMap<>();
        current.workers().forEach((slot, executors) ->
                executors.forEach(executor -> cores.merge(slot.getNodeId(), topology.coresOf(executor, cpu), Double::sum)));
        return cores;
    }

    /** Nodes that the constraints name and the cluster lacks, as when a drained supervisor has been switched off. */
    Set<String> absentNodes() {
        Set<String> named = new TreeSet<>();
        for (Object constraint : settings.constraints() == null ? List.of() : settings.constraints()) {
            if (constraint instanceof Map<?, ?> fields && fields.get("node") instanceof String node) {
                named.add(node);
            }
            if (constraint instanceof Map<?, ?> fields && fields.get("nodes") instanceof List<?> nodes) {
                nodes.forEach(node -> named.add(String.valueOf(node)));
            }
        }
        named.removeAll(cluster.nodes().keySet());
        return named;
    }

    /** The restart budget goes into the policy, where it holds for every scheduler. */
    Map<String, Object> jobRequest(Ask ask, boolean forThroughput, Object pausedUntil) {
        Map<String, Object> request = runRequest(ask, forThroughput, true);
        request.keySet().removeAll(Set.of("job", "traffic"));
        ((Map<?, ?>) request.get("options")).remove("maxRestarts");
        request.put("aliases", topology.aliases());
        request.put("policy", settings.toPolicy(ask.maxRestarts(), pausedUntil));
        return request;
    }

    Map<String, Object> runRequest(Ask ask, boolean forThroughput, boolean keepsHeap) {
        boolean isRunning = !current.workers().isEmpty();
        Map<Object, Object> options = new HashMap<>(settings.options());
        if (!isRunning) {
            options.keySet().removeAll(Set.of("maxRestarts", "maxMoves", "budgets"));
        } else if (scheduler().equals(Settings.AUTO)) {
            // The published schedulers refuse a budget. Their plans are held to it when they come back.
            options.put("maxRestarts", ask.maxRestarts());
        }
        if (!scheduler().equals(settings.scheduler())) {
            options.remove("parameters");
        }
        if (!topology.shufflesCanSpill()) {
            options.putIfAbsent("spill", false);
        }
        if (ask.rejectedPlans() > 0) {
            long first = options.get("seed") instanceof Number seed ? seed.longValue() : 1;
            options.put("seed", first + ask.rejectedPlans());
        }
        if (forThroughput) {
            options.put("goal", "throughput");
        }
        if (ask.traffic() == null) {
            // Berth would refuse it, and Storm would place the topology without its constraints.
            options.remove("goal", "throughput");
        }
        if (ask.isOverloaded() && "throughput".equals(options.get("goal"))) {
            // It is likely to fill whatever nodes it gets, and evening that out would outrank making it faster.
            options.putIfAbsent("maxUtilisation", UNLIMITED);
        }
        List<Object> constraints = new ArrayList<>(settings.constraints() == null ? List.of() : settings.constraints());
        if (keepsHeap) {
            HeapRule.of(this).ifPresent(rule -> constraints.add(rule.toJson()));
        }
        return Json.object(
                "job", settings.job(),
                "scheduler", scheduler(),
                "cluster", cluster.toJson(ask.claimed(), absentNodes()),
                "topology", topology.toJson(),
                "traffic", ask.traffic(),
                "constraints", constraints.isEmpty() ? null : constraints,
                "current", isRunning ? currentAssignments() : null,
                "options", options);
    }
}
