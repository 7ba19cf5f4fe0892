package deliberate.internal.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Splits SQL into statements of tokens as one dialect would. Words are in upper case; a string is
 * its content after {@code '}, and a quoted name is {@link #NAME}.
 */
final class SqlLexer {
  static final String NAME = "\"";

  private final String text;
  private final SqlDialect dialect;
  private int at;
  private boolean complete = true;

  SqlLexer(String text, SqlDialect dialect) {
    this.text = text;
    this.dialect = dialect;
  }

  /** False if a quote or comment never ended; its statement cannot run and is left out. */
  boolean complete() {
    return complete;
  }

  List<List<String>> statements() {
    List<List<String>> statements = new ArrayList<>();
    List<String> tokens = new ArrayList<>();
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == ';') {
        statements.add(tokens);
        tokens = new ArrayList<>();
        at++;
      } else if (c <= ' ' || Character.isSpaceChar(c) || c == '\uFEFF') {
        at++;
      } else if (!comment(c)) {
        tokens.add(token(c));
      }
    }
    if (complete) {
      statements.add(tokens);
    }
    return statements;
  }

  private boolean comment(char c) {
    if ((c == '-' && peek(1) == '-' && (dialect != SqlDialect.MYSQL || peek(2) <= ' '))
        || (c == '#' && dialect.hashComments())
        || (c == '/' && peek(1) == '/' && dialect == SqlDialect.SNOWFLAKE)) {
      boolean endsAtReturn = dialect != SqlDialect.MYSQL && dialect != SqlDialect.SQLITE;
      while (at < text.length() && peek(0) != '\n' && !(endsAtReturn && peek(0) == '\r')) {
        at++;
      }
      return true;
    }
    if (c != '/' || peek(1) != '*') {
      return false;
    }
    at += 2;
    if (dialect == SqlDialect.MYSQL && (peek(0) == '!' || text.startsWith("M!", at))) {
      // MySQL and MariaDB run what such a comment holds.
      at = text.indexOf('!', at) + 1;
      while (Character.isDigit(peek(0))) {
        at++;
      }
      return true;
    }
    for (int depth = 1; depth > 0; at++) {
      if (at >= text.length()) {
        complete &= dialect == SqlDialect.SQLITE;
        break;
      } else if (text.startsWith("*/", at)) {
        depth--;
        at++;
      } else if (dialect.nestedComments() && text.startsWith("/*", at)) {
        depth++;
        at++;
      }
    }
    return true;
  }

  private String token(char c) {
    if (dialect == SqlDialect.BIGQUERY && (c == '\'' || c == '"') && peek(1) == c && peek(2) == c) {
      return "'" + quoted(3, String.valueOf(c).repeat(3), true);
    }
    if (c == '\'') {
      return "'" + quoted(1, "'", dialect.backslashEscapes());
    }
    if (c == '"'
        || (c == '`' && (dialect.backtickNames() || onlyWordsUpTo('`')))
        || (c == '[' && (dialect.bracketNames() || onlyWordsUpTo(']')))) {
      quoted(1, c == '[' ? "]" : String.valueOf(c), c == '"' && dialect.hashComments());
      return NAME;
    }
    if (c == '$' && dialect.dollarQuotes()) {
      int length = 1;
      while (Character.isLetterOrDigit(peek(length)) || peek(length) == '_') {
        length++;
      }
      if (peek(length) == '$' && length < 64 && !Character.isDigit(peek(1))) {
        return "'" + quoted(length + 1, text.substring(at, at + length + 1), false);
      }
    }
    if ((c == 'e' || c == 'E') && peek(1) == '\'' && dialect == SqlDialect.POSTGRES) {
      return "'" + quoted(2, "'", true);
    }
    if ((c == 'q' || c == 'Q') && peek(1) == '\'' && dialect == SqlDialect.ORACLE) {
      int pair = "[({<".indexOf(peek(2));
      return "'" + quoted(3, (pair < 0 ? peek(2) : "])}>".charAt(pair)) + "'", false);
    }
    int start = at++;
    if (Character.isDigit(c)) {
      while (Character.isDigit(peek(0))) {
        at++;
      }
    } else if (Character.isLetter(c) || c == '_' || c == '@') {
      while (Character.isLetterOrDigit(peek(0)) || peek(0) == '_' || peek(0) == '$') {
        at++;
      }
    }
    return text.substring(start, at).toUpperCase(Locale.ROOT);
  }

  /** Where these are no quotes, such words are a subscript or an error, and never a statement. */
  private boolean onlyWordsUpTo(char closing) {
    int length = 1;
    while (Character.isLetterOrDigit(peek(length)) || peek(length) == '_' || peek(length) == ' ') {
      length++;
    }
    return length > 1 && peek(length) == closing && peek(length + 1) != closing;
  }

  private String quoted(int opening, String closing, boolean backslashes) {
    StringBuilder content = new StringBuilder();
    for (at += opening; at < text.length(); at++) {
      if (backslashes && peek(0) == '\\') {
        at++;
      } else if (text.startsWith(closing, at)) {
        at += closing.length();
        if (closing.length() > 1 || peek(0) != closing.charAt(0)) {
          return content.toString();
        }
      }
      content.append(peek(0));
    }
    complete = false;
    return "";
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
  }
}
