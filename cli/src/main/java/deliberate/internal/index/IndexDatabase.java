package deliberate.internal.index;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * Where an index is kept, and how it learns of changes. Beside {@link #TABLES}, each has {@code
 * deliberate_index_changes}, the runs that are still to be read, and {@code
 * deliberate_index_terms}, each run's {@link RunTerms}.
 */
interface IndexDatabase {
  /**
   * Raise it with any change to the tables, the hashes or what is indexed. An index of another is
   * rebuilt.
   */
  int FORMAT = 3;

  /** A run that lasts longer than this many milliseconds is also listed among the long ones. */
  int LONG_RUN = 3_600_000;

  /** A run has a new id each time that it is read. Its times are in milliseconds. */
  String TABLES =
      """
      CREATE TABLE deliberate_index_state (
        format int, version bigint, runs bigint, folder_time bigint, list_bytes bigint);
      INSERT INTO deliberate_index_state VALUES (%d, 0, 0, -1, 0);
      CREATE TABLE deliberate_index_runs (
        id {id} PRIMARY KEY, name {name} NOT NULL UNIQUE, stamp bigint, state text NOT NULL,
        first_at bigint, last_at bigint, calls text NOT NULL);
      CREATE INDEX deliberate_index_first ON deliberate_index_runs (first_at);
      CREATE INDEX deliberate_index_last ON deliberate_index_runs (last_at, name);
      CREATE INDEX deliberate_index_long ON deliberate_index_runs (last_at)
        WHERE last_at - first_at > %d;
      CREATE INDEX deliberate_index_unsealed ON deliberate_index_runs (state)
        WHERE state <> 'SEALED';
      CREATE TABLE deliberate_index_calls (
        user_id bigint, span int, minute bigint, group_id bigint, call_group text, calls bigint,
        PRIMARY KEY (user_id, span, minute, group_id)) {clustered};
      """
          .formatted(FORMAT, LONG_RUN);

  /** Makes the index if it is missing or of another format. */
  IndexSession connect() throws SQLException, IOException;

  /** A number that changes when connections must be made anew. */
  default long generation() throws IOException {
    return 0;
  }

  /** Removes the index if this failure says that it is damaged. Returns whether to try again. */
  boolean repair(SQLException failure) throws IOException;

  /**
   * Queues each run that may have changed.
   *
   * @param thorough whether to find every change, whatever it costs
   * @return whether every change was found
   */
  boolean findChanges(IndexSession sql, boolean thorough) throws SQLException, IOException;

  /** Takes what has been deleted out of the index's own files. */
  default void dropDeleted(IndexSession sql) throws SQLException {}

  /** A number that {@link #findChanges} can compare later. It is taken before the run is read. */
  long stamp(String name) throws IOException;

  /** The bytes of those of these runs that are quicker to fetch together, by name. */
  default Map<String, byte[]> fetchTogether(IndexSession sql, List<String> names)
      throws SQLException {
    return Map.of();
  }

  /** Takes a run's id and its terms. */
  void addTerms(IndexSession sql, Map<Long, RunTerms> terms) throws SQLException;

  /** A statement that takes a run's id. */
  String removeTerms();

  /** A condition on {@code run.id}, whose cost follows the number of runs that meet it. */
  String hasTerms(RunTerms terms);

  /** The same condition, whose cost follows the number of runs in the table {@code newest}. */
  String newestHasTerms(RunTerms terms);
}
