package deliberate.internal.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A position in shell text, and the rules for one word: quotes, escapes and expansions. */
final class WordReader extends Cursor {
  private static final String UNKNOWN = String.valueOf(Command.UNKNOWN);
  private static final Pattern WINDOWS_PATH_START =
      Pattern.compile("[A-Za-z]:|\\.\\.?|~|%\\w+%|" + UNKNOWN + "env:\\w+");
  private static final Pattern NUMERIC_ESCAPE =
      Pattern.compile("([0-7]{1,3})|x(\\p{XDigit}{1,2})|(?:u|U0000)(\\p{XDigit}{1,4})");

  private final ShellParser parser;
  private final ShellReader shell;
  private final Map<String, String> variables;

  WordReader(String text, ShellParser parser, ShellReader shell) {
    super(text);
    this.parser = parser;
    this.shell = shell;
    this.variables = shell.variables;
  }

  /** Reads one word as written, which expansion may make none or several. */
  List<String> word(boolean windows, boolean split) {
    int end = at;
    while (end < text.length() && isPlain(text.charAt(end))) {
      end++;
    }
    if (end > at && (end == text.length() || endsWord(text.charAt(end)))) {
      String word = text.substring(at, end);
      at = end;
      return List.of(word);
    }
    return expanded(windows, split);
  }

  private static boolean endsWord(char c) {
    return switch (c) {
      case ' ', '\t', '\r', '\n', ';', '&', '|', '(', ')', '<', '>' -> true;
      default -> false;
    };
  }

  private static boolean isPlain(char c) {
    return switch (c) {
      case '\\', '\'', '"', '$', '`', '{' -> false;
      default -> !endsWord(c);
    };
  }

  private List<String> expanded(boolean windows, boolean split) {
    List<String> words = new ArrayList<>(1);
    StringBuilder word = new StringBuilder();
    boolean quoted = false;
    boolean braces = false;
    while (more() && !endsWord(peek(0))) {
      char c = text.charAt(at++);
      if (c == '\\') {
        windows |= word.length() < 32 && WINDOWS_PATH_START.matcher(word).matches();
        if (!take("\n") && !take("\r\n") && more()) {
          word.append(windows ? c : text.charAt(at++));
        }
      } else if (c == '\'') {
        word.append(until('\''));
        quoted = true;
      } else if (c == '"' || (c == '$' && take("\""))) {
        word.append(interpolate('"'));
        quoted = true;
      } else if (c == '$' && take("'")) {
        ansiQuoted(word);
        quoted = true;
      } else if (c == '$' || c == '`') {
        for (char expanded : expansion(c).toCharArray()) {
          if (!split || expanded > ' ') {
            word.append(expanded);
          } else if (!word.isEmpty()) {
            words.add(word.toString());
            word.setLength(0);
          }
        }
      } else {
        braces |= c == '{';
        word.append(c);
      }
    }
    if (braces && split && !quoted) {
      expandBraces(word.toString(), words, 0);
    } else if (quoted || !word.isEmpty()) {
      words.add(word.toString());
    }
    return words;
  }

  /** Reads as between double quotes, up to {@code end}; 0 stands for the end of the text. */
  String interpolate(char end) {
    StringBuilder value = new StringBuilder();
    while (more()) {
      char c = text.charAt(at++);
      if (c == end && end != 0) {
        return value.toString();
      } else if (c == '\\' && "$`\"\\".indexOf(peek(0)) >= 0) {
        value.append(text.charAt(at++));
      } else if (c == '$' || c == '`') {
        value.append(expansion(c));
      } else if (c != '\\' || !take("\n")) {
        value.append(c);
      }
    }
    if (end != 0) {
      shell.cannotTell("a quote is never closed");
    }
    return value.toString();
  }

  /** Takes {@code (…))} after an opening parenthesis, if it is arithmetic and no subshell. */
  boolean arithmetic() {
    int end = at;
    for (int open = 0; peek(0) == '(' && end < text.length(); end++) {
      open += text.charAt(end) == '(' ? 1 : text.charAt(end) == ')' ? -1 : 0;
      if (open == 0) {
        break;
      }
    }
    shell.budget.spend((long) end - at);
    if (end == at || !text.startsWith("))", end)) {
      return false;
    }
    parser.interpolate(text.substring(at, end));
    at = end + 2;
    return true;
  }

  private String until(char end) {
    int stop = text.indexOf(end, at);
    if (stop < 0) {
      shell.cannotTell("a quote is never closed");
    }
    String content = text.substring(at, stop < 0 ? text.length() : stop);
    at = stop < 0 ? text.length() : stop + 1;
    return content;
  }

  private void ansiQuoted(StringBuilder word) {
    while (more() && !take("'")) {
      char c = text.charAt(at++);
      if (c != '\\' || !more()) {
        word.append(c);
        continue;
      }
      Matcher number = NUMERIC_ESCAPE.matcher(text).region(at, text.length());
      if (number.lookingAt()) {
        String hex = number.group(2) != null ? number.group(2) : number.group(3);
        word.append(
            (char) (hex != null ? Integer.parseInt(hex, 16) : Integer.parseInt(number.group(), 8)));
        at = number.end();
      } else {
        char letter = text.charAt(at++);
        word.append(letter == 'n' ? '\n' : letter == 't' ? '\t' : letter);
      }
    }
  }

  private String expansion(char opener) {
    String value;
    if (opener == '`') {
      value = parser.backquoted(until('`'));
    } else if (take("(")) {
      value = arithmetic() ? "0" : parser.substitution();
    } else if (take("{")) {
      value = variable(parser.nested(() -> interpolate('}')));
    } else if (Character.isLetter(peek(0)) || peek(0) == '_') {
      int start = at;
      while (Character.isLetterOrDigit(peek(0)) || peek(0) == '_') {
        at++;
      }
      value = variable(text.substring(start, at));
    } else if ("0123456789@*#?$!".indexOf(peek(0)) >= 0) {
      value = variable(String.valueOf(text.charAt(at++)));
    } else {
      value = "$";
    }
    shell.budget.spend(value.length());
    return value;
  }

  private String variable(String name) {
    String value = variables.get(name);
    if (value != null) {
      return value;
    }
    return switch (name) {
      case "HOME" -> "~";
      case "PWD" -> ".";
      case "TMPDIR" -> "/tmp";
      case "IFS" -> " ";
      case "SHELL" -> "sh";
      default -> UNKNOWN + name;
    };
  }

  private void expandBraces(String word, List<String> words, int depth) {
    shell.budget.spend(word.length());
    int comma = word.indexOf(',', Math.max(0, word.indexOf('{')));
    int open = word.lastIndexOf('{', comma);
    int close = word.indexOf('}', open);
    if (open < 0 || close < comma) {
      words.add(word);
      return;
    }
    for (String choice : word.substring(open + 1, close).split(",", -1)) {
      expandBraces(
          word.substring(0, open) + choice + word.substring(close + 1),
          words,
          ReadingBudget.deeper(depth));
    }
  }
}
