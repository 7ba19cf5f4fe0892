package deliberate.internal.postgres;

import deliberate.internal.journal.shipping.FleetStore.Contents;
import deliberate.internal.journal.shipping.FleetStore.Part;
import deliberate.internal.journal.shipping.FleetStore.Progress;
import deliberate.internal.journal.shipping.ShippedEntries;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.postgres.Database.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The runs' copies within one transaction. A statement deals with many runs at once. */
record RunRows(Session session) {
  /** A plan that was made while the tables were small would go on reading them whole. */
  private static final String BY_INDEX = "SELECT set_config('enable_seqscan', 'off', true);";

  private static final String HEADS =
      BY_INDEX + "SELECT run_id, bytes, lines, state FROM deliberate_runs WHERE run_id = ANY (?)";

  /**
   * What a replaced run has "taken", so that no replica, of whichever release, ships the end of a
   * longer file after it. Its length is still {@code bytes + stand_in_bytes}.
   */
  private static final long PAST_ANY_FILE = 1L << 60;

  private record Head(long bytes, long lines, String state) {
    static Head read(ResultSet row) throws SQLException {
      return new Head(row.getLong(2), row.getLong(3), row.getString(4));
    }

    Progress progress() {
      return state.equals("pruned") ? Progress.PRUNED : new Progress(bytes, state.equals("sealed"));
    }
  }

  /** A part, and how many lines come before it. */
  private record Placed(Part part, long after) {}

  Map<String, Progress> append(List<Part> parts) {
    Map<String, Progress> progress = new HashMap<>();
    List<Placed> taken = new ArrayList<>();
    List<LedgerEntry> entries = new ArrayList<>();
    // Most runs end before they are first shipped, and need no more than these two statements.
    Map<String, Boolean> created = create(parts.stream().filter(p -> p.offset() == 0).toList());
    List<Part> known = new ArrayList<>();
    for (Part part : parts) {
      if (created.containsKey(part.runId())) {
        taken.add(new Placed(part, 0));
      } else {
        known.add(part);
      }
    }
    if (!known.isEmpty()) {
      taken.addAll(extend(known, progress, entries));
    }
    taken.stream()
        .map(Placed::part)
        .forEach(part -> progress.put(part.runId(), new Progress(part.end(), part.sealed())));
    insert(taken, "");
    taken.forEach(each -> entries.addAll(ShippedEntries.of(each.part())));
    PostgresLedger.add(session, entries);
    return progress;
  }

  Map<String, Progress> progress(List<String> runIds) {
    return byRun(HEADS, row -> Head.read(row).progress(), ids(runIds));
  }

  Map<String, Contents> contents(List<String> runIds) {
    String sql =
        """
        SELECT run_id, found < lines, coalesce(encode(sha256(file), 'hex'), '')
          FROM deliberate_runs run, LATERAL (
            SELECT count(*) AS found, string_agg(line || decode('0a', 'hex'), '' ORDER BY seq) AS file
              FROM deliberate_lines WHERE run_id = run.run_id) copy
          WHERE run_id = ANY (?) AND state = 'sealed'
        """;
    return byRun(
        BY_INDEX + sql, row -> new Contents(row.getBoolean(2), row.getString(3)), ids(runIds));
  }

  boolean restore(Part whole, String sha256) {
    Head head = lock(whole.runId());
    if (!head.state().equals("sealed")
        || (head.bytes() != whole.end() && head.bytes() != PAST_ANY_FILE)) {
      return false;
    }
    insert(List.of(new Placed(whole, 0)), " ON CONFLICT DO NOTHING");
    if (contents(List.of(whole.runId())).containsValue(new Contents(false, sha256))) {
      return true;
    }
    session.update("ROLLBACK");
    return false;
  }

  boolean standIn(Part ending) {
    Head head = lock(ending.runId());
    if (!head.state().equals("open") || head.bytes() != ending.offset()) {
      return false;
    }
    insert(List.of(new Placed(ending, head.lines())), "");
    session.update(
        "UPDATE deliberate_runs SET state = 'recovered', stand_in_bytes = ? WHERE run_id = ?",
        ending.end() - ending.offset(),
        ending.runId());
    PostgresLedger.add(session, List.of(ShippedEntries.ofStandIn(ending)));
    return true;
  }

  boolean replace(Part whole, String oldHash) {
    String runId = whole.runId();
    String last =
        "SELECT encode(sha256(line), 'hex') FROM deliberate_lines WHERE run_id = ?"
            + " ORDER BY seq DESC LIMIT 1";
    if (lock(runId).state().equals("open")
        || !session.query(last, row -> row.getString(1), runId).contains(oldHash)) {
      return false;
    }
    session.update("DELETE FROM deliberate_lines WHERE run_id = ?", runId);
    session.update("DELETE FROM deliberate_intents WHERE run_id = ?", runId);
    insert(List.of(new Placed(whole, 0)), "");
    session.update(
        "UPDATE deliberate_runs SET state = 'sealed', bytes = ?, stand_in_bytes = ?, lines = ?"
            + " WHERE run_id = ?",
        PAST_ANY_FILE,
        whole.end() - PAST_ANY_FILE,
        (long) whole.lines().size(),
        runId);
    return true;
  }

  int prune(String runId) {
    lock(runId);
    session.update("DELETE FROM deliberate_lines WHERE run_id = ?", runId);
    session.update("DELETE FROM deliberate_intents WHERE run_id = ?", runId);
    return session.update(
        "UPDATE deliberate_runs SET state = 'pruned', bytes = 0, lines = 0, stand_in_bytes = 0"
            + " WHERE run_id = ?",
        runId);
  }

  void add(String runId) {
    session.update("INSERT INTO deliberate_runs (run_id) VALUES (?) ON CONFLICT DO NOTHING", runId);
  }

  private Head lock(String runId) {
    add(runId);
    return Objects.requireNonNull(lockAll(List.of(runId)).get(runId));
  }

  private Map<String, Head> lockAll(List<String> runIds) {
    return byRun(HEADS + " ORDER BY run_id FOR NO KEY UPDATE", Head::read, ids(runIds));
  }

  /** Adds the heads that are missing, as they are with these parts, and returns their runs. */
  private Map<String, Boolean> create(List<Part> first) {
    String sql =
        """
        INSERT INTO deliberate_runs (run_id, bytes, lines, state)
          SELECT * FROM unnest(?::text[], ?::bigint[], ?::bigint[], ?::text[]) ORDER BY 1
          ON CONFLICT DO NOTHING RETURNING run_id
        """;
    return first.isEmpty() ? Map.of() : byRun(sql, row -> true, columns(first));
  }

  /** Moves the heads that these parts follow on, and notes how far the others are. */
  private List<Placed> extend(
      List<Part> parts, Map<String, Progress> progress, List<LedgerEntry> entries) {
    Map<String, Head> heads = lockAll(parts.stream().map(Part::runId).toList());
    List<Placed> taken = new ArrayList<>();
    for (Part part : parts) {
      Head head = heads.get(part.runId());
      if (head == null || head.progress().bytes() != part.offset()) {
        progress.put(part.runId(), head == null ? new Progress(0, false) : head.progress());
        continue;
      }
      taken.add(new Placed(part, head.lines()));
      if (head.state().equals("recovered")) {
        // The ending that stood in is withdrawn, so the run is open again.
        entries.add(new LedgerEntry.Opened(part.runId()));
        session.update(
            "DELETE FROM deliberate_lines WHERE run_id = ? AND seq > ?",
            part.runId(),
            head.lines());
      }
    }
    session.update(
        """
        WITH moved AS (
          UPDATE deliberate_runs run SET bytes = part.bytes, lines = run.lines + part.lines,
              state = part.state, stand_in_bytes = 0, seen = now()
            FROM unnest(?::text[], ?::bigint[], ?::bigint[], ?::text[]) part (id, bytes, lines, state)
            WHERE run.run_id = part.id RETURNING part.id, part.state)
        DELETE FROM deliberate_intents
          WHERE run_id = ANY (ARRAY(SELECT id FROM moved WHERE state = 'sealed'))
        """,
        columns(taken.stream().map(Placed::part).toList()));
    return taken;
  }

  private void insert(List<Placed> parts, String onConflict) {
    List<String> ids = new ArrayList<>();
    List<Long> numbers = new ArrayList<>();
    List<byte[]> lines = new ArrayList<>();
    for (Placed placed : parts) {
      long number = placed.after();
      for (byte[] line : placed.part().lines()) {
        ids.add(placed.part().runId());
        numbers.add(++number);
        lines.add(line);
      }
    }
    if (!lines.isEmpty()) {
      session.update(
          "INSERT INTO deliberate_lines SELECT * FROM unnest(?::text[], ?::bigint[], ?::bytea[])"
              + onConflict,
          ids(ids),
          numbers.stream().mapToLong(number -> number).toArray(),
          lines.toArray(new byte[0][]));
    }
  }

  private static Object[] columns(List<Part> parts) {
    return new Object[] {
      ids(parts.stream().map(Part::runId).toList()),
      parts.stream().mapToLong(Part::end).toArray(),
      parts.stream().mapToLong(part -> part.lines().size()).toArray(),
      parts.stream().map(part -> part.sealed() ? "sealed" : "open").toArray(String[]::new)
    };
  }

  /** As one parameter. */
  private static Object ids(List<String> runIds) {
    return runIds.toArray(new String[0]);
  }

  /** The first column is the run's id. */
  private <T> Map<String, T> byRun(String sql, Database.Row<T> reader, Object... values) {
    Map<String, T> found = new HashMap<>();
    session
        .query(sql, row -> Map.entry(row.getString(1), reader.read(row)), values)
        .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
    return found;
  }
}
