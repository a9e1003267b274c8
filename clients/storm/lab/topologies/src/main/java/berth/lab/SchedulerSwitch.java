package berth.lab;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.Constants;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.ReflectionUtils;
import org.apache.storm.utils.Utils;

/**
 * Lets topologies under different schedulers be up at once. Each goes to the scheduler class that it names in
 * `lab.scheduler`, which sees it alone on the nodes, with only the ports of its `lab.lane` and the cores
 * of its `lab.cores`. Once placed it is left alone, until its panel asks for a review.
 */
public final class SchedulerSwitch implements IScheduler {
    static final int FIRST_PORT = 6700;
    static final int PORTS_PER_LANE = 10;

    private record Seat(String className, int lane) {}

    private final Map<Seat, IScheduler> schedulers = new HashMap<>();
    private final Map<String, Panel> panels = new HashMap<>();
    private final Set<String> reviewed = new HashSet<>();
    private Map<String, Object> conf;
    private StormMetricsRegistry metrics;

    @Override
    public void prepare(Map<String, Object> conf, StormMetricsRegistry metrics) {
        this.conf = conf;
        this.metrics = metrics;
    }

    @Override
    public void schedule(Topologies topologies, Cluster cluster) {
        for (TopologyDetails topology : topologies) {
            String id = topology.getId();
            int lane = ObjectReader.getInt(topology.getConf().get("lab.lane"), 0);
            Seat seat = new Seat((String) topology.getConf().get("lab.scheduler"), lane);
            IScheduler scheduler = schedulers.computeIfAbsent(seat, this::prepared);
            if (cluster.getAssignmentById(id) == null) {
                place(scheduler, viewOf(cluster, topology, lane), cluster, id);
            } else if (panels.computeIfAbsent(id, key -> new Panel(topology.getConf())).wantsReview() && reviewed.add(id)) {
                review(scheduler, viewOf(cluster, topology, lane), cluster, id);
            }
        }
    }

    private static void place(IScheduler scheduler, Cluster view, Cluster cluster, String id) {
        scheduler.schedule(view.getTopologies(), view);
        SchedulerAssignment assignment = view.getAssignmentById(id);
        if (assignment != null) {
            cluster.assign(assignment, false);
        }
        cluster.setStatus(id, view.getStatusMap().getOrDefault(id, ""));
    }

    /** Gives the plug-in rounds in quick succession until it has decided. Only its status reaches the cluster. */
    private static void review(IScheduler scheduler, Cluster view, Cluster cluster, String id) {
        do {
            Utils.sleep(20);
            scheduler.schedule(view.getTopologies(), view);
        } while (view.getStatus(id).matches("Berth: (Placed by|Run) .*"));
        cluster.setStatus(id, view.getStatus(id));
    }

    private Cluster viewOf(Cluster cluster, TopologyDetails topology, int lane) {
        Map<?, ?> cores = (Map<?, ?>) topology.getConf().get("lab.cores");
        Map<String, SupervisorDetails> supervisors = new HashMap<>();
        cluster.getSupervisors().forEach((id, node) -> {
            List<Integer> ports = node.getAllPorts().stream()
                    .filter(port -> (port - FIRST_PORT) / PORTS_PER_LANE == lane)
                    .toList();
            Map<String, Double> capacity = node.getTotalResources().toNormalizedMap();
            capacity.put(Constants.COMMON_CPU_RESOURCE_NAME, 100 * ObjectReader.getDouble(cores.get(node.getHost())));
            supervisors.put(id, new SupervisorDetails(id, node.getHost(), node.getSchedulerMeta(), ports, capacity));
        });
        SchedulerAssignment own = cluster.getAssignmentById(topology.getId());
        Map<String, SchedulerAssignment> assignments = own == null ? Map.of() : Map.of(topology.getId(), own);
        return new Cluster(
                cluster.getINimbus(), cluster.getResourceMetrics(), supervisors, assignments, new Topologies(topology), conf);
    }

    private IScheduler prepared(Seat seat) {
        IScheduler scheduler = ReflectionUtils.newInstance(seat.className());
        scheduler.prepare(conf, metrics);
        return scheduler;
    }

    @Override
    public Map<String, Object> config() {
        return Map.of();
    }
}
