package berth.storm.schedule;

import berth.storm.api.BerthException;
import berth.storm.api.Conf;
import berth.storm.api.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/** The cluster in Berth's terms, as one topology found it in one round. It is a copy that other threads may read. */
record ClusterView(Map<String, Node> nodes) {
    private static final int LONGEST_LABEL = 256;

    /** `open` holds the ports that are free or the topology's own. A slot's number is its port's index in `ports`. */
    record Node(
            String supervisor,
            String rack,
            List<Integer> ports,
            Set<Integer> open,
            Resources capacity,
            Resources held,
            double othersCores,
            Map<String, String> labels) {}

    static ClusterView of(TopologyDetails topology, Cluster cluster, boolean reservations, Map<String, Double> othersCores) {
        Map<String, Set<Integer>> ownPorts = new HashMap<>();
        for (WorkerSlot slot : cluster.getUsedSlotsByTopologyId(topology.getId())) {
            ownPorts.computeIfAbsent(slot.getNodeId(), id -> new TreeSet<>()).add(slot.getPort());
        }
        Map<String, String> rackByHost = new HashMap<>();
        cluster.getNetworkTopography().forEach((rack, hosts) -> hosts.forEach(host -> rackByHost.put(host, rack)));
        Map<String, Resources> held = reservations ? Resources.heldByOthers(topology, cluster) : Map.of();
        Map<String, Node> nodes = new TreeMap<>();
        for (SupervisorDetails supervisor : cluster.getSupervisors().values()) {
            Set<Integer> open = new TreeSet<>(cluster.getAvailablePorts(supervisor));
            open.addAll(ownPorts.getOrDefault(supervisor.getId(), Set.of()));
            Set<Integer> ports = new TreeSet<>(supervisor.getAllPorts());
            ports.addAll(open);
            Resources capacity = Resources.of(supervisor);
            // Users know hosts, and name them in constraints; a supervisor's id is random.
            boolean ownsHost = cluster.getSupervisorsByHost(supervisor.getHost()).size() == 1;
            nodes.put(ownsHost ? supervisor.getHost() : supervisor.getId(), new Node(
                    supervisor.getId(),
                    rackByHost.get(supervisor.getHost()),
                    List.copyOf(ports),
                    open,
                    capacity,
                    held.getOrDefault(supervisor.getId(), Resources.NONE).cappedAt(capacity),
                    othersCores.getOrDefault(supervisor.getId(), 0.0),
                    labelsOf(supervisor)));
        }
        return new ClusterView(nodes);
    }

    boolean hasCores() {
        return nodes.values().stream().allMatch(node -> node.capacity.cores() > 0);
    }

    /** `claimed` slots are free now, but promised to another topology. `absent` nodes are listed without slots. */
    Map<String, Object> toJson(Set<WorkerSlot> claimed, Set<String> absent) {
        boolean allHaveCores = hasCores();
        List<Object> described = new ArrayList<>();
        nodes.forEach((id, node) -> {
            Map<String, Object> json = describe(id, node, claimed);
            if (!allHaveCores) {
                json.remove("cores");
            }
            described.add(json);
        });
        for (String id : absent) {
            // Berth takes a capacity from every node or from none.
            described.add(Json.object("id", id, "slots", 0, "cores", allHaveCores ? 1 : null, "memoryMb", 0));
        }
        return Json.object("nodes", described);
    }

    List<Object> assignmentsOf(Placement placement, TopologyView topology) {
        Map<String, Object> byTask = new TreeMap<>();
        nodes.forEach((id, node) -> {
            for (int slot = 0; slot < node.ports.size(); slot++) {
                WorkerSlot worker = new WorkerSlot(node.supervisor, node.ports.get(slot));
                for (var executor : placement.workers().getOrDefault(worker, Set.of())) {
                    String task = topology.nameOf(executor);
                    byTask.put(task, Json.object("task", task, "node", id, "slot", slot));
                }
            }
        });
        return List.copyOf(byTask.values());
    }

    WorkerSlot slotAt(String id, double slot) {
        Node node = nodes.get(id);
        if (node == null || slot != (int) slot || slot < 0 || slot >= node.ports.size()) {
            throw new BerthException("its plan names a slot on " + id + " that the cluster does not have");
        }
        return new WorkerSlot(node.supervisor, node.ports.get((int) slot));
    }

    private static Map<String, Object> describe(String id, Node node, Set<WorkerSlot> claimed) {
        List<Integer> taken = IntStream.range(0, node.ports.size())
                .filter(slot -> !node.open.contains(node.ports.get(slot))
                        || claimed.contains(new WorkerSlot(node.supervisor, node.ports.get(slot))))
                .boxed()
                .toList();
        Map<String, Object> busy = node.held.equals(Resources.NONE) ? Json.object() : node.held.toJson("cores");
        busy.put("slots", taken);
        if (node.othersCores > 0 && node.capacity.cores() > 0) {
            busy.put("observedCores", node.othersCores);
        }
        Conf meta = new Conf(node.labels);
        Map<String, Object> json = Json.object(
                "id", id,
                "rack", node.rack,
                "slots", node.ports.size(),
                "ghz", known(meta.amount("berth.ghz", null)),
                "networkMbps", known(meta.amount("berth.network.mbps", null)),
                "labels", node.labels,
                "busy", busy);
        json.putAll(node.capacity.toJson("cores"));
        return json;
    }

    private static Double known(Double amount) {
        return amount == null || amount == 0 ? null : amount;
    }

    private static Map<String, String> labelsOf(SupervisorDetails supervisor) {
        Map<String, String> labels = new TreeMap<>(Map.of("host", supervisor.getHost()));
        if (supervisor.getSchedulerMeta() instanceof Map<?, ?> meta) {
            meta.forEach((name, value) -> labels.put(String.valueOf(name), String.valueOf(value)));
        }
        // The meta is free text for any scheduler, and Berth would refuse the whole cluster for one long entry.
        labels.entrySet().removeIf(label -> Math.max(label.getKey().length(), label.getValue().length()) > LONGEST_LABEL);
        return labels;
    }
}
