package deliberate.internal.shell;

import deliberate.internal.shell.Command.Redirection;
import deliberate.internal.shell.Command.Surroundings;
import deliberate.internal.table.Table;
import deliberate.internal.table.TableLine;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a shell line, following it into every program that runs another. */
public final class ShellReader {
  public static final int MAX_LENGTH = 1 << 20;
  public static final int MAX_DEPTH = 32;

  private static final String UNKNOWN = String.valueOf(Command.UNKNOWN);
  private static final Pattern BLANKS = Pattern.compile("\\s+");
  private static final Table TABLE = new Table("shells.txt");
  private static final Set<String> SHELLS = TABLE.list("SHELLS");
  private static final Set<String> NAMES_A_STARTUP_FILE = TABLE.list("NAMES_A_STARTUP_FILE");
  private static final Set<String> RUN_LOCALLY = TABLE.list("RUN_LOCALLY");
  static final Set<String> WINDOWS_PROGRAMS = TABLE.list("WINDOWS_PROGRAMS");
  private static final Set<String> ELEVATES = TABLE.list("ELEVATES");
  private static final Set<String> RUNS_ITS_INPUT = TABLE.list("RUNS_ITS_INPUT");
  private static final Set<String> DOWNLOADS = TABLE.list("DOWNLOADS");
  private static final Set<String> FIND_ACTIONS = TABLE.list("FIND_ACTIONS");
  private static final Set<String> ENDS_AN_ACTION = Set.of(";", "+");
  private static final Set<String> FD_ACTIONS = TABLE.list("FD_ACTIONS");
  private static final Table.Rows<String[]> SCRIPT_OPTIONS = TABLE.oneRowEach(TableLine::options);

  /**
   * Every command that a text would run: wrappers, and what they wrap.
   *
   * @param unknown why the list may be incomplete, or null if it is not
   */
  public record Script(List<Command> commands, @Nullable String unknown) {}

  final Map<String, String> variables = new HashMap<>();
  final ReadingBudget budget;
  private final List<String> wrappers;
  private final List<Command> commands = new ArrayList<>();
  private final Map<String, String> writtenFiles = new HashMap<>();
  private @Nullable String unknown;

  private ShellReader(long length, List<String> wrappers) {
    this.budget = new ReadingBudget(length);
    this.wrappers = wrappers;
  }

  /** Reads shell text. {@code wrappers} names more programs that run their arguments. */
  public static Script read(String text, String folder, List<String> wrappers) {
    return read(text.length(), wrappers, shell -> shell.script(text, Surroundings.in(folder), 0));
  }

  /** Reads a program and its arguments, started in {@code folder}. */
  public static Script read(List<String> argv, String folder, List<String> wrappers) {
    long length = 0;
    for (String word : argv) {
      length += word.length();
    }
    return read(length, wrappers, shell -> shell.run(argv, Surroundings.in(folder), 0));
  }

  private static Script read(long length, List<String> wrappers, Consumer<ShellReader> reading) {
    List<Command> found = List.of();
    try {
      ShellReader shell = new ShellReader(length, wrappers);
      found = shell.commands;
      reading.accept(shell);
      return new Script(found, shell.unknown);
    } catch (ReadingBudget.Exceeded e) {
      return new Script(found, e.getMessage());
    }
  }

  /** Whether the program takes code, which is read here, in place of files. */
  public static boolean runsCode(String program) {
    return SHELLS.contains(program) || InlineCode.interprets(program);
  }

  /** Whether the command only starts another, which is listed too. */
  public static boolean wraps(Command command) {
    return WrapperProgram.of(command) != null;
  }

  void cannotTell(String why) {
    unknown = unknown == null ? why : unknown;
  }

  void script(String text, Surroundings around, int depth) {
    new ShellParser(text, this, around, depth).commands(false);
  }

  /** Lists a command and whatever it runs. */
  Command run(List<String> words, Surroundings around, int depth) {
    Command command = Command.of(words, around);
    budget.spend((long) words.size() + (around.input() == null ? 0 : around.input().length()));
    // Any word may be a file in the folder.
    budget.spend(
        ((long) words.size() + around.redirections().size()) * around.folder().length() / 8);
    commands.add(command);
    String program = command.program();
    if (Command.isUnknown(program) || isPattern(program)) {
      cannotTell("a program's name is only known when it runs");
    }
    rememberWrittenFiles(command);
    if (SHELLS.contains(program)) {
      shell(command, depth);
    } else if (InlineCode.interprets(program)) {
      new InlineCode(this, command, ReadingBudget.deeper(depth)).read();
    } else if (!words.isEmpty()) {
      if (words.get(0).contains("/")) {
        writtenScript(words.get(0), command, depth);
      }
      unwrap(command, ReadingBudget.deeper(depth));
    }
    return command;
  }

  private static boolean isPattern(String program) {
    return program.length() > 1
        && Character.isLetter(program.charAt(0))
        && (program.contains("?") || program.contains("*"));
  }

  private void unwrap(Command command, int depth) {
    List<String> arguments = command.arguments();
    String program = command.program();
    String[] options = SCRIPT_OPTIONS.first(program);
    if (options != null) {
      boolean local = RUN_LOCALLY.contains(program);
      for (String text : command.values(options)) {
        script(text, command.around().within(arguments, !local), depth);
      }
    }
    switch (program) {
      case "find", "fd", "fdfind" -> findActions(command, depth);
      case "cmd", "powershell", "pwsh" -> windowsShell(command, depth);
      case "manage.py", "django-admin" ->
          inlineCode(command.values("-c", "--command"), command, depth);
      case "rails" ->
          inlineCode(
              arguments.indexOf("runner") == 0 ? command.operands() : List.of(), command, depth);
      case "trap" -> script(arguments.isEmpty() ? "" : arguments.get(0), command.inside(), depth);
      case "alias" ->
          arguments.forEach(a -> script(a.substring(a.indexOf('=') + 1), command.inside(), depth));
      default -> {}
    }
    if (wrappers.contains(program)) {
      // Its options are not known, so the command may start at any of the first words.
      for (int i = 0; i < Math.min(arguments.size(), 12); i++) {
        if (arguments.get(i).contains(" ")) {
          script(arguments.get(i), command.inside(), depth);
        } else if (!Command.isOption(arguments.get(i))) {
          Surroundings around = command.around().within(arguments.subList(0, i), false);
          run(arguments.subList(i, arguments.size()), around, depth);
        }
      }
    }
    if (program.equals("command") && !arguments.isEmpty() && arguments.get(0).matches("-[vV]")) {
      return;
    }
    WrapperProgram wrapper = WrapperProgram.of(command);
    if (wrapper != null) {
      wrapped(command, wrapper, depth);
    } else if (RUNS_ITS_INPUT.contains(program)
        || (ELEVATES.contains(program) && command.has("-s", "-i", "--shell", "--login"))) {
      standardInput(command, depth);
    }
  }

  private void inlineCode(List<String> texts, Command command, int depth) {
    texts.forEach(text -> run(List.of("python", "-c", text), command.inside(), depth));
  }

  private void wrapped(Command command, WrapperProgram wrapper, int depth) {
    List<String> arguments = command.arguments();
    int start = wrapper.start(arguments);
    List<String> words = new ArrayList<>(arguments.subList(start, arguments.size()));
    boolean remote = wrapper.is(WrapperProgram.Trait.REMOTE);
    Surroundings around = command.around().within(arguments.subList(0, start), remote);
    if (command.program().equals("xargs") || command.program().equals("parallel")) {
      String input = around.input();
      String items = input == null ? "{}" : input.strip();
      List<String> marks = command.values("-I");
      String mark = marks.isEmpty() || marks.get(0).isEmpty() ? "{}" : marks.get(0);
      if (words.stream().anyMatch(word -> word.contains(mark))) {
        words.forEach(word -> budget.spend(word.length() / mark.length() * (items.length() / 8L)));
        words.replaceAll(word -> word.replace(mark, items));
      } else {
        words.addAll(List.of(BLANKS.split(items)));
      }
    }
    for (String entrypoint : remote ? command.values("--entrypoint") : List.<String>of()) {
      if (!entrypoint.isEmpty()) {
        words.add(0, entrypoint);
        break;
      }
    }
    if (wrapper.is(WrapperProgram.Trait.JOINS)) {
      script(String.join(" ", words), around, depth);
    } else {
      run(words, around, depth);
    }
  }

  private void shell(Command command, int depth) {
    List<String> arguments = command.arguments();
    boolean inline = false;
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      if (word.equals("-n") || word.equals("--version") || word.equals("--help")) {
        return;
      } else if (word.equals("-s") || word.equals("/dev/stdin")) {
        break;
      } else if (word.startsWith("-") || word.startsWith("+")) {
        inline |= !word.startsWith("--") && word.contains("c");
        i +=
            word.endsWith("o") || word.endsWith("O") || NAMES_A_STARTUP_FILE.contains(word) ? 1 : 0;
      } else if (inline) {
        for (int n = 1; n < 10 && i + 1 + n < arguments.size(); n++) {
          variables.put(String.valueOf(n), arguments.get(i + 1 + n));
        }
        if (word.equals("{}")) {
          cannotTell("a shell runs text that another program makes");
        }
        script(word, command.inside(), depth);
        return;
      } else {
        if (word.equals(UNKNOWN)) {
          cannotTell("a shell runs text that another program makes");
        }
        writtenScript(word, command, depth);
        return;
      }
    }
    standardInput(command, depth);
  }

  private void standardInput(Command command, int depth) {
    Surroundings around = command.around();
    if (around.input() != null) {
      boolean remote = around.remote() || command.program().equals("ssh");
      Surroundings fresh =
          new Surroundings(around.folder(), null, null, List.of(), around.context(), remote);
      script(around.input(), fresh.within(command.operands(), false), depth);
    } else if (around.upstream() != null || command.arguments().contains(UNKNOWN)) {
      cannotTell("a shell runs text that another program makes");
    }
  }

  private void windowsShell(Command command, int depth) {
    List<String> arguments = command.arguments();
    for (int i = 0; i + 1 < arguments.size(); i++) {
      String word = arguments.get(i).toLowerCase(Locale.ROOT);
      if (Set.of("-e", "-ec", "-enc", "-encodedcommand").contains(word)) {
        try {
          byte[] bytes = Base64.getDecoder().decode(arguments.get(i + 1));
          script(new String(bytes, StandardCharsets.UTF_16LE), command.inside(), depth);
        } catch (IllegalArgumentException e) {
          cannotTell("an encoded command is not Base64");
        }
        return;
      } else if (Set.of("/c", "/k", "-c", "-command").contains(word)) {
        script(
            String.join(" ", arguments.subList(i + 1, arguments.size())), command.inside(), depth);
        return;
      }
    }
    script(String.join(" ", command.operands()), command.inside(), depth);
    standardInput(command, depth);
  }

  private void findActions(Command find, int depth) {
    List<String> arguments = find.arguments();
    Surroundings outer = find.around();
    Surroundings around =
        new Surroundings(outer.folder(), null, find, List.of(), outer.context(), outer.remote());
    boolean fd = !find.program().equals("find");
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      if ((fd ? FD_ACTIONS : FIND_ACTIONS).contains(word)) {
        // Each action is judged against all of the search's words.
        budget.spend(32L * arguments.size());
        List<String> words = new ArrayList<>();
        while (++i < arguments.size() && !ENDS_AN_ACTION.contains(arguments.get(i))) {
          words.add(arguments.get(i));
        }
        if (fd) {
          words.add("{}");
        }
        run(words, around, depth);
      }
    }
  }

  /** A script that the line writes and then runs is code like the rest of the line. */
  private void rememberWrittenFiles(Command command) {
    if (DOWNLOADS.contains(command.program())) {
      for (String path : command.values("-o", "-O", "--output")) {
        writtenFiles.put(Command.programName(path), UNKNOWN);
      }
    }
    for (Redirection redirection : command.around().redirections()) {
      String text = DOWNLOADS.contains(command.program()) ? UNKNOWN : command.output();
      if (text != null && redirection.mode() != Redirection.Mode.READ) {
        String name = Command.programName(redirection.path());
        budget.spend(writtenFiles.merge(name, text, (a, b) -> a + "\n" + b).length());
      }
    }
  }

  private void writtenScript(String path, Command command, int depth) {
    String text = writtenFiles.remove(Command.programName(path));
    if (text != null && !text.startsWith("#!/usr/bin/env py")) {
      script(text, command.inside(), depth);
    }
  }
}
