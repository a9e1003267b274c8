package berth.storm.schedule;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether a topology has yet to get a plan made from its traffic. A file carries that over a restart of Nimbus. */
final class FirstPlan {
    private static final Logger LOG = LoggerFactory.getLogger(FirstPlan.class);

    private final Path file;
    private boolean isDue;

    FirstPlan(Path file) {
        this.file = file;
        isDue = !Files.exists(file);
    }

    boolean isDue() {
        return isDue;
    }

    void setDue(boolean due) {
        isDue = due;
        try {
            if (due) {
                Files.deleteIfExists(file);
            } else {
                Files.createDirectories(file.getParent());
                Files.writeString(file, "");
            }
        } catch (IOException e) {
            LOG.warn("Cannot write {}: {}", file, e.toString());
        }
    }
}
