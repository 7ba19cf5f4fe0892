package deliberate.internal.shell;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A position in PowerShell text, and the rules for blanks, comments, strings and bare words. */
final class PowerShellWords extends Cursor {
  private static final Pattern VARIABLE =
      Pattern.compile("\\$(?:\\{([^{}]++)}|((?:\\w++:(?=\\w))?\\w++|[?$^]))");
  private static final Pattern HERE_STRING = Pattern.compile("@(['\"])[ \\t]*+\\r?\\n");
  private static final String ENDS_A_WORD = " \t\r\n;|&(){},<>";

  private final PowerShellParser parser;
  private final ShellReader shell;

  /** PowerShell takes typographic quotes, dashes and blanks for the plain ones. */
  PowerShellWords(String text, PowerShellParser parser, ShellReader shell) {
    super(
        text.replaceAll("[\u2018-\u201b]", "'")
            .replaceAll("[\u201c-\u201e]", "\"")
            .replaceAll("[\u2013-\u2015]", "-")
            .replaceAll("[\u00a0\ufeff\f]", " ")
            .replaceAll("\r\n?", "\n")
            // An outer POSIX shell took these for variables of its own.
            .replaceAll(Command.UNKNOWN + "(?=_\\b|env:)", "\\$"));
    this.parser = parser;
    this.shell = shell;
  }

  /** Skips blanks, comments and continued line ends. */
  void skipBlanks() {
    while (more()) {
      if (take("<#")) {
        until("#>");
      } else if (peek(0) == '#') {
        int end = text.indexOf('\n', at);
        at = end < 0 ? text.length() : end;
      } else if (!take(" ") && !take("\t") && !take("`\n")) {
        return;
      }
    }
  }

  void skipLines() {
    do {
      skipBlanks();
    } while (take("\n"));
  }

  boolean isAtEndOfWord() {
    return !more() || isAtOneOf(ENDS_A_WORD);
  }

  boolean isAtString() {
    return isAtOneOf("'\"") || (peek(0) == '@' && see(HERE_STRING) != null);
  }

  PowerShellValue string() {
    MatchResult here = take(HERE_STRING);
    if (here != null) {
      at--;
      String body = until("\n" + here.group(1) + "@");
      body = body.isEmpty() ? body : body.substring(1);
      return here.group(1).equals("'") ? PowerShellValue.of(body) : parser.interpolate(body);
    } else if (text.charAt(at++) == '"') {
      return expand(End.QUOTE);
    }
    StringBuilder content = new StringBuilder(until("'"));
    while (take("'")) {
      content.append('\'').append(until("'"));
    }
    return PowerShellValue.of(content.toString());
  }

  /** Where text with variables in it ends. */
  enum End {
    QUOTE,
    WORD,
    TEXT
  }

  PowerShellValue expand(End end) {
    PowerShellValue value = PowerShellValue.NONE;
    StringBuilder plain = new StringBuilder();
    boolean closed = end != End.QUOTE;
    while (end == End.WORD ? !isAtEndOfWord() : more()) {
      PowerShellValue part = null;
      if (end == End.QUOTE && take("\"\"")) {
        plain.append('"');
      } else if (end == End.QUOTE && take("\"")) {
        closed = true;
        break;
      } else if (end == End.WORD && text.startsWith("`\n", at)) {
        break;
      } else if (peek(0) == '`' && at + 1 < text.length()) {
        char escaped = text.charAt(at + 1);
        plain.append(escaped == 'n' || escaped == 'r' ? '\n' : escaped == 't' ? '\t' : escaped);
        at += 2;
      } else if (take("$(")) {
        part = parser.group(')');
      } else if (peek(0) == '$' && see(VARIABLE) != null) {
        part = parser.variables.get(variableName());
      } else if (end == End.WORD && isAtOneOf("'\"")) {
        part = string();
      } else {
        plain.append(text.charAt(at++));
      }
      if (part != null) {
        value = value.followedBy(PowerShellValue.of(plain.toString()), shell.budget);
        value = value.followedBy(part, shell.budget);
        plain.setLength(0);
      }
    }
    if (!closed) {
      shell.cannotTell("a quote is never closed");
    }
    return value.followedBy(PowerShellValue.of(plain.toString()), shell.budget);
  }

  /** Reads {@code $name} or {@code ${name}}; gives "" for a lone dollar sign. */
  String variableName() {
    MatchResult name = take(VARIABLE);
    if (name == null) {
      at++;
      return "";
    }
    return name.group(1) != null ? name.group(1) : name.group(2);
  }

  private String until(String end) {
    int stop = text.indexOf(end, at);
    if (stop < 0) {
      shell.cannotTell("a quote or comment is never closed");
    }
    String content = text.substring(at, stop < 0 ? text.length() : stop);
    at = stop < 0 ? text.length() : stop + end.length();
    return content;
  }
}
