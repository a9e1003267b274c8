package berth.storm.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.List;
import java.util.Map;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.resource.ResourceAwareScheduler;
import org.junit.jupiter.api.Test;

class PlacingTest extends StewardsFixture {
    private static final String DEALT_IN_TURN = "a0 b0 b0 a0";

    @Test
    void placesANewTopologyFromItsStructureAndThenFollowsItsJob() {
        cluster.submit("t", Map.of());
        pass(20);
        assertEquals("a0 a0 b0 b0", cluster.slotsOf("t"));
        assertStatus("t", "Berth: Placed by auto in run r0. Its reason.");
        pass(190);
        assertEquals(List.of("place from structure", "review"), berth.asked);
        assertStatus("t", "Staying put, as advised by auto.");
    }

    @Test
    void asksOnceAndGoesOnWhileAnAnswerIsAwaited() {
        berth.isSilent = true;
        cluster.submit("t", Map.of("berth.initial.traffic", "stored"));
        pass(30);
        assertEquals(List.of("place from stored"), berth.asked);
        assertStatus("t", "Waiting for a plan.");
    }

    @Test
    void leavesItToStormWithoutSpreadingAPackedTopologyOutAgain() {
        cluster.submit("packed", Map.of());
        cluster.run("packed", "a1 a1 a1 a1");
        berth.isDown = true;
        cluster.submit("t", Map.of());
        pass(20);
        assertEquals("b0 a0 a0 b0", cluster.slotsOf("t"));
        assertEquals("a1 a1 a1 a1", cluster.slotsOf("packed"));
        assertStatus("t", "Storm placed it. Berth gave no plan: it is down");
    }

    @Test
    void leavesItToStormWhenThePlanFailsTheCheck() {
        berth.slots = "a0 a0 b0 -";
        cluster.submit("t", Map.of());
        pass(20);
        assertEquals(DEALT_IN_TURN, cluster.slotsOf("t"));
        assertStatus("t", "does not place exactly the topology's executors");
    }

    @Test
    void asksAgainWhenASlotWasTakenMeanwhile() {
        cluster.submit("t", Map.of());
        pass(10);
        cluster.submit("other", Map.of());
        cluster.run("other", "a0 a0 a0 a0");
        berth.slots = "a1 a1 b1 b1";
        pass(20);
        assertEquals("a1 a1 b1 b1", cluster.slotsOf("t"));
    }

    @Test
    void placesATopologyThatWasRebalancedToOtherExecutors() {
        cluster.submit("t", Map.of());
        pass(60);
        cluster.rebalanceToFewerExecutors("t");
        berth.slots = "- a1 b1 b1";
        pass(20);
        assertEquals("- a1 b1 b1", cluster.slotsOf("t"));
    }

    @Test
    void asksAgainWhenTheExecutorsChangedMeanwhile() {
        cluster.submit("t", Map.of());
        pass(10);
        cluster.rebalanceToFewerExecutors("t");
        berth.slots = "- a1 b1 b1";
        pass(20);
        assertEquals("- a1 b1 b1", cluster.slotsOf("t"));
    }

    @Test
    void plansFromTheStructureWhenTheTrafficIsRefused() {
        berth.refusedTraffic = "stored";
        cluster.submit("t", Map.of("berth.initial.traffic", "stored"));
        pass(30);
        assertEquals("a0 a0 b0 b0", cluster.slotsOf("t"));
        assertStatus("t", "from the structure alone, since with the traffic it is gone");
    }

    @Test
    void housesTheExecutorsOfALostSupervisorByTheLastTraffic() {
        cluster.submit("t", Map.of());
        pass(210);
        cluster.live.freeSlot(TestCluster.slot("a0"));
        cluster.loseSupervisor("a");
        berth.slots = "b1 b1 b0 b0";
        pass(20);
        assertEquals("place from traffic", berth.asked.get(2));
        assertEquals("b1 b1 b0 b0", cluster.slotsOf("t"));
    }

    @Test
    void keepsTheSurvivingWorkerWhenBerthIsDownToo() {
        cluster.submit("t", Map.of());
        cluster.run("t", "- b0 b0 b0");
        cluster.loseSupervisor("a");
        berth.isDown = true;
        pass(20);
        assertEquals("b1 b0 b0 b0", cluster.slotsOf("t"));
    }

    @Test
    void saysWhyWhenNeitherCanPlaceIt() {
        cluster.loseSupervisor("a");
        cluster.loseSupervisor("b");
        berth.isDown = true;
        cluster.submit("t", Map.of());
        pass(30);
        assertStatus("t", "Storm could not place it. Berth gave no plan: it is down");
        pass(100);
        assertEquals(1, berth.asked.size());
        cluster.addSupervisor("b", "host-b", Map.of());
        pass(10);
        assertEquals("b0 b1 b1 b0", cluster.slotsOf("t"));
    }

    @Test
    void refusesARepairThatRestartsSurvivorsBeyondTheBudget() {
        cluster.submit("t", Map.of("berth.max.restarts", 0));
        cluster.run("t", "- b0 b0 b0");
        berth.slots = "a0 a0 b0 b0";
        pass(20);
        assertStatus("t", "it restarts 1 workers, and berth.max.restarts allows 0");
        assertEquals("a0 b0 b0 b0", cluster.slotsOf("t"));
    }

    @Test
    void passesOnStormsReasonForNotPlacingIt() {
        cluster.conf.put("berth.fallback.scheduler", ResourceAwareScheduler.class.getName());
        restartNimbus();
        cluster.submit("t", Map.of("berth.mode", "off", "topology.component.cpu.pcore.percent", 900.0));
        pass(10);
        assertStatus("t", "Off for this topology. Storm could not place it: Not enough resources");
    }

    @Test
    void neverAsksAboutATopologyThatOptsOut() {
        cluster.submit("t", Map.of("berth.mode", false));
        pass(1000);
        assertEquals(DEALT_IN_TURN, cluster.slotsOf("t"));
        assertEquals(List.of(), berth.asked);
    }

    @Test
    void namesAWrongSettingAndLeavesThatTopologyAloneToStorm() {
        cluster.submit("t", Map.of("berth.cooldown.secs", "soon"));
        cluster.submit("u", Map.of());
        berth.slots = "a1 a1 b1 b1";
        pass(20);
        assertEquals(DEALT_IN_TURN, cluster.slotsOf("t"));
        assertStatus("t", "Left to Storm: berth.cooldown.secs must be a number, 0 or more, but is soon");
        assertEquals("a1 a1 b1 b1", cluster.slotsOf("u"));
    }

    @Test
    void namesAMissingAddress() {
        stewards = new Stewards(cluster.conf, new Fallback(cluster.conf, new StormMetricsRegistry()), () -> 0);
        cluster.submit("t", Map.of("berth.url", "http://127.0.0.1:1"));
        pass(10);
        assertEquals(DEALT_IN_TURN, cluster.slotsOf("t"));
        assertStatus("t", "berth.url must be Berth's address");
    }

    @Test
    void fallsBackOnResourceAwareSchedulerWhereThatIsTheUsual() {
        cluster.conf.put("berth.fallback.scheduler", ResourceAwareScheduler.class.getName());
        restartNimbus();
        berth.isDown = true;
        cluster.submit("t", Map.of());
        pass(20);
        assertFalse(cluster.slotsOf("t").contains("-"));
        assertEquals(1, cluster.live.getUsedSlots().size());
    }
}
