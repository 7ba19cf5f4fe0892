package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shapes of commands, one a line, under headings such as {@code # erases a disk}.
 *
 * <p>A line is {@code programs : terms}. Plain terms are the leading operands, in order; {@code *}
 * is any one. {@code -x} is an option that is present, {@code ~x} an argument anywhere, and {@code
 * !} before either says that it is absent. {@code |} separates alternatives, and a {@code *} at an
 * end of one matches any rest. Letter case matters only in one-letter options.
 */
final class CommandTable {
  /**
   * {@code sign} is {@code -} for an option, {@code ~} for any argument, else an operand's start.
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Term(boolean wanted, char sign, String[] choices) {}

  /** Its terms are read when its program is first met: most never are. */
  private static final class Row {
    private final String heading;
    private final String text;
    private volatile @Nullable List<Term> terms;

    Row(String heading, String text) {
      this.heading = heading;
      this.text = text;
    }

    List<Term> terms() {
      List<Term> read = terms;
      if (read == null) {
        read = new ArrayList<>();
        for (String written : text.isEmpty() ? new String[0] : text.split(" ", -1)) {
          boolean wanted = written.charAt(0) != '!';
          String term = written.substring(wanted ? 0 : 1);
          char sign = term.charAt(0);
          read.add(new Term(wanted, sign, term.substring(sign == '~' ? 1 : 0).split("\\|", -1)));
        }
        terms = read;
      }
      return read;
    }
  }

  private final Map<String, List<Row>> rows = new HashMap<>();

  CommandTable(String table) {
    String heading = "";
    for (String line : table.split("\n", -1)) {
      int colon = line.indexOf(" :");
      if (line.startsWith("#")) {
        heading = line.substring(2);
      } else if (colon > 0) {
        Row row = new Row(heading, line.substring(colon + 2).strip());
        for (String program : line.substring(0, colon).split(" ", -1)) {
          rows.computeIfAbsent(program, unused -> new ArrayList<>()).add(row);
        }
      } else if (!line.isBlank()) {
        throw new IllegalArgumentException("no \" :\" in the table's line: " + line);
      }
    }
  }

  /** The program and the heading of the first line that fits, or null. */
  @Nullable String find(Command command) {
    String program = command.program();
    // With no lines of their own, mkfs.vfat is mkfs and manage.py is manage.
    String family = program.indexOf('.') > 0 ? program.substring(0, program.indexOf('.')) : program;
    for (Row row : rows.getOrDefault(rows.containsKey(program) ? program : family, List.of())) {
      if (fits(row.terms(), command)) {
        return family + " " + row.heading;
      }
    }
    return null;
  }

  private static boolean fits(List<Term> terms, Command command) {
    List<String> arguments = command.arguments();
    int next = 0;
    for (Term term : terms) {
      if (term.sign() == '-') {
        if (command.has(term.choices()) != term.wanted()) {
          return false;
        }
      } else if (term.sign() == '~') {
        if (hasOneOf(arguments, term.choices()) != term.wanted()) {
          return false;
        }
      } else {
        next = operand(command, next, term.choices());
        if (next < 0) {
          return false;
        }
      }
    }
    return true;
  }

  /** The position after the next operand if it is one of the choices, or else -1. */
  private static int operand(Command command, int from, String[] choices) {
    List<String> arguments = command.arguments();
    for (int i = from; i < arguments.size(); i++) {
      String word = arguments.get(i);
      if (!Command.isOption(word) && !command.isValue(i)) {
        if (isOneOf(word, choices)) {
          return i + 1;
        } else if (!mayBeOptionValue(arguments, i)) {
          break;
        }
      }
    }
    return -1;
  }

  static boolean mayBeOptionValue(List<String> arguments, int i) {
    return i > 0 && Command.isOption(arguments.get(i - 1)) && !arguments.get(i - 1).contains("=");
  }

  private static boolean hasOneOf(List<String> words, String[] choices) {
    for (String word : words) {
      if (isOneOf(word, choices)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOneOf(String word, String[] choices) {
    for (String choice : choices) {
      int length = choice.length() - 1;
      if (choice.endsWith("*")
          ? word.regionMatches(true, 0, choice, 0, length)
          : choice.startsWith("*")
              ? word.regionMatches(true, word.length() - length, choice, 1, length)
              : word.equalsIgnoreCase(choice)) {
        return true;
      }
    }
    return false;
  }
}
