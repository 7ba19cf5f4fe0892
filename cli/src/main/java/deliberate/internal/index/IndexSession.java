package deliberate.internal.index;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Statements on one connection to the index. Nothing is committed until {@link #commit}. */
final class IndexSession {
  private final Connection connection;
  private final String opening;
  private final Lock lock;
  private boolean begun;

  IndexSession(Connection connection) {
    this(connection, "", sql -> sql.update("UPDATE deliberate_index_state SET version = version"));
  }

  /** {@code opening} is run at the start of each transaction. */
  IndexSession(Connection connection, String opening, Lock lock) {
    this.connection = connection;
    this.opening = opening;
    this.lock = lock;
  }

  /** Returns in a transaction that other writers of the index wait for. */
  interface Lock {
    void take(IndexSession sql) throws SQLException;
  }

  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  static @Nullable Object[] row(@Nullable Object... values) {
    return values;
  }

  /** Statements with no parameters, separated by semicolons. */
  void script(String sql) throws SQLException {
    try (Statement statement = begin().createStatement()) {
      statement.executeUpdate(sql);
    }
  }

  /** Returns how many rows it changed. */
  int update(String sql, @Nullable Object... values) throws SQLException {
    try (PreparedStatement statement = begin().prepareStatement(sql)) {
      bind(statement, values);
      return statement.executeUpdate();
    }
  }

  void batch(String sql, List<@Nullable Object[]> rows) throws SQLException {
    try (PreparedStatement statement = begin().prepareStatement(sql)) {
      for (@Nullable Object[] values : rows) {
        bind(statement, values);
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }

  <T> List<T> query(String sql, Row<T> reader, @Nullable Object... values) throws SQLException {
    try (PreparedStatement statement = begin().prepareStatement(sql)) {
      bind(statement, values);
      List<T> rows = new ArrayList<>();
      try (ResultSet result = statement.executeQuery()) {
        while (result.next()) {
          rows.add(reader.read(result));
        }
      }
      return rows;
    }
  }

  /** The first row's first value, or 0 if there is none. */
  long number(String sql, @Nullable Object... values) throws SQLException {
    List<Long> rows = query(sql, row -> row.getLong(1), values);
    return rows.isEmpty() ? 0 : rows.get(0);
  }

  long[] numbers(String sql) throws SQLException {
    LongStream.Builder numbers = LongStream.builder();
    try (Statement statement = begin().createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        numbers.add(result.getLong(1));
      }
    }
    return numbers.build().toArray();
  }

  /** A column of the one row that describes the whole index. */
  long state(String column) throws SQLException {
    return number("SELECT " + column + " FROM deliberate_index_state");
  }

  /** Starts a transaction that other writers of the index wait for. */
  void lock() throws SQLException {
    commit();
    lock.take(this);
  }

  void commit() throws SQLException {
    connection.commit();
    begun = false;
  }

  void close() throws SQLException {
    connection.close();
  }

  private Connection begin() throws SQLException {
    if (!begun && !opening.isEmpty()) {
      begun = true;
      script(opening);
    }
    return connection;
  }

  private static void bind(PreparedStatement statement, @Nullable Object[] values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }
}
