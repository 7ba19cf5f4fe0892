package deliberate.internal.sql;

import deliberate.internal.sql.SqlReader.Reading;
import deliberate.internal.table.Table;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Judges the tokens between two semicolons. Keywords count wherever they stand, since a statement
 * can hold others and SQL Server needs no semicolon between them.
 */
final class SqlStatement {
  private static final Table TABLE = new Table("sql.txt");
  private static final Set<String> READS = TABLE.list("READS");
  private static final Set<String> WRITES = TABLE.list("WRITES");
  private static final Set<String> RUNS_CODE = TABLE.list("RUNS_CODE");
  private static final Set<String> HOLDS_DATA = TABLE.list("HOLDS_DATA");
  private static final Set<String> HOLDS_NO_DATA = TABLE.list("HOLDS_NO_DATA");
  private static final Set<String> CHANGES_ANYWHERE = TABLE.list("CHANGES_ANYWHERE");
  private static final Set<String> STARTS_ANOTHER = TABLE.list("STARTS_ANOTHER");
  private static final Set<String> BEFORE_AN_EVENT = TABLE.list("BEFORE_AN_EVENT");
  private static final Set<String> CHANGING_FUNCTIONS = TABLE.list("CHANGING_FUNCTIONS");
  private static final Set<String> RUNS_ITS_TEXT = TABLE.list("RUNS_ITS_TEXT");
  private static final Set<String> INSPECTING_PRAGMAS = TABLE.list("INSPECTING_PRAGMAS");
  private static final Set<String> SHOWN_PRAGMAS = TABLE.list("SHOWN_PRAGMAS");
  private static final Set<String> SESSION_SETTINGS = TABLE.list("SESSION_SETTINGS");
  private static final Set<String> CASCADES_TO_DATA = TABLE.list("CASCADES_TO_DATA");
  private static final Set<String> BEFORE_A_VERB = Set.of("(", "{", "*", "/");
  private static final Set<String> ENDS_A_CONDITION = Set.of("", ")", "OR", "RETURNING");
  private static final Set<String> EVERY_ID = Set.of("ISNOTNULL", ">0", ">=0", "<>0", "!=0");

  private final List<String> tokens;
  private final int depth;
  private final String verb;

  SqlStatement(List<String> tokens, int depth) {
    this.tokens = tokens;
    this.depth = depth;
    int first = 0;
    while (BEFORE_A_VERB.contains(at(first))) {
      first++;
    }
    this.verb = at(first);
  }

  boolean recognised() {
    return READS.contains(verb) || WRITES.contains(verb) || RUNS_CODE.contains(verb);
  }

  Reading read() {
    boolean analyses = tokens.contains("ANALYZE") || tokens.contains("ANALYSE");
    if ((verb.equals("EXPLAIN") && !analyses)
        || (verb.equals("SHOW") && (at(1).equals("CREATE") || at(1).equals("GRANTS")))
        || (verb.equals("PRAGMA") && INSPECTING_PRAGMAS.contains(at(1)))) {
      return Reading.READ;
    }
    Reading worst =
        WRITES.contains(verb) && !isHarmlessForm()
            ? new Reading(SqlKind.WRITE, verb)
            : Reading.READ;
    boolean runsText = verb.equals("PREPARE");
    boolean altersTable = false;
    int columnsFrom = 0;
    for (int i = 0; i < tokens.size() && worst.kind() != SqlKind.DESTRUCTIVE; i++) {
      String token = at(i);
      if (token.startsWith("'")) {
        worst = runsText ? worst.worse(SqlReader.read(token.substring(1), depth + 1)) : worst;
        continue;
      }
      if (at(i - 1).equals(".") && !at(i + 1).equals("(") && !isNumber(at(i - 2))) {
        continue;
      }
      if (token.equals("ALTER") && at(i + 1).equals("TABLE")) {
        altersTable = true;
        columnsFrom = i;
      }
      String loss = loss(i, altersTable && i > columnsFrom);
      if (!loss.isEmpty()) {
        worst = new Reading(SqlKind.DESTRUCTIVE, loss);
      } else if (runsCode(i)) {
        runsText = true;
        worst = worst.worse(new Reading(SqlKind.UNKNOWN, token + ", which runs other code"));
      } else if (changes(i)) {
        worst = worst.worse(new Reading(SqlKind.WRITE, token, updatesEveryRow(i)));
      }
    }
    return worst;
  }

  private boolean isHarmlessForm() {
    return switch (verb) {
      case "PRAGMA" -> tokens.size() == 2 && SHOWN_PRAGMAS.contains(at(1));
      case "COPY" -> Collections.indexOfSubList(tokens, List.of("TO", "STDOUT")) > 0;
      case "SET" -> {
        String setting = at(1).equals("LOCAL") || at(1).equals("SESSION") ? at(2) : at(1);
        // After a comma, MySQL takes another setting.
        yield setting.equals("SEARCH_PATH")
            || (SESSION_SETTINGS.contains(setting) && !tokens.contains(","));
      }
      default -> false;
    };
  }

  /** What the keyword at {@code i} destroys, or "". */
  private String loss(int i, boolean altersTable) {
    String next = at(i + 1);
    return switch (at(i)) {
      case "DROP" -> {
        String object = next.equals("EXTERNAL") || next.equals("FOREIGN") ? at(i + 2) : next;
        boolean cascades =
            CASCADES_TO_DATA.contains(object) && at(tokens.size() - 1).equals("CASCADE");
        if ((cascades || HOLDS_DATA.contains(object)) && !BEFORE_AN_EVENT.contains(at(i - 1))) {
          yield "DROP " + object;
        }
        yield altersTable && !HOLDS_NO_DATA.contains(next) ? "DROP COLUMN" : "";
      }
      case "TRUNCATE" -> isCommand(i) && !next.equals("(") && !next.isEmpty() ? "TRUNCATE" : "";
      case "DELETE" -> isCommand(i) && !filtered(i) ? "DELETE of every row" : "";
      case "REPLACE" ->
          at(i - 1).equals("OR") && (next.equals("DATABASE") || next.equals("SCHEMA"))
              ? "REPLACE " + next
              : "";
      default -> "";
    };
  }

  /** An upsert's UPDATE names no table, and one in a trigger or procedure does not run yet. */
  private boolean updatesEveryRow(int i) {
    if (!at(i).equals("UPDATE")
        || !isCommand(i)
        || at(i + 1).equals("SET")
        || verb.equals("CREATE")) {
      return false;
    }
    for (int j = i + 2; j < tokens.size() && !at(j).equals("UPDATE"); j++) {
      if (at(j).equals("SET")) {
        // Without an assignment it is prose, such as "update data set for March".
        boolean assigns =
            at(j + 1).equals("(")
                || tokens.subList(j, Math.min(j + 8, tokens.size())).contains("=");
        return assigns && !at(i - 1).equals("KEY") && !filtered(i);
      }
    }
    return false;
  }

  private boolean isCommand(int i) {
    boolean afterIf = at(i - 1).equals("THEN") && (verb.equals("IF") || verb.equals("BEGIN"));
    return afterIf || !(BEFORE_AN_EVENT.contains(at(i - 1)) || at(i + 1).equals(","));
  }

  /** Whether the DELETE or UPDATE at {@code start} has a WHERE of its own that can be false. */
  private boolean filtered(int start) {
    int nesting = 0;
    for (int i = start + 1; i < tokens.size() && nesting >= 0 && !at(i).equals(at(start)); i++) {
      if (at(i).equals("(")) {
        nesting++;
      } else if (at(i).equals(")")) {
        nesting--;
      } else if (nesting == 0 && STARTS_ANOTHER.contains(at(i))) {
        return false;
      } else if (nesting == 0 && at(i).equals("JOIN")) {
        return true;
      } else if (nesting == 0 && at(i).equals("WHERE")) {
        boolean always = alwaysTrue(i + 1);
        for (int j = i + 1; j < tokens.size() && nesting >= 0 && !at(j).equals(at(start)); j++) {
          nesting += at(j).equals("(") ? 1 : at(j).equals(")") ? -1 : 0;
          always |= nesting == 0 && at(j).equals("OR") && alwaysTrue(j + 1);
        }
        return !always;
      }
    }
    return false;
  }

  private boolean alwaysTrue(int start) {
    int i = at(start).equals("(") ? start + 1 : start;
    if (at(i).equals("ID") && everyId(i + 1)) {
      return true;
    }
    boolean same = at(i + 1).equals("=") && at(i).equals(at(i + 2)) && !at(i).equals(SqlLexer.NAME);
    int end = (same ? i + 3 : i + 1) + i - start;
    return (same || at(i).equals("TRUE") || at(i).equals("1"))
        && ENDS_A_CONDITION.contains(at(end));
  }

  /** The usual ways past a client that refuses a statement with no WHERE. */
  private boolean everyId(int i) {
    StringBuilder test = new StringBuilder();
    for (int j = i; j < i + 4 && !ENDS_A_CONDITION.contains(at(j)); j++) {
      test.append(at(j));
    }
    return EVERY_ID.contains(test.toString());
  }

  private boolean runsCode(int i) {
    String token = at(i);
    return (token.equals(verb) && RUNS_CODE.contains(verb))
        || token.equals("EXEC")
        || (token.equals("EXECUTE") && READS.contains(verb))
        || (token.equals("PROGRAM") && verb.equals("COPY") && at(i + 1).startsWith("'"))
        || RUNS_ITS_TEXT.contains(token);
  }

  private boolean changes(int i) {
    boolean called = at(i + 1).equals("(");
    if (CHANGING_FUNCTIONS.contains(at(i))) {
      return called;
    }
    boolean function = called && (at(i).equals("TRUNCATE") || at(i).equals("INSERT"));
    return CHANGES_ANYWHERE.contains(at(i)) && !function;
  }

  private static boolean isNumber(String token) {
    return !token.isEmpty() && Character.isDigit(token.charAt(0));
  }

  private String at(int i) {
    return i >= 0 && i < tokens.size() ? tokens.get(i) : "";
  }
}
