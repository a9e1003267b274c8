package berth.storm.schedule;

import berth.storm.api.BerthException;
import berth.storm.api.Json;
import berth.storm.api.Mode;
import berth.storm.schedule.Advisor.Offer;
import berth.storm.schedule.Advisor.Review;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.storm.scheduler.ExecutorDetails;

/** Places one topology, follows its job in Berth, and keeps it safe where the job cannot: see docs/storm.md. */
final class Steward {
    private static final int MOST_MEASUREMENTS = 3;
    private static final String REPAIR_WAITS = "The repair waits for workers that are still starting.";

    private final Advisor advisor;
    private final Fallback fallback;
    private final Rejections rejections;
    private final ProbationFile probationFile;
    private final StartupGuard startup;
    private final FirstPlan firstPlan;

    private String status = "Watching its traffic.";
    private Placement known;
    private long measureAt;
    private String job;
    private String heapLoss;
    private Object traffic;
    private Set<ExecutorDetails> executorsOfTraffic;
    private Map<String, Double> coresBySupervisor = Map.of();

    /** The topology's other settings, while its mode is `advise`. */
    private Map<String, Object> advisedUnder;
    private Housing housing;
    /** The topology's executors, while neither Berth nor Storm has been able to place them all. */
    private Set<ExecutorDetails> unplaceable;
    private Question<Review> review;
    private Probation probation;
    private int failedMeasurements;

    Steward(Advisor advisor, Fallback fallback, Rejections rejections, ProbationFile probationFile,
            StartupGuard startup, FirstPlan firstPlan) {
        this.advisor = advisor;
        this.fallback = fallback;
        this.rejections = rejections;
        this.probationFile = probationFile;
        this.startup = startup;
        this.firstPlan = firstPlan;
        probation = probationFile.read();
    }

    /** Returns the status for Storm's UI. */
    String step(Round round) {
        job = round.settings().job();
        startup.beginRound(round);
        if (startup.isRebalanceDeferred()) {
            // The rebalance will replace this plan, so it is not judged.
            probation = null;
        }
        String shown = act(round);
        startup.trackChanges(round);
        probationFile.keep(probation);
        return startup.isRebalanceDeferred() ? "The rebalance waits for workers that are still starting." : shown;
    }

    void retire() {
        rejections.delete();
        probationFile.keep(null);
        firstPlan.setDue(true);
    }

    String job() {
        return job;
    }

    /** The CPU that the topology was last seen to use, where it runs now. */
    Map<String, Double> coresBySupervisor() {
        return coresBySupervisor;
    }

    private String act(Round round) {
        boolean advises = round.settings().mode() == Mode.ADVISE;
        Optional<String> unplaced = advises ? fallback.schedule(round.topology(), round.cluster()) : Optional.empty();
        if (!advises && hasOnlyStoppedAdvising(round)) {
            // Berth's first plan then comes from the job, which measures it against this placement and can undo it.
            round.apply(known);
            known = null;
        }
        advisedUnder = advises ? round.settingsButMode() : null;
        Placement current = round.current();
        if (!current.covers(round.topology())) {
            if (advises) {
                return "Advice only. " + unplaced.orElse("");
            }
            house(round);
        } else if (known == null && probation != null && current.equals(probation.placement())) {
            startProbation(round, probation);
            status = "Measuring run " + probation.run() + ", which was applied before Nimbus restarted.";
        } else if (!current.equals(known)) {
            startAfresh(round);
            status = advises ? "Advice only. Storm placed it; watching its traffic." : "Watching its traffic.";
        } else {
            housing = null;
            review(round);
        }
        return status;
    }

    private boolean hasOnlyStoppedAdvising(Round round) {
        return advisedUnder != null && known != null && round.isNewOrRebalanced()
                && advisedUnder.equals(round.settingsButMode()) && round.canReturnTo(known);
    }

    private void house(Round round) {
        if (round.isNewOrRebalanced()) {
            probation = null;
        }
        // Nimbus hides a dead worker's port for one round, so this may succeed only while the plan below is awaited.
        if (probation != null && probation.replaced() != null && round.canReturnTo(probation.replaced())) {
            if (startup.allows(probation.replaced())) {
                rollBack(round);
            } else {
                status = REPAIR_WAITS;
            }
            return;
        }
        review = null;
        boolean failedBefore = round.topology().getExecutors().equals(unplaceable);
        if (housing == null && failedBefore && round.now() - measureAt < 0) {
            // Every question is a stored run, so Berth is asked again only after a while. Storm tries each round.
            completeByStorm(round);
            return;
        }
        if (housing == null) {
            // A rebalance changes the executors, and what was measured no longer names them.
            boolean isMeasured = round.topology().getExecutors().equals(executorsOfTraffic);
            housing = new Housing(advisor, isMeasured ? traffic : round.settings().initialTraffic(), rejections);
            status = failedBefore ? status : "Waiting for a plan.";
        }
        try {
            housing.advance(round).ifPresent(plan -> {
                if (!startup.allows(plan.placement())) {
                    status = REPAIR_WAITS;
                    return;
                }
                String placed = "Placed by " + describe(plan, round);
                if (round.current().workers().isEmpty()) {
                    placed += housing.hasTraffic() ? "" : " Until its traffic is known, it may be slower than under Storm.";
                    placed += known == null ? "" : " It is not measured against the placement before, nor rolled back.";
                    firstPlan.setDue(!housing.hasTraffic());
                }
                round.apply(plan.placement());
                startAfresh(round);
                status = placed;
            });
        } catch (BerthException e) {
            String outcome = completeByStorm(round);
            startAfresh(round);
            unplaceable = known.covers(round.topology()) ? null : Set.copyOf(round.topology().getExecutors());
            status = outcome + " Berth gave no plan: " + e.getMessage();
        }
    }

    /** Returns the outcome for the status. With no port free, Storm's scheduler restarts workers that survive. */
    private String completeByStorm(Round round) {
        Placement before = round.current();
        String outcome = fallback.complete(round.topology(), round.cluster()).orElse("Storm placed it.");
        if (startup.allows(round.current())) {
            return outcome;
        }
        round.apply(before);
        return REPAIR_WAITS;
    }

    private void review(Round round) {
        if (review == null) {
            if (round.now() - measureAt >= 0 && !round.hasStrandedWorker()) {
                review = advisor.review(round.situation(), restartBudget(round), rejections.size(), heapLoss == null);
            }
        } else if (!review.isOpen()) {
            Question<Review> answered = review;
            review = null;
            measureAt = round.now() + round.settings().window().toNanos();
            try {
                status = consider(round, answered.answer());
            } catch (BerthException e) {
                status = "Staying put. Berth gave no plan: " + e.getMessage();
                probation = ++failedMeasurements < MOST_MEASUREMENTS ? probation : null;
            }
        }
    }

    private String consider(Round round, Review review) {
        remember(round, review.measured());
        probation = null;
        heapLoss = review.heapLoss() == null ? heapLoss : review.heapLoss();
        String note = heapLoss == null ? "" : " " + heapLoss;
        Offer offer = review.offer();
        if (offer == null || offer.plan().placement().equals(known) || startup.isRebalanceDeferred()) {
            return "Staying put, as advised by " + round.situation().scheduler() + ". " + review.reason().strip() + note;
        }
        boolean goesBack = offer.isRollback() && round.settings().mode() != Mode.ADVISE;
        return goesBack ? goBack(round, offer) : replan(round, offer) + note;
    }

    private String replan(Round round, Offer offer) {
        Plan plan = offer.plan();
        int restarts = known.restartedBy(plan.placement()).size();
        Optional<String> objection = objectionTo(plan.placement(), restarts, round);
        if (objection.isPresent()) {
            return refuse(offer, objection.get());
        }
        if (round.settings().mode() == Mode.ADVISE) {
            return "Advice only. Restarting " + restarts + " of its workers is advised by " + describe(plan, round);
        }
        Probation next = new Probation(plan.run(), plan.placement(), known);
        round.apply(next.placement());
        startProbation(round, next);
        advisor.applied(job, offer.version());
        firstPlan.setDue(false);
        return "Replanned, restarting " + restarts + " of its workers, by " + describe(plan, round);
    }

    /** No budget holds a rollback back. */
    private String goBack(Round round, Offer offer) {
        Plan plan = offer.plan();
        rejections.add(known);
        if (!round.canReturnTo(plan.placement())) {
            return refuse(offer, "the placement that it replaced no longer fits");
        }
        round.apply(plan.placement());
        startAfresh(round);
        advisor.applied(job, offer.version());
        return "Rolled back by run " + plan.run() + ". " + plan.reason();
    }

    private String refuse(Offer offer, String objection) {
        if (offer.version() > 0) {
            advisor.rejected(job, offer.version(), "The Storm plug-in refused it because " + objection + ".");
        }
        return "Staying put. The plan of run " + offer.plan().run() + " was refused because " + objection + ".";
    }

    private Optional<String> objectionTo(Placement next, int restarts, Round round) {
        if (rejections.contains(next)) {
            return Optional.of("it was rolled back before");
        }
        return Settings.excessOf(restarts, restartBudget(round)).or(() -> round.faultOf(next));
    }

    private int restartBudget(Round round) {
        return round.settings().restartBudget(known.workers().size(), firstPlan.isDue());
    }

    /** Needs no word from Berth. The job is told at once, before it takes this placement's figures for the plan's. */
    private void rollBack(Round round) {
        Probation failed = probation;
        rejections.add(failed.placement());
        round.apply(failed.replaced());
        startAfresh(round);
        advisor.moved(round.situation());
        status = "Rolled back run " + failed.run() + ": a worker died under it.";
    }

    private void startProbation(Round round, Probation next) {
        startAfresh(round);
        probation = next;
    }

    /** The placement has changed, so open questions are moot and earlier reports no longer describe it. */
    private void startAfresh(Round round) {
        Settings settings = round.settings();
        known = round.current();
        measureAt = round.now() + settings.settle().plus(settings.window()).toNanos();
        housing = null;
        unplaceable = null;
        review = null;
        probation = null;
        heapLoss = null;
        failedMeasurements = 0;
        locateCores(round);
    }

    private void remember(Round round, Measurement measured) {
        // Berth gives a measurement only when every executor has reported.
        startup.markAllStarted();
        traffic = measured.traffic();
        executorsOfTraffic = Set.copyOf(round.topology().getExecutors());
        locateCores(round);
    }

    private void locateCores(Round round) {
        coresBySupervisor = traffic == null ? Map.of() : round.situation().coresBySupervisor(new Json("", traffic).get("cpu"));
    }

    private static String describe(Plan plan, Round round) {
        return round.situation().scheduler() + " in run " + plan.run() + ". " + plan.reason();
    }
}
