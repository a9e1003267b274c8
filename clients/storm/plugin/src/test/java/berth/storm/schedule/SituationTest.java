package berth.storm.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import berth.storm.api.BerthException;
import berth.storm.api.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.scheduler.TopologyDetails;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SituationTest {
    private final TestCluster cluster = new TestCluster();

    private static Json json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }

    private Json requestFor(TopologyDetails topology) {
        var ask = new Situation.Ask("stored", false, 2, 1, Set.of(TestCluster.slot("a1")));
        var request = cluster.roundOf(topology).situation().runRequest(ask, false, true);
        return Json.parse(Json.write(request));
    }

    private Object optionsFor(TopologyDetails topology) {
        return requestFor(topology).get("options").value();
    }

    @Test
    void describesTheClusterTheTopologyAndWhereItRuns() {
        cluster.addSupervisor("b", "host-b", Map.of("berth.network.mbps", "1000"));
        cluster.submit("other", Map.of());
        cluster.run("other", "b0 b0 b0 b0");
        TopologyDetails topology =
                cluster.submit("t", Map.of("berth.scheduler", "bss", "berth.options", Map.of("seed", 7)));
        cluster.run("t", "a0 - b1 b1");
        assertEquals(json("""
                {'job': 't', 'scheduler': 'auto', 'traffic': 'stored', 'options': {'maxRestarts': 2, 'seed': 8},
                 'cluster': {'nodes': [
                   {'id': 'host-a', 'rack': '/default-rack', 'slots': 2, 'cores': 2.0, 'memoryMb': 1000.0,
                    'labels': {'host': 'host-a'}, 'busy': {'slots': [1]}},
                   {'id': 'host-b', 'rack': '/default-rack', 'slots': 2, 'cores': 2.0, 'memoryMb': 1000.0,
                    'labels': {'host': 'host-b', 'berth.network.mbps': '1000'}, 'busy': {'slots': [0]},
                    'networkMbps': 1000.0}]},
                 'topology': {'workers': 2,
                   'components': [{'id': '__acker', 'tasks': ['__acker:0']}, {'id': 'count', 'tasks': ['count:0']},
                                  {'id': 'spout', 'tasks': ['spout:0', 'spout:1']}],
                   'streams': [{'from': 'spout', 'to': 'count', 'grouping': 'shuffle'},
                               {'from': 'count', 'to': '__acker', 'grouping': 'fields'},
                               {'from': 'spout', 'to': '__acker', 'grouping': 'fields'}]},
                 'current': [{'task': '__acker:0', 'node': 'host-b', 'slot': 1},
                             {'task': 'count:0', 'node': 'host-b', 'slot': 1},
                             {'task': 'spout:0', 'node': 'host-a', 'slot': 0}]}
                """), requestFor(topology));
    }

    @Test
    void sendsAPublishedSchedulerItsParametersButNoBudgetAndNoRepair() {
        var options = Map.of("parameters", Map.of("alpha", 1));
        TopologyDetails topology = cluster.submit("t", Map.of("berth.scheduler", "a3", "berth.options", options));
        cluster.run("t", "a0 a0 b1 b1");
        assertEquals("a3", requestFor(topology).get("scheduler").text());
        assertEquals(json("{'parameters': {'alpha': 1}, 'seed': 2}").value(), optionsFor(topology));
        cluster.loseWorker("b1");
        assertEquals("auto", requestFor(topology).get("scheduler").text());
        assertEquals(json("{'maxRestarts': 2, 'seed': 2}").value(), optionsFor(topology));
    }

    @ParameterizedTest
    @CsvSource({"0,", "1000,false", "13107,false", "13108,"})
    void saysThatShufflesDoNotSpillWhenTheTwoSpoutsCannotFillAQueue(int pending, Boolean spill) {
        Json options = requestFor(cluster.submit("t", Map.of("topology.max.spout.pending", pending))).get("options");
        assertEquals(spill, options.get("spill").value());
    }

    @Test
    void listsWithoutSlotsTheNodesThatOnlyTheConstraintsName() {
        var constraints = List.of(
                Map.of("type", "drain", "node", "off"), Map.of("type", "require", "nodes", List.of("host-a", "lost")));
        Json request = requestFor(cluster.submit("t", Map.of("berth.constraints", constraints)));
        List<String> slots = request.get("cluster").get("nodes").items().stream()
                .map(node -> node.get("id").text() + " " + (int) node.get("slots").number())
                .toList();
        assertEquals(List.of("host-a 2", "host-b 2", "lost 0", "off 0"), slots);
    }

    @ParameterizedTest
    @CsvSource({"false,true,,", "true,false,,", "true,true,,1000", "true,true,0.5,0.5"})
    void liftsTheLimitOnUtilisationOnlyToSpeedUpAnOverloadedTopology(
            boolean isOverloaded, boolean forThroughput, Double own, Double sent) {
        TopologyDetails topology = cluster.submit("t", Map.of("berth.options", Json.object("maxUtilisation", own)));
        var ask = new Situation.Ask("stored", isOverloaded, 2, 0, Set.of());
        Json options = new Json("", cluster.roundOf(topology).situation().runRequest(ask, forThroughput, true)).get("options");
        assertEquals(forThroughput ? "throughput" : null, options.get("goal").value());
        assertEquals(sent == null ? 0 : sent, options.get("maxUtilisation").numberOr(0));
    }

    @Test
    void leavesOutTheGoalThroughputUntilThereIsTraffic() {
        TopologyDetails topology = cluster.submit("t", Map.of("berth.options", Map.of("goal", "throughput")));
        assertEquals("throughput", requestFor(topology).get("options").get("goal").value());
        var ask = new Situation.Ask(null, false, 0, 0, Set.of());
        Json request = new Json("", cluster.roundOf(topology).situation().runRequest(ask, false, true));
        assertEquals(null, request.get("options").get("goal").value());
    }

    @Test
    void addsTheHeapRuleAfterTheUsersConstraints() {
        Json request = requestFor(cluster.submit("t", Map.of("berth.constraints", List.of(Map.of("type", "failover")))));
        assertEquals(json("""
                [{'type': 'failover'}, {'type': 'minHeap', 'workerMb': 256, 'soft': true,
                                        'componentMb': {'__acker': 128, 'count': 128, 'spout': 128}}]""").value(),
                request.get("constraints").value());
    }

    @Test
    void leavesOutWhatBerthWouldRefuseOfASupervisorsMeta() {
        cluster.addSupervisor("a", "host-a", Map.of("berth.network.mbps", "0", "note", "x".repeat(257)));
        Json node = requestFor(cluster.submit("t", Map.of())).get("cluster").get("nodes").items().get(0);
        assertEquals(json("{'host': 'host-a', 'berth.network.mbps': '0'}").value(), node.get("labels").value());
        assertEquals(null, node.get("networkMbps").value());
    }

    @Test
    void allowsAsManyWorkersAsWholeExecutorsNeed() {
        Json request = requestFor(cluster.submit("t", Map.of(
                "berth.reservations", true,
                "topology.component.resources.onheap.memory.mb", 400,
                "topology.acker.resources.onheap.memory.mb", 100)));
        assertEquals(3, request.get("topology").get("workers").number());
    }

    @Test
    void sendsReservationsWhereTheyCount() {
        cluster.submit("other", Map.of());
        cluster.run("other", "b0 b0 b0 b0");
        Json request = requestFor(cluster.submit("t", Map.of("berth.reservations", true)));
        assertEquals(768, request.get("topology").get("workerMemoryMb").number());
        assertEquals(
                json("{'id': 'count', 'tasks': ['count:0'], 'cpu': 0.1, 'memoryMb': 128.0}").value(),
                request.get("topology").get("components").items().get(1).value());
        assertEquals(
                json("{'slots': [0], 'cores': 0.4, 'memoryMb': 512.0}").value(),
                request.get("cluster").get("nodes").items().get(1).get("busy").value());
    }

    @Test
    void namesSupervisorsThatShareAHostByTheirIds() {
        cluster.addSupervisor("c", "host-b", Map.of());
        ClusterView view = cluster.roundOf(cluster.submit("t", Map.of())).situation().cluster();
        assertEquals(Set.of("host-a", "b", "c"), view.nodes().keySet());
    }

    @Test
    void foldsTasksIntoTheirExecutor() {
        Situation situation = cluster.roundOf(cluster.submit("t", Map.of())).situation();
        assertEquals(Map.of("count:1", "count:0"), situation.snapshotRequest().get("aliases"));
    }

    @Test
    void readsAPlanWithItsReason() {
        Json run = json("""
                {'id': 'r', 'later': 1, 'plan': {'verdict': {'action': 'ponder', 'reason': 'Why.'},
                 'assignments': [{'task': 'count:0', 'node': 'host-b', 'slot': 1}]}}""");
        Plan plan = Plan.read(run, cluster.roundOf(cluster.submit("t", Map.of())).situation());
        String breach = "One worker gets only 128 MB of heap, where 256 was asked for.";
        assertEquals(new Plan("r", TestCluster.placement("- - b1 -"), "Why. " + breach), plan);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            null                                                | /plan/assignments is not a list
            [7]                                                 | /plan/assignments/0/task is not a string
            [{'task': 'count:1', 'node': 'host-a', 'slot': 0}]   | no executor of the topology
            [{'task': 'count:0', 'node': 'a', 'slot': 0}]        | the cluster does not have
            [{'task': 'count:0', 'node': 'host-a', 'slot': -1}]  | the cluster does not have
            [{'task': 'count:0', 'node': 'host-a', 'slot': 0.5}] | the cluster does not have
            [{'task': 'count:0', 'node': 'host-a', 'slot': 0}, {'task': 'count:0', 'node': 'host-a', 'slot': 1}] | twice
            """)
    void refusesNonsense(String assignments, String cause) {
        Situation asked = cluster.roundOf(cluster.submit("t", Map.of())).situation();
        Json run = json("{'id': 'r', 'plan': {'assignments': " + assignments + "}}");
        String message = assertThrows(BerthException.class, () -> Plan.read(run, asked)).getMessage();
        assertTrue(message.contains(cause), message);
    }
}
