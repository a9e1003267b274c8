package berth.storm.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.List;
import java.util.Map;
import org.apache.storm.DaemonConfig;
import org.junit.jupiter.api.Test;

class StartupGuardTest extends StewardsFixture {
    private static final String FIRST = "a0 a0 b0 b0";
    private static final String SECOND = "a1 a1 b1 b1";
    private static final int LAUNCH_SECONDS = 120;
    private static final int ROUND_SECONDS = 10;

    @Test
    void defersARebalanceUntilTheLaunchTimeoutHasPassed() {
        place(Map.of());
        rebalanceTo(SECOND);
        assertUnchangedFor(LAUNCH_SECONDS - ROUND_SECONDS, FIRST);
        assertStatus("t", "The rebalance waits for workers that are still starting.");
        pass(2 * ROUND_SECONDS);
        assertEquals(SECOND, cluster.slotsOf("t"));
        assertStatus("t", "Placed by auto");
    }

    @Test
    void takesTheLaunchTimeoutFromNimbus() {
        cluster.conf.put(DaemonConfig.NIMBUS_TASK_LAUNCH_SECS, 30);
        place(Map.of(DaemonConfig.NIMBUS_TASK_LAUNCH_SECS, 9000));
        rebalanceTo(SECOND);
        assertUnchangedFor(20, FIRST);
        pass(2 * ROUND_SECONDS);
        assertEquals(SECOND, cluster.slotsOf("t"));
    }

    @Test
    void furtherRebalancesDoNotExtendTheWait() {
        place(Map.of());
        for (int waited = ROUND_SECONDS; waited < LAUNCH_SECONDS; waited += ROUND_SECONDS) {
            rebalanceTo(SECOND);
            assertUnchangedFor(ROUND_SECONDS, FIRST);
        }
        pass(2 * ROUND_SECONDS);
        assertEquals(SECOND, cluster.slotsOf("t"));
    }

    @Test
    void rebalancesSoonerOnceEveryExecutorHasReported() {
        place(Map.of("berth.settle.secs", 0, "berth.window.secs", 30, "berth.cooldown.secs", 0));
        rebalanceTo(SECOND);
        assertUnchangedFor(40, FIRST);
        pass(2 * ROUND_SECONDS);
        assertEquals(SECOND, cluster.slotsOf("t"));
        assertEquals(List.of("place from structure", "review", "place from traffic"), berth.asked);
    }

    @Test
    void aFailedMeasurementDoesNotShowThatWorkersHaveStarted() {
        place(Map.of("berth.settle.secs", 0, "berth.window.secs", 30, "berth.cooldown.secs", 0));
        berth.isDown = true;
        rebalanceTo(SECOND);
        assertUnchangedFor(LAUNCH_SECONDS - ROUND_SECONDS, FIRST);
        pass(2 * ROUND_SECONDS);
        assertStatus("t", "Storm placed it.");
    }

    @Test
    void doesNotTakeBackASlotThatAnotherTopologyWasGiven() {
        place(Map.of());
        rebalanceTo(SECOND);
        cluster.submit("other", Map.of("berth.mode", "off"));
        cluster.run("other", "a0 a0 b0 b0");
        pass(2 * ROUND_SECONDS);
        assertEquals(SECOND, cluster.slotsOf("t"));
        assertEquals(FIRST, cluster.slotsOf("other"));
    }

    @Test
    void repairsAtOnceOnAFreePort() {
        place(Map.of());
        cluster.loseWorker("b0");
        berth.slots = "a0 a0 b1 b1";
        pass(2 * ROUND_SECONDS);
        assertEquals("a0 a0 b1 b1", cluster.slotsOf("t"));
    }

    @Test
    void defersARepairThatWouldRestartAStartingWorker() {
        place(Map.of());
        cluster.loseWorker("b0");
        berth.slots = "a0 a0 a0 a0";
        assertUnchangedFor(LAUNCH_SECONDS - ROUND_SECONDS, "a0 a0 - -");
        assertStatus("t", "The repair waits for workers that are still starting.");
        pass(ROUND_SECONDS);
        assertEquals("a0 a0 a0 a0", cluster.slotsOf("t"));
        assertEquals(2, berth.asked.size());
    }

    @Test
    void defersStormsOwnRepairToo() {
        berth.slots = "a0 a0 a0 b0";
        place(Map.of());
        cluster.submit("other", Map.of("berth.mode", "off"));
        cluster.run("other", "a1 a1 b1 b1");
        cluster.loseWorker("b0");
        berth.isDown = true;
        assertUnchangedFor(LAUNCH_SECONDS - ROUND_SECONDS, "a0 a0 a0 -");
        assertStatus("t", "The repair waits for workers that are still starting.");
        pass(ROUND_SECONDS);
        assertEquals("a0 a0 a0 a0", cluster.slotsOf("t"));
    }

    @Test
    void defersARollbackThatWouldRestartAStartingWorker() {
        cluster.submit("t", Map.of());
        cluster.run("t", "a0 b0 a0 b0");
        pass(200);
        assertEquals(FIRST, cluster.slotsOf("t"));
        cluster.loseWorker("b0");
        pass(ROUND_SECONDS);
        cluster.addSupervisor("b", "host-b", Map.of());
        assertUnchangedFor(LAUNCH_SECONDS - 2 * ROUND_SECONDS, "a0 a0 - -");
        pass(ROUND_SECONDS);
        assertEquals("a0 b0 a0 b0", cluster.slotsOf("t"));
        assertStatus("t", "a worker died under it");
    }

    @Test
    void repairsAtOnceWhatRanBeforeNimbusStarted() {
        place(Map.of());
        restartNimbus();
        cluster.loseWorker("b0");
        berth.slots = "a0 a0 a0 a0";
        pass(2 * ROUND_SECONDS);
        assertEquals("a0 a0 a0 a0", cluster.slotsOf("t"));
    }

    @Test
    void leavesARebalanceToStormWhenItOnlyAdvises() {
        cluster.submit("t", Map.of("berth.mode", "advise"));
        pass(ROUND_SECONDS);
        String placedByStorm = cluster.slotsOf("t");
        cluster.rebalance("t");
        cluster.loseSupervisor("a");
        pass(ROUND_SECONDS);
        assertNotEquals(placedByStorm, cluster.slotsOf("t"));
        assertStatus("t", "Advice only.");
    }

    /** Ends one round after the plan was applied. */
    private void place(Map<String, Object> settings) {
        cluster.submit("t", settings);
        pass(2 * ROUND_SECONDS);
        assertEquals(berth.slots, cluster.slotsOf("t"));
    }

    private void rebalanceTo(String slots) {
        berth.slots = slots;
        cluster.rebalance("t");
    }

    private void assertUnchangedFor(int seconds, String slots) {
        for (int waited = 0; waited < seconds; waited += ROUND_SECONDS) {
            pass(ROUND_SECONDS);
            assertEquals(slots, cluster.slotsOf("t"), "after " + (waited + ROUND_SECONDS) + " s");
        }
    }
}
