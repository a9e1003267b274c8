package berth.storm.observe;

import berth.storm.api.Internals;
import java.util.ArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;
import org.apache.storm.hooks.ITaskHook;
import org.apache.storm.task.TopologyContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Samples a task's events at random. Storm builds an object for every emit, execute and ack unless the task's list of
 * hooks is empty, which costs more than counting does. So this takes the place of that list, and says that it is empty
 * between samples. When the task has another hook too, it hides nothing.
 */
final class HookGate extends ArrayList<ITaskHook> {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(HookGate.class);
    private static final int SAMPLES_PER_SECOND = 400;
    /** A task with many receivers needs more, for a minute's count of each to be within about 3%. */
    private static final int SAMPLES_PER_RECEIVER_SECOND = 50;
    private static final int WIDEST_MEAN_GAP = 640;
    /** The mean gap is set anew after this many samples, by how long they took. */
    private static final int BATCH = 64;
    /** One batch changes the mean gap by no more than these, since it may have met a burst or a pause. */
    private static final double MOST_WIDENING = 8;
    private static final double MOST_NARROWING = 0.5;

    private final transient LongSupplier clock;
    private volatile int samplesPerSecond = SAMPLES_PER_SECOND;
    private volatile double meanGap = 1;
    private volatile boolean hasAdapted;
    private long batchStart;
    private int inBatch;
    private int lastGap = 1;
    private int gap = 1;
    private int untilSample;

    HookGate(LongSupplier clock) {
        this.clock = clock;
        batchStart = clock.getAsLong();
    }

    /** Call it from the hook's {@code prepare}, after which Storm adds the hook to the list. */
    void install(TopologyContext context) {
        try {
            addAll(context.getHooks());
            Internals.write(context, "hooks", this);
        } catch (ReflectiveOperationException | RuntimeException e) {
            clear();
            LOG.warn("Task {} is observed at a higher cost: {}", context.getThisTaskId(), e.toString());
        }
    }

    @Override
    public boolean isEmpty() {
        return size() == 1 ? skips() : size() == 0;
    }

    /** How many events the one that has reached the hook stands for: 0 if it is not to be counted. */
    int weigh() {
        return size() == 1 || !skips() ? lastGap : 0;
    }

    /** Called with each report. A task that has gone quiet would otherwise take hours to finish its batch. */
    void review(int receivers) {
        samplesPerSecond = Math.max(SAMPLES_PER_SECOND, SAMPLES_PER_RECEIVER_SECOND * receivers);
        if (!hasAdapted) {
            meanGap = Math.max(1, meanGap / MOST_WIDENING);
        }
        hasAdapted = false;
    }

    private boolean skips() {
        if (--untilSample > 0) {
            return true;
        }
        drawGap();
        return false;
    }

    /** A fixed gap would fall in step with a task that emits and acks in turn, or deals tuples round robin. */
    private void drawGap() {
        if (++inBatch >= BATCH) {
            adapt();
        }
        lastGap = gap;
        gap = 1 + ThreadLocalRandom.current().nextInt(2 * (int) meanGap - 1);
        untilSample = gap;
    }

    private void adapt() {
        long now = clock.getAsLong();
        double excess = BATCH * 1e9 / Math.max(1, now - batchStart) / samplesPerSecond;
        double factor = Math.max(MOST_NARROWING, Math.min(MOST_WIDENING, excess));
        meanGap = Math.max(1, Math.min(WIDEST_MEAN_GAP, meanGap * factor));
        batchStart = now;
        inBatch = 0;
        hasAdapted = true;
    }
}
