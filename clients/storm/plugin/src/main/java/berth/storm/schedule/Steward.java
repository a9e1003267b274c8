package berth.storm.schedule;

import berth.storm.api.BerthException;
import berth.storm.api.Json;
import berth.storm.api.Mode;
import berth.storm.schedule.Advisor.Review;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.storm.scheduler.ExecutorDetails;

/** Takes one topology round the loop: place it, measure the plan, review it, replan, and roll back what is worse. */
final class Steward {
    private static final int MOST_MEASUREMENTS = 3;
    private static final int MOST_DOUBLINGS = 7;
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
    private long replanAt;
    private Object traffic;
    private Set<ExecutorDetails> executorsOfTraffic;
    private Map<String, Double> coresBySupervisor = Map.of();

    private Housing housing;
    /** The topology's executors, while neither Berth nor Storm has been able to place them all. */
    private Set<ExecutorDetails> unplaceable;
    private Question<Review> review;
    private Probation probation;
    private Question<Measurement> observation;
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

    /** The CPU that the topology was last seen to use, where it runs now. */
    Map<String, Double> coresBySupervisor() {
        return coresBySupervisor;
    }

    private String act(Round round) {
        boolean advises = round.settings().mode() == Mode.ADVISE;
        Optional<String> unplaced = advises ? fallback.schedule(round.topology(), round.cluster()) : Optional.empty();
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
        } else if (probation != null) {
            judge(round);
        } else {
            housing = null;
            review(round);
        }
        return status;
    }

    private void house(Round round) {
        if (round.isNewOrRebalanced()) {
            probation = null;
        }
        // Nimbus hides a dead worker's port for one round, so this may succeed only while the plan below is awaited.
        if (probation != null && probation.replaced() != null && round.canReturnTo(probation.replaced())) {
            if (startup.allows(probation.replaced())) {
                rollBack(round, "a worker died under it");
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
                    firstPlan.setDue(!housing.hasTraffic());
                }
                apply(round, new Probation(plan.run(), plan.placement(), null, null));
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
            if (round.now() - measureAt >= 0 && round.now() - replanAt >= 0 && !round.hasStrandedWorker()) {
                review = advisor.review(round.situation(), restartBudget(round), rejections.size());
            }
        } else if (!review.isOpen()) {
            Question<Review> answered = review;
            review = null;
            measureAt = round.now() + round.settings().window().toNanos();
            try {
                status = consider(round, answered.answer());
            } catch (BerthException e) {
                status = "Staying put. Berth gave no plan: " + e.getMessage();
            }
        }
    }

    private String consider(Round round, Review review) {
        Plan plan = review.plan();
        remember(round, review.measured());
        int restarts = known.restartedBy(plan.placement()).size();
        if (!plan.isWorthApplying() || restarts == 0 || startup.isRebalanceDeferred()) {
            return "Staying put, as advised by " + describe(plan, round);
        }
        Optional<String> objection = objectionTo(plan.placement(), restarts, round);
        if (objection.isPresent()) {
            return "Staying put. The plan of run " + plan.run() + " was refused because " + objection.get() + ".";
        }
        if (round.settings().mode() == Mode.ADVISE) {
            return "Advice only. Restarting " + restarts + " of its workers is advised by " + describe(plan, round);
        }
        apply(round, new Probation(plan.run(), plan.placement(), known, review.measured()));
        firstPlan.setDue(false);
        return "Replanned, restarting " + restarts + " of its workers, by " + describe(plan, round);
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

    private void judge(Round round) {
        if (observation == null) {
            if (round.now() - measureAt >= 0) {
                observation = advisor.observe(round.situation(), probation.run());
            }
        } else if (!observation.isOpen()) {
            Question<Measurement> answered = observation;
            observation = null;
            try {
                conclude(round, answered.answer());
            } catch (BerthException e) {
                measureAt = round.now() + round.settings().window().toNanos();
                status = "Staying put. Berth could not measure run " + probation.run() + ": " + e.getMessage();
                // A comparison with the distant past would say more of the input than of the plan.
                probation = ++failedMeasurements < MOST_MEASUREMENTS ? probation : null;
            }
        }
    }

    private void conclude(Round round, Measurement after) {
        remember(round, after);
        Measurement before = probation.before();
        String figures = after.describe() + (before == null ? "" : ", against " + before.describe() + " before");
        boolean isWorse = before != null && after.isWorseThan(before, round.settings().tolerance());
        if (isWorse) {
            rejections.add(probation.placement());
        }
        if (!isWorse || !rollBack(round, "it measured " + figures)) {
            String excuse = isWorse ? " That is worse, but the placement that it replaced no longer fits." : "";
            status = "Run " + probation.run() + " measured " + figures + "." + excuse;
            probation = null;
        }
    }

    private boolean rollBack(Round round, String cause) {
        Probation failed = probation;
        if (!round.canReturnTo(failed.replaced())) {
            return false;
        }
        rejections.add(failed.placement());
        round.apply(failed.replaced());
        startAfresh(round);
        status = "Rolled back run " + failed.run() + ": " + cause + ".";
        return true;
    }

    private void apply(Round round, Probation next) {
        round.apply(next.placement());
        startProbation(round, next);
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
        // The next plan may be the rejected one with two like executors swapped, so each rejection doubles the wait.
        replanAt = round.now() + (settings.cooldown().toNanos() << Math.min(rejections.size(), MOST_DOUBLINGS));
        housing = null;
        unplaceable = null;
        review = null;
        probation = null;
        observation = null;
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
