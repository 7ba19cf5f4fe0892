package deliberate.internal.shell;

import deliberate.internal.shell.Command.Redirection;
import deliberate.internal.shell.Command.Surroundings;
import deliberate.internal.table.Table;
import deliberate.internal.table.TableLine;
import java.util.ArrayList;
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
  final WindowsVariables windowsVariables;
  private final List<String> wrappers;
  private final List<Command> commands = new ArrayList<>();
  private final Map<String, String> writtenFiles = new HashMap<>();
  private @Nullable String unknown;

  private ShellReader(long length, List<String> wrappers) {
    this.budget = new ReadingBudget(length);
    this.windowsVariables = new WindowsVariables(budget);
    this.wrappers = wrappers;
  }

  /**
   * Reads shell text. {@code wrappers} names more programs that run their arguments.
   *
   * <p>A tool's name or a text's looks can mislead. So the commands that the other likely dialect
   * finds are listed too, though what it cannot read does not count.
   */
  public static Script read(String text, Dialect stated, String folder, List<String> wrappers) {
    Dialect seeming = text.length() > MAX_LENGTH ? Dialect.POSIX : Dialect.of(text);
    Dialect first = stated == Dialect.AUTO ? seeming : stated;
    Dialect second = seeming != first ? seeming : Dialect.POSIX;
    Script script = readAs(first, text, folder, wrappers);
    if (second == first || (stated == Dialect.POWERSHELL && second == Dialect.POSIX)) {
      return script;
    }
    List<Command> commands = new ArrayList<>();
    for (Dialect dialect : List.of(first, second)) {
      Script read = dialect == first ? script : readAs(second, text, folder, wrappers);
      for (Command command : read.commands()) {
        if (dialect != Dialect.POSIX || !WINDOWS_PROGRAMS.contains(command.program())) {
          commands.add(command);
        }
      }
    }
    return new Script(commands, script.unknown());
  }

  private static Script readAs(Dialect dialect, String text, String folder, List<String> wrappers) {
    return read(
        text.length(), wrappers, shell -> shell.script(text, dialect, Surroundings.in(folder), 0));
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
    WrapperProgram wrapper = WrapperProgram.of(command);
    return wrapper != null && !wrapper.is(WrapperProgram.Trait.PACKAGES);
  }

  void cannotTell(String why) {
    unknown = unknown == null ? why : unknown;
  }

  void script(String text, Surroundings around, int depth) {
    new ShellParser(text, this, around, depth).commands(false);
  }

  void script(String text, Dialect dialect, Surroundings around, int depth) {
    switch (dialect) {
      case POWERSHELL ->
          new PowerShellParser(text, new WindowsSession(this, around, depth)).statements('\0');
      case CMD -> new CmdParser(text, new WindowsSession(this, around, depth)).commands();
      default -> script(text, around, depth);
    }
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
    } else if (InlineCode.interprets(program) && WrapperProgram.of(command) == null) {
      new InlineCode(this, command, ReadingBudget.deeper(depth)).read();
    } else if (!words.isEmpty()) {
      if (words.get(0).contains("/") || dialectOf(words.get(0)) != Dialect.POSIX) {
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
      case "java" -> {
        int jar = arguments.indexOf("-jar") + 1;
        if (jar > 0 && jar < arguments.size()) {
          runFile(arguments.subList(jar, arguments.size()), command, depth);
        }
      }
      case "trap" -> script(arguments.isEmpty() ? "" : arguments.get(0), command.inside(), depth);
      case "alias" ->
          arguments.forEach(a -> script(a.substring(a.indexOf('=') + 1), command.inside(), depth));
      default -> new WindowsPrograms(this, command, depth).read();
    }
    Consoles.read(this, command, depth);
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
      standardInput(command, Dialect.POSIX, depth);
    }
  }

  /** A script or jar is a program like any other, if its name is known. */
  private void runFile(List<String> words, Command starter, int depth) {
    String name = ProgramName.of(words.get(0));
    if (!Command.isUnknown(name) && !isPattern(name)) {
      run(words, starter.inside(), ReadingBudget.deeper(depth));
    }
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
    if (wrapper.is(WrapperProgram.Trait.PACKAGES) && words.indexOf("--") == 1) {
      words.remove(1);
    }
    if (wrapper.is(WrapperProgram.Trait.PACKAGES) && wrapper.operands() > 0) {
      // After a workspace's name comes a command of the package manager's.
      words.add(0, command.program());
    }
    for (String entrypoint : remote ? command.values("--entrypoint") : List.<String>of()) {
      if (!entrypoint.isEmpty()) {
        words.add(0, entrypoint);
        break;
      }
    }
    if (wrapper.is(WrapperProgram.Trait.JOINS)) {
      String line = String.join(" ", words);
      // The other host may run Windows.
      Dialect seeming = remote ? Dialect.of(line) : Dialect.POSIX;
      script(line, around, depth);
      if (seeming != Dialect.POSIX) {
        script(line, seeming, around, depth);
      }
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
        if (command.program().endsWith("sh")) {
          runFile(arguments.subList(i, arguments.size()), command, depth);
        }
        return;
      }
    }
    standardInput(command, Dialect.POSIX, depth);
  }

  void standardInput(Command command, Dialect dialect, int depth) {
    Surroundings around = command.around();
    if (around.input() != null) {
      boolean remote = around.remote() || command.program().equals("ssh");
      Surroundings fresh =
          new Surroundings(around.folder(), null, null, List.of(), around.context(), remote);
      script(around.input(), dialect, fresh.within(command.operands(), false), depth);
    } else if (around.upstream() != null || command.arguments().contains(UNKNOWN)) {
      cannotTell("a shell runs text that another program makes");
    }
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
        writtenFiles.put(ProgramName.of(path), UNKNOWN);
      }
    }
    for (Redirection redirection : command.around().redirections()) {
      String text = DOWNLOADS.contains(command.program()) ? UNKNOWN : command.output();
      if (text != null && redirection.mode() != Redirection.Mode.READ) {
        String name = ProgramName.of(redirection.path());
        budget.spend(writtenFiles.merge(name, text, (a, b) -> a + "\n" + b).length());
      }
    }
  }

  private void writtenScript(String path, Command command, int depth) {
    String text = writtenFiles.remove(ProgramName.of(path));
    if (text != null && !text.startsWith("#!/usr/bin/env py")) {
      script(text, dialectOf(path), command.inside(), depth);
    }
  }

  private static Dialect dialectOf(String path) {
    return switch (path.substring(Math.max(0, path.length() - 4)).toLowerCase(Locale.ROOT)) {
      case ".ps1" -> Dialect.POWERSHELL;
      case ".bat", ".cmd" -> Dialect.CMD;
      default -> Dialect.POSIX;
    };
  }
}
