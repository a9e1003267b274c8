package berth.storm.acks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.storm.daemon.GrouperFactory;
import org.apache.storm.generated.Grouping;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalAcksTest {
    private static final int DRAWS = 20_000;

    private static CustomStreamGrouping groupingOver(List<Integer> ackers, String... keys) {
        var grouping = new GrouperFactory.FieldsGrouper(
                new Fields("id", "init-val", "spout-task"), Grouping.fields(List.of(keys)));
        grouping.prepare(null, null, ackers);
        return grouping;
    }

    private static Set<Integer> ackersReached(List<Integer> ackers, List<Integer> workerTasks) {
        CustomStreamGrouping grouping = groupingOver(ackers, "id");
        Random ids = LocalAcks.checkedIds(ackers, workerTasks, grouping);
        long[] drawn = LongStream.generate(ids::nextLong).limit(DRAWS).distinct().toArray();
        assertEquals(DRAWS, drawn.length);
        return LongStream.of(drawn)
                .mapToObj(id -> grouping.chooseTasks(0, new Values(id, 0L, 0)).get(0))
                .collect(Collectors.toSet());
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 7, 64, 1000})
    void reachesEveryAckerInTheWorkerAndNoOther(int count) {
        List<Integer> ackers = IntStream.rangeClosed(1, count).boxed().toList();
        assertEquals(Set.of(2), ackersReached(ackers, List.of(2, 5000)));
        assertEquals(Set.of(1, count), ackersReached(ackers, List.of(-1, count, 1)));
    }

    @Test
    void usesAllAckersWhenTheWorkerHasNone() {
        assertEquals(Set.of(1, 2, 3), ackersReached(List.of(1, 2, 3), List.of(9)));
    }

    @Test
    void refusesAGroupingThatHashesInAnotherWay() {
        List<Integer> ackers = List.of(1, 2, 3, 4, 5);
        CustomStreamGrouping other = groupingOver(ackers, "id", "spout-task");
        assertThrows(IllegalStateException.class, () -> LocalAcks.checkedIds(ackers, List.of(2), other));
    }

    @Test
    void givesUpOnAThreadThatRunsNoExecutor() {
        var context = new TopologyContext(null, Map.of(), Map.of(), Map.of(), Map.of(), Map.of(), "t-1",
                null, null, 1, 6700, List.of(1), Map.of(), Map.of(), Map.of(), Map.of(), null, null);
        assertFalse(LocalAcks.install(context));
    }
}
