package berth.storm.schedule;

import berth.storm.api.BerthException;
import berth.storm.api.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries a topology's probation over a restart of Nimbus, so that its plan can still be undone. */
final class ProbationFile {
    private static final Logger LOG = LoggerFactory.getLogger(ProbationFile.class);
    /** A worker that dies after this long is not put down to the plan. */
    private static final Duration OLDEST = Duration.ofHours(2);

    private final Path file;
    private Probation kept;

    ProbationFile(Path file) {
        this.file = file;
    }

    /** Null when there is none, or it cannot be read. */
    Probation read() {
        try {
            if (Files.getLastModifiedTime(file).toInstant().isAfter(Instant.now().minus(OLDEST))) {
                kept = probationIn(Json.parse(Files.readString(file)));
            } else {
                Files.delete(file);
            }
        } catch (NoSuchFileException e) {
            // No plan was waiting to be measured.
        } catch (IOException | BerthException e) {
            LOG.warn("Cannot read {}: {}", file, e.toString());
        }
        return kept;
    }

    /** Null deletes the file. */
    void keep(Probation probation) {
        if (probation == kept) {
            return;
        }
        kept = probation;
        try {
            if (probation == null) {
                Files.deleteIfExists(file);
            } else {
                Files.createDirectories(file.getParent());
                Path draft = Files.writeString(Path.of(file + ".new"), Json.write(toJson(probation)));
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            LOG.warn("Cannot write {}: {}", file, e.toString());
        }
    }

    private static Map<String, Object> toJson(Probation probation) {
        Map<String, Object> json = Json.object("run", probation.run(), "placement", toJson(probation.placement()));
        if (probation.replaced() != null) {
            json.put("replaced", toJson(probation.replaced()));
        }
        return json;
    }

    private static List<Object> toJson(Placement placement) {
        List<Object> rows = new ArrayList<>();
        placement.workers().forEach((slot, executors) -> executors.forEach(executor -> rows.add(Json.object(
                "firstTask", executor.getStartTask(),
                "lastTask", executor.getEndTask(),
                "supervisor", slot.getNodeId(),
                "port", slot.getPort()))));
        return rows;
    }

    private static Probation probationIn(Json json) {
        String run = json.get("run").text();
        Placement placement = placementIn(json.get("placement"));
        return new Probation(run, placement, json.get("replaced").isNull() ? null : placementIn(json.get("replaced")));
    }

    private static Placement placementIn(Json rows) {
        Map<ExecutorDetails, WorkerSlot> slots = new HashMap<>();
        for (Json row : rows.items()) {
            slots.put(
                    new ExecutorDetails((int) row.get("firstTask").number(), (int) row.get("lastTask").number()),
                    new WorkerSlot(row.get("supervisor").text(), (int) row.get("port").number()));
        }
        return Placement.of(slots);
    }
}
