package berth.storm.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import berth.storm.api.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.junit.jupiter.api.Test;

class ReplanningTest extends StewardsFixture {
    private static final String OLD = "a0 b0 a0 b0";
    private static final String NEW = "a0 a0 b0 b0";
    private static final int UNTIL_REPLANNED = 200;
    private static final int UNTIL_STARTED = 120;
    private static final int UNTIL_MEASURED = 190;
    /** As the first release wrote it. */
    private static final String RELEASED_PROBATION = """
            {"run":"r0","placement":[
            {"firstTask":4,"lastTask":4,"supervisor":"a","port":6700},{"firstTask":5,"lastTask":5,"supervisor":"a","port":6700},
            {"firstTask":2,"lastTask":3,"supervisor":"b","port":6700},{"firstTask":1,"lastTask":1,"supervisor":"b","port":6700}
            ],"replaced":[
            {"firstTask":4,"lastTask":4,"supervisor":"a","port":6700},{"firstTask":2,"lastTask":3,"supervisor":"a","port":6700},
            {"firstTask":5,"lastTask":5,"supervisor":"b","port":6700},{"firstTask":1,"lastTask":1,"supervisor":"b","port":6700}
            ],"throughput":1000.0,"latencyMs":0.0}""";

    private void running(Map<String, Object> settings) {
        cluster.submit("t", settings);
        cluster.run("t", OLD);
    }

    private void assertStaysPut(String status) {
        pass(UNTIL_REPLANNED);
        assertEquals(OLD, cluster.slotsOf("t"));
        assertStatus("t", status);
    }

    @Test
    void appliesWhatTheJobOffersAndSaysSo() {
        running(Map.of());
        pass(UNTIL_REPLANNED - 20);
        assertEquals(List.of(), berth.asked);
        pass(20);
        assertEquals(NEW, cluster.slotsOf("t"));
        assertStatus("t", "Replanned, restarting 2 of its workers, by auto in run r0. Its reason.");
        assertEquals(List.of("applied 2"), berth.told);
    }

    @Test
    void givesItsSettingsAsTheJobsPolicy() {
        running(Map.of("berth.cooldown.secs", 900, "berth.rollback.tolerance", 0.2));
        berth.isSilent = true;
        pass(UNTIL_REPLANNED);
        Json job = new Json("", berth.reviewed.jobRequest(new Situation.Ask("traffic", false, 3, 0, Set.of()), true, null));
        assertEquals(
                List.of(900.0, 0.2, 3.0),
                Stream.of("cooldownSeconds", "tolerance", "maxRestarts").map(name -> job.get("policy").get(name).number()).toList());
        assertEquals(4, job.get("current").items().size());
        assertTrue(job.get("traffic").isNull() && job.get("options").get("maxRestarts").isNull());
    }

    @Test
    void followsAVerdictToKeep() {
        running(Map.of());
        berth.isWorthApplying = false;
        assertStaysPut("Staying put, as advised by auto. Its reason.");
    }

    @Test
    void refusesAPlanOverTheRestartBudget() {
        running(Map.of("berth.max.restarts", 1));
        assertStaysPut("it restarts 2 workers, and berth.max.restarts allows 1");
        assertEquals(List.of("rejected 2"), berth.told);
    }

    @Test
    void letsOnlyTheFirstPlanFromTrafficRestartEveryWorker() {
        cluster.submit("t", Map.of());
        cluster.run("t", "a0 a1 b0 b1");
        pass(UNTIL_REPLANNED);
        assertEquals(NEW, cluster.slotsOf("t"));
        restartNimbus();
        cluster.run("t", "a0 a1 b0 b1");
        pass(UNTIL_REPLANNED);
        assertEquals(List.of(4, 2), berth.budgets);
        assertStatus("t", "it restarts 4 workers, and berth.max.restarts allows 2");
    }

    @Test
    void keepsTheUsualBudgetForAGoalThatTheUserSet() {
        cluster.submit("t", Map.of("berth.options", Map.of("goal", "traffic")));
        cluster.run("t", "a0 a1 b0 b1");
        pass(UNTIL_REPLANNED);
        assertEquals(List.of(2), berth.budgets);
    }

    @Test
    void tellsBerthOfTheCpuThatOtherTopologiesUse() {
        berth.traffic = Map.of("cpu", Map.of("spout", 0.25, "spout:1", 0.5, "count", 0.125));
        berth.isWorthApplying = false;
        cluster.submit("other", Map.of());
        cluster.run("other", "a1 b1 b1 b1");
        pass(UNTIL_REPLANNED);
        running(Map.of());
        berth.isSilent = true;
        pass(UNTIL_REPLANNED);
        var nodes = new Json("", berth.reviewed.cluster().toJson(Set.of(), Set.of())).get("nodes").items();
        assertEquals(
                List.of(0.25, 0.625), nodes.stream().map(node -> node.get("busy").get("observedCores").number()).toList());
    }

    @Test
    void refusesAPlanThatFailsTheCheck() {
        running(Map.of());
        berth.slots = "a0 a0 b7 b7";
        assertStaysPut("no worker can start on port 6707 of host-b");
    }

    @Test
    void staysPutWhenBerthIsDown() {
        running(Map.of());
        berth.isDown = true;
        assertStaysPut("Staying put. Berth gave no plan: it is down");
    }

    @Test
    void leavesAloneAWorkerThatOutlivesItsSupervisor() {
        running(Map.of());
        cluster.loseSupervisor("a");
        berth.slots = "b1 b1 b0 b0";
        assertStaysPut("Watching");
    }

    @Test
    void onlyAdvisesWhenToldTo() {
        cluster.submit("t", Map.of("berth.mode", "advise"));
        pass(UNTIL_REPLANNED);
        assertEquals("a0 b0 b0 a0", cluster.slotsOf("t"));
        assertEquals(List.of("review"), berth.asked);
        assertStatus("t", "Advice only. Restarting 2 of its workers is advised by auto in run r0.");
    }

    @Test
    void rollsBackWhenTheJobSaysSoAndRefusesThePlanOnOtherPortsAndAfterARestart() {
        rollBack();
        assertStatus("t", "Rolled back by run r1. Its reason.");
        assertEquals(List.of("applied 2", "applied 3"), berth.told);
        assertStaysPut("it was rolled back before");
        restartNimbus();
        berth.slots = "a1 a1 b1 b1";
        assertStaysPut("it was rolled back before");
    }

    @Test
    void rollsBackAPlanFromBeforeARestartWithoutBerthAndFromAnOlderFile() throws IOException {
        Path folder = Files.createDirectories(Path.of((String) cluster.conf.get(Config.STORM_LOCAL_DIR), "berth"));
        Files.writeString(folder.resolve("t.json"), RELEASED_PROBATION);
        cluster.submit("t", Map.of());
        cluster.run("t", NEW);
        berth.isSilent = true;
        pass(10);
        assertStatus("t", "Measuring run r0");
        cluster.loseWorker("b0");
        pass(10);
        cluster.addSupervisor("b", "host-b", Map.of());
        pass(10);
        assertEquals(OLD, cluster.slotsOf("t"));
    }

    @Test
    void doesNotMeasureAPlanAgainAfterARestart() {
        running(Map.of());
        pass(UNTIL_REPLANNED + UNTIL_MEASURED);
        restartNimbus();
        pass(10);
        assertStatus("t", "Watching");
    }

    @Test
    void dropsAPlanThatIsNoLongerInForceAfterARestart() {
        running(Map.of());
        pass(UNTIL_REPLANNED);
        restartNimbus();
        cluster.live.unassign("t");
        cluster.run("t", "a0 a0 a0 b0");
        pass(10);
        assertStatus("t", "Watching");
    }

    @Test
    void dropsAPlanWhoseFileIsOld() throws IOException {
        assertDropsThePlanAfter(file -> Files.setLastModifiedTime(file, FileTime.fromMillis(0)));
    }

    @Test
    void dropsAPlanWhoseFileIsDamaged() throws IOException {
        assertDropsThePlanAfter(file -> Files.writeString(file, "{\"run\":"));
    }

    private interface Damage {
        void doTo(Path file) throws IOException;
    }

    private void assertDropsThePlanAfter(Damage damage) throws IOException {
        running(Map.of());
        pass(UNTIL_REPLANNED);
        damage.doTo(Path.of((String) cluster.conf.get(Config.STORM_LOCAL_DIR), "berth", "t.json"));
        restartNimbus();
        pass(10);
        assertStatus("t", "Watching");
    }

    @Test
    void returnsToMoreWorkersThanThePlanLeft() {
        cluster.submit("t", Map.of("berth.reservations", true, "berth.max.restarts", 4));
        cluster.run("t", "a0 a1 b0 b1");
        pass(UNTIL_REPLANNED);
        assertEquals(NEW, cluster.slotsOf("t"));
        offerRollbackTo("a0 a1 b0 b1");
        assertEquals("a0 a1 b0 b1", cluster.slotsOf("t"));
    }

    @Test
    void forgetsItsRejectionsWithTheTopology() {
        rollBack();
        cluster.kill("t");
        pass(10);
        assertTrue(berth.told.contains("forget"));
        running(Map.of());
        pass(UNTIL_REPLANNED);
        assertEquals(NEW, cluster.slotsOf("t"));
    }

    @Test
    void warnsOfASharedJobAndDeletesItWithItsLastTopology() {
        running(Map.of("berth.job", "j"));
        cluster.submit("other", Map.of("berth.job", "j"));
        cluster.run("other", "a1 b1 b1 b1");
        pass(20);
        assertStatus("t", "Another topology has the same berth.job");
        cluster.kill("other");
        pass(10);
        assertEquals(List.of(), berth.told);
        assertStatus("t", "Berth: Watching");
        cluster.kill("t");
        pass(10);
        assertEquals(List.of("forget"), berth.told);
    }

    @Test
    void movesNothingWhileItAdvisesEvenForARollback() {
        running(Map.of("berth.mode", "advise"));
        berth.isRollback = true;
        assertStaysPut("Advice only.");
    }

    @Test
    void rollsBackAPlanUnderWhichAWorkerDies() {
        running(Map.of());
        pass(UNTIL_REPLANNED + UNTIL_STARTED);
        cluster.loseWorker("b0");
        pass(10);
        cluster.addSupervisor("b", "host-b", Map.of());
        pass(10);
        assertEquals(OLD, cluster.slotsOf("t"));
        assertStatus("t", "a worker died under it");
        assertEquals("moved", berth.told.get(berth.told.size() - 1));
    }

    @Test
    void doesNotTakeARebalanceForADeath() {
        running(Map.of());
        pass(UNTIL_REPLANNED + UNTIL_STARTED);
        cluster.rebalance("t");
        pass(20);
        assertStatus("t", "Placed by auto");
        assertStatus("t", "nor rolled back");
    }

    @Test
    void goesFromAdviceToAPlanThatCanBeRolledBack() {
        running(Map.of("berth.mode", "advise"));
        assertStaysPut("Advice only.");
        cluster.kill("t");
        cluster.submit("t", Map.of("berth.mode", "apply"));
        pass(20);
        assertEquals(OLD, cluster.slotsOf("t"));
        pass(UNTIL_REPLANNED);
        assertEquals(NEW, cluster.slotsOf("t"));
        assertStatus("t", "Replanned");
    }

    @Test
    void saysSoWhenThereIsNoWayBack() {
        running(Map.of());
        berth.slots = "a0 a0 b1 b1";
        pass(UNTIL_REPLANNED);
        cluster.submit("other", Map.of());
        cluster.run("other", "b0 b0 b0 b0");
        offerRollbackTo(OLD);
        assertEquals("a0 a0 b1 b1", cluster.slotsOf("t"));
        assertStatus("t", "the placement that it replaced no longer fits");
    }

    @Test
    void doesNotTakeBerthBeingDownForAWorsePlan() {
        running(Map.of());
        pass(UNTIL_REPLANNED);
        berth.isDown = true;
        pass(1000);
        assertEquals(NEW, cluster.slotsOf("t"));
    }

    private void offerRollbackTo(String slots) {
        berth.isRollback = true;
        berth.slots = slots;
        pass(UNTIL_MEASURED);
        berth.isRollback = false;
        berth.slots = NEW;
    }

    private void rollBack() {
        running(Map.of());
        pass(UNTIL_REPLANNED);
        offerRollbackTo(OLD);
        assertEquals(OLD, cluster.slotsOf("t"));
    }
}
