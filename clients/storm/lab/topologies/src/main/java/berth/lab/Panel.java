package berth.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/**
 * A file that the lab's driver and the workers share, so that steering and measuring a trial cost no traffic and do
 * not rest on the plug-in under test. It is a table of doubles, whose layout panel.ts repeats: the controls in the
 * first row, then a row for each spout.
 */
final class Panel {
    private static final int ROW_BYTES = 256 * Double.BYTES;
    private static final int RATE = 0;
    private static final int HOOKS_OFF = 1;
    private static final int REVIEW = 2;
    private static final int ACKED = 0;
    private static final int FAILED = 1;
    private static final int TIMED = 2;
    private static final int MICROS = 3;
    private static final int HISTOGRAM = 4;
    private static final int BUCKETS_PER_DOUBLING = 8;

    private final ByteBuffer cells;

    Panel(Map<String, Object> conf) {
        Path path = Path.of((String) conf.get("lab.panel"));
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            cells = file.map(FileChannel.MapMode.READ_WRITE, 0, file.size()).order(ByteOrder.LITTLE_ENDIAN);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Tuples a second from all spouts together; infinite for as many as the topology takes. */
    double rate() {
        return control(RATE);
    }

    boolean hooksOff() {
        return control(HOOKS_OFF) != 0;
    }

    boolean wantsReview() {
        return control(REVIEW) != 0;
    }

    void acked(int spout, int tuples, long micros) {
        add(spout, ACKED, tuples);
        add(spout, TIMED, 1);
        add(spout, MICROS, micros);
        add(spout, HISTOGRAM + bucketOf(micros), 1);
    }

    void failed(int spout) {
        add(spout, FAILED, 1);
    }

    private static int bucketOf(long micros) {
        long value = Math.min(Math.max(micros, BUCKETS_PER_DOUBLING), 1L << 30);
        int doubling = 63 - Long.numberOfLeadingZeros(value);
        return doubling * BUCKETS_PER_DOUBLING + (int) (value >> (doubling - 3)) % BUCKETS_PER_DOUBLING;
    }

    private double control(int column) {
        VarHandle.acquireFence();
        return cells.getDouble(column * Double.BYTES);
    }

    private void add(int spout, int column, double amount) {
        int at = (spout + 1) * ROW_BYTES + column * Double.BYTES;
        cells.putDouble(at, cells.getDouble(at) + amount);
    }
}
