package berth.storm.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import berth.storm.api.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.scheduler.TopologyDetails;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapRuleTest {
    private final TestCluster cluster = new TestCluster();

    private Optional<HeapRule> ruleOf(TopologyDetails topology) {
        return HeapRule.of(cluster.roundOf(topology).situation());
    }

    private long leastHeap(Map<String, Object> settings) {
        return ruleOf(cluster.submit("t", settings)).map(HeapRule::workerMb).orElse(0L);
    }

    private static Json plan(String action, double throughput) {
        return new Json("", Map.of(
                "verdict", Map.of("action", action),
                "prediction", Map.of("throughput", throughput),
                "currentPrediction", Map.of("throughput", 1000)));
    }

    @Test
    void isTheSmallestHeapOfTheEvenPlacement() {
        assertEquals(256, leastHeap(Map.of()));
        assertEquals(228, leastHeap(Map.of("topology.acker.resources.onheap.memory.mb", 100)));
    }

    @ParameterizedTest
    @CsvSource({
        "topology.worker.childopts, -Xmx1g, 0",
        "topology.worker.childopts, -XX:MaxHeapSize=1g, 0",
        "topology.worker.childopts, -Xms1g, 256",
        "topology.worker.childopts, -Xmx1g -Xmx%HEAP-MEM%m, 256",
        "worker.gc.childopts, -Xmx1g, 0",
        "worker.childopts, -server, 0",
        "berth.min.heap.mb, 0, 0",
        "berth.min.heap.mb, 400, 400",
    })
    void yieldsToAFixedHeapAndToTheUser(String key, String value, long expected) {
        assertEquals(expected, leastHeap(Map.of(key, value)));
    }

    @Test
    void isSoftBesideTheUsersOwnConstraints() {
        var pin = Map.of("type", "pin", "task", "spout:0", "node", "a");
        assertFalse(ruleOf(cluster.submit("t", Map.of())).orElseThrow().isSoft());
        assertTrue(ruleOf(cluster.submit("u", Map.of("berth.constraints", List.of(pin)))).orElseThrow().isSoft());
    }

    @Test
    void namesAWorkerThatAPlanLeavesTooSmall() {
        Situation situation = cluster.roundOf(cluster.submit("t", Map.of())).situation();
        HeapRule rule = HeapRule.of(situation).orElseThrow();
        assertEquals("", rule.describeBreach(TestCluster.placement("a0 a0 b0 b0"), situation.topology()));
        assertEquals("One worker gets only 128 MB of heap, where 256 was asked for.",
                rule.describeBreach(TestCluster.placement("a0 a0 a0 b0"), situation.topology()));
    }

    @Test
    void doesNotHoldARepairToMoreThanASurvivorHas() {
        TopologyDetails topology = cluster.submit("t", Map.of());
        cluster.run("t", "a0 - - -");
        assertEquals(Optional.empty(), ruleOf(topology));
    }

    @Test
    void saysWhatItHoldsBackAndHowToLiftIt() {
        HeapRule rule = ruleOf(cluster.submit("t", Map.of())).orElseThrow();
        String advice = "Keeping 256 MB of heap in each worker holds back a plan with 25% more throughput;"
                + " a fixed -Xmx in topology.worker.childopts lifts that.";
        assertEquals(advice, rule.describeLoss(() -> plan("apply", 1200), plan("apply", 1500)));
        assertEquals(advice, rule.describeLoss(() -> plan("keep", 1040), plan("apply", 1250)));
        assertEquals("", rule.describeLoss(() -> plan("apply", 1200), plan("apply", 1210)));
        assertEquals("", rule.describeLoss(() -> fail("Each plan is a stored run."), plan("keep", 1040)));
    }
}
