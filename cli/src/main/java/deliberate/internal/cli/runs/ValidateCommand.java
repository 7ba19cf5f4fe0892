package deliberate.internal.cli.runs;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunProblem;
import deliberate.internal.check.RunReport;
import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.journal.Journal;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.text.ReadableNumbers;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks schema, chain and seal, and warns of weak capture. */
@Command
public final class ValidateCommand implements Callable<Integer> {
  private final CommandContext context;
  private final Terminal terminal;

  @Parameters(paramLabel = "RUN", description = "Runs, or folders of them. Default: every run.")
  List<String> typed = new ArrayList<>();

  @Option(
      names = "--pubkey",
      paramLabel = "PUB",
      description = "Fail a run that none of these keys sealed. Repeatable.")
  List<Path> keyFiles = new ArrayList<>();

  ValidateCommand(CommandContext context) {
    this.context = context;
    this.terminal = context.terminal();
  }

  @Override
  public Integer call() throws IOException {
    List<VerifyingKey> keys = keyFiles.stream().map(VerifyingKey::read).toList();
    List<NamedRun> runs = NamedRun.findAll(context, typed);
    if (runs.isEmpty()) {
      throw CommandException.badInput("there are no runs to check in " + context.runs().location());
    }
    int failed = 0;
    for (NamedRun run : runs) {
      try {
        RunReport report = RunChecker.check(run.name(), run.source().open(run.name()), keys);
        print(report);
        failed += report.valid() ? 0 : 1;
      } catch (IOException e) {
        terminal.warn(run.name() + " cannot be read: " + Journal.cause(e));
        failed++;
      }
    }
    if (runs.size() > 1 && !context.json()) {
      terminal.out().println();
      terminal.line((runs.size() - failed) + " of " + runs.size() + " runs are valid.");
    }
    return failed == 0 ? ExitCodes.OK : ExitCodes.FAILED;
  }

  private void print(RunReport run) {
    if (context.json()) {
      terminal.json(run.json());
      return;
    }
    String state = run.integrity().word();
    if (run.integrity() == RunIntegrity.SIGNED && run.valid()) {
      state += keyFiles.isEmpty() ? " (give --pubkey to check by whom)" : " by a given key";
    }
    terminal
        .out()
        .println(
            (run.valid()
                    ? terminal.paint(TextStyle.GOOD, "OK    ")
                    : terminal.paint(TextStyle.BAD, "FAIL  "))
                + VisibleText.line(run.name())
                + (run.foreign()
                    ? ""
                    : "  " + ReadableNumbers.count(run.counts().forks(), "fork") + ", " + state));
    for (RunProblem error : run.errors()) {
      finding(TextStyle.BAD, "error    ", error);
    }
    for (RunProblem warning : run.warnings()) {
      finding(TextStyle.WARNING, "warning  ", warning);
    }
  }

  private void finding(TextStyle style, String label, RunProblem finding) {

    terminal
        .out()
        .println("      " + terminal.paint(style, label) + VisibleText.line(finding.located()));
  }
}
