package deliberate.internal.cli.runs;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.journal.recovery.Recovery;
import deliberate.internal.text.JsonFields;
import java.io.IOException;

/** Seals the runs of processes that died. */
public final class RecoverCommand extends BaseCommand {
  @Override
  public Integer call() throws IOException {
    Recovery.Report report = context.engine().recoverAll();
    for (Recovery.Recovered run : report.runs()) {
      String torn = run.tornTail() == null ? "" : "; its torn last line is now " + run.tornTail();
      printResult(
          new JsonFields()
              .with("run_id", run.runId())
              .with("unknown_forks", run.unknownForks())
              .withOptional("torn_tail", run.tornTail()),
          run.runId()
              + "  "
              + count(run.unknownForks(), "call")
              + " with an unknown outcome"
              + torn);
    }
    String leftAlone =
        report.liveWriters() == 0
            ? ""
            : ", and left alone " + count(report.liveWriters(), "live writer");
    printUnlessJson("Sealed " + count(report.runs().size(), "run") + leftAlone + ".");
    report.problems().forEach(terminal::notice);
    return report.problems().isEmpty() ? OK : FAILED;
  }
}
