package berth.storm;

import berth.storm.acks.LocalAcks;
import berth.storm.api.Conf;
import berth.storm.api.Mode;
import berth.storm.observe.Reporter;
import berth.storm.observe.TaskMeter;
import java.util.Map;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.info.EmitInfo;
import org.apache.storm.hooks.info.SpoutAckInfo;
import org.apache.storm.hooks.info.SpoutFailInfo;
import org.apache.storm.task.TopologyContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** For `topology.auto.task.hooks`. On a task's thread it only counts; one thread in each worker reports to Berth. */
public final class TrafficHook extends BaseTaskHook {
    private static final Logger LOG = LoggerFactory.getLogger(TrafficHook.class);

    /** Null when the task is not observed. */
    private TaskMeter meter;
    private Reporter reporter;
    /** Set until local acks have been tried, which needs the executor's thread. A spout may emit from any. */
    private TopologyContext awaitsLocalAcks;

    @Override
    public void prepare(Map<String, Object> values, TopologyContext context) {
        try {
            Conf conf = new Conf(values);
            boolean isSystemBolt = context.getThisTaskId() < 0;
            if (!isSystemBolt && Mode.of(conf) != Mode.OFF) {
                boolean wantsLocalAcks = LocalAcks.isWanted(conf);
                TaskMeter created = new TaskMeter(conf, context);
                reporter = Reporter.join(conf, context, created);
                meter = created;
                meter.hideBetweenSamples();
                awaitsLocalAcks = wantsLocalAcks && meter.hasAckers() ? context : null;
            }
        } catch (RuntimeException | LinkageError e) {
            LOG.warn("Task {} will not report to Berth: {}", context.getThisTaskId(), e.toString());
        }
    }

    @Override
    public void emit(EmitInfo info) {
        if (meter != null) {
            meter.emitted(info.stream, info.outTasks, info.values);
        }
    }

    @Override
    public void spoutAck(SpoutAckInfo info) {
        if (awaitsLocalAcks != null) {
            meter.setAcksLocal(LocalAcks.install(awaitsLocalAcks));
            awaitsLocalAcks = null;
        }
        if (meter != null && info.completeLatencyMs != null) {
            meter.timed(info.completeLatencyMs);
        }
    }

    @Override
    public void spoutFail(SpoutFailInfo info) {
        if (meter != null) {
            meter.failed();
        }
    }

    @Override
    public void cleanup() {
        if (meter != null) {
            reporter.leave(meter);
        }
    }
}
