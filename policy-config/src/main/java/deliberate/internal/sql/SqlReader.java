package deliberate.internal.sql;

import java.util.List;

/** Reads SQL whose dialect nobody named: the worst statement in any dialect's reading decides. */
public final class SqlReader {
  public static final int MAX_LENGTH = 1 << 20;
  private static final int MAX_DEPTH = 4;
  private static final List<String> DISPUTED =
      List.of("\\", "#", "--", "/*", "//", "$", "[", "`", "'''", "\"\"\"", "q'", "Q'");

  /** The worst thing found. {@code what} is made of keywords only, so it holds no user's data. */
  public record Reading(SqlKind kind, String what, boolean updatesEveryRow) {
    static final Reading READ = new Reading(SqlKind.READ, "a query");

    Reading(SqlKind kind, String what) {
      this(kind, what, false);
    }

    /** Whether it runs code that was not read, as opposed to being no known statement. */
    public boolean hidesCode() {
      return kind == SqlKind.UNKNOWN && !what.equals(UNRECOGNISED.what);
    }

    Reading worse(Reading other) {
      Reading worse = other.kind.compareTo(kind) > 0 ? other : this;
      return updatesEveryRow == other.updatesEveryRow
          ? worse
          : new Reading(worse.kind, worse.what, true);
    }
  }

  private static final Reading UNRECOGNISED = new Reading(SqlKind.UNKNOWN, "unrecognised SQL");

  private SqlReader() {}

  public static SqlKind kind(String text) {
    return read(text).kind();
  }

  public static Reading read(String text) {
    return read(text, 0);
  }

  static Reading read(String text, int depth) {
    if (text.length() > MAX_LENGTH || depth > MAX_DEPTH) {
      return new Reading(SqlKind.UNKNOWN, "SQL past the limit of size or depth");
    }
    // Text inside text is read one way only, or the cost would multiply with each level.
    boolean disputed = depth == 0 && DISPUTED.stream().anyMatch(text::contains);
    Reading worst = Reading.READ;
    boolean understood = false;
    for (SqlDialect dialect :
        disputed ? List.of(SqlDialect.values()) : List.of(SqlDialect.POSTGRES)) {
      SqlLexer lexer = new SqlLexer(text, dialect);
      boolean known = true;
      boolean empty = true;
      for (List<String> tokens : lexer.statements()) {
        if (!tokens.isEmpty()) {
          SqlStatement statement = new SqlStatement(tokens, depth);
          empty = false;
          // What is no statement in one dialect is usually a string's content in another.
          if (statement.recognised()) {
            worst = worst.worse(statement.read());
          } else {
            known = false;
          }
        }
      }
      understood |= known && !empty && lexer.complete();
    }
    return understood ? worst : worst.worse(UNRECOGNISED);
  }
}
