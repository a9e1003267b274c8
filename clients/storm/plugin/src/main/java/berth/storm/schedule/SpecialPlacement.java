package berth.storm.schedule;

import berth.storm.api.Conf;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;

/** The requests for isolation, or for a placement that Berth does not model, which a plan would silently break. */
final class SpecialPlacement {
    private static final List<String> SETTINGS = List.of(
            Config.TOPOLOGY_ISOLATED_MACHINES,
            Config.TOPOLOGY_RAS_ONE_EXECUTOR_PER_WORKER,
            Config.TOPOLOGY_RAS_ONE_COMPONENT_PER_WORKER,
            Config.TOPOLOGY_RAS_CONSTRAINTS,
            Config.TOPOLOGY_SPREAD_COMPONENTS,
            Config.TOPOLOGY_SCHEDULER_FAVORED_NODES,
            Config.TOPOLOGY_SCHEDULER_UNFAVORED_NODES);

    private SpecialPlacement() {}

    /** The setting by which the topology asks for one. */
    static Optional<String> askedIn(Conf conf) {
        if (isIsolated(conf, conf.text(Config.TOPOLOGY_NAME, ""))) {
            return Optional.of(DaemonConfig.ISOLATION_SCHEDULER_MACHINES);
        }
        return SETTINGS.stream().filter(key -> isSet(conf.values().get(key))).findFirst();
    }

    static boolean isIsolated(Conf conf, String topologyName) {
        return conf.values().get(DaemonConfig.ISOLATION_SCHEDULER_MACHINES) instanceof Map<?, ?> machines
                && machines.containsKey(topologyName);
    }

    private static boolean isSet(Object value) {
        return Boolean.TRUE.equals(value)
                || value instanceof Number number && number.intValue() > 0
                || value instanceof Collection<?> list && !list.isEmpty()
                || value instanceof Map<?, ?> map && !map.isEmpty();
    }
}
