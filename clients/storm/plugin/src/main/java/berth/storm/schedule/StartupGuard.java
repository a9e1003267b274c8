package berth.storm.schedule;

import berth.storm.api.Conf;
import berth.storm.api.Mode;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.DaemonConfig;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * Keeps one topology's new workers in their slots until they have started. A supervisor halts if a slot's assignment
 * changes while it downloads the topology: {@code AsyncLocalizer.releaseSlotFor} reads a file that is not there yet.
 *
 * <p>Nimbus shows a scheduler no heartbeats. So a worker counts as started once every executor has reported to Berth,
 * or after {@code nimbus.task.launch.secs}, when Nimbus itself unassigns a worker that it has not heard from.
 */
final class StartupGuard {
    private static final double DEFAULT_LAUNCH_SECONDS = 120;

    private final long launchNanos;
    /** For each starting worker, the time by which it has started or failed. */
    private final Map<WorkerSlot, Long> deadlines = new HashMap<>();
    /** The placement at the end of the last round, or null before the first. */
    private Placement last;
    private boolean isRebalanceDeferred;

    StartupGuard(Conf nimbusConf) {
        double seconds = nimbusConf.amount(DaemonConfig.NIMBUS_TASK_LAUNCH_SECS, DEFAULT_LAUNCH_SECONDS);
        launchNanos = Duration.ofSeconds((long) seconds).toNanos();
    }

    /**
     * Nimbus rebalances a topology by hiding its assignment for one round. If workers are starting, this puts the
     * assignment back, and frees it in the first round in which none is.
     */
    void beginRound(Round round) {
        if (last == null) {
            // Workers that ran before Nimbus started are not new, and their repair should not wait.
            last = round.current();
        }
        deadlines.values().removeIf(deadline -> round.now() - deadline >= 0);
        if (round.isNewOrRebalanced()) {
            isRebalanceDeferred = !deadlines.isEmpty() && round.settings().mode() == Mode.APPLY && canRestore(round);
            if (isRebalanceDeferred) {
                round.apply(last);
            }
        } else if (isRebalanceDeferred && deadlines.isEmpty()) {
            isRebalanceDeferred = false;
            round.cluster().unassign(round.topology().getId());
        }
        trackChanges(round);
    }

    /** Starts the clock for each worker that is new or has other executors, and forgets those that are gone. */
    void trackChanges(Round round) {
        Placement current = round.current();
        deadlines.keySet().retainAll(current.workers().keySet());
        for (WorkerSlot slot : current.restartedBy(last)) {
            deadlines.put(slot, round.now() + launchNanos);
        }
        last = current;
    }

    void markAllStarted() {
        deadlines.clear();
    }

    /** Whether going from this round's first placement to {@code next} leaves every starting worker as it is. */
    boolean allows(Placement next) {
        return last.restartedBy(next).stream().noneMatch(deadlines::containsKey);
    }

    boolean isRebalanceDeferred() {
        return isRebalanceDeferred;
    }

    /** A rebalance may have changed the executors, and another topology may have taken a slot in this round. */
    private boolean canRestore(Round round) {
        return last.covers(round.topology())
                && last.workers().keySet().stream().noneMatch(round.cluster()::isSlotOccupied);
    }
}
