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
    final List<String> told = new ArrayList<>();
    final List<Integer> budgets = new ArrayList<>();
    Situation reviewed;
    Object traffic = "traffic";
    String slots = "a0 a0 b0 b0";
    boolean isWorthApplying = true;
    boolean isRollback;
    boolean isDown;
    boolean isSilent;
    Object refusedTraffic;

    @Override
    public Question<Plan> place(Situation situation, Object traffic, int rejectedPlans, Set<WorkerSlot> claimed) {
        if (traffic != null && traffic.equals(refusedTraffic)) {
            return new Question<>(situation, CompletableFuture.failedFuture(new BerthException("it is gone", 422)));
        }
        return answer("place from " + (traffic == null ? "structure" : traffic), situation, plan());
    }

    @Override
    public Question<Review> review(Situation situation, int maxRestarts, int rejectedPlans, boolean explainsHeap) {
        budgets.add(maxRestarts);
        reviewed = situation;
        Offer offer = isWorthApplying ? new Offer(asked.size() + 2, isRollback, plan()) : null;
        return answer("review", situation, new Review(measurement(), offer, "Its reason.", explainsHeap ? "" : null));
    }

    @Override
    public void applied(String job, int version) {
        told.add("applied " + version);
    }

    @Override
    public void rejected(String job, int version, String reason) {
        told.add("rejected " + version);
    }

    @Override
    public void moved(Situation situation) {
        told.add("moved");
    }

    @Override
    public void forget(String job) {
        told.add("forget");
    }

    @Override
    public void close() {}

    private Plan plan() {
        return new Plan("r" + asked.size(), TestCluster.placement(slots), "Its reason.");
    }

    private Measurement measurement() {
        return new Measurement(traffic, 1000, 0, 1, false);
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
