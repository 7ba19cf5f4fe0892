package deliberate.benchmarks.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.CallRefusedException;
import deliberate.api.Decision;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.engine.Engine;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.store.FileStore;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreKey;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction.Change;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A month of one-call runs. Each is a copy of one that the engine wrote, with its own ids, time,
 * user, order and hash chain. Each has a stored history too.
 */
record GeneratedRuns(Deployment deployment, int count) {
  static final int RUNS_A_USER = 10;

  private static final int BATCH = 5_000;
  private static final long MONTH = Duration.ofDays(30).toMillis();
  private static final Pattern TIME = Pattern.compile("(?<=\"timestamp\":\")[^\"]+");
  private static final Pattern DECISION = Pattern.compile("(?<=\"dec_)\\w+");
  private static final Pattern HASH = Pattern.compile("(?<=\"prev_hash\":\")\\w+");

  private record Copy(String id, List<String> lines) {
    String text() {
      return String.join("\n", lines) + "\n";
    }
  }

  static GeneratedRuns fill(Deployment deployment, int count) throws IOException, SQLException {
    GeneratedRuns runs = new GeneratedRuns(deployment, count);
    String id = runs.recordOne();
    Copy model = new Copy(id, Files.readAllLines(Journal.runFile(deployment.dir, id)));
    Instant start = Instant.now().minusMillis(MONTH).minusSeconds(60);
    for (int first = 0; first < count; first += BATCH) {
      List<Copy> batch = new ArrayList<>();
      for (int run = first; run < Math.min(count, first + BATCH); run++) {
        batch.add(copy(model, run, start.plusMillis(MONTH * run / count)));
      }
      if (deployment.postgres == null) {
        for (Copy run : batch) {
          Files.writeString(Journal.runFile(deployment.dir, run.id), run.text());
        }
      } else {
        insert(deployment.postgres, batch);
      }
    }
    runs.addHistories();
    if (deployment.postgres != null) {
      try (Connection connection = deployment.postgres.connect();
          Statement statement = connection.createStatement()) {
        statement.execute("ANALYZE");
      }
    }
    return runs;
  }

  static String user(int number) {
    return "customer-" + number;
  }

  /** A word that only this run has. */
  static String order(int run) {
    return Long.toString(new SplittableRandom(run).nextLong(1L << 50, 1L << 51), 36);
  }

  /** Has the engine record a new run, and returns its id. */
  String recordOne() throws IOException {
    try (Engine engine = deployment.engine();
        Run run = engine.api(getClass()).startRun("Where is my parcel ORDER?")) {
      run.principal(Principal.of("USER"))
          .recordDeliberation(Decision.of("track it", "They asked").withTool("TOOL"));
      run.call(ToolCall.of("TOOL", Map.of("order", "ORDER")), () -> "It left the depot");
      return run.id();
    } catch (CallRefusedException e) {
      throw new IllegalStateException(e);
    }
  }

  private void addHistories() throws IOException {
    String url = deployment.config().store().url();
    try (Store store =
        url == null
            ? new FileStore(deployment.dir.resolve("store"), false)
            : FleetStore.open(url)) {
      StoreKey key = new StoreKey(store, deployment.config().store().key());
      key.claim();
      for (int first = 0; first < count; first += BATCH) {
        IntStream batch = IntStream.range(first, Math.min(count, first + BATCH));
        Map<String, Change> histories = new HashMap<>();
        batch.forEach(
            run -> {
              String name = "history/" + key.name("history", order(run));
              String told = StoredFields.document("text", "Where is my parcel? ".repeat(50));
              String page =
                  StoredFields.document(
                      "id", order(run),
                      "page", 0,
                      "incomplete", false,
                      "about", List.copyOf(key.subjects(order(run), user(run / RUNS_A_USER))),
                      "events", List.of(key.seal(name, told)),
                      "written", System.currentTimeMillis());
              histories.put(name, new Change(page, null));
            });
        store.update(transaction -> transaction.changes().putAll(histories));
      }
    }
  }

  private static Copy copy(Copy model, int run, Instant time) {
    // These sort before the engine's ids, as older ones do.
    String id = "run_00" + (100_000_000_000L + run) + "x" + order(-1 - run);
    List<String> lines = new ArrayList<>();
    for (String original : model.lines) {
      String line =
          original
              .replace(model.id, id)
              .replace("USER", user(run / RUNS_A_USER))
              .replace("TOOL", "tool" + run % 20)
              .replace("ORDER", order(run));
      line = TIME.matcher(line).replaceFirst(time.toString());
      line = DECISION.matcher(line).replaceFirst(id.substring(4) + lines.size());
      if (!lines.isEmpty()) {
        line =
            HASH.matcher(line)
                .replaceFirst(Sha256.hex(lines.get(lines.size() - 1).getBytes(UTF_8)));
      }
      lines.add(line);
    }
    return new Copy(id, lines);
  }

  private static void insert(PrivatePostgres postgres, List<Copy> batch) throws SQLException {
    String sql =
        """
        WITH copies AS (SELECT * FROM unnest(?::text[], ?::text[]) AS copy (id, body)),
          runs AS (INSERT INTO deliberate_runs (run_id, bytes, lines, state)
            SELECT id, octet_length(body), ?, 'sealed' FROM copies)
        INSERT INTO deliberate_lines (run_id, seq, line)
          SELECT id, seq, convert_to(line, 'UTF8')
          FROM copies, unnest(string_to_array(body, chr(10))) WITH ORDINALITY AS lines (line, seq)
          WHERE line <> ''
        """;
    try (Connection connection = postgres.connect();
        PreparedStatement insert = connection.prepareStatement(sql)) {
      insert.setObject(1, batch.stream().map(Copy::id).toArray(String[]::new));
      insert.setObject(2, batch.stream().map(Copy::text).toArray(String[]::new));
      insert.setInt(3, batch.get(0).lines.size());
      insert.executeUpdate();
    }
  }
}
