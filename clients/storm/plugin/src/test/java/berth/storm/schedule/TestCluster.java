package berth.storm.schedule;

import berth.storm.api.Conf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.daemon.nimbus.Nimbus;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.scheduler.resource.normalization.ResourceMetrics;
import org.apache.storm.testing.TestWordCounter;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;

/**
 * Storm's own scheduling state, rebuilt for each round as Nimbus does. Every topology has four executors: a spout's
 * two, a bolt's one with two tasks, and an acker. A placement is written as their slots in that order: "a0 a0 b1 b1".
 */
final class TestCluster {
    private static final Map<String, Object> DEFAULTS = Utils.readDefaultConfig();
    private static final List<ExecutorDetails> EXECUTORS = List.of(
            new ExecutorDetails(4, 4), new ExecutorDetails(5, 5), new ExecutorDetails(2, 3), new ExecutorDetails(1, 1));
    private static final List<String> COMPONENTS = List.of("spout", "spout", "count", "__acker");

    final Map<String, Object> conf = new HashMap<>(DEFAULTS);
    private final Map<String, SupervisorDetails> supervisors = new TreeMap<>();
    private final Map<String, TopologyDetails> topologies = new TreeMap<>();
    Cluster live;

    TestCluster() {
        for (String node : List.of("a", "b")) {
            addSupervisor(node, "host-" + node, Map.of());
        }
    }

    void addSupervisor(String id, String host, Map<String, String> meta) {
        Map<String, Double> capacity =
                Map.of(Config.SUPERVISOR_CPU_CAPACITY, 200.0, Config.SUPERVISOR_MEMORY_CAPACITY_MB, 1000.0);
        supervisors.put(id, new SupervisorDetails(id, host, meta, List.of(6700, 6701), capacity));
        nextRound();
    }

    void loseSupervisor(String id) {
        supervisors.remove(id);
        nextRound();
    }

    /** In the round in which Nimbus finds a worker dead, its supervisor does not list its port. */
    void loseWorker(String word) {
        WorkerSlot slot = slot(word);
        live.freeSlot(slot);
        supervisors.get(slot.getNodeId()).getAllPorts().remove(slot.getPort());
    }

    /** Nimbus leaves out the assignment of a topology that it is rebalancing. */
    void rebalance(String id) {
        TopologyDetails topology = topologies.get(id);
        kill(id);
        topologies.put(id, topology);
    }

    TopologyDetails submit(String id, Map<String, Object> settings) {
        return submit(id, settings, EXECUTORS);
    }

    /** As `storm rebalance -e spout=1` does. */
    void rebalanceToFewerExecutors(String id) {
        kill(id);
        submit(id, Map.of(), EXECUTORS.subList(1, EXECUTORS.size()));
    }

    private TopologyDetails submit(String id, Map<String, Object> settings, List<ExecutorDetails> executors) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", new TestWordSpout(), 2);
        builder.setBolt("count", new TestWordCounter(), 1).setNumTasks(2).shuffleGrouping("spout");
        StormTopology graph = builder.createTopology();
        Map<ExecutorDetails, String> components = new HashMap<>();
        executors.forEach(executor -> components.put(executor, COMPONENTS.get(EXECUTORS.indexOf(executor))));
        Map<String, Object> merged = Utils.merge(conf, settings);
        merged.put(Config.TOPOLOGY_NAME, id);
        topologies.put(id, new TopologyDetails(id, merged, graph, 2, components, "owner"));
        nextRound();
        return topologies.get(id);
    }

    void kill(String id) {
        live.unassign(id);
        topologies.remove(id);
        nextRound();
    }

    void run(String id, String slots) {
        placement(slots).applyTo(topologies.get(id), live);
    }

    /** "-" stands for an executor with no slot. */
    String slotsOf(String id) {
        SchedulerAssignment assignment = live.getAssignmentById(id);
        List<String> slots = new ArrayList<>();
        for (ExecutorDetails executor : EXECUTORS) {
            WorkerSlot slot = assignment == null ? null : assignment.getExecutorToSlot().get(executor);
            slots.add(slot == null ? "-" : slot.getNodeId() + (slot.getPort() - 6700));
        }
        return String.join(" ", slots);
    }

    Round roundOf(TopologyDetails topology) {
        return new Round(Settings.read(new Conf(topology.getConf()), false), topology, live, 0, Set.of(), Map::of);
    }

    Cluster nextRound() {
        Map<String, SchedulerAssignment> assignments = live == null ? new HashMap<>() : live.getAssignments();
        assignments.keySet().retainAll(topologies.keySet());
        ResourceMetrics metrics = new ResourceMetrics(new StormMetricsRegistry());
        live = new Cluster(
                new Nimbus.StandaloneINimbus(), metrics, supervisors, assignments, new Topologies(topologies), conf);
        return live;
    }

    static Placement placement(String slots) {
        Map<ExecutorDetails, WorkerSlot> slotByExecutor = new HashMap<>();
        String[] words = slots.split(" ");
        for (int i = 0; i < words.length; i++) {
            if (!words[i].equals("-")) {
                slotByExecutor.put(EXECUTORS.get(i), slot(words[i]));
            }
        }
        return Placement.of(slotByExecutor);
    }

    static WorkerSlot slot(String word) {
        return new WorkerSlot(word.substring(0, 1), 6700 + Integer.parseInt(word.substring(1)));
    }
}
