package berth.storm.schedule;

import berth.storm.api.BerthClient;
import berth.storm.api.Conf;
import berth.storm.api.Mode;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.storm.Config;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a steward for each topology, and sees that what goes wrong with one touches no other. */
public final class Stewards implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Stewards.class);
    private static final int LONGEST_STATUS = 1000;
    private static final String SHARED_JOB =
            "Another topology has the same berth.job, so Berth mixes up their traffic and placements. ";
    /** As ResourceAwareScheduler has it, a lower number is a higher priority. */
    private static final Comparator<TopologyDetails> PRECEDENCE = Comparator
            .comparingInt(TopologyDetails::getTopologyPriority)
            .thenComparingInt(TopologyDetails::getLaunchTime)
            .thenComparing(TopologyDetails::getId);

    private final Map<String, Object> nimbusConf;
    private final Fallback fallback;
    private final LongSupplier clock;
    private final Supplier<Advisor> connect;
    private final Map<String, Steward> byTopology = new HashMap<>();
    private Advisor advisor;

    /** Berth's address and key come from Nimbus's own configuration: a topology cannot send that key elsewhere. */
    public Stewards(Map<String, Object> nimbusConf, Fallback fallback, LongSupplier clock) {
        this(nimbusConf, fallback, clock, () -> new RemoteAdvisor(new BerthClient(new Conf(nimbusConf))));
    }

    Stewards(Map<String, Object> nimbusConf, Fallback fallback, LongSupplier clock, Supplier<Advisor> connect) {
        this.nimbusConf = nimbusConf;
        this.fallback = fallback;
        this.clock = clock;
        this.connect = connect;
    }

    public void schedule(Cluster cluster) {
        for (String id : Set.copyOf(byTopology.keySet())) {
            if (cluster.getTopologies().getById(id) == null) {
                retire(id);
            }
        }
        Optional<String> divider = fallback.divider(cluster);
        if (divider.isPresent()) {
            leaveAllToStorm(divider.get(), cluster);
            return;
        }
        Set<WorkerSlot> claimed = new HashSet<>();
        for (TopologyDetails topology : cluster.getTopologies().getTopologies().stream().sorted(PRECEDENCE).toList()) {
            try {
                show(step(topology, cluster, claimed), topology, cluster);
            } catch (RuntimeException | LinkageError e) {
                recover(e, topology, cluster);
            }
        }
    }

    @Override
    public void close() {
        if (advisor != null) {
            advisor.close();
        }
    }

    private void leaveAllToStorm(String reason, Cluster cluster) {
        Set.copyOf(byTopology.keySet()).forEach(this::retire);
        cluster.getStatusMap().clear();
        fallback.scheduleAll(cluster);
        for (TopologyDetails topology : cluster.getTopologies()) {
            String own = cluster.getStatusMap().getOrDefault(topology.getId(), "");
            // Not by `show`: Storm logs each status that is set, and this one is set anew in every round.
            cluster.getStatusMap().put(topology.getId(), ("Berth: Left to Storm: " + reason + " " + own).strip());
        }
    }

    private String step(TopologyDetails topology, Cluster cluster, Set<WorkerSlot> claimed) {
        Map<String, Object> merged = Utils.merge(nimbusConf, topology.getConf());
        // A supervisor reads this from its own storm.yaml, whatever the topology says. Nimbus's stands in for that.
        merged.put(Config.WORKER_CHILDOPTS, nimbusConf.get(Config.WORKER_CHILDOPTS));
        Conf conf = new Conf(merged);
        Optional<String> hindrance = Mode.of(conf) == Mode.OFF
                ? Optional.of("Off for this topology. ")
                : SpecialPlacement.askedIn(conf).map(key -> "Left to Storm: Berth does not model " + key + ". ");
        if (hindrance.isPresent()) {
            // Were it turned on again, what its steward knew would be out of date.
            retire(topology.getId());
            return hindrance.get() + fallback.schedule(topology, cluster).orElse("Storm places it.");
        }
        Settings settings = Settings.read(conf, fallback.reservesResources());
        Steward steward = byTopology.computeIfAbsent(topology.getId(), this::newSteward);
        String status =
                steward.step(new Round(settings, topology, cluster, clock.getAsLong(), claimed, () -> coresBeside(steward)));
        return usersOf(settings.job()) > 1 ? SHARED_JOB + status : status;
    }

    private void retire(String topologyId) {
        Steward steward = byTopology.remove(topologyId);
        if (steward == null) {
            return;
        }
        steward.retire();
        if (usersOf(steward.job()) == 0) {
            advisor.forget(steward.job());
        }
    }

    private long usersOf(String job) {
        return byTopology.values().stream().filter(steward -> job.equals(steward.job())).count();
    }

    private Map<String, Double> coresBeside(Steward steward) {
        Map<String, Double> cores = new HashMap<>();
        for (Steward other : byTopology.values()) {
            if (other != steward) {
                other.coresBySupervisor().forEach((supervisor, used) -> cores.merge(supervisor, used, Double::sum));
            }
        }
        return cores;
    }

    private Steward newSteward(String topologyId) {
        // Connecting here makes a wrong address a status in the UI, and not a Nimbus that does not start.
        advisor = advisor == null ? connect.get() : advisor;
        Path file = Path.of(ConfigUtils.absoluteStormLocalDir(nimbusConf), "berth", Utils.urlEncodeUtf8(topologyId));
        StartupGuard startup = new StartupGuard(new Conf(nimbusConf));
        return new Steward(advisor, fallback, new Rejections(file), new ProbationFile(Path.of(file + ".json")), startup,
                new FirstPlan(Path.of(file + ".planned")));
    }

    private void recover(Throwable error, TopologyDetails topology, Cluster cluster) {
        String cause = error instanceof IllegalArgumentException ? error.getMessage() : error.toString();
        if (show("Left to Storm: " + cause, topology, cluster)) {
            LOG.warn("Berth cannot manage {}.", topology.getId(), error);
        }
        try {
            fallback.complete(topology, cluster);
        } catch (RuntimeException e) {
            LOG.error("Storm's own scheduler failed on {}.", topology.getId(), e);
        }
    }

    /** Returns whether the status is new. Storm logs every one that is set. */
    private static boolean show(String text, TopologyDetails topology, Cluster cluster) {
        String cut = text.length() > LONGEST_STATUS ? text.substring(0, LONGEST_STATUS) + "..." : text;
        String status = "Berth: " + cut.replaceAll("\\p{Cntrl}", " ").strip();
        boolean isNew = !status.equals(cluster.getStatus(topology.getId()));
        if (isNew) {
            cluster.setStatus(topology, status);
        }
        return isNew;
    }
}
