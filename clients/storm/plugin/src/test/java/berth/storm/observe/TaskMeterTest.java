package berth.storm.observe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import berth.storm.TrafficHook;
import berth.storm.api.Conf;
import berth.storm.api.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.info.EmitInfo;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.testing.TestWordCounter;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.builtin.FilterNull;
import org.apache.storm.trident.testing.FixedBatchSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.ThriftTopologyUtils;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

class TaskMeterTest {
    private static final List<Object> WORD = List.of("word");
    private static final Map<Integer, String> COMPONENTS =
            Map.of(-1, "__system", 1, "__acker", 2, "keyed", 3, "keyed", 4, "near", 5, "shuffled", 70, "spout");

    private final TaskMeter meter = new TaskMeter(new Conf(Map.of()), spoutContext());

    private static TopologyContext spoutContext() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", new TestWordSpout());
        builder.setBolt("keyed", new TestWordCounter(), 2).fieldsGrouping("spout", new Fields("word"));
        builder.setBolt("near", new TestWordCounter()).localOrShuffleGrouping("spout");
        builder.setBolt("shuffled", new TestWordCounter()).shuffleGrouping("spout");
        Map<String, List<Integer>> tasks = Utils.reverseMap(COMPONENTS);
        tasks.values().forEach(ids -> ids.sort(null));
        return new TopologyContext(builder.createTopology(), Map.of(), COMPONENTS, tasks, Map.of(), Map.of(), "t-1",
                null, null, 70, 6700, List.of(70), Map.of(), Map.of(), Map.of(), Map.of(), null, null);
    }

    private static Object json(String text) {
        return Json.parse(text.replace('\'', '"')).value();
    }

    private static Object collect(TaskMeter meter) {
        return Json.parse(Json.write(meter.collect(0.5))).value();
    }

    @Test
    void countsEachReceiverWithItsRoutingAndThenStartsAgain() {
        meter.emitted("default", List.of(3, 4, 5), WORD);
        meter.emitted(new String("default"), List.of(3), WORD);
        meter.emitted("__ack_init", List.of(1), List.of(1L));
        meter.timed(3);
        meter.timed(6);
        assertEquals(json("""
                {'task': 'spout:0', 'cpuSeconds': 0.5, 'sourceMessages': 2, 'latency': {'messages': 2, 'meanMs': 4.5},
                 'sent': [{'to': 'keyed:1', 'messages': 2, 'bytes': 34},
                          {'to': 'near:0', 'messages': 1, 'bytes': 34, 'routing': 'sticky',
                           'within': ['worker', 'node', 'rack']},
                          {'to': 'shuffled:0', 'messages': 1, 'bytes': 34, 'routing': 'local'},
                          {'to': '__acker:0', 'messages': 1, 'bytes': 12, 'uniform': true}]}"""), collect(meter));
        assertEquals(json("{'task': 'spout:0', 'cpuSeconds': 0.5, 'sourceMessages': 0, 'sent': []}"), collect(meter));
    }

    @Test
    void samplesAFastTaskWithoutFavouringAnyPlaceInItsCycle() {
        int rounds = 10_000_000;
        for (int report = 0; report < 2; report++) {
            for (int i = 0; i < rounds; i++) {
                meter.emitted("default", List.of(2 + i % 2), WORD);
                meter.emitted("__ack_init", List.of(1), WORD);
            }
            Json counted = new Json("", collect(meter));
            List<Double> messages =
                    counted.get("sent").items().stream().map(to -> to.get("messages").number()).toList();
            assertEquals(0.5, messages.get(0) / rounds, 0.04);
            assertEquals(0.5, messages.get(1) / rounds, 0.04);
            assertEquals(1, counted.get("sourceMessages").number() / rounds, 0.04);
            assertEquals(2 * rounds, messages.get(0) + messages.get(1) + messages.get(2), 1280);
        }
    }

    @Test
    void takesMoreSamplesOfATaskWithManyReceivers() {
        int streams = 20;
        long[] nanos = {0};
        TaskMeter timed = new TaskMeter(new Conf(Map.of()), spoutContext(), () -> nanos[0]);
        List<Json> sent = List.of();
        for (int report = 0; report < 5; report++) {
            for (int i = 0; i < 45 * streams; i++) {
                nanos[0] += 1_000_000_000 / (45 * streams);
                timed.emitted("stream" + i % streams, List.of(2), WORD);
            }
            sent = new Json("", collect(timed)).get("sent").items();
        }
        assertEquals(Collections.nCopies(streams, 45.0), sent.stream().map(to -> to.get("messages").number()).toList());
    }

    @Test
    void hidesFromStormBetweenSamplesUnlessTheTaskHasAnotherHook() {
        for (boolean isAlone : List.of(true, false)) {
            TopologyContext context = spoutContext();
            TaskMeter hidden = new TaskMeter(new Conf(Map.of()), context, () -> 0);
            context.addTaskHook(new BaseTaskHook() {
                @Override
                public void prepare(Map<String, Object> conf, TopologyContext given) {
                    hidden.hideBetweenSamples();
                }

                @Override
                public void emit(EmitInfo info) {
                    hidden.emitted(info.stream, info.outTasks, info.values);
                }
            });
            if (!isAlone) {
                context.addTaskHook(new BaseTaskHook());
            }
            int emits = 1_000_000;
            int events = 0;
            for (int i = 0; i < emits; i++) {
                // As Storm's Task does.
                if (!context.getHooks().isEmpty()) {
                    events++;
                    new EmitInfo(WORD, "default", 70, List.of(2)).applyOn(context);
                }
            }
            assertEquals(isAlone ? 0 : 1, (double) events / emits, isAlone ? 0.01 : 0);
            assertEquals(emits, (Long) hidden.collect(null).get("sourceMessages"), 1280);
        }
    }

    @Test
    void countsTridentsDataAndNotItsControlTuples() {
        TridentTopology trident = new TridentTopology();
        trident.newStream("words", new FixedBatchSpout(new Fields("word"), 1, WORD))
                .shuffle()
                .filter(new FilterNull());
        StormTopology graph = trident.build();
        Map<String, Object> sourced = new HashMap<>();
        for (String component : ThriftTopologyUtils.getComponentIds(graph)) {
            TaskMeter own = new TaskMeter(new Conf(Map.of()), new TopologyContext(graph, Map.of(),
                    Map.of(1, component), Map.of(component, List.of(1)), Map.of(), Map.of(), "t-1",
                    null, null, 1, 6700, List.of(1), Map.of(), Map.of(), Map.of(), Map.of(), null, null));
            ThriftTopologyUtils.getComponentCommon(graph, component).get_streams().keySet()
                    .forEach(stream -> own.emitted(stream, List.of(), WORD));
            sourced.compute(component, (id, absent) -> own.collect(null).get("sourceMessages"));
        }
        assertEquals(Map.of("spout-words", 1L), sourced);
    }

    @Test
    void takesAShuffleForUniformWhenLocalityIsOff() {
        Conf conf = new Conf(Map.of(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true));
        TaskMeter plain = new TaskMeter(conf, spoutContext());
        plain.emitted("default", List.of(5), WORD);
        assertEquals(
                json("[{'to': 'shuffled:0', 'messages': 1, 'bytes': 34, 'uniform': true}]"),
                new Json("", collect(plain)).get("sent").value());
    }

    @Test
    void dropsReceiversThatAreNoTasks() {
        meter.emitted("default", Arrays.asList(null, -1, 60, 9999), null);
        assertEquals(List.of(), meter.collect(null).get("sent"));
    }

    @Test
    void doesNotCountReplaysAsThroughput() {
        meter.emitted("default", List.of(2), WORD);
        meter.failed();
        meter.emitted("default", List.of(2), WORD);
        assertEquals(1L, meter.collect(null).get("sourceMessages"));
    }

    @Test
    void sharesAnExecutorsCpuBetweenItsTasks() throws Exception {
        FutureTask<Map<Integer, Double>> measured = new FutureTask<>(() -> new CpuMeter().collectByTask());
        new Thread(measured, "Thread-9-keyed-executor[2, 3]").start();
        assertTrue(measured.get().get(2) > 0);
        assertEquals(Map.of(2, measured.get().get(2), 3, measured.get().get(2)), measured.get());
    }

    @Test
    void aHookThatIsOffOrWronglySetStartsNothingAndHarmsNoTask() {
        for (Map<String, Object> conf : List.<Map<String, Object>>of(
                Map.of("berth.url", "nowhere"), Map.of("berth.url", "http://127.0.0.1:1", "berth.mode", "off"))) {
            TrafficHook hook = new TrafficHook();
            hook.prepare(conf, spoutContext());
            hook.emit(new EmitInfo(WORD, "default", 70, new ArrayList<>(List.of(2))));
            assertFalse(Thread.getAllStackTraces().keySet().stream()
                    .anyMatch(thread -> thread.getName().equals("berth-reporter")));
            hook.cleanup();
        }
    }
}
