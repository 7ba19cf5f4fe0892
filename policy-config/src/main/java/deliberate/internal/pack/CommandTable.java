package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.table.Table;
import deliberate.internal.table.TableLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows as shapes of commands, such as {@code zfs : destroy|rollback !-n}. The head of
 * {@code destructive-infra.txt} has the notation.
 */
final class CommandTable {
  /**
   * {@code sign} is {@code -} for an option, {@code ~} for any argument, else an operand's start.
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Term(boolean wanted, char sign, String[] choices) {}

  private record Shape(TableLine line, List<Term> terms) {}

  private final Function<String, List<Shape>> shapes;

  CommandTable(Table table) {
    shapes = table.rows(CommandTable::shape)::of;
  }

  CommandTable(List<TableLine> rows) {
    Map<String, List<Shape>> byProgram = new HashMap<>();
    for (TableLine row : rows) {
      Shape shape = shape(row);
      row.names()
          .forEach(name -> byProgram.computeIfAbsent(name, unused -> new ArrayList<>()).add(shape));
    }
    shapes = program -> byProgram.getOrDefault(program, List.of());
  }

  /** Throws if a term of the row could not match as it reads. */
  static void check(TableLine row) {
    shape(row);
  }

  private static Shape shape(TableLine line) {
    line.require(
        !line.heading().isEmpty(), "no heading is above; add one, such as [erases a disk]");
    List<Term> terms = new ArrayList<>();
    for (String written : line.words()) {
      boolean wanted = !written.startsWith("!");
      String term = written.substring(wanted ? 0 : 1);
      char sign = term.isEmpty() ? '!' : term.charAt(0);
      line.require(wanted || sign == '-' || sign == '~', "! needs an option or ~word after it");
      String[] choices = term.substring(sign == '~' ? 1 : 0).split("\\|", -1);
      for (String choice : choices) {
        int star = choice.indexOf('*');
        boolean starAtAnEnd = star == choice.length() - 1 || choice.lastIndexOf('*') == 0;
        line.require(!choice.isEmpty(), "| needs a word on each side, and ~ one after it");
        line.require(star < 0 || starAtAnEnd, "* can stand only at one end of a word");
        line.require(
            sign != '-' || (choice.startsWith("-") && star < 0),
            "an option can have only whole options as alternatives; put ~ before other words");
      }
      terms.add(new Term(wanted, sign, choices));
    }
    return new Shape(line, terms);
  }

  /** The program and the heading of the first line that fits, or null. */
  PackFinding.@Nullable Match find(Command command) {
    String program = command.program();
    // With no lines of their own, mkfs.vfat is mkfs and manage.py is manage.
    String family = program.indexOf('.') > 0 ? program.substring(0, program.indexOf('.')) : program;
    List<Shape> own = shapes.apply(program);
    for (Shape shape : own.isEmpty() ? shapes.apply(family) : own) {
      if (fits(shape.terms(), command)) {
        return new PackFinding.Match(family + " " + shape.line().heading(), shape.line().where());
      }
    }
    return null;
  }

  private static boolean fits(List<Term> terms, Command command) {
    List<String> arguments = command.arguments();
    int next = 0;
    for (Term term : terms) {
      if (term.sign() == '-') {
        if (term.wanted() ? !command.has(term.choices()) : isOn(command, term.choices())) {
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

  /** {@code --dry-run=false} does not excuse a command as {@code --dry-run} does. */
  private static boolean isOn(Command command, String[] options) {
    return command.has(options)
        && command.values(options).stream().noneMatch(value -> value.matches("(?i)false|none"));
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
