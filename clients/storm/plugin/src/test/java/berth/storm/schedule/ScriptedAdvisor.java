package berth.storm.schedule;

import berth.storm.api.BerthException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.storm.scheduler.WorkerSlot;

/** Answers as a test says, to reach the cases that a sound Berth on a sound cluster does not show. */
final class ScriptedAdvisor implements Advisor {
    final List<String> asked = new ArrayList<>();
    final List<Integer> budgets = new ArrayList<>();
    Situation reviewed;
    Object traffic = "traffic";
    String slots = "a0 a0 b0 b0";
    boolean isWorthApplying = true;
    double throughput = 1000;
    boolean isDown;
    boolean isSilent;
    Object refusedTraffic;

    @Override
    public Question<Plan> place(Situation situation, Object traffic, int rejectedPlans, Set<WorkerSlot> claimed) {
        if (traffic != null && traffic.equals(refusedTraffic)) {
            return new Question<>(situation, CompletableFuture.failedFuture(new BerthException("it is gone", true)));
        }
        return answer("place from " + (traffic == null ? "structure" : traffic), situation, plan());
    }

    @Override
    public Question<Review> review(Situation situation, int maxRestarts, int rejectedPlans) {
        budgets.add(maxRestarts);
        reviewed = situation;
        return answer("review", situation, new Review(measurement(), plan()));
    }

    @Override
    public Question<Measurement> observe(Situation situation, String run) {
        return answer("observe " + run, situation, measurement());
    }

    @Override
    public void close() {}

    private Plan plan() {
        return new Plan("r" + asked.size(), TestCluster.placement(slots), isWorthApplying, "Its reason.");
    }

    private Measurement measurement() {
        return new Measurement(traffic, throughput, 0, 1, false);
    }

    private <T> Question<T> answer(String question, Situation situation, T answer) {
        asked.add(question);
        CompletableFuture<T> future = new CompletableFuture<>();
        if (isDown) {
            future.completeExceptionally(new BerthException("it is down"));
        } else if (!isSilent) {
            future.complete(answer);
        }
        return new Question<>(situation, future);
    }
}
