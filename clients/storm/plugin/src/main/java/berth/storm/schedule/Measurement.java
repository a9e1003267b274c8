package berth.storm.schedule;

import berth.storm.api.BerthException;
import berth.storm.api.Json;
import java.util.Locale;
import java.util.Map;

/** How a topology ran in the last window. A figure that is not known is 0. */
record Measurement(Object traffic, double throughput, double latencyMs, double cores, boolean isSaturated) {
    private static final double SATURATED = 0.9;
    /** Berth's default `maxUtilisation`. */
    private static final double OVERLOADED = 0.8;
    /** Storm times tuples in whole milliseconds. */
    private static final double LATENCY_NOISE_MS = 2;
    /** Latency swings more than throughput, so its tolerance is this many times as wide. */
    private static final double LATENCY_SWING = 5;
    /** A loss of this many tolerances is not put down to the input. */
    private static final double COLLAPSE = 3;

    static Measurement read(Json merged, Situation asked) {
        double reporting = merged.get("coverage").get("tasks").number();
        if (reporting < 1) {
            throw new BerthException(reporting == 0
                    ? "no worker has reported to it; is berth.storm.TrafficHook in topology.auto.task.hooks?"
                    : "only " + (int) (100 * reporting) + "% of the executors have reported to it");
        }
        Json snapshot = merged.get("snapshot");
        return new Measurement(
                snapshot.value(),
                merged.get("sourceRate").numberOr(0),
                merged.get("latencyMs").numberOr(0),
                merged.get("cores").numberOr(0),
                isFullTo(SATURATED, snapshot.get("cpu"), asked));
    }

    /**
     * A topology's input rises and falls by itself. So fewer tuples count against a placement only if they are no
     * quicker, and slower tuples only if there are no more of them.
     */
    boolean isWorseThan(Measurement before, double tolerance) {
        boolean isTimed = latencyMs > 0 && before.latencyMs > 0;
        boolean fewer = throughput < before.throughput * (1 - tolerance);
        boolean more = throughput > before.throughput * (1 + tolerance);
        boolean quicker = isTimed && latencyMs < before.latencyMs * (1 - tolerance);
        // Only tuples that complete are timed, so a stalled worker can make a topology look quicker.
        boolean farFewer = throughput < before.throughput * (1 - COLLAPSE * tolerance);
        boolean slower = isTimed && latencyMs > before.latencyMs * (1 + LATENCY_SWING * tolerance) + LATENCY_NOISE_MS;
        return farFewer || (fewer && !quicker) || (slower && !more);
    }

    boolean isOverloaded(Situation asked) {
        return isFullTo(OVERLOADED, new Json("", traffic).get("cpu"), asked);
    }

    boolean hasLocalAcks() {
        return !new Json("", traffic).get("localAcker").isNull();
    }

    Map<String, Object> toObservation() {
        return Json.object(
                "throughput", throughput,
                "saturated", isSaturated,
                "latencyMs", latencyMs > 0 ? latencyMs : null,
                "cores", cores > 0 ? cores : null);
    }

    String describe() {
        String rate = String.format(Locale.ROOT, "%,.0f tuples/s", throughput);
        return latencyMs > 0 ? String.format(Locale.ROOT, "%s at %.1f ms", rate, latencyMs) : rate;
    }

    /** Some executor has used this share of its thread, or some node of its cores. */
    private static boolean isFullTo(double share, Json cpu, Situation asked) {
        if (asked.topology().executors().stream().anyMatch(each -> asked.topology().coresOf(each, cpu) >= share)) {
            return true;
        }
        Map<String, Double> coresBySupervisor = asked.coresBySupervisor(cpu);
        return asked.cluster().nodes().values().stream().anyMatch(node -> {
            double capacity = node.capacity().cores();
            Double own = coresBySupervisor.get(node.supervisor());
            return capacity > 0 && own != null && own + node.othersCores() >= share * capacity;
        });
    }
}
