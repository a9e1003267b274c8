package berth.storm.acks;

import berth.storm.api.Conf;
import berth.storm.api.Internals;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.storm.daemon.Acker;
import org.apache.storm.executor.spout.SpoutExecutor;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has a spout's tuples tracked by an acker in its own worker. Only the choice of the random root ids changes. Storm
 * tracks a tuple under any id, so acks, failures and timeouts work as before.
 */
public final class LocalAcks {
    private static final Logger LOG = LoggerFactory.getLogger(LocalAcks.class);
    private static final int CHECKED_IDS = 1000;

    private LocalAcks() {}

    public static boolean isWanted(Conf conf) {
        return conf.get("berth.local.acks", Boolean.class, false, "true or false");
    }

    /** Call it on the spout's thread. On any surprise it changes nothing, logs why and returns false. */
    public static boolean install(TopologyContext context) {
        try {
            SpoutExecutor executor = (SpoutExecutor) RunningExecutor.find();
            Object collector = collectorOf(executor, context.getThisTaskId());
            CustomStreamGrouping grouping = executor.getStreamToComponentToGrouper()
                    .get(Acker.ACKER_INIT_STREAM_ID)
                    .get(Acker.ACKER_COMPONENT_ID);
            List<Integer> ackers = context.getComponentTasks(Acker.ACKER_COMPONENT_ID).stream().sorted().toList();
            Internals.write(collector, "random", checkedIds(ackers, context.getThisWorkerTasks(), grouping));
            return true;
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            LOG.warn("berth.local.acks has no effect on task {}: {}", context.getThisTaskId(), e.toString());
            return false;
        }
    }

    /** Ids for the ackers in the worker, or for all if it has none. Throws unless Storm's grouping agrees. */
    static Random checkedIds(List<Integer> ackers, List<Integer> workerTasks, CustomStreamGrouping grouping) {
        List<Integer> local = ackers.stream().filter(workerTasks::contains).toList();
        List<Integer> wanted = local.isEmpty() ? ackers : local;
        int[] positions = wanted.stream().mapToInt(ackers::indexOf).toArray();
        Random ids = new LocalRootIds(Utils.secureRandomLong(), ackers.size(), positions);
        boolean agrees = IntStream.range(0, CHECKED_IDS)
                .allMatch(draw -> wanted.containsAll(grouping.chooseTasks(0, new Values(ids.nextLong(), 0L, 0))));
        if (!agrees) {
            throw new IllegalStateException("this Storm chooses a tuple's acker in another way");
        }
        return ids;
    }

    private static Object collectorOf(SpoutExecutor executor, int task) throws ReflectiveOperationException {
        for (Object wrapper : (List<?>) Internals.read(executor, "outputCollectors")) {
            Object collector = Internals.read(wrapper, "delegate");
            if (Internals.read(collector, "taskId").equals(task)) {
                return collector;
            }
        }
        throw new IllegalStateException("its executor has no collector for it");
    }
}
