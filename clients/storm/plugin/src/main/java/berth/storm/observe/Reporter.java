package berth.storm.observe;

import berth.storm.api.BerthClient;
import berth.storm.api.Conf;
import berth.storm.api.Json;
import berth.storm.api.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.storm.shade.com.google.common.util.concurrent.ThreadFactoryBuilder;
import org.apache.storm.task.TopologyContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends Berth the counts of one worker's tasks, on a thread of its own. A report that fails is dropped. */
public final class Reporter {
    private static final Logger LOG = LoggerFactory.getLogger(Reporter.class);
    /** A JVM holds one worker, except in Storm's local mode. */
    private static final Map<String, Reporter> BY_WORKER = new HashMap<>();

    private final String worker;
    private final String job;
    private final BerthClient berth;
    private final List<TaskMeter> meters = new CopyOnWriteArrayList<>();
    private final CpuMeter cpu = new CpuMeter();
    private final ScheduledExecutorService timer;
    private long collectedAt = System.nanoTime();
    private boolean isFailing;

    private Reporter(String worker, Conf conf) {
        this.worker = worker;
        job = Names.job(conf);
        berth = new BerthClient(conf);
        long period = conf.seconds("berth.report.secs", 10, 1, 600).toMillis();
        timer = new ScheduledThreadPoolExecutor(
                1, new ThreadFactoryBuilder().setDaemon(true).setNameFormat("berth-reporter").build());
        timer.scheduleWithFixedDelay(this::report, period, period, TimeUnit.MILLISECONDS);
    }

    public static Reporter join(Conf conf, TopologyContext context, TaskMeter meter) {
        // A worker's lowest task sets it apart from the others, whichever hosts they are on.
        int lowestTask =
                context.getThisWorkerTasks().stream().filter(task -> task >= 0).min(Integer::compare).orElse(0);
        String worker = context.getStormId() + "/" + context.getThisWorkerPort() + "/" + lowestTask;
        synchronized (BY_WORKER) {
            Reporter reporter = BY_WORKER.computeIfAbsent(worker, name -> new Reporter(name, conf));
            reporter.meters.add(meter);
            return reporter;
        }
    }

    public void leave(TaskMeter meter) {
        synchronized (BY_WORKER) {
            if (meters.remove(meter) && meters.isEmpty()) {
                BY_WORKER.remove(worker);
                timer.shutdownNow();
            }
        }
    }

    private void report() {
        try {
            berth.report(job, collect());
            if (isFailing) {
                LOG.info("Reports reach Berth again.");
            }
            isFailing = false;
        } catch (RuntimeException e) {
            if (!isFailing) {
                LOG.warn("Reports do not reach Berth: {}", e.getMessage());
            }
            isFailing = true;
        }
    }

    private Map<String, Object> collect() {
        long since = collectedAt;
        Map<Integer, Double> cpuSeconds = cpu.collectByTask();
        collectedAt = System.nanoTime();
        double seconds = (collectedAt - since) / 1e9;
        return Json.object(
                "worker", worker,
                "seconds", seconds,
                "tasks", meters.stream().map(meter -> meter.collect(cpuSeconds.get(meter.taskId()))).toList(),
                "cpuSeconds", cpu.collectProcess());
    }
}
