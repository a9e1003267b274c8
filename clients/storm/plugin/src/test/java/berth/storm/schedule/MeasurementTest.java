package berth.storm.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import berth.storm.api.BerthException;
import berth.storm.api.Json;
import java.time.Duration;
import java.util.Map;
import org.apache.storm.scheduler.TopologyDetails;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasurementTest {
    @ParameterizedTest
    @CsvSource({"0.5, 0.5, false", "0.95, 0.1, true", "0.7, 0.6, true"})
    void isSaturatedWhenAThreadOrANodeIsFull(double bolt, double spout, boolean isSaturated) {
        Map<String, Object> cpu = Map.of("count:0", bolt, "spout", spout);
        Json merged =
                new Json("", Map.of("coverage", Map.of("tasks", 1), "snapshot", Map.of("cpu", cpu), "sourceRate", 5));
        assertEquals(
                Map.of("throughput", 5.0, "saturated", isSaturated),
                Measurement.read(merged, situation()).toJobTraffic(Duration.ZERO).get("measured"));
    }

    @Test
    void waitsForEveryExecutorToReport() {
        Json merged = new Json("", Map.of("coverage", Map.of("tasks", 0.75)));
        assertEquals(
                "only 75% of the executors have reported to it",
                assertThrows(BerthException.class, () -> Measurement.read(merged, situation())).getMessage());
    }

    private static Situation situation() {
        TestCluster cluster = new TestCluster();
        TopologyDetails topology = cluster.submit("t", Map.of());
        cluster.run("t", "a0 a0 a1 b0");
        return cluster.roundOf(topology).situation();
    }
}
