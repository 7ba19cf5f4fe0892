package deliberate.internal.index;

import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteJDBCLoader;

/** An index in a SQLite file, which any number of processes may share. */
final class SqliteIndex implements IndexDatabase {
  private static final String FILE = "runs.db";
  private static final int PATIENCE_MILLIS = 120_000;
  private static final Set<Integer> DAMAGED =
      Set.of(SQLiteErrorCode.SQLITE_CORRUPT.code, SQLiteErrorCode.SQLITE_NOTADB.code);

  private static final String MORE_TABLES =
      """
      CREATE INDEX deliberate_index_stamp ON deliberate_index_runs (stamp);
      CREATE VIRTUAL TABLE deliberate_index_terms USING fts5(
        terms, tokenize = ascii, detail = none, content = '', contentless_delete = 1);
      CREATE TABLE deliberate_index_changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name text NOT NULL UNIQUE);
      """;

  private final RunSource source;
  private final Path file;
  private final FolderChanges changes;

  /** {@code folder} holds the index and nothing else. It is made when it is first used. */
  SqliteIndex(RunSource source, Path folder) {
    this.source = source;
    file = folder.resolve(FILE);
    changes = new FolderChanges(source, folder);
  }

  @Override
  public IndexSession connect() throws SQLException, IOException {
    Path folder = file.resolveSibling("");
    OwnerOnlyFiles.createFolders(
        folder,
        source instanceof RunFolder runs && Files.isDirectory(runs.folder())
            ? runs.folder()
            : folder.resolveSibling(""));
    loadLibrary(folder);
    try {
      OwnerOnlyFiles.createFile(file);
    } catch (FileAlreadyExistsException e) {
      // It was made earlier, or just now by another process.
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(PATIENCE_MILLIS);
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    config.setCacheSize(-32_000);
    config.setGetGeneratedKeys(false);
    Connection connection = open(config);
    try {
      IndexSession sql = new IndexSession(connection);
      createIfMissing(sql);
      connection.setAutoCommit(false);
      return sql;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public long generation() throws IOException {
    try {
      return Objects.hashCode(Files.readAttributes(file, BasicFileAttributes.class).fileKey());
    } catch (NoSuchFileException deleted) {
      return -1;
    }
  }

  @Override
  public boolean repair(SQLException failure) throws IOException {
    if (!DAMAGED.contains(failure.getErrorCode() & 0xff)) {
      return false;
    }
    for (String suffix : List.of("", "-wal", "-shm")) {
      Files.deleteIfExists(file.resolveSibling(FILE + suffix));
    }
    return true;
  }

  @Override
  public boolean findChanges(IndexSession sql, boolean thorough) throws SQLException, IOException {
    return changes.find(sql, thorough);
  }

  @Override
  public long stamp(String name) throws IOException {
    return changes.stamp(name);
  }

  @Override
  public void addTerms(IndexSession sql, Map<Long, RunTerms> terms) throws SQLException {
    List<@Nullable Object[]> rows = new ArrayList<>();
    terms.forEach((id, ofRun) -> rows.add(IndexSession.row(id, ofRun.join(" "))));
    sql.batch("INSERT INTO deliberate_index_terms (rowid, terms) VALUES (?, ?)", rows);
  }

  @Override
  public void dropDeleted(IndexSession sql) throws SQLException {
    // A deleted term is only marked until its tree is merged, and an old page stays in the log.
    sql.update("INSERT INTO deliberate_index_terms (deliberate_index_terms) VALUES ('optimize')");
    sql.commit();
    if (sql.number("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
      throw new SQLException("another process keeps the index's log in use");
    }
  }

  @Override
  public String removeTerms() {
    return "DELETE FROM deliberate_index_terms WHERE rowid = ?";
  }

  @Override
  public String hasTerms(RunTerms terms) {
    return matching(terms, "");
  }

  @Override
  public String newestHasTerms(RunTerms terms) {
    return matching(
        terms, " AND rowid BETWEEN (SELECT min(id) FROM newest) AND (SELECT max(id) FROM newest)");
  }

  private static String matching(RunTerms terms, String more) {
    return "run.id IN (SELECT rowid FROM deliberate_index_terms WHERE deliberate_index_terms MATCH '%s'%s)"
        .formatted(terms.join(" "), more);
  }

  /** SQLite does not wait for its lock while two connections turn a new file's log on. */
  private Connection open(SQLiteConfig config) throws SQLException {
    long deadline = System.nanoTime() + PATIENCE_MILLIS * 1_000_000L;
    while (true) {
      try {
        return config.createConnection("jdbc:sqlite:" + file.toUri());
      } catch (SQLException e) {
        boolean isBusy = (e.getErrorCode() & 0xff) == SQLiteErrorCode.SQLITE_BUSY.code;
        if (!isBusy || System.nanoTime() - deadline > 0) {
          throw e;
        }
        LockSupport.parkNanos(10_000_000);
      }
    }
  }

  private static void createIfMissing(IndexSession sql) throws SQLException {
    String tables = "SELECT count(*) FROM sqlite_schema";
    if (sql.number(tables) == 0) {
      sql.script("BEGIN IMMEDIATE");
      if (sql.number(tables) == 0) {
        sql.script(
            TABLES
                    .replace("{id}", "INTEGER")
                    .replace("{name}", "text")
                    .replace("{clustered}", "WITHOUT ROWID")
                + MORE_TABLES
                + ("PRAGMA user_version = " + FORMAT));
      }
      sql.script("COMMIT");
    }
    if (sql.number("PRAGMA user_version") != FORMAT) {
      throw new SQLException("it has another format", null, SQLiteErrorCode.SQLITE_NOTADB.code);
    }
  }

  /** Unpacks it beside the index, since servers often forbid running code from {@code /tmp}. */
  private static synchronized void loadLibrary(Path folder) throws IOException {
    if (System.getProperty("org.sqlite.tmpdir") != null) {
      return;
    }
    Path unpacked = Files.createTempDirectory(folder, "library");
    System.setProperty("org.sqlite.tmpdir", unpacked.toString());
    try {
      SQLiteJDBCLoader.initialize();
    } catch (Exception e) {
      throw new IOException("SQLite cannot be loaded: " + e.getMessage(), e);
    } finally {
      discard(unpacked);
    }
  }

  /** Removes a folder of files, as far as the system lets it. */
  static void discard(Path folder) {
    for (File each : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
      each.delete();
    }
    folder.toFile().delete();
  }
}
