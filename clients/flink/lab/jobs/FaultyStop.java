package berth.lab;

import java.io.File;
import java.io.IOException;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Writes the numbers from 0, sets no checkpoints of its own, and has a fault in its first savepoint. Arguments: when
 * ("during" or "after" that savepoint), how many numbers, how many a second, and the output folder.
 */
public final class FaultyStop {
    private FaultyStop() {}

    /** Runs the job. */
    public static void main(String[] args) throws Exception {
        Feed numbers = new Feed(Long.parseLong(args[1]), Double.parseDouble(args[2]));
        Path output = new Path(args[3]);
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
        Fault fault = new Fault("during".equals(args[0]), new File(output.getPath() + ".failed"));
        flink.fromSource(numbers, WatermarkStrategy.noWatermarks(), "numbers")
                .uid("numbers")
                .setParallelism(1)
                .transform("fault", Types.LONG, fault)
                .uid("fault")
                .sinkTo(FileSink.forRowFormat(output, new SimpleStringEncoder<Long>()).build())
                .uid("files");
        flink.execute(args[0]);
    }

    private static final class Fault extends AbstractStreamOperator<Long>
            implements OneInputStreamOperator<Long, Long> {
        private static final long serialVersionUID = 1;
        private final boolean isDuring;
        /** Outlives a restart, so that there is only one fault. */
        private final File marker;
        private long savepoint = -1;

        Fault(boolean isDuring, File marker) {
            this.isDuring = isDuring;
            this.marker = marker;
        }

        @Override
        public void processElement(StreamRecord<Long> number) {
            output.collect(number);
        }

        @Override
        public OperatorSnapshotFutures snapshotState(
                long id, long timestamp, CheckpointOptions options, CheckpointStreamFactory streams)
                throws Exception {
            if (options.getCheckpointType().isSavepoint()) {
                savepoint = id;
                if (isDuring) {
                    failOnce();
                }
            }
            return super.snapshotState(id, timestamp, options, streams);
        }

        @Override
        public void notifyCheckpointComplete(long id) throws Exception {
            if (id == savepoint) {
                failOnce();
            }
            super.notifyCheckpointComplete(id);
        }

        private void failOnce() throws IOException {
            if (marker.createNewFile()) {
                throw new IOException("The planned fault");
            }
        }
    }
}
