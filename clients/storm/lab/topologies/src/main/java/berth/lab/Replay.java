package berth.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.storm.daemon.Acker;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;

/**
 * For testing that nothing is lost. On its first try, one message in ten is failed and another is left to time out.
 * A file that outlives the workers stands for the queue that they come from, and records what became of each:
 * a row of bytes for each message, which ledger.ts reads.
 */
final class Replay {
    private static final int SPOUTS = 2;
    private static final int ISSUED = 0;
    private static final int PROCESSED = 1;
    private static final int ACKED = 2;
    private static final int FAILED = 3;
    private static final int REMOTE_ACKER = 4;
    private static final int ROW = 5;

    private Replay() {}

    static void declare(TopologyBuilder builder) {
        builder.setSpout("spout", new Messages(), SPOUTS);
        builder.setBolt("check", new Check(), 2).fieldsGrouping("spout", new Fields("key"));
    }

    private static ByteBuffer ledgerOf(Map<String, Object> conf) {
        Path path = Path.of((String) conf.get("lab.ledger"));
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, file.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Messages extends BaseRichSpout {
        private final Queue<Integer> retries = new ArrayDeque<>();
        private transient SpoutOutputCollector collector;
        private transient Panel panel;
        private transient ByteBuffer ledger;
        private transient int ownAcker;
        private transient int next;
        private transient long due;

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector output) {
            collector = output;
            panel = new Panel(conf);
            ledger = ledgerOf(conf);
            List<Integer> ackers = context.getComponentTasks(Acker.ACKER_COMPONENT_ID);
            ownAcker = context.getThisWorkerTasks().contains(ackers.get(0)) ? 0 : 1;
            for (next = context.getThisTaskIndex(); ledger.get(next * ROW + ISSUED) != 0; next += SPOUTS) {
                if (ledger.get(next * ROW + ACKED) == 0) {
                    retries.add(next);
                }
            }
            due = System.nanoTime();
        }

        @Override
        public void nextTuple() {
            if (!retries.isEmpty()) {
                emit(retries.remove(), false);
            } else if (panel.rate() > 0 && System.nanoTime() - due >= 0 && (next + SPOUTS) * ROW < ledger.limit()) {
                due = System.nanoTime() + (long) (1e9 * SPOUTS / panel.rate());
                ledger.put(next * ROW + ISSUED, (byte) 1);
                emit(next, true);
                next += SPOUTS;
            }
        }

        private void emit(int id, boolean isFirstTry) {
            collector.emit(new Values(id / SPOUTS, id, isFirstTry, ownAcker), id);
        }

        @Override
        public void ack(Object id) {
            ledger.put((Integer) id * ROW + ACKED, (byte) 1);
        }

        @Override
        public void fail(Object id) {
            ledger.put((Integer) id * ROW + FAILED, (byte) 1);
            retries.add((Integer) id);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("key", "id", "isFirstTry", "ownAcker"));
        }
    }

    private static final class Check extends BaseRichBolt {
        private transient OutputCollector collector;
        private transient ByteBuffer ledger;

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector output) {
            collector = output;
            ledger = ledgerOf(conf);
        }

        @Override
        public void execute(Tuple input) {
            int id = input.getIntegerByField("id");
            int acker = TupleUtils.chooseTaskIndex(List.copyOf(input.getMessageId().getAnchors()), 2);
            if (acker != input.getIntegerByField("ownAcker")) {
                ledger.put(id * ROW + REMOTE_ACKER, (byte) 1);
            }
            int fate = input.getBooleanByField("isFirstTry") ? input.getIntegerByField("key") % 10 : 0;
            if (fate == 1) {
                collector.fail(input);
            } else if (fate != 2) {
                ledger.put(id * ROW + PROCESSED, (byte) 1);
                collector.ack(input);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
