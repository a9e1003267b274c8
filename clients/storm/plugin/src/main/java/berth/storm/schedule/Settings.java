package berth.storm.schedule;

import berth.storm.acks.LocalAcks;
import berth.storm.api.Conf;
import berth.storm.api.Json;
import berth.storm.api.Mode;
import berth.storm.api.Names;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A topology's settings, which docs/storm.md describes. */
record Settings(
        String job,
        Mode mode,
        String scheduler,
        Map<?, ?> options,
        List<?> constraints,
        Object initialTraffic,
        boolean reservations,
        boolean localAcks,
        boolean heapFollowsExecutors,
        Double minHeapMb,
        Double maxRestarts,
        double tolerance,
        Duration settle,
        Duration window,
        Duration cooldown) {
    static final String AUTO = "auto";
    private static final int YEAR = 365 * 86_400;

    static Settings read(Conf conf, boolean reservationsByDefault) {
        double reportSeconds = conf.seconds("berth.report.secs", 10, 1, 600).toMillis() / 1000.0;
        return new Settings(
                Names.job(conf),
                Mode.of(conf),
                conf.text("berth.scheduler", AUTO),
                conf.get("berth.options", Map.class, Map.of(), "a map"),
                conf.get("berth.constraints", List.class, null, "a list"),
                conf.values().get("berth.initial.traffic"),
                conf.get("berth.reservations", Boolean.class, reservationsByDefault, "true or false"),
                LocalAcks.isWanted(conf),
                HeapRule.heapFollowsExecutors(conf),
                conf.amount("berth.min.heap.mb", null),
                conf.amount("berth.max.restarts", null),
                conf.amount("berth.rollback.tolerance", 0.1),
                conf.seconds("berth.settle.secs", 60, 0, YEAR),
                // A shorter window might hold no whole report of some worker.
                conf.seconds("berth.window.secs", Math.max(120, 3 * reportSeconds), 3 * reportSeconds, 3600),
                conf.seconds("berth.cooldown.secs", 600, 0, YEAR));
    }

    /** Whether plans made from traffic are for throughput because nothing else was asked for. */
    boolean defaultsToThroughput() {
        return scheduler.equals(AUTO) && !options.containsKey("goal") && !options.containsKey("placement");
    }

    /**
     * At least two by default, since a swap of executors restarts both their workers. The first plan for throughput may
     * change the number of workers, which restarts them all.
     */
    int restartBudget(int workers, boolean isFirstPlan) {
        if (maxRestarts != null) {
            return maxRestarts.intValue();
        }
        boolean isForThroughput = defaultsToThroughput() || "throughput".equals(options.get("goal"));
        return Math.max(2, isFirstPlan && isForThroughput ? workers : workers / 2);
    }

    /** A gain must be seen in two windows, unless there is no cool-down. A trial takes one, however short it falls. */
    Map<String, Object> toPolicy(int restartBudget, Object pausedUntil) {
        double windowSeconds = window.toMillis() / 1000.0;
        double cooldownSeconds = cooldown.toMillis() / 1000.0;
        return Json.object(
                "mode", mode == Mode.ADVISE ? "advise" : "apply",
                "pausedUntil", pausedUntil,
                "cooldownSeconds", cooldownSeconds,
                "confirmSeconds", Math.min(windowSeconds / 2, cooldownSeconds),
                "reviewSeconds", windowSeconds,
                "maxRestarts", restartBudget,
                "repair", "fewest-restarts",
                "settleSeconds", settle.toMillis() / 1000.0,
                "trialSeconds", windowSeconds / 2,
                "tolerance", tolerance,
                "windowSeconds", windowSeconds);
    }

    static Optional<String> excessOf(long restarts, int budget) {
        return restarts > budget
                ? Optional.of("it restarts " + restarts + " workers, and berth.max.restarts allows " + budget)
                : Optional.empty();
    }
}
