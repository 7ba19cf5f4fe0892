package deliberate.internal.cli.runs;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunReport;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunLine;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A run that the user named by path, file name or id. */
public record NamedRun(RunSource source, String name) {
  /** The named runs, a folder standing for those in it; with no name, every run of the config. */
  public static List<NamedRun> findAll(CommandContext context, List<String> typed)
      throws IOException {
    if (typed.isEmpty()) {
      return allIn(context.runs(), context.terminal());
    }
    List<NamedRun> runs = new ArrayList<>();
    for (String one : typed) {
      if (Files.isDirectory(Path.of(one))) {
        List<NamedRun> inFolder = allIn(RunFolder.at(Path.of(one)), context.terminal());
        if (inFolder.isEmpty()) {
          throw CommandException.badInput("there are no runs in " + one);
        }
        runs.addAll(inFolder);
      } else {
        runs.add(find(context, one));
      }
    }
    return runs;
  }

  private static List<NamedRun> allIn(RunSource source, Terminal terminal) throws IOException {
    List<NamedRun> runs = new ArrayList<>();
    for (RunSource.Stored file : source.list()) {
      if (file.name().endsWith(RunSource.SUFFIX)) {
        runs.add(new NamedRun(source, file.name()));
      } else {
        terminal.notice(file.name() + ": skipped, since it is not a .jsonl file");
      }
    }
    return runs;
  }

  static NamedRun find(CommandContext context, String typed) throws IOException {
    Path path = Path.of(typed).toAbsolutePath();
    if (Files.isRegularFile(path) && path.getParent() != null) {
      return new NamedRun(new RunFolder(path.getParent()), String.valueOf(path.getFileName()));
    }
    RunSource source = context.runs();
    List<String> names =
        source.list().stream()
            .map(RunSource.Stored::name)
            .filter(name -> name.endsWith(RunSource.SUFFIX))
            .toList();
    String id = RunSource.id(typed.strip());
    for (String name : names) {
      if (RunSource.id(name).equalsIgnoreCase(id)
          || RunSource.id(name).equalsIgnoreCase("run_" + id)) {
        return new NamedRun(source, name);
      }
    }
    if (id.equalsIgnoreCase("last") && !names.isEmpty()) {
      return new NamedRun(source, last(source, names));
    }
    throw CommandException.badInput(
        "\"%s\" is no file, and no run in %s; `deliberate runs` lists them"
            .formatted(typed, source.location()));
  }

  /** An answer, a halt and a prune are runs too, but not what someone means by the last. */
  private static String last(RunSource source, List<String> names) throws IOException {
    for (int i = names.size() - 1; i >= 0; i--) {
      if (!hasOnlyEvents(source, names.get(i))) {
        return names.get(i);
      }
    }
    return names.get(names.size() - 1);
  }

  private static boolean hasOnlyEvents(RunSource source, String name) throws IOException {
    boolean any = false;
    try (RunReader reader = RunReader.brief(source.open(name))) {
      for (RunLine line = reader.next(); line != null; line = reader.next()) {
        ParsedRecord entry = line.entry();
        // A damaged line may have been a fork, and `validate last` must not pass it by.
        if (entry == null || entry.isFork()) {
          return false;
        }
        any = true;
      }
    }
    return any;
  }

  /** The run's report; a file that is no run is bad input. */
  public RunReport report() throws IOException {
    RunReport report = RunChecker.check(source, name);
    if (report.foreign()) {
      throw CommandException.badInput(report.errors().get(0).in(name));
    }
    return report;
  }
}
