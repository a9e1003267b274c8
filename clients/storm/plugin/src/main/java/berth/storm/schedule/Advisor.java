package berth.storm.schedule;

import java.util.Set;
import org.apache.storm.scheduler.WorkerSlot;

/** What the scheduler asks of Berth. Each question returns at once, and is answered in the background. */
interface Advisor extends AutoCloseable {
    record Review(Measurement measured, Plan plan) {}

    /**
     * A plan for the executors that have no slot. `claimed` is shared by the questions of one round: each avoids the
     * slots in it and adds its own.
     */
    Question<Plan> place(Situation situation, Object traffic, int rejectedPlans, Set<WorkerSlot> claimed);

    /** How the topology has run lately, and a plan for that traffic. */
    Question<Review> review(Situation situation, int maxRestarts, int rejectedPlans);

    /** How the topology has run under a run's plan. Berth records it as an observation of that run. */
    Question<Measurement> observe(Situation situation, String run);

    @Override
    void close();
}
