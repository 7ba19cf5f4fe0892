package deliberate.internal.shell;

import deliberate.internal.table.Table;
import deliberate.internal.table.TableLine;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program that runs its later arguments as a command.
 *
 * @param subcommand the words that select this behaviour
 * @param operands how many operands, such as a host, come before the command
 */
record WrapperProgram(
    List<String> subcommand, int operands, ProgramOptions options, Set<Trait> traits) {
  enum Trait {
    /** The words are joined and given to a shell. */
    JOINS,
    /** The command runs on another host or in a container. */
    REMOTE,
    /** The command starts after {@code --} if there is one, whatever comes before. */
    DASHES,
    /** No option of the wrapper's comes after its operands. */
    ORDERED,
    /** It runs a package's script or program, unless the word is a command of its own. */
    PACKAGES
  }

  private static final Table TABLE = new Table("wrappers.txt");
  private static final Set<String> CONTAINER = TABLE.list("CONTAINER");
  static final Set<String> OWN_COMMANDS = TABLE.list("OWN_COMMANDS");
  private static final Table.Rows<WrapperProgram> BY_PROGRAM = TABLE.rows(WrapperProgram::read);

  /** The way in which the command starts another, or null if it starts none. */
  static @Nullable WrapperProgram of(Command command) {
    for (WrapperProgram form : BY_PROGRAM.of(command.program())) {
      int start = form.start(command.arguments());
      if (start >= 0 && !form.runsNoPackage(command.arguments(), start)) {
        return form;
      }
    }
    return null;
  }

  private boolean runsNoPackage(List<String> arguments, int start) {
    String word = start < arguments.size() ? arguments.get(start) : "";
    return is(Trait.PACKAGES)
        && (OWN_COMMANDS.contains(word) || Command.isUnknown(word) || word.contains("*"));
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Where the wrapped command starts among the arguments, or -1 if there is none. */
  int start(List<String> arguments) {
    int matched = 0;
    int skipped = 0;
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      boolean own = matched == subcommand.size();
      boolean due = own && skipped == operands;
      if (word.equals("--") && (due || (own && is(Trait.DASHES)))) {
        return i + 1;
      } else if (word.startsWith("-") && !(due && is(Trait.ORDERED))) {
        i += options.takesNext(word) || (own && options.presumablyTakesNext(word)) ? 1 : 0;
      } else if (!own) {
        if (word.equals(subcommand.get(matched))) {
          matched++;
        } else if (i == 0 || !arguments.get(i - 1).startsWith("-")) {
          return -1;
        }
      } else if (!due) {
        skipped++;
      } else if (is(Trait.JOINS) || word.indexOf('=') < 1) {
        int end = is(Trait.DASHES) ? arguments.indexOf("--") : -1;
        return end > i ? end + 1 : i;
      }
    }
    return -1;
  }

  private static WrapperProgram read(TableLine line) {
    List<String> words = new ArrayList<>(line.words());
    if (words.remove("CONTAINER")) {
      words.addAll(CONTAINER);
    }
    int operands = words.remove("1") ? 1 : 0;
    Set<Trait> traits = new HashSet<>();
    for (Trait trait : Trait.values()) {
      if (words.remove(trait.name())) {
        traits.add(trait);
      }
    }
    List<String> subcommand = new ArrayList<>();
    for (String word : words) {
      if (Character.isLowerCase(word.charAt(0))) {
        subcommand.add(word);
      } else if (!word.startsWith("-") && !word.startsWith("!--")) {
        throw line.fault("\"" + word + "\" is no subcommand, option or mark; see the file's head");
      }
    }
    return new WrapperProgram(subcommand, operands, new ProgramOptions(words), traits);
  }
}
