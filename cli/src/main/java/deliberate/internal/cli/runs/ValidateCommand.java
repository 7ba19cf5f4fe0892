package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.check.RunChecker;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunProblem;
import deliberate.internal.check.RunReport;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.cli.command.TextStyle;
import deliberate.internal.journal.Journal;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks schema, chain and seal, and warns of weak capture. */
public final class ValidateCommand extends BaseCommand {
  @Parameters(paramLabel = "RUN", description = "Runs, or folders of them. Default: every run.")
  List<String> typed = new ArrayList<>();

  @Option(
      names = "--pubkey",
      paramLabel = "PUB",
      description = "Fail a run that none of these keys sealed. Repeatable.")
  List<Path> keyFiles = new ArrayList<>();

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
    if (runs.size() > 1) {
      printUnlessJson("", (runs.size() - failed) + " of " + runs.size() + " runs are valid.");
    }
    return failed == 0 ? OK : FAILED;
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
    state += run.erasure() == null ? "" : ", " + run.erasure();
    String figures = run.foreign() ? "" : "  " + count(run.counts().forks(), "fork") + ", " + state;
    terminal.verdict(run.valid(), run.name() + figures);
    for (RunProblem error : run.errors()) {
      problem(TextStyle.BAD, "error    ", error);
    }
    for (RunProblem warning : run.warnings()) {
      problem(TextStyle.WARNING, "warning  ", warning);
    }
  }

  private void problem(TextStyle style, String label, RunProblem problem) {

    terminal.painted("      " + terminal.paint(style, label) + VisibleText.line(problem.located()));
  }
}
