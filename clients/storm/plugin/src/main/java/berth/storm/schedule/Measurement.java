package berth.storm.schedule;

import berth.storm.api.BerthException;
import berth.storm.api.Json;
import java.time.Duration;
import java.util.Map;

/** How a topology ran in the last window. A figure that is not known is 0. */
record Measurement(Object traffic, double throughput, double latencyMs, double cores, boolean isSaturated) {
    private static final double SATURATED = 0.9;
    /** Berth's default `maxUtilisation`. */
    private static final double OVERLOADED = 0.8;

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

    boolean isOverloaded(Situation asked) {
        return isFullTo(OVERLOADED, new Json("", traffic).get("cpu"), asked);
    }

    boolean hasLocalAcks() {
        return !new Json("", traffic).get("localAcker").isNull();
    }

    Map<String, Object> toJobTraffic(Duration window) {
        Map<String, Object> measured = Json.object(
                "throughput", throughput,
                "saturated", isSaturated,
                "latencyMs", latencyMs > 0 ? latencyMs : null,
                "cores", cores > 0 ? cores : null);
        return Json.object("traffic", traffic, "seconds", window.toMillis() / 1000.0, "measured", measured);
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
