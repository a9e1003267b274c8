package berth.storm.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.scheduler.IsolationScheduler;
import org.apache.storm.scheduler.multitenant.MultitenantScheduler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SpecialPlacementTest extends StewardsFixture {
    static Stream<Map.Entry<String, Object>> settings() {
        return Stream.of(
                Map.entry("topology.isolate.machines", 1),
                Map.entry("isolation.scheduler.machines", Map.of("t", 1)),
                Map.entry("topology.ras.one.executor.per.worker", true),
                Map.entry("topology.ras.one.component.per.worker", true),
                Map.entry("topology.ras.constraints", List.of(List.of("spout", "count"))),
                Map.entry("topology.ras.constraints", Map.of("spout", Map.of("maxNodeCoLocationCnt", 1))),
                Map.entry("topology.spread.components", List.of("spout")),
                Map.entry("topology.scheduler.favored.nodes", List.of("host-a")),
                Map.entry("topology.scheduler.unfavored.nodes", List.of("host-a")));
    }

    @ParameterizedTest
    @MethodSource("settings")
    void leavesItToStormAndNamesTheSetting(Map.Entry<String, Object> setting) {
        cluster.submit("t", Map.ofEntries(setting));
        pass(700);
        assertEquals(List.of(), berth.asked);
        assertFalse(cluster.slotsOf("t").contains("-"));
        assertStatus("t", "Left to Storm: Berth does not model " + setting.getKey() + ". Storm places it.");
    }

    @Test
    void ignoresSettingsThatAskForNothing() {
        cluster.submit("t", Map.of("topology.isolate.machines", 0, "topology.spread.components", List.of()));
        pass(20);
        assertStatus("t", "Placed by auto");
    }

    @Test
    void keepsOtherTopologiesOffIsolatedMachines() {
        cluster.conf.put("berth.fallback.scheduler", IsolationScheduler.class.getName());
        cluster.conf.put("isolation.scheduler.machines", Map.of("alone", 1));
        restartNimbus();
        cluster.submit("t", Map.of());
        pass(20);
        assertStatus("t", "Placed by auto");
        cluster.submit("alone", Map.of());
        pass(20);
        String isolated = cluster.slotsOf("alone").substring(0, 1);
        assertEquals(isolated.repeat(4), cluster.slotsOf("alone").replaceAll("[\\d ]", ""));
        assertFalse(cluster.slotsOf("t").contains(isolated) || cluster.slotsOf("t").contains("-"));
        assertStatus("t", "Left to Storm: IsolationScheduler keeps machines for alone");
    }

    @Test
    void leavesAMultitenantClusterToItsScheduler() {
        cluster.conf.put("berth.fallback.scheduler", MultitenantScheduler.class.getName());
        restartNimbus();
        cluster.submit("t", Map.of());
        pass(20);
        assertEquals(List.of(), berth.asked);
        assertFalse(cluster.slotsOf("t").contains("-"));
        assertStatus("t", "Left to Storm: MultitenantScheduler divides the machines");
    }
}
