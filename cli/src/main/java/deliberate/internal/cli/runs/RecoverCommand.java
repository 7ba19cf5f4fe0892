package deliberate.internal.cli.runs;

import deliberate.internal.cli.command.CommandContext;
import deliberate.internal.cli.command.ExitCodes;
import deliberate.internal.cli.command.Terminal;
import deliberate.internal.journal.recovery.Recovery;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.text.ReadableNumbers;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** Seals the runs of processes that died. */
@Command
public record RecoverCommand(CommandContext context) implements Callable<Integer> {
  @Override
  public Integer call() throws IOException {
    Terminal terminal = context.terminal();
    Recovery.Report report = context.engine().recoverAll();
    for (Recovery.Recovered run : report.runs()) {
      terminal.line(context.json() ? json(run) : text(run));
    }
    if (!context.json()) {
      terminal.line(
          "Sealed "
              + ReadableNumbers.count(report.runs().size(), "run")
              + (report.liveWriters() == 0
                  ? "."
                  : ", and left alone "
                      + ReadableNumbers.count(report.liveWriters(), "live writer")
                      + "."));
    }
    report.problems().forEach(terminal::notice);
    return report.problems().isEmpty() ? ExitCodes.OK : ExitCodes.FAILED;
  }

  private static String text(Recovery.Recovered run) {
    return run.runId()
        + "  "
        + ReadableNumbers.count(run.unknownForks(), "call")
        + " with an unknown outcome"
        + (run.tornTail() == null ? "" : "; its torn last line is now " + run.tornTail());
  }

  private static String json(Recovery.Recovered run) {
    return new JsonWriter()
        .begin()
        .field("run_id", run.runId())
        .field("unknown_forks", run.unknownForks())
        .field("torn_tail", run.tornTail())
        .end()
        .toString();
  }
}
