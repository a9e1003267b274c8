package berth.storm.schedule;

import berth.storm.api.BerthClient;
import berth.storm.api.BerthException;
import berth.storm.api.Json;
import java.util.Map;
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
            Plan plan = plan(situation, new Situation.Ask(traffic, false, 0, rejectedPlans, claimed));
            claimed.addAll(plan.placement().workers().keySet());
            return plan;
        });
    }

    @Override
    public Question<Review> review(Situation situation, int maxRestarts, int rejectedPlans, boolean explainsHeap) {
        return ask(reviewing, situation, 3, () -> {
            Measurement measured = measure(situation);
            boolean isOverloaded = measured.isOverloaded(situation);
            var ask = new Situation.Ask(measured.traffic(), isOverloaded, maxRestarts, rejectedPlans, Set.of());
            boolean forThroughput =
                    situation.settings().defaultsToThroughput() && measured.cores() > 0 && situation.cluster().hasCores();
            String name = situation.settings().job();
            // The policy is replaced whole, and a pause in it is an operator's.
            Object pausedUntil = berth.storedJob(name).get("description").get("policy").get("pausedUntil").value();
            Json job = berth.putJob(name, situation.jobRequest(ask, forThroughput, pausedUntil));
            if (job.get("latest").isNull()) {
                // A job takes in reports as they come, so one that is new is given the window that has just passed.
                job = berth.tellJob(name, "traffic", measured.toJobTraffic(situation.settings().window()));
            }
            String caveat = situation.settings().localAcks() && !measured.hasLocalAcks() ? NO_LOCAL_ACKS : "";
            String heapLoss = explainsHeap ? heapLoss(situation, ask, forThroughput) : null;
            return new Review(measured, offerOf(job, situation, caveat), job.get("reason").text() + " " + caveat, heapLoss);
        });
    }

    @Override
    public void applied(String job, int version) {
        send(job, () -> berth.tellJob(job, "applied", Json.object("version", version)));
    }

    @Override
    public void rejected(String job, int version, String reason) {
        send(job, () -> berth.tellJob(job, "rejected", Json.object("version", version, "reason", reason)));
    }

    @Override
    public void moved(Situation situation) {
        String job = situation.settings().job();
        send(job, () -> {
            if (berth.storedJob(job).get("description").value() instanceof Map<?, ?> description) {
                Map<String, Object> request = Json.object("current", situation.currentAssignments());
                description.forEach((field, value) -> request.put(String.valueOf(field), value));
                berth.putJob(job, request);
            }
        });
    }

    @Override
    public void forget(String job) {
        send(job, () -> berth.deleteJob(job));
    }

    @Override
    public void close() {
        placing.shutdownNow();
        reviewing.shutdownNow();
    }

    /** Traffic that the user gave may lack what the goal `throughput` needs, and then the plan is for the least cost. */
    private Plan plan(Situation situation, Situation.Ask ask) {
        boolean forThroughput = ask.traffic() != null && situation.settings().defaultsToThroughput();
        String caveat = "";
        Json run;
        try {
            run = berth.run(situation.runRequest(ask, forThroughput, true));
        } catch (BerthException e) {
            if (!forThroughput || !e.isRefusal()) {
                throw e;
            }
            caveat = "It is planned for the least traffic, since for throughput " + e.getMessage();
            run = berth.run(situation.runRequest(ask, false, true));
        }
        return Plan.read(run, situation).noting(caveat);
    }

    private Offer offerOf(Json job, Situation situation, String caveat) {
        if (!job.get("advice").isNull()) {
            return new Offer(0, false, Plan.read(berth.storedRun(job.get("advice").text()), situation).noting(caveat));
        }
        if (!"pending".equals(job.get("status").text())) {
            return null;
        }
        Json assignment = berth.assignment(situation.settings().job());
        if (assignment.get("run").isNull()) {
            return null;
        }
        boolean isRollback = "rollback".equals(assignment.get("action").text());
        Plan plan = Plan.of(assignment.get("run"), assignment.get("assignments"), assignment.get("reason"), situation);
        return new Offer((int) assignment.get("version").number(), isRollback, plan.noting(caveat));
    }

    private void send(String job, Runnable call) {
        reviewing.execute(() -> {
            try {
                call.run();
            } catch (BerthException e) {
                LOG.warn("Berth did not take word of job {}: {}", job, e.getMessage());
            }
        });
    }

    private String heapLoss(Situation situation, Situation.Ask ask, boolean forThroughput) {
        try {
            return HeapRule.of(situation)
                    .map(rule -> rule.describeLoss(
                            () -> berth.run(situation.runRequest(ask, forThroughput, true)).get("plan"),
                            berth.run(situation.runRequest(ask, forThroughput, false)).get("plan")))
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
