package berth.storm.schedule;

import berth.storm.acks.LocalAcks;
import berth.storm.api.BerthException;
import berth.storm.api.Conf;
import berth.storm.api.Json;
import berth.storm.api.Names;
import berth.storm.api.Trident;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.daemon.Acker;
import org.apache.storm.generated.Grouping;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.resource.normalization.NormalizedResourceRequest;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;

/** A topology in Berth's terms, in which an executor is a task. Ackers and metrics consumers are components too. */
final class TopologyView {
    private final TopologyDetails topology;
    private final boolean reservations;
    private final int workers;
    private final Map<String, List<ExecutorDetails>> executorsByComponent = new TreeMap<>();
    private final Map<String, ExecutorDetails> executorByName = new HashMap<>();

    TopologyView(TopologyDetails topology, boolean reservations, int workersNow) {
        this.topology = topology;
        this.reservations = reservations;
        topology.getExecutors().stream()
                .sorted(Comparator.comparingInt(ExecutorDetails::getStartTask))
                .forEach(executor -> {
                    String component = componentOf(executor);
                    executorsByComponent.computeIfAbsent(component, id -> new ArrayList<>()).add(executor);
                    executorByName.put(nameOf(executor), executor);
                });
        // ResourceAwareScheduler opens as many workers as the heap needs, whatever `topology.workers` says.
        int reserved = reservations ? Math.max(workersNow, workersForHeap()) : 0;
        workers = Math.max(Math.max(1, topology.getNumWorkers()), reserved);
    }

    /** By first fit, largest first, since an executor cannot be split between workers. */
    private int workersForHeap() {
        List<Double> heaps = new ArrayList<>();
        executors().stream().map(topology::getOnHeapMemoryRequirement).sorted(Comparator.reverseOrder()).forEach(mb -> {
            int worker = 0;
            while (worker < heaps.size() && !Resources.fits(heaps.get(worker) + mb, maxHeapMb())) {
                worker++;
            }
            if (worker == heaps.size()) {
                heaps.add(mb);
            } else {
                heaps.set(worker, heaps.get(worker) + mb);
            }
        });
        return heaps.size();
    }

    Set<ExecutorDetails> executors() {
        return topology.getExecutors();
    }

    int workers() {
        return workers;
    }

    long heapMbOf(ExecutorDetails executor) {
        return Math.max(1, Math.round(topology.getOnHeapMemoryRequirement(executor)));
    }

    /** From a snapshot's `cpu`, in which an executor's own entry wins over its component's. */
    double coresOf(ExecutorDetails executor, Json cpu) {
        return cpu.get(nameOf(executor)).numberOr(cpu.get(componentOf(executor)).numberOr(0));
    }

    double maxHeapMb() {
        return topology.getTopologyWorkerMaxHeapSize();
    }

    /**
     * A shuffle leaves its worker only once the queues there are nearly full, which a cap on pending tuples may prevent.
     * What bolts add to a spout's tuples is not counted: they seldom gather in one queue.
     */
    boolean shufflesCanSpill() {
        Map<String, Object> conf = topology.getConf();
        if (!(conf.get(Config.TOPOLOGY_MAX_SPOUT_PENDING) instanceof Number pending)
                || pending.intValue() <= 0
                // Trident's cap counts batches, of any size.
                || executorsByComponent.keySet().stream().anyMatch(Trident::isCoordinator)
                || !executorsByComponent.containsKey(Acker.ACKER_COMPONENT_ID)) {
            return true;
        }
        long spoutTasks = executors().stream()
                .filter(executor -> topology.getTopology().get_spouts().containsKey(componentOf(executor)))
                .mapToLong(executor -> executor.getEndTask() - executor.getStartTask() + 1)
                .sum();
        double queueSize = ObjectReader.getInt(conf.get(Config.TOPOLOGY_EXECUTOR_RECEIVE_BUFFER_SIZE), 32_768);
        double fullAt = ObjectReader.getDouble(conf.get(Config.TOPOLOGY_LOCALITYAWARE_HIGHER_BOUND), 0.8);
        return pending.longValue() * spoutTasks >= fullAt * queueSize;
    }

    String componentOf(ExecutorDetails executor) {
        return topology.getComponentFromExecutor(executor);
    }

    String nameOf(ExecutorDetails executor) {
        return nameOf(executor, executor.getStartTask());
    }

    ExecutorDetails executorNamed(String name) {
        ExecutorDetails executor = executorByName.get(name);
        if (executor == null) {
            throw new BerthException("its plan names " + name + ", which is no executor of the topology");
        }
        return executor;
    }

    /** Workers report by Storm task, since they do not know which executor holds a task in another worker. */
    Map<String, String> aliases() {
        Map<String, String> aliases = new TreeMap<>();
        executorByName.forEach((name, executor) -> {
            for (int task = executor.getStartTask() + 1; task <= executor.getEndTask(); task++) {
                aliases.put(nameOf(executor, task), name);
            }
        });
        return aliases;
    }

    Map<String, Object> toJson() {
        return Json.object(
                "workers", workers,
                "workerMemoryMb", reservations ? maxHeapMb() : null,
                "components", executorsByComponent.keySet().stream().map(this::component).toList(),
                "streams", streams());
    }

    private String nameOf(ExecutorDetails executor, int task) {
        String component = componentOf(executor);
        return Names.task(component, task - executorsByComponent.get(component).get(0).getStartTask());
    }

    private Map<String, Object> component(String id) {
        List<ExecutorDetails> executors = executorsByComponent.get(id);
        Map<String, Object> component = Json.object("id", id, "tasks", executors.stream().map(this::nameOf).toList());
        if (reservations) {
            NormalizedResourceRequest request = topology.getTotalResources(executors.get(0));
            component.putAll(Resources.of(request).toJson("cpu"));
        }
        return component;
    }

    private List<Object> streams() {
        List<Object> streams = new ArrayList<>();
        new TreeMap<>(topology.getTopology().get_bolts()).forEach((bolt, spec) ->
                new TreeMap<>(spec.get_common().get_inputs()).forEach((input, grouping) ->
                        addStream(streams, input.get_componentId(), bolt, groupingOf(grouping))));
        boolean keepsAcks = LocalAcks.isWanted(new Conf(topology.getConf()));
        for (String component : executorsByComponent.keySet()) {
            if (!Utils.isSystemId(component)) {
                // As a shuffle, it draws ackers to the spouts' workers before any traffic has been seen.
                boolean isLocal = keepsAcks && topology.getTopology().get_spouts().containsKey(component);
                addStream(streams, component, Acker.ACKER_COMPONENT_ID, isLocal ? "shuffle" : "fields");
            }
        }
        return streams;
    }

    private void addStream(List<Object> streams, String from, String to, String grouping) {
        if (executorsByComponent.containsKey(from) && executorsByComponent.containsKey(to)) {
            streams.add(Json.object("from", from, "to", to, "grouping", grouping));
        }
    }

    private String groupingOf(Grouping grouping) {
        boolean ignoresLocality =
                Boolean.TRUE.equals(topology.getConf().get(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING));
        return switch (grouping.getSetField()) {
            case SHUFFLE -> ignoresLocality ? "none" : "shuffle";
            case LOCAL_OR_SHUFFLE -> "localOrShuffle";
            case FIELDS -> grouping.get_fields().isEmpty() ? "global" : "fields";
            case ALL -> "all";
            case NONE -> "none";
            case DIRECT -> "direct";
            default -> "custom";
        };
    }
}
