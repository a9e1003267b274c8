package berth.storm.schedule;

import java.util.Set;
import org.apache.storm.scheduler.WorkerSlot;

/** What the scheduler asks of Berth. Each question returns at once, and is answered in the background. */
interface Advisor extends AutoCloseable {
    /** A placement that the job asks for. `version` is 0 when it is only advice. */
    record Offer(int version, boolean isRollback, Plan plan) {}

    /** `offer` is null when the topology should stay put, and `reason` says why. `heapLoss` is null unless asked for. */
    record Review(Measurement measured, Offer offer, String reason, String heapLoss) {}

    /**
     * A plan for the executors that have no slot. `claimed` is shared by the questions of one round: each avoids the
     * slots in it and adds its own.
     */
    Question<Plan> place(Situation situation, Object traffic, int rejectedPlans, Set<WorkerSlot> claimed);

    /** Describes the topology to its job, which has the workers' reports, and gives what the job has decided. */
    Question<Review> review(Situation situation, int maxRestarts, int rejectedPlans, boolean explainsHeap);

    /** Not waited for. If it is lost, the next review tells the job where the executors are. */
    void applied(String job, int version);

    void rejected(String job, int version, String reason);

    /** The executors have moved without the job's asking. Not waited for either. */
    void moved(Situation situation);

    void forget(String job);

    @Override
    void close();
}
