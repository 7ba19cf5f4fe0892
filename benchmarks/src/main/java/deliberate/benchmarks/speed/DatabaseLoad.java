package deliberate.benchmarks.speed;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the busy service cost its PostgreSQL server, over all rounds. */
final class DatabaseLoad {
  private static final String LONGEST_WAIT =
      """
      SELECT extract(epoch FROM max(seen - (convert_from(line, 'UTF8')::json ->> 'timestamp')::timestamptz))
        FROM deliberate_runs JOIN deliberate_lines USING (run_id) WHERE seq = lines
      """;

  private final Map<String, Sample> figures = new LinkedHashMap<>();

  /** Measures one run of the service, which makes this many requests, on a new server. */
  void during(PrivatePostgres server, int requests, Service service) throws Exception {
    double cpu = server.cpuMicros();
    double log = logBytes(server);
    service.run();
    add("PostgreSQL's processor time a request", "us", (server.cpuMicros() - cpu) / requests);
    add("its write-ahead log a request", "KB", (logBytes(server) - log) / requests / 1e3);
    add("its history a request", "KB", size(server, "documents") / requests / 1e3);
    add(
        "its journal a request",
        "KB",
        (size(server, "lines") + size(server, "runs")) / requests / 1e3);
    add(
        "its transactions a request",
        "commits",
        server.number("SELECT sum(xact_commit) FROM pg_stat_database") / requests);
    add(
        "its syncs of the log a request",
        "syncs",
        server.number("SELECT wal_sync FROM pg_stat_wal") / requests);
    add("the longest from a run's end to its shipping", "s", server.number(LONGEST_WAIT));
    add(
        "not in PostgreSQL once the service has ended",
        "runs",
        requests - server.number("SELECT count(*) FROM deliberate_runs WHERE state = 'sealed'"));
  }

  interface Service {
    void run() throws Exception;
  }

  void add(String name, String unit, double value) {
    figures.computeIfAbsent(name, unused -> new Sample(unit)).add(value);
  }

  void printTo(Table table) {
    figures.forEach(table::also);
  }

  private static double logBytes(PrivatePostgres server) throws SQLException {
    return server.number("SELECT pg_current_wal_insert_lsn() - '0/0'");
  }

  private static double size(PrivatePostgres server, String table) throws SQLException {
    return server.number("SELECT pg_total_relation_size('deliberate_" + table + "')");
  }
}
