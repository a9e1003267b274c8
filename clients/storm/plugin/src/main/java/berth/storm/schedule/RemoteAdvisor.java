package berth.storm.schedule;

import berth.storm.api.BerthClient;
import berth.storm.api.BerthException;
import berth.storm.api.Json;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.shade.com.google.common.util.concurrent.ThreadFactoryBuilder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks Berth on a fixed number of threads. A question that times out while it is queued is never sent. */
final class RemoteAdvisor implements Advisor {
    private static final Logger LOG = LoggerFactory.getLogger(RemoteAdvisor.class);

    private static final String NO_LOCAL_ACKS =
            "berth.local.acks has no effect: no tuple was acked, or the workers' logs say why.";

    private final BerthClient berth;
    /** One thread, so that each plan knows the slots of the one before; and its own, so that no review delays it. */
    private final ExecutorService placing = threads(1, "berth-place-%d");
    private final ExecutorService reviewing = threads(4, "berth-review-%d");

    RemoteAdvisor(BerthClient berth) {
        this.berth = berth;
    }

    @Override
    public Question<Plan> place(Situation situation, Object traffic, int rejectedPlans, Set<WorkerSlot> claimed) {
        return ask(placing, situation, 1, () -> {
            // The restarts that housing them takes are free, and no others are wanted in an emergency.
            Plan plan = plan(situation, new Situation.Ask(traffic, false, 0, rejectedPlans, claimed), false);
            claimed.addAll(plan.placement().workers().keySet());
            return plan;
        });
    }

    @Override
    public Question<Review> review(Situation situation, int maxRestarts, int rejectedPlans) {
        return ask(reviewing, situation, 3, () -> {
            Measurement measured = measure(situation);
            var ask = new Situation.Ask(measured.traffic(), measured.isOverloaded(situation), maxRestarts, rejectedPlans, Set.of());
            Plan plan = plan(situation, ask, true);
            boolean lacksLocalAcks = situation.settings().localAcks() && !measured.hasLocalAcks();
            return new Review(measured, plan.noting(lacksLocalAcks ? NO_LOCAL_ACKS : ""));
        });
    }

    @Override
    public Question<Measurement> observe(Situation situation, String run) {
        return ask(reviewing, situation, 2, () -> {
            Measurement measured = measure(situation);
            try {
                if (measured.throughput() > 0) {
                    berth.observe(run, measured.toObservation());
                }
            } catch (BerthException e) {
                LOG.warn("Berth did not take the observation of run {}: {}", run, e.getMessage());
            }
            return measured;
        });
    }

    @Override
    public void close() {
        placing.shutdownNow();
        reviewing.shutdownNow();
    }

    /** Traffic that the user gave may lack what the goal `throughput` needs, and then the plan is for the least cost. */
    private Plan plan(Situation situation, Situation.Ask ask, boolean explainsHeap) {
        boolean forThroughput = ask.traffic() != null && situation.settings().defaultsToThroughput();
        String caveat = "";
        Json run;
        try {
            run = berth.run(situation.runRequest(ask, forThroughput, true));
        } catch (BerthException e) {
            if (!forThroughput || !e.isRefusal()) {
                throw e;
            }
            forThroughput = false;
            caveat = "It is planned for the least traffic, since for throughput " + e.getMessage();
            run = berth.run(situation.runRequest(ask, false, true));
        }
        String heapLoss = explainsHeap ? heapLoss(situation, ask, forThroughput, run) : "";
        return Plan.read(run, situation).noting(heapLoss).noting(caveat);
    }

    private String heapLoss(Situation situation, Situation.Ask ask, boolean forThroughput, Json held) {
        try {
            return HeapRule.of(situation)
                    .map(rule -> rule.describeLoss(
                            held.get("plan"), berth.run(situation.runRequest(ask, forThroughput, false)).get("plan")))
                    .orElse("");
        } catch (BerthException e) {
            LOG.warn("Berth did not say what the heap rule costs {}: {}", situation.settings().job(), e.getMessage());
            return "";
        }
    }

    private Measurement measure(Situation situation) {
        return Measurement.read(berth.snapshot(situation.settings().job(), situation.snapshotRequest()), situation);
    }

    private <T> Question<T> ask(ExecutorService threads, Situation situation, int calls, Supplier<T> work) {
        long milliseconds = calls * berth.timeout().toMillis();
        return new Question<>(
                situation, CompletableFuture.supplyAsync(work, threads).orTimeout(milliseconds, TimeUnit.MILLISECONDS));
    }

    private static ExecutorService threads(int count, String name) {
        return Executors.newFixedThreadPool(
                count, new ThreadFactoryBuilder().setDaemon(true).setNameFormat(name).build());
    }
}
