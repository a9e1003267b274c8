package berth.storm.schedule;

import berth.storm.api.BerthException;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import org.apache.storm.scheduler.ExecutorDetails;

/** One attempt to find slots for the executors that have none: of a new topology, or of lost workers. */
final class Housing {
    private static final int MOST_QUESTIONS = 3;

    private final Advisor advisor;
    private final Rejections rejections;
    private Object traffic;
    private String caveat = "";
    private Question<Plan> question;
    private int questions;

    /** Without traffic, Berth plans from the topology's structure. */
    Housing(Advisor advisor, Object traffic, Rejections rejections) {
        this.advisor = advisor;
        this.traffic = traffic;
        this.rejections = rejections;
    }

    boolean hasTraffic() {
        return traffic != null;
    }

    /** A plan that can be applied in this round, or none yet. Throws a BerthException when there will be none. */
    Optional<Plan> advance(Round round) {
        if (question == null) {
            return ask(round);
        }
        if (question.isOpen()) {
            return Optional.empty();
        }
        Plan plan;
        try {
            plan = question.answer();
        } catch (BerthException e) {
            if (traffic == null || !e.isRefusal()) {
                throw e;
            }
            // A stored snapshot may have been deleted, or may be of other executors.
            traffic = null;
            caveat = "It is planned from the structure alone, since with the traffic " + e.getMessage();
            return ask(round);
        }
        Optional<String> fault = rejections.contains(plan.placement())
                ? Optional.of("it was rolled back before")
                : round.faultOf(plan.placement()).or(() -> excessOfRestarts(plan.placement(), round));
        if (fault.isEmpty()) {
            return Optional.of(plan.noting(caveat));
        }
        Situation asked = question.asked();
        boolean isStale = !round.situation().cluster().equals(asked.cluster())
                || !round.topology().getExecutors().equals(asked.topology().executors());
        if (isStale && questions < MOST_QUESTIONS) {
            return ask(round);
        }
        throw new BerthException("its plan was refused because " + fault.get());
    }

    /** A worker that takes in a homeless executor must restart. Any other restart is spent from the budget. */
    private static Optional<String> excessOfRestarts(Placement next, Round round) {
        Placement current = round.current();
        Set<ExecutorDetails> homeless = Set.copyOf(round.cluster().getUnassignedExecutors(round.topology()));
        long restarts = current.restartedBy(next).stream()
                .filter(slot -> Collections.disjoint(homeless, next.workers().getOrDefault(slot, Set.of())))
                .count();
        return Settings.excessOf(restarts, round.settings().restartBudget(current.workers().size(), false));
    }

    private Optional<Plan> ask(Round round) {
        questions++;
        question = advisor.place(round.situation(), traffic, rejections.size(), round.claimed());
        return Optional.empty();
    }
}
