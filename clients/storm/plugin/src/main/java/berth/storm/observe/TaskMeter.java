package berth.storm.observe;

import berth.storm.api.Conf;
import berth.storm.api.Json;
import berth.storm.api.Names;
import berth.storm.api.Trident;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.storm.Config;
import org.apache.storm.daemon.Acker;
import org.apache.storm.generated.Grouping;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;

/** What one task has done. The task's thread counts, and the reporter's collects. */
public final class TaskMeter {
    /** A tracked tuple carries the ids of its root and of its edge. */
    private static final int ANCHOR_BYTES = 18;
    /** With no receiver in its worker, a localOrShuffle becomes a shuffle, which prefers the host and then the rack. */
    private static final List<String> NEAREST_FIRST = List.of("worker", "node", "rack");

    private final TopologyContext context;
    private final boolean loadAware;
    private final boolean isSource;
    private final boolean hasAckers;
    private final int highestTask;
    private final Map<String, Map<String, Grouping>> groupings;
    private final HookGate gate;

    private volatile StreamMeter[] streams = {};
    private volatile boolean areAcksLocal;
    private long failures;
    private long timings;
    private long timedMs;

    private long collectedSourced;
    private long collectedTimings;
    private long collectedMs;

    public TaskMeter(Conf conf, TopologyContext context) {
        this(conf, context, System::nanoTime);
    }

    TaskMeter(Conf conf, TopologyContext context, LongSupplier clock) {
        this.context = context;
        gate = new HookGate(clock);
        String component = context.getThisComponentId();
        loadAware = !conf.get(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, Boolean.class, false, "true or false");
        isSource = context.getRawTopology().get_spouts().containsKey(component)
                ? !Trident.isCoordinator(component)
                : Trident.emitsBatches(context.getRawTopology(), component);
        hasAckers = !context.getComponentTasks(Acker.ACKER_COMPONENT_ID).isEmpty();
        highestTask = Collections.max(context.getTaskToComponent().keySet());
        groupings = context.getTargets(component);
    }

    public void hideBetweenSamples() {
        gate.install(context);
    }

    public boolean hasAckers() {
        return hasAckers;
    }

    public void setAcksLocal(boolean areLocal) {
        areAcksLocal = areLocal;
    }

    public void emitted(String stream, Collection<Integer> tasks, List<Object> values) {
        int weight = gate.weigh();
        if (weight > 0) {
            meterOf(stream).emitted(tasks, values, weight);
        }
    }

    public void timed(long milliseconds) {
        int weight = gate.weigh();
        timings += weight;
        timedMs += weight * milliseconds;
    }

    public void failed() {
        failures++;
    }

    int taskId() {
        return context.getThisTaskId();
    }

    /** The task's entry in a report: what it has done since the last. */
    Map<String, Object> collect(Double cpuSeconds) {
        List<Object> sent = new ArrayList<>();
        for (StreamMeter meter : streams) {
            meter.receivers.collect((task, messages) -> {
                if (context.getComponentId(task) != null) {
                    sent.add(describe(meter, task, messages));
                }
            });
        }
        gate.review(sent.size());
        return Json.object(
                "task", nameOf(taskId()),
                "sent", sent,
                "cpuSeconds", cpuSeconds,
                "sourceMessages", isSource ? collectSourced() : null,
                "latency", isSource ? collectLatency() : null,
                "localAcker", areAcksLocal ? Acker.ACKER_COMPONENT_ID : null);
    }

    /** Threads that race to add a stream may lose a few counts, which is better than a lock. */
    private StreamMeter meterOf(String stream) {
        StreamMeter[] known = streams;
        for (StreamMeter meter : known) {
            if (meter.stream.equals(stream)) {
                return meter;
            }
        }
        StreamMeter[] more = Arrays.copyOf(known, known.length + 1);
        more[known.length] = new StreamMeter(stream, highestTask);
        streams = more;
        return more[known.length];
    }

    private Map<String, Object> describe(StreamMeter meter, int task, long messages) {
        Routing routing = routingOf(meter.stream, context.getComponentId(task));
        int anchor = hasAckers && !Utils.isSystemId(meter.stream) ? ANCHOR_BYTES : 0;
        return Json.object(
                "to", nameOf(task),
                "messages", messages,
                "bytes", Math.round(meter.meanBytes()) + anchor,
                "routing", routing.wireName,
                "within", routing == Routing.STICKY && loadAware ? NEAREST_FIRST : null,
                "uniform", routing.uniform);
    }

    private Routing routingOf(String stream, String receiver) {
        if (receiver.equals(Acker.ACKER_COMPONENT_ID)) {
            // An ack goes by the hash of a random id.
            return Routing.UNIFORM;
        }
        Grouping grouping = groupings.getOrDefault(stream, Map.of()).get(receiver);
        return grouping == null ? Routing.BY_PAIR : Routing.of(grouping, loadAware);
    }

    /** Emits less failures, so that replays do not pass for throughput. */
    private long collectSourced() {
        long sourced = -failures;
        for (StreamMeter meter : streams) {
            sourced += Utils.isSystemId(meter.stream) || Trident.isControlStream(meter.stream) ? 0 : meter.emits();
        }
        long fresh = Math.max(0, sourced - collectedSourced);
        collectedSourced += fresh;
        return fresh;
    }

    private Map<String, Object> collectLatency() {
        long messages = timings - collectedTimings;
        long milliseconds = timedMs - collectedMs;
        collectedTimings += messages;
        collectedMs += milliseconds;
        // Without ackers Storm acks at once, with a latency of 0.
        boolean isMeasured = hasAckers && messages > 0 && milliseconds >= 0;
        return isMeasured ? Json.object("messages", messages, "meanMs", (double) milliseconds / messages) : null;
    }

    private String nameOf(int task) {
        String component = context.getComponentId(task);
        return Names.task(component, task - context.getComponentTasks(component).get(0));
    }
}
