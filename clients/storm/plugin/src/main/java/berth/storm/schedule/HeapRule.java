package berth.storm.schedule;

import berth.storm.api.Conf;
import berth.storm.api.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.storm.Config;
import org.apache.storm.scheduler.ExecutorDetails;

/**
 * By default Storm starts a worker with the sum of its executors' declared heaps, so a busy bolt that is placed alone
 * gets a sixth of what it had among six. This is the `minHeap` constraint that prevents it.
 */
record HeapRule(long workerMb, Map<String, Long> componentMb, boolean isSoft) {
    private static final Pattern MAX_HEAP = Pattern.compile("-Xmx[^\\s,]+|-XX:MaxHeapSize=[^\\s,]+");
    /** A smaller gain is within what two searches differ by. */
    private static final double LEAST_GAIN = 0.02;

    /** The JVM heeds the last limit, and a supervisor passes the options in this order. */
    static boolean heapFollowsExecutors(Conf conf) {
        Map<?, ?> values = conf.values();
        Object gc = values.get(Config.TOPOLOGY_WORKER_GC_CHILDOPTS);
        String options = values.get(Config.WORKER_CHILDOPTS) + " " + values.get(Config.TOPOLOGY_WORKER_CHILDOPTS) + " "
                + (gc == null ? values.get(Config.WORKER_GC_CHILDOPTS) : gc);
        return MAX_HEAP.matcher(options).results()
                .map(MatchResult::group)
                .reduce((earlier, later) -> later)
                .filter(limit -> limit.contains("%HEAP-MEM%"))
                .isPresent();
    }

    /** Empty when the heap is fixed, or no placement could fall below the limit. */
    static Optional<HeapRule> of(Situation situation) {
        Settings settings = situation.settings();
        TopologyView topology = situation.topology();
        if (!settings.heapFollowsExecutors()) {
            return Optional.empty();
        }
        long least = settings.minHeapMb() == null ? leastOfEvenPlacement(situation) : settings.minHeapMb().longValue();
        if (situation.isRepair()) {
            // A repair may not restart a worker merely because it was too small before.
            for (var executors : situation.current().workers().values()) {
                least = Math.min(least, heapOf(executors, topology));
            }
        }
        Map<String, Long> componentMb = new TreeMap<>();
        topology.executors().forEach(each -> componentMb.put(topology.componentOf(each), topology.heapMbOf(each)));
        // Reservations, or the user's own constraints, may leave no placement that keeps the rule.
        boolean hasConstraints = settings.constraints() != null && !settings.constraints().isEmpty();
        HeapRule rule = new HeapRule(least, componentMb, settings.reservations() || hasConstraints);
        return Optional.of(rule).filter(HeapRule::canBind);
    }

    Map<String, Object> toJson() {
        return Json.object("type", "minHeap", "workerMb", workerMb, "componentMb", componentMb, "soft", isSoft);
    }

    /** What the rule costs, from the plans made with and without it. Empty when it costs nothing. */
    String describeLoss(Supplier<Json> planWithRule, Json free) {
        if (!"apply".equals(free.get("verdict").get("action").value())) {
            return "";
        }
        Json held = planWithRule.get();
        boolean isKept = !"apply".equals(held.get("verdict").get("action").value());
        double throughput = held.get(isKept ? "currentPrediction" : "prediction").get("throughput").numberOr(0);
        double faster = free.get("prediction").get("throughput").numberOr(0) / throughput - 1;
        double cost = held.get(isKept ? "currentMetrics" : "metrics").get("cost").numberOr(0);
        double cheaper = 1 - free.get("metrics").get("cost").numberOr(cost) / cost;
        if (throughput > 0) {
            return faster > LEAST_GAIN ? holdsBack(faster, "more throughput") : "";
        }
        return cheaper > LEAST_GAIN ? holdsBack(cheaper, "less traffic cost") : "";
    }

    /** Empty unless the placement breaks the rule, as one may when the rule is soft. */
    String describeBreach(Placement placement, TopologyView topology) {
        long least = workerMb;
        for (var executors : placement.workers().values()) {
            least = Math.min(least, heapOf(executors, topology));
        }
        String breach = "One worker gets only " + least + " MB of heap, where " + workerMb + " was asked for.";
        return least < workerMb ? breach : "";
    }

    private String holdsBack(double share, String gain) {
        return String.format(Locale.ROOT, "Keeping %d MB of heap in each worker holds back a plan with %.0f%% %s;"
                + " a fixed -Xmx in topology.worker.childopts lifts that.", workerMb, 100 * share, gain);
    }

    private boolean canBind() {
        return componentMb.values().stream().anyMatch(mb -> mb < workerMb);
    }

    /** Storm's EvenScheduler deals the executors in task order to as many workers as it can have. */
    private static long leastOfEvenPlacement(Situation situation) {
        TopologyView topology = situation.topology();
        List<ExecutorDetails> executors = new ArrayList<>(topology.executors());
        executors.sort(Comparator.comparingInt(ExecutorDetails::getStartTask));
        int slots = situation.cluster().nodes().values().stream().mapToInt(node -> node.open().size()).sum();
        long[] heaps = new long[Math.max(1, Math.min(Math.min(topology.workers(), slots), executors.size()))];
        for (int at = 0; at < executors.size(); at++) {
            heaps[at % heaps.length] += topology.heapMbOf(executors.get(at));
        }
        return Arrays.stream(heaps).min().orElseThrow();
    }

    private static long heapOf(Collection<ExecutorDetails> executors, TopologyView topology) {
        return executors.stream().mapToLong(topology::heapMbOf).sum();
    }
}
