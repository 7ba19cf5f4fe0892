package deliberate.internal.sql;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class SqlReaderTest {
  @Test
  void queriesAreReadsWhateverTheirStringsAndCommentsSay() {
    all(
        SqlKind.READ,
        """
        select 'DROP TABLE t; --', "delete", t.update from t
        SELECT 1 -- DROP TABLE t
        /* DELETE FROM t */ (SELECT 1) UNION (SELECT 2);
        SELECT $$ a $$, TRUNCATE(1.5, 0), REPLACE(a, 'b', 'c')
        WITH a AS (SELECT 1) SELECT * FROM a
        BEGIN; SELECT 1; COMMIT
        EXPLAIN DELETE FROM t
        SHOW CREATE TABLE t
        PRAGMA table_info(t)
        PRAGMA user_version
        SELECT [Delete], [Drop Date] FROM t
        SELECT `delete` FROM t
        SET search_path TO a, b; SET LOCAL statement_timeout = '5s'; SELECT 1
        COPY (SELECT * FROM t) TO STDOUT WITH CSV
        """);
  }

  @Test
  void changesAreWritesWhereverTheyStand() {
    all(
        SqlKind.WRITE,
        """
        DELETE FROM t WHERE id = 1
        DELETE FROM t WHERE 1 = 1 AND id = 2
        WITH a AS (UPDATE t SET b = 1 RETURNING *) SELECT * FROM a
        EXPLAIN ANALYZE DELETE FROM t WHERE a
        SELECT * INTO u FROM t
        PRAGMA user_version = 2
        SET NAMES utf8, GLOBAL read_only = 0
        SET NOCOUNT ON UPDATE t SET a = 1
        COPY (UPDATE t SET a = 1 RETURNING *) TO STDOUT
        COPY t TO '/tmp/t.csv'
        DROP TYPE status
        SELECT setval('s', 1)
        CREATE TABLE t (a int REFERENCES u ON DELETE CASCADE)
        ALTER TABLE t ALTER a DROP NOT NULL
        GRANT DELETE, TRUNCATE ON t TO u
        MERGE INTO t USING u ON a WHEN MATCHED THEN DELETE
        """);
  }

  @Test
  void theWorstStatementInAnyDialectDecides() {
    all(
        SqlKind.DESTRUCTIVE,
        """
        SELECT 1; COMMIT; DROP TABLE t
        SELECT 1 DROP TABLE t
        drop/**/table t
        DROP USER app CASCADE
        DROP TABLE [t]
        SELECT `a-b` FROM u; DROP TABLE `t`
        SELECT a[1] FROM u; DELETE FROM t
        SELECT 'a\\'; DROP TABLE t; --'
        SELECT 'a\\''; DROP TABLE t; -- '
        SELECT 1; /*!50000 DROP TABLE t */
        /* /* */ ' */ DROP TABLE t; -- '
        EXPLAIN (ANALYZE) DELETE FROM t
        WITH a AS (DELETE FROM t RETURNING *) SELECT * FROM a WHERE b
        DELETE FROM t WHERE id = 1 OR 1=1
        ALTER TABLE t DROP a
        DO $$ BEGIN DROP TABLE t; END $$
        DO $$ BEGIN PERFORM 1; TRUNCATE t; END $$
        EXEC('TRUNCATE TABLE t')
        """);
  }

  @Test
  void whatCannotBeReadIsUnknown() {
    all(
        SqlKind.UNKNOWN,
        """
        COPY t TO PROGRAM 'gzip'
        CALL tidy()
        SELECT 'never closed
        SELECT 1; frobnicate t
        ;
        """);
    assertEquals(SqlKind.UNKNOWN, SqlReader.kind("SELECT " + "1".repeat(SqlReader.MAX_LENGTH)));
  }

  @Property(seed = "1", tries = 1000)
  void noLaterTextHidesADrop(
      @ForAll @Chars({'\'', '"', '`', '[', '$', '\\', '/', '*', '-', '#', '!', 'q', 'E', ';', '\n'})
          String text) {
    assertEquals(SqlKind.DESTRUCTIVE, SqlReader.kind("DROP TABLE t;" + text));
  }

  private static void all(SqlKind kind, String lines) {
    assertAll(lines.lines().map(line -> () -> assertEquals(kind, SqlReader.kind(line), line)));
  }
}
