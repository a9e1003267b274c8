package berth.storm.api;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** Berth's API. Every call blocks, so none is made on a thread of Storm's. */
public final class BerthClient {
    private static final int LARGEST_ANSWER_BYTES = 64 << 20;

    private final String url;
    private final String keyFile;
    private final Duration timeout;

    public BerthClient(Conf conf) {
        url = conf.text("berth.url", "").strip().replaceAll("/+$", "");
        if (!url.matches("https?://[^\\s/?#@]+(/[^\\s?#]*)?")) {
            throw conf.wrong("berth.url", "Berth's address, such as http://berth.example:8787");
        }
        // Storm shows its configuration in the UI and in logs, so the key itself is never a setting.
        keyFile = conf.text("berth.key.file", null);
        timeout = conf.seconds("berth.timeout.secs", 30, 1, 3600);
    }

    public Duration timeout() {
        return timeout;
    }

    public Json run(Map<String, Object> request) {
        return Json.parse(post("/v1/runs", request));
    }

    public Json snapshot(String job, Map<String, Object> request) {
        return Json.parse(post("/v1/jobs/" + segment(job) + "/snapshots", request));
    }

    public void report(String job, Map<String, Object> report) {
        post("/v1/jobs/" + segment(job) + "/reports", report);
    }

    public Json storedRun(String run) {
        return Json.parse(call("GET", "/v1/runs/" + segment(run), null));
    }

    /** A null if the job is not registered. */
    public Json storedJob(String job) {
        try {
            return Json.parse(call("GET", "/v1/jobs/" + segment(job), null));
        } catch (BerthException e) {
            if (!e.isNotFound()) {
                throw e;
            }
            return new Json("", null);
        }
    }

    public Json putJob(String job, Map<String, Object> request) {
        return Json.parse(call("PUT", "/v1/jobs/" + segment(job), request));
    }

    /** `subject` is `traffic`, `applied` or `rejected`. The answer is the job's state. */
    public Json tellJob(String job, String subject, Map<String, Object> body) {
        return Json.parse(post("/v1/jobs/" + segment(job) + "/" + subject, body));
    }

    public Json assignment(String job) {
        return Json.parse(call("GET", "/v1/jobs/" + segment(job) + "/assignment", null));
    }

    public void deleteJob(String job) {
        call("DELETE", "/v1/jobs/" + segment(job), null);
    }

    private String post(String path, Map<String, Object> body) {
        return call("POST", path, body);
    }

    private String call(String method, String path, Map<String, Object> body) {
        long deadline = System.nanoTime() + timeout.toNanos();
        HttpURLConnection connection = null;
        try {
            connection = open(path);
            connection.setRequestMethod(method);
            if (body != null) {
                send(connection, Json.write(body).getBytes(StandardCharsets.UTF_8));
            }
            int status = connection.getResponseCode();
            String answer = read(status < 400 ? connection.getInputStream() : connection.getErrorStream(), deadline);
            if (status / 100 != 2) {
                throw new BerthException("it answered " + status + detailOf(answer), status);
            }
            return answer;
        } catch (IOException e) {
            throw new BerthException("it did not answer: " + e.getMessage());
        } finally {
            if (connection != null) {
                connection.disconnect();
            }
        }
    }

    private HttpURLConnection open(String path) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) URI.create(url + path).toURL().openConnection();
        connection.setConnectTimeout((int) timeout.toMillis());
        connection.setReadTimeout((int) timeout.toMillis());
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setRequestProperty("Accept", "application/json");
        if (keyFile != null) {
            connection.setRequestProperty("Authorization", "Bearer " + key());
        }
        return connection;
    }

    /** Read for every call, so that a key can be replaced without a restart. */
    private String key() {
        try {
            String key = Files.readString(Path.of(keyFile)).replace("\uFEFF", "").strip();
            if (!key.matches("\\p{Graph}+")) {
                throw new BerthException("berth.key.file must hold the key alone, on one line");
            }
            return key;
        } catch (IOException e) {
            throw new BerthException("berth.key.file cannot be read: " + e);
        }
    }

    private static void send(HttpURLConnection connection, byte[] body) throws IOException {
        connection.setDoOutput(true);
        try (OutputStream output = connection.getOutputStream()) {
            output.write(body);
        }
    }

    /** The socket's timeout applies to each read alone, and would let an answer trickle for ever. */
    private static String read(InputStream input, long deadline) throws IOException {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        byte[] chunk = new byte[8192];
        for (int length = 0; input != null && length >= 0; length = input.read(chunk)) {
            answer.write(chunk, 0, length);
            if (answer.size() > LARGEST_ANSWER_BYTES) {
                throw new BerthException("its answer is over 64 MB");
            }
            if (System.nanoTime() - deadline > 0) {
                throw new IOException("Read timed out");
            }
        }
        return answer.toString(StandardCharsets.UTF_8);
    }

    private static String detailOf(String answer) {
        try {
            Json problem = Json.parse(answer);
            if (problem.get("errors").isNull() || problem.get("errors").items().isEmpty()) {
                return ": " + problem.get("detail").text();
            }
            Json fault = problem.get("errors").items().get(0);
            return ": " + (fault.get("pointer").text() + " " + fault.get("detail").text()).strip();
        } catch (BerthException notAProblem) {
            return "";
        }
    }

    private static String segment(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
