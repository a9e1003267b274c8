package berth.lab;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.apache.storm.zookeeper.Zookeeper;

/**
 * Runs Storm's development ZooKeeper, and is the driver's client of Nimbus: a JSON command on each line of its input,
 * a JSON answer on each line of its output. One long-lived JVM saves starting one for every command.
 */
public final class Console {
    private static final Map<String, Consumer<TopologyBuilder>> TOPOLOGIES = Map.of(
            "sol", Sol::declare,
            "rolling-count", Words::declareRollingCount,
            "word-count", Words::declareWordCount,
            "spike-detection", SpikeDetection::declare,
            "sparse", Sparse::declare,
            "order-join", OrderJoin::declare,
            "replay", Replay::declare);

    private final Map<String, Object> conf = Utils.readStormConfig();
    private String uploadedJar;

    public static void main(String[] args) throws Exception {
        // The lab stops workers for minutes, which is longer than a session may last by default.
        Zookeeper.mkInprocessZookeeper(args[0], 2181).getZooKeeperServer().setMaxSessionTimeout(Integer.MAX_VALUE);
        Console console = new Console();
        System.out.println("{}");
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println(JSONValue.toJSONString(console.answer((Map<?, ?>) JSONValue.parse(line))));
        }
        System.exit(0);
    }

    private Map<String, Object> answer(Map<?, ?> command) {
        try (NimbusClient client = NimbusClient.Builder.withConf(conf).build()) {
            Nimbus.Iface nimbus = client.getClient();
            String name = (String) command.get("name");
            return Map.of("result", switch ((String) command.get("verb")) {
                case "supervisors" -> nimbus.getClusterInfo().get_supervisors_size();
                case "topologies" -> nimbus.getTopologySummaries().size();
                case "submit" -> submit(nimbus, name, command);
                case "describe" -> describe(nimbus.getTopologyInfoByName(name));
                case "rebalance" -> rebalance(nimbus, name, command);
                case "kill" -> kill(nimbus, name);
                default -> throw new IllegalArgumentException("Unknown command " + command);
            });
        } catch (Exception e) {
            return Map.of("error", e.toString());
        }
    }

    private String submit(Nimbus.Iface nimbus, String name, Map<?, ?> command) throws Exception {
        if (uploadedJar == null) {
            uploadedJar = StormSubmitter.submitJar(conf, (String) command.get("jar"));
        }
        TopologyBuilder builder = new TopologyBuilder();
        TOPOLOGIES.get((String) command.get("topology")).accept(builder);
        nimbus.submitTopology(name, uploadedJar, JSONValue.toJSONString(command.get("conf")), builder.createTopology());
        return name;
    }

    private static String rebalance(Nimbus.Iface nimbus, String name, Map<?, ?> command) throws Exception {
        RebalanceOptions options = new RebalanceOptions();
        options.set_wait_secs(0);
        options.set_topology_conf_overrides(JSONValue.toJSONString(command.get("conf")));
        nimbus.rebalance(name, options);
        return name;
    }

    private static String kill(Nimbus.Iface nimbus, String name) throws Exception {
        KillOptions options = new KillOptions();
        options.set_wait_secs(0);
        nimbus.killTopologyWithOpts(name, options);
        return name;
    }

    /** The status is what Storm's UI shows as "Scheduler Info". Every component here has one task to an executor. */
    private static Map<String, Object> describe(TopologyInfo info) {
        Map<String, Integer> seen = new HashMap<>();
        List<Map<String, Object>> executors = info.get_executors().stream()
                .filter(executor -> executor.get_executor_info().get_task_start() > 0)
                .sorted(Comparator.comparingInt(executor -> executor.get_executor_info().get_task_start()))
                .map(executor -> place(executor, seen.merge(executor.get_component_id(), 1, Integer::sum) - 1))
                .toList();
        return Map.of("status", info.is_set_sched_status() ? info.get_sched_status() : "", "assignments", executors);
    }

    private static Map<String, Object> place(ExecutorSummary executor, int index) {
        return Map.of(
                "task", executor.get_component_id() + ":" + index,
                "node", executor.get_host(),
                "slot", (executor.get_port() - SchedulerSwitch.FIRST_PORT) % SchedulerSwitch.PORTS_PER_LANE);
    }
}
