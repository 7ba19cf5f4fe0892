package deliberate.internal.shell;

import deliberate.internal.shell.Command.Redirection;
import deliberate.internal.shell.Command.Surroundings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one PowerShell or cmd text has set up so far, and the means to list its commands. */
final class WindowsSession {
  private static final int MAX_EXPORTS = 32;

  final ShellReader shell;
  final Map<String, String> aliases = new HashMap<>();
  Surroundings outer;
  String folder;
  int depth;

  /** The command that was listed last. */
  @Nullable Command last;

  private final List<String> exports = new ArrayList<>();

  WindowsSession(ShellReader shell, Surroundings outer, int depth) {
    this.shell = shell;
    this.outer = outer;
    this.folder = outer.folder();
    this.depth = ReadingBudget.deeper(depth);
  }

  static Redirection redirection(Redirection.Mode mode, String path) {
    return new Redirection(mode, path.equalsIgnoreCase("nul") ? "/dev/null" : path);
  }

  <T> T nested(Supplier<T> reading) {
    depth = ReadingBudget.deeper(depth);
    T result = reading.get();
    depth--;
    return result;
  }

  void export(String name, String value) {
    if (exports.size() == MAX_EXPORTS) {
      exports.remove(0);
    }
    exports.add(name + "=" + value);
  }

  Surroundings around() {
    return around(null, null, List.of());
  }

  /** For a command that is piped {@code input}, or nothing if that is null. */
  Surroundings around(
      @Nullable PowerShellValue input, @Nullable Command upstream, List<Redirection> files) {
    List<String> context = new ArrayList<>(outer.context());
    context.addAll(exports);
    shell.budget.spend((long) folder.length() + context.size());
    if (input == null) {
      return new Surroundings(
          folder, outer.input(), outer.upstream(), files, context, outer.remote());
    }
    return new Surroundings(
        folder,
        input.isUnknown() ? null : input.joined("\n"),
        upstream != null ? upstream : Command.of(List.of("("), Surroundings.in("")),
        files,
        context,
        outer.remote());
  }

  /** Lists a command, and gives its output. */
  PowerShellValue run(List<String> words, Surroundings around) {
    Command command = shell.run(words, around, depth);
    last = command;
    folder = command.folderAfter(outer.folder());
    String output = command.output();
    return output == null ? PowerShellValue.UNKNOWN : PowerShellValue.of(output);
  }

  /** Lists the command that starts with these words and goes on with the values' items. */
  PowerShellValue run(String start, PowerShellValue... values) {
    return run(start, around(), values);
  }

  PowerShellValue run(String start, Surroundings around, PowerShellValue... values) {
    List<String> words = new ArrayList<>(List.of(start.split(" ", -1)));
    for (PowerShellValue value : values) {
      words.addAll(value.items());
    }
    return run(words, around);
  }

  /** Lists the writing of a value to files. No value at all empties them. */
  void write(PowerShellValue content, List<Redirection> files) {
    if (!files.isEmpty()) {
      run(List.of(content.isEmpty() ? ":" : "cat"), around(content, null, files));
    }
  }

  void write(PowerShellValue content, Redirection.Mode mode, PowerShellValue paths) {
    write(content, paths.items().stream().map(path -> redirection(mode, path)).toList());
  }

  /** Reads text that PowerShell is told to run. */
  void evaluate(PowerShellValue code) {
    for (String text : code.or(PowerShellValue.UNKNOWN).items()) {
      nested(() -> new PowerShellParser(text, this).statements('\0'));
    }
  }

  /** Lists a program that is started with one line of arguments. */
  void start(PowerShellValue program, PowerShellValue arguments) {
    for (String file : program.items()) {
      if (!file.contains("://")) {
        new CmdParser("", this).program('"' + file + "\" " + arguments.joined(" "), around());
      }
    }
  }
}
