package berth.storm.schedule;

import berth.storm.api.BerthException;
import berth.storm.api.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.WorkerSlot;

/** A run's answer in Storm's terms. It has yet to be checked against the live cluster. */
record Plan(String run, Placement placement, String reason) {
    static Plan read(Json run, Situation asked) {
        Json plan = run.get("plan");
        Json verdict = plan.get("verdict");
        Json reason = verdict.isNull() ? plan.get("reasons").get("summary") : verdict.get("reason");
        return of(run.get("id"), plan.get("assignments"), reason, asked);
    }

    static Plan of(Json run, Json assignments, Json reason, Situation asked) {
        Map<ExecutorDetails, WorkerSlot> slots = new HashMap<>();
        for (Json assignment : assignments.items()) {
            String task = assignment.get("task").text();
            WorkerSlot slot = asked.cluster().slotAt(assignment.get("node").text(), assignment.get("slot").number());
            if (slots.put(asked.topology().executorNamed(task), slot) != null) {
                throw new BerthException("its plan places " + task + " twice");
            }
        }
        Placement placement = Placement.of(slots);
        String breach = HeapRule.of(asked).map(rule -> rule.describeBreach(placement, asked.topology())).orElse("");
        Plan read = new Plan(run.text(), placement, reason.isNull() ? "" : reason.text()).noting(breach);
        Set<String> absent = asked.absentNodes();
        return absent.isEmpty() ? read : read.noting("berth.constraints names no live supervisor by " + absent + ".");
    }

    Plan noting(String caveat) {
        return new Plan(run, placement, (reason + " " + caveat).strip());
    }
}
