package deliberate.internal.pack;

import deliberate.internal.shell.Command;
import deliberate.internal.shell.Command.Redirection;
import deliberate.internal.shell.ShellReader;
import deliberate.internal.table.Table;
import java.util.List;
import java.util.Set;

/** Tells the commands that change something beyond the working copy from those that only look. */
final class ChangingCommands {
  private static final Table TABLE = new Table("changing-commands.txt");
  private static final Set<String> DEPLOYS = TABLE.list("DEPLOYS");
  private static final Set<String> TASK_RUNNERS = TABLE.list("TASK_RUNNERS");
  private static final Set<String> WRITING_METHODS = TABLE.list("WRITING_METHODS");
  private static final Set<String> COPIES = TABLE.list("COPIES");
  private static final CommandTable LOOKS = new CommandTable(new Table("looking-commands.txt"));
  private static final CommandTable CHANGES = new CommandTable(TABLE);

  private ChangingCommands() {}

  static boolean areMadeBy(Command command) {
    return (writesRemoteFile(command) || (byProgram(command) && !onlyLooks(command)))
        && !DestructiveInfra.rehearses(command);
  }

  static boolean onlyLooks(Command command) {
    return LOOKS.find(command) != null;
  }

  private static boolean byProgram(Command command) {
    String program = command.program();
    List<String> operands = command.operands();
    if (ShellReader.runsCode(program) || ShellReader.wraps(command)) {
      return false;
    } else if (CloudGrammar.isCloud(program)) {
      return !CloudGrammar.onlyReads(command) && !downloads(operands);
    } else if (CloudGrammar.isHttpClient(program)) {
      return command.has("-d", "-F", "-T", "--data", "--data-raw", "--data-binary", "--json")
          || NameWords.anyExactly(command.arguments(), WRITING_METHODS);
    } else if (DatabaseClients.isClient(program)) {
      return DatabaseClients.changesData(command)
          || command.has("-f", "--file")
          || command.around().redirections().stream()
              .anyMatch(file -> file.mode() == Redirection.Mode.READ);
    } else if (program.equals("scp") || program.equals("rsync")) {
      return !operands.isEmpty() && operands.get(operands.size() - 1).contains(":");
    } else if (command.around().remote()) {
      return !CloudGrammar.onlyReads(command);
    }
    return CHANGES.find(command) != null
        || NameWords.any(NameWords.of(program), DEPLOYS)
        || (TASK_RUNNERS.contains(program)
            && operands.stream().anyMatch(word -> NameWords.any(NameWords.of(word), DEPLOYS)));
  }

  /** A copy whose first operand is the only one in a bucket. */
  private static boolean downloads(List<String> operands) {
    List<String> buckets = operands.stream().filter(word -> word.contains("://")).toList();
    int at = buckets.size() == 1 ? operands.indexOf(buckets.get(0)) : 0;
    return at > 0 && at < operands.size() - 1 && COPIES.contains(operands.get(at - 1));
  }

  private static boolean writesRemoteFile(Command command) {
    return command.around().remote()
        && command.around().redirections().stream()
            .filter(file -> file.mode() != Redirection.Mode.READ)
            .map(file -> FileUse.normalise(file.path()))
            .anyMatch(path -> !path.startsWith("/dev/") && !path.startsWith("/tmp/"));
  }
}
