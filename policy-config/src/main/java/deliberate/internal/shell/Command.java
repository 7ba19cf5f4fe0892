package deliberate.internal.shell;

import deliberate.internal.table.Table;
import deliberate.internal.table.TableLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One program with its words as it would receive them. {@link #UNKNOWN} stands in a word for what
 * only running the line would tell.
 *
 * @param program the lower-case name with no folder or {@code .exe}; empty for a bare redirection
 * @param operands the arguments that are not options; a separate value is among them unless {@link
 *     ProgramOptions} lists its option
 */
public record Command(
    String program, List<String> arguments, List<String> operands, Surroundings around) {
  public static final char UNKNOWN = '\uE000';

  private static final Set<String> NOT_PRINTED = Set.of("-e", "-n", "-ne", "-en", "%s", "%s\\n");
  private static final Table.Rows<List<String>> SETS_UP =
      new Table("shell-setup.txt").oneRowEach(TableLine::words);

  /**
   * What the shell sets up for a command.
   *
   * @param folder where earlier {@code cd}s led; empty if nowhere
   * @param input standard input, if its text is known
   * @param upstream the command that pipes into this one, or the {@code find} that starts it
   * @param context variable assignments and the wrappers' words, such as a host's name
   * @param remote whether it runs on another host or in a container
   */
  public record Surroundings(
      String folder,
      @Nullable String input,
      @Nullable Command upstream,
      List<Redirection> redirections,
      List<String> context,
      boolean remote) {
    static Surroundings in(String folder) {
      return new Surroundings(folder, null, null, List.of(), List.of(), false);
    }

    Surroundings within(List<String> wrapper, boolean elsewhere) {
      List<String> wider = new ArrayList<>(context);
      wider.addAll(wrapper.subList(0, Math.min(wrapper.size(), 32)));
      return new Surroundings(folder, input, upstream, List.of(), wider, remote || elsewhere);
    }
  }

  /** A file that the shell opens for a command. */
  public record Redirection(Mode mode, String path) {
    /** How the file is opened. */
    public enum Mode {
      READ,
      OVERWRITE,
      APPEND
    }
  }

  static Command of(List<String> words, Surroundings around) {
    String program = words.isEmpty() ? "" : ProgramName.of(words.get(0));
    ProgramOptions options = ProgramOptions.of(program);
    List<String> arguments = new ArrayList<>(words.size());
    List<String> operands = new ArrayList<>(words.size());
    boolean optionsEnded = false;
    boolean value = false;
    for (int i = 1; i < words.size(); i++) {
      String word = words.get(i);
      arguments.add(word);
      if (optionsEnded || (!value && !isOption(word))) {
        operands.add(word);
      }
      optionsEnded |= word.equals("--");
      value = !value && isOption(word) && options.takesNext(word);
    }
    return new Command(program, arguments, operands, around);
  }

  public static boolean isUnknown(String word) {
    return word.indexOf(UNKNOWN) >= 0;
  }

  public static boolean isOption(String word) {
    return word.length() > 1 && word.charAt(0) == '-';
  }

  /** Whether the argument at {@code i} is known to be the value of the option before it. */
  public boolean isValue(int i) {
    return i > 0
        && isOption(arguments.get(i - 1))
        && ProgramOptions.of(program).takesNext(arguments.get(i - 1));
  }

  /** Whether any of the options is given; {@code -f} is also found in {@code -rf}. */
  public boolean has(String... options) {
    ProgramOptions known = ProgramOptions.of(program);
    for (String word : arguments) {
      if (word.equals("--")) {
        break;
      }
      for (String option : options) {
        if (known.gives(word, option)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The values of the options, written as {@code -e x}, {@code -ex} or {@code --eval=x}. */
  public List<String> values(String... options) {
    ProgramOptions known = ProgramOptions.of(program);
    List<String> values = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      for (String option : options) {
        int start = known.valueStart(word, option);
        if (start >= 0 && start <= word.length()) {
          values.add(word.substring(start));
        } else if (start >= 0 && i + 1 < arguments.size()) {
          values.add(arguments.get(i + 1));
        }
      }
    }
    return values;
  }

  /** The folder after this command, in a text that started in {@code start}. */
  String folderAfter(String start) {
    String folder = around.folder();
    if (!program.equals("cd") && !program.equals("pushd")) {
      return program.equals("popd") ? start : folder;
    }
    String to = operands.isEmpty() ? "~" : operands.get(0);
    to = to.equals("-") ? String.valueOf(UNKNOWN) : to;
    return folder.isEmpty() || to.matches("(?s)(?:[/~\\\\]|\\w:).*") ? to : folder + "/" + to;
  }

  /** The surroundings of a command that this one starts. */
  Surroundings inside() {
    return around.within(List.of(), false);
  }

  /** What the command prints, if its words alone tell. */
  @Nullable String output() {
    return switch (program) {
      case "echo", "printf" -> {
        int first = 0;
        while (first < arguments.size() && NOT_PRINTED.contains(arguments.get(first))) {
          first++;
        }
        yield String.join(" ", arguments.subList(first, arguments.size())).replace("\\n", "\n");
      }
      case "cat" -> operands.isEmpty() ? around.input() : null;
      case "tee" -> around.input();
      case "pwd" -> ".";
      case "mktemp" -> "/tmp/mktemp";
      case "command" -> arguments.size() == 2 && has("-v") ? arguments.get(1) : null;
      case "which" -> arguments.size() == 1 ? arguments.get(0) : null;
      default -> printsSetUp() ? ":" : null;
    };
  }

  /** Whether it prints lines for {@code eval} that only set up the shell. */
  private boolean printsSetUp() {
    List<String> subcommands = SETS_UP.first(program);
    return subcommands != null
        && (operands.isEmpty() ? subcommands.isEmpty() : subcommands.contains(operands.get(0)));
  }
}
